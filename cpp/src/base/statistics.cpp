#include "base/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace rbfnet {
namespace {

double median_of(std::vector<double>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

RobustSpread robust_spread(std::vector<double> values) {
  constexpr double kNormalRatio = 1.4826;
  const double median = median_of(values);
  for (double& value : values) value = std::abs(value - median);
  std::erase(values, 0.0);
  return {.median = median, .deviation = values.empty() ? 0 : kNormalRatio * median_of(values)};
}

double quantile(std::vector<double> values, double share) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return std::nan("");
  const auto at = values.begin() + std::llround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

}  // namespace rbfnet
