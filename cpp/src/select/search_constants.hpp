// What the steps of the search may spend, and must gain.
#pragma once

#include "rbfnet/matrix.hpp"

namespace rbfnet {

// Budgets.
inline constexpr Index kEvaluations = 15;
inline constexpr Index kFirstBlocks = 6;
inline constexpr Index kMostBlocks = 16;
inline constexpr Index kMostBlocksOfLabels = 10;
inline constexpr Index kLastBlocks = 32;
inline constexpr Index kMostSlopes = 128;
inline constexpr Index kMostCurves = 16;
inline constexpr Index kMostMixedFeatures = 128;
inline constexpr std::size_t kMostRadialTerms = 3;

// What chance gains, in nats.
inline constexpr double kNatsForTerm = 3;
inline constexpr double kSay = 0.05;        // of the evidence and the held-out loss, each in the other's verdict
inline constexpr double kNatsOfDoubt = 10;  // that a start may lose at once
inline constexpr double kNatsForBasis = 1;
inline constexpr double kNatsPerRowForGaussians = 0.15;
inline constexpr double kNatsForWarp = 2;
inline constexpr double kNatsPerParameter = 0.5;
inline constexpr double kPatternBeyondChance = 4;  // standard errors
inline constexpr Index kLeastRowsToDrop = 30;      // Fewer cannot show that a term is absent.

// Zooms, which are logs of the rows' radius over the width.
inline constexpr double kUsualZoom = -0.5;
inline constexpr double kLogSpacings = 2.7;  // Puts the width at about four times the points' spacing.
inline constexpr double kTwinZoom = 5.5;     // beyond that, for units that reach near-copies alone

}  // namespace rbfnet
