// Choosing the width and alpha of units that are already placed, by leave-one-out error.
#pragma once

#include "base/random.hpp"
#include "solve/solve.hpp"

namespace rbfnet {

struct LayerRequest {
  bool free_width = true;  ///< Whether the widths may all be multiplied by one factor.
  std::optional<double> alpha = {};
  bool intercept = true;
  double most_condition = 1e13;  ///< Of the normal equations on `total_weight` of rows.
  double total_weight = 0;       ///< 0 is the rows that the search uses.
};

/// Sets the plan's alpha, and scales its widths. Returns the leave-one-out squared error as a
/// share of the targets' variance. The cost is bounded: a large layer is judged by a few
/// neighbourhoods of its units and the rows in them.
double tune_layer(Plan& plan, const Table& table, const LayerRequest& request, Random random);

}  // namespace rbfnet
