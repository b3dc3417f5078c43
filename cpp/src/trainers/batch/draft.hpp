// A batch fit up to its least-squares solve.
#pragma once

#include "base/random.hpp"
#include "rbfnet/report.hpp"
#include "stages/weights/solve.hpp"
#include "trainers/batch/assessment.hpp"

namespace rbfnet {

inline constexpr Index kMostHeldOut = 2048;

struct Draft {
  Plan plan;
  NetworkParameters network;  ///< Without its link, error bars and names.
  Report report;
  double squared_error = 0;
  /// Empty for a regression that is all given and has few units, whose training error will do.
  std::optional<HeldOut> held_out;
};

/// Chooses a plan on the sample, and solves it on the rows.
Draft solved(const RowSource& rows, const Sample& sample, const FitOptions& options, Random& random);

}  // namespace rbfnet
