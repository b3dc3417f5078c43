// Summaries of a list of numbers.
#pragma once

#include <vector>

namespace rbfnet {

struct RobustSpread {
  double median;
  /// The median distance from it, scaled to the standard deviation of normal values. Values on the median
  /// are left out, or mostly equal ones would have none.
  double deviation;
};
RobustSpread robust_spread(std::vector<double> values);

/// The value that this share of those that are not NaN lie below, or NaN if there are none. It is one of them.
double quantile(std::vector<double> values, double share);

}  // namespace rbfnet
