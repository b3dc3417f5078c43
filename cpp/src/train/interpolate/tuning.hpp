// Choosing epsilon and smoothing by leave-one-out error.
#pragma once

#include "train/interpolate/problem.hpp"

namespace rbfnet::interpolation {

struct Tuned {
  double epsilon;
  double smoothing;  ///< What to multiply the problem's smoothing by.
  double error;      ///< The leave-one-out RMSE; infinite if no candidate could be scored.
};

/// Chooses those that are asked for, for fits of `system_size` points each. Large problems are
/// judged on clusters of nearby points, since a thinned sample would want other values.
Tuned tune(const Problem& problem, bool epsilon, bool smoothing, Index system_size);

}  // namespace rbfnet::interpolation
