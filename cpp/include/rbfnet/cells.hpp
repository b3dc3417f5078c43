// Radial terms with a unit on every row, solved and evaluated a neighbourhood at a time.
#pragma once

#include <cstdint>
#include <vector>

#include "rbfnet/recipe.hpp"

namespace rbfnet {

/// Adds the sum over cells c of share_c(x) * f_c(x) to some outputs, where f_c is a sum of the `radial` terms' units on
/// the cell's members. With v_c the sum over terms of (gain * distance to seed c / width)^2,
///   share_c = max(t - log(v_c) / overlap, 0)^3,
/// and t is such that the shares sum to 1. They have continuous second derivatives, and few are above 0.
struct Cells {
  std::vector<std::int64_t> outputs = {};
  std::vector<RadialKernel> radial = {};
  std::vector<double> gains = {};  ///< One for each of those.
  Matrix seeds = {};               ///< Cells x features.
  double overlap = 1;
  std::vector<std::int64_t> members = {};  ///< Rows of `centers`: an equally long, increasing run for each cell.
  Matrix weights = {};                     ///< Members x its outputs, before each term's variance.
  Matrix centers = {};                     ///< Empty for the network's.
};

}  // namespace rbfnet
