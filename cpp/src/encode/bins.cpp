#include "encode/bins.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "compute/linalg/linalg.hpp"
#include "model/encoding.hpp"

namespace rbfnet {

const Column& column_at(const std::vector<Column>& columns, Index k) {
  static const Column kNumber;
  return columns.empty() ? kNumber : columns[k];
}

std::array<double, 4> periods_of(const Column& column, const std::vector<double>& values) {
  constexpr double kLeastCycles = 1.5;
  std::array periods{column.period, kCycles[0], kCycles[1], kCycles[2]};
  const bool cycles = column.is_time() && column.period == 0;
  const double first = cycles ? quantile(values, 0) : 0;
  const double span = cycles ? quantile(values, 1) - first : 0;
  for (double& period : std::span(periods).subspan(1)) {
    const auto out_of_phase = [&](double value) { return std::fmod(value - first, period) > 0; };
    if (!(span >= kLeastCycles * period) || std::ranges::none_of(values, out_of_phase)) period = 0;
  }
  return periods;
}

std::vector<double> level_knots(std::vector<double> inputs, Index least_count) {
  std::ranges::sort(inputs);
  std::vector<double> knots;
  for (Index i = 0; i + least_count <= std::ssize(inputs); ++i) {
    if (inputs[i] == inputs[i + least_count - 1] && (knots.empty() || knots.back() != inputs[i]))
      knots.push_back(inputs[i]);
  }
  return knots.empty() ? std::vector{-1.0} : knots;
}

std::vector<double> curve_knots(std::vector<double> inputs, Index most) {
  constexpr double kRounding = 1e-9;  // of the spread
  std::erase_if(inputs, [](double input) { return std::isnan(input); });
  if (inputs.empty()) return {0};
  std::ranges::sort(inputs);
  const std::size_t tenth = inputs.size() / 10;
  const double tolerance = kRounding * (inputs[inputs.size() - 1 - tenth] - inputs[tenth]);
  const auto distinct = [&](std::vector<double> sorted) {
    sorted.erase(std::unique(sorted.begin(), sorted.end(), [&](double a, double b) { return b - a <= tolerance; }),
                 sorted.end());
    return sorted;
  };
  std::vector<double> values = distinct(inputs);
  if (std::ssize(values) <= most) return values;
  std::vector<double> knots;
  for (const auto& [from, count] :
       {std::pair(&inputs, most - most / 4), std::pair(&values, std::max<Index>(most / 4, 2))}) {
    for (Index j = 0; j < count; ++j) knots.push_back((*from)[(std::ssize(*from) - 1) * j / (count - 1)]);
  }
  std::ranges::sort(knots);
  return distinct(std::move(knots));
}

Bins::Bins(const Embedding& embedding, const std::vector<double>& inputs)
    : of_rows(inputs.size()), counts(Vector::Zero(std::ssize(embedding.knots) + 1)) {
  constexpr double kHalfway = 0.5001;  // so that rounding does not decide a tie
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Place place = locate(embedding, inputs[i]);
    ++counts[of_rows[i] = place.row + (place.fraction > kHalfway ? 1 : 0)];
  }
}

Vector relative_weights(const Sample& rows) {
  return (as_vector(rows.weights) / as_vector(rows.weights).mean()).cwiseMin(10).unaryExpr(&snap);
}

Dense<> target_scores(const Sample& rows, Index most) {
  constexpr double kWildest = 0.005;
  const Vector weights = relative_weights(rows);
  Dense<> scores = to_dense(rows.y);
  for (auto column : scores.colwise()) {
    const double low = quantile(to_vector(column), kWildest);
    const double high = quantile(to_vector(column), 1 - kWildest);
    if (high > low) column = column.cwiseMax(low).cwiseMin(high);
    column.array() -= column.dot(weights) / weights.sum();
    column = (column.normalized() * std::sqrt(scores.rows())).cwiseProduct(weights).unaryExpr(&snap);
  }
  if (scores.cols() <= most) return scores;
  const Dense<> directions = eigenpairs(product(scores, Op::transpose, scores)).vectors.rightCols(most);
  return product(scores, Op::none, directions);
}

Agreement agreement(const Bins& bins, const Dense<>& scores, bool last_is_gap) {
  const Eigen::ArrayXd counts = bins.counts;
  Eigen::ArrayXd weights = (counts + 10).inverse();
  if (!last_is_gap) weights[weights.size() - 1] = 0;
  double products = 0;
  double variance = 0;
  for (const auto column : scores.colwise()) {
    Eigen::Array3Xd sums = Eigen::Array3Xd::Zero(3, counts.size());  // of the first, second and fourth powers
    for (Index i = 0; i < column.size(); ++i) {
      const double square = column[i] * column[i];
      sums.col(bins.of_rows[i]) += Eigen::Array3d(column[i], square, square * square);
    }
    products += ((sums.row(0).square() - sums.row(1)) * weights.transpose()).sum();
    variance += 2 * ((sums.row(1).square() - sums.row(2)) * weights.square().transpose()).sum();
  }
  if (!(variance > 0)) return {};
  const double pairs = (weights * counts * (counts - 1)).sum() * static_cast<double>(scores.cols());
  return {.z = products / std::sqrt(variance), .covariance = products / pairs};
}

}  // namespace rbfnet
