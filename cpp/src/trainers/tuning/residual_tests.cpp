#include "trainers/tuning/residual_tests.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

// The serial correlation of the residuals in the order of `values`, in standard errors. Ties are
// skipped: they may be one row in two blocks.
double serial_correlation(const Eigen::Ref<const Vector>& values, const Dense<>& by_row) {
  std::vector<std::pair<double, Index>> order(values.size());
  for (Index i = 0; i < values.size(); ++i) order[i] = {values[i], i};
  std::ranges::sort(order);
  double sum = 0;
  double squares = 0;
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (order[i - 1].first == order[i].first) continue;
    const double product = by_row.col(order[i - 1].second).dot(by_row.col(order[i].second));
    sum += product;
    squares += product * product;
  }
  return squares > 0 ? sum / std::sqrt(squares) : 0;
}

}  // namespace

double kurtosis(const Dense<>& residuals) {
  const Eigen::ArrayXd squares = residuals.rowwise().squaredNorm();
  return squares.sum() > 0 ? (squares / squares.mean()).square().mean() : 0;
}

double significance_of_gain(const Dense<>& before, const Dense<>& after) {
  const Eigen::ArrayXd gains = before.rowwise().squaredNorm() - after.rowwise().squaredNorm();
  const double error = (gains - gains.mean()).matrix().norm();
  return error > 0 ? gains.sum() / error : 0;
}

std::optional<Index> feature_with_pattern(const Dense<>& rows, const Dense<>& residuals) {
  constexpr double kBeyondChance = 4;
  const Dense<> by_row = residuals.transpose();
  Vector correlations(rows.cols());
  parallel_ranges(rows.cols(), task_size(rows.cols(), 200 * rows.rows()), [&](Index first, Index count) {
    for (Index k = first; k < first + count; ++k) correlations[k] = serial_correlation(rows.col(k), by_row);
  });
  Index best = 0;
  return correlations.maxCoeff(&best) > kBeyondChance ? std::optional(best) : std::nullopt;
}

}  // namespace rbfnet
