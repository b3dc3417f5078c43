// Running means and spreads of a stream's columns.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// Welford's update.
struct Moments {
  explicit Moments(Index columns) : mean(columns), scatter(columns) {}

  void clear() {
    rows = 0;
    std::ranges::fill(mean, 0.0);
    std::ranges::fill(scatter, 0.0);
  }

  /// Value k counts as being at most reach(k) from the mean.
  template <class Reach>
  void add(const double* values, Reach reach) {
    const double share = 1 / static_cast<double>(++rows);
    for (Index k = 0; k < std::ssize(mean); ++k) {
      const double step = std::clamp(values[k] - mean[k], -reach(k), reach(k));
      mean[k] += share * step;
      scatter[k] += (1 - share) * step * step;
    }
  }
  void add(const double* values) {
    add(values, [](Index) { return std::numeric_limits<double>::infinity(); });
  }

  /// Whether the mean and scatter give the values back, as they do for one row or two.
  bool reveals_rows() const { return rows < 3; }

  /// The standard deviation, or 0 if that is only rounding error.
  double spread(Index k) const {
    constexpr double kLeast = 1e-100;
    const double deviation = rows > 0 && scatter[k] > 0 ? std::sqrt(scatter[k] / static_cast<double>(rows)) : 0;
    return deviation > std::max(kLeast, 4 * std::numeric_limits<double>::epsilon() * std::abs(mean[k])) ? deviation : 0;
  }

  template <class Self, class Visit>
  static void for_each_record(Self& self, const Visit& visit) {
    visit("rows", self.rows);
    visit("mean", self.mean);
    visit("scatter", self.scatter);
  }

  Index rows = 0;
  std::vector<double> mean;
  std::vector<double> scatter;  ///< The sum of squared deviations.
};

}  // namespace rbfnet
