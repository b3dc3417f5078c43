// F(x) = sum over local fits of share(x) * fit(x), with shares that sum to 1: the interpolator's patches, and cells.
#pragma once

#include <span>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// Adds up F, or its gradient, at one place.
class LocalBlend {
 public:
  /// Adds to `sums`, which is [output], or [output][dimension] for the gradient.
  LocalBlend(double* sums, Index outputs) : sums_(sums), outputs_(outputs) {}

  void add_values(double share, const double* values) {
    for (Index output = 0; output < outputs_; ++output) sums_[output] += share * values[output];
  }

  /// The shares' slopes sum to 0, so any `base` may be taken off all the fits' values. A near one saves digits.
  void add_slopes(double share, std::span<const double> share_slopes, const double* values, const double* base,
                  const double* slopes) {
    double* to = sums_;
    for (Index output = 0; output < outputs_; ++output) {
      for (const double slope : share_slopes) *to++ += share * *slopes++ + slope * (values[output] - base[output]);
    }
  }

 private:
  double* sums_;
  Index outputs_;
};

}  // namespace rbfnet
