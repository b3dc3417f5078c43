#include "select/residuals.hpp"

#include <algorithm>
#include <cmath>

#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

double serial_correlation(const Eigen::Ref<const Vector>& values, const Dense<>& by_point) {
  std::vector<std::pair<double, Index>> order(values.size());
  for (Index i = 0; i < values.size(); ++i) order[i] = {values[i], i};
  std::ranges::sort(order);
  double sum = 0;
  double squares = 0;
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (order[i - 1].first == order[i].first) continue;  // Ties are in no order.
    const double product = by_point.col(order[i - 1].second).dot(by_point.col(order[i].second));
    sum += product;
    squares += product * product;
  }
  return squares > 0 ? sum / std::sqrt(squares) : 0;
}

}  // namespace

Residuals::Residuals(const Table& working, const LeftOut& left_out, Unseen unseen)
    : held_out(held_out_rows(working, first_indices(working.size()), left_out, unseen)),
      errors(to_dense(working.targets) - held_out.sums),
      weights(as_vector(working.weights)) {
  standardized = (weights / (1 + weights * held_out.variances.array())).sqrt().matrix().asDiagonal() * errors;
}

Eigen::ArrayXd Residuals::mean_squares() const {
  return (errors.array().square().colwise() * weights).colwise().sum() / weights.sum();
}

double Residuals::kurtosis() const {
  const Eigen::ArrayXd sizes = standardized.colwise().norm().array().max(1e-300);
  const Eigen::ArrayXd squares = (standardized.array().rowwise() / sizes.transpose()).square().rowwise().sum();
  return squares.sum() > 0 ? (squares / squares.mean()).square().mean() : 0;
}

Eigen::ArrayXd poisson_deviances(const Eigen::ArrayXd& targets, const Eigen::ArrayXd& means) {
  return targets * (targets.max(1e-300).log() - means.max(1e-300).log()) - targets + means;
}

double excess_loss(const Eigen::ArrayXd& losses, const Eigen::ArrayXd& others) {
  const Eigen::ArrayXd differences = losses - others;
  const double error = (differences - differences.mean()).matrix().norm();
  return error > 0 ? differences.sum() / error : 0;
}

Vector serial_correlations(const Dense<>& points, const Dense<>& residuals) {
  const Dense<> by_point = residuals.transpose();
  Vector correlations(points.cols());
  parallel_ranges(points.cols(), task_size(points.cols(), 200 * points.rows()), [&](Index first, Index count) {
    for (Index k = first; k < first + count; ++k) correlations[k] = serial_correlation(points.col(k), by_point);
  });
  return correlations;
}

}  // namespace rbfnet
