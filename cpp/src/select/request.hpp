// What the search may choose from.
#pragma once

#include "data/table.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

/// An alpha below this says that the targets are as good as exact.
inline constexpr double kNoiseFree = 1e-4;

/// Whether there are so few points a feature that leave-one-out errors, which the search has seen, cannot be trusted.
inline bool is_wide(const Table& table) {
  constexpr Index kSafePointsPerFeature = 6;
  constexpr Index kLeastPoints = 20;
  constexpr Index kMostPoints = 2048;
  const auto x = transposed(table.points.x);
  const Index varying = (x.rowwise().maxCoeff().array() > x.rowwise().minCoeff().array()).count();
  return table.size() >= kLeastPoints && table.rows() <= std::min(kMostPoints, kSafePointsPerFeature * varying);
}

struct Request {
  InputMap plain = {};                  ///< The scales to start from, and to shrink toward.
  Scaling scaling = Scaling::standard;  ///< What gave them.
  bool may_warp = true;
  bool intercept = true;

  // Imposed on every radial term.
  Metric metric = Metric::automatic;
  std::optional<Basis> basis = {};   ///< It must be positive definite.
  std::optional<double> alpha = {};  ///< For relative weights.
  double least_alpha = 0;

  LinkRule link = LinkRule::automatic;
  Loss loss = Loss::automatic;
  bool may_set_rows_aside = true;

  /// If not, the model is one radial term for all outputs, under squared error.
  bool sum_of_terms = true;
  /// Whether the network will have about as many units as points. If not, it cannot follow the
  /// detail between neighbours, and the search does not look for any.
  bool dense = true;
  bool may_round = true;  ///< Whether blocks may be factorised in float32.
  std::uint64_t seed = 0;
};

}  // namespace rbfnet
