#include "data/survey.hpp"

#include <cmath>
#include <limits>

#include "base/checks.hpp"
#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

void check_weight_and_label(const Dataset& data, Index i, Index first_row) {
  const double weight = data.weight(i);
  if (!std::isfinite(weight) || weight < 0) {
    throw std::invalid_argument(
        text("sample_weight must be finite and not negative, but is ", weight, " at row ", first_row + i));
  }
  if (weight > 0 && data.n_classes > 0 && (data.labels[i] < 0 || data.labels[i] >= data.n_classes)) {
    throw std::invalid_argument(
        text("the label at row ", first_row + i, " is ", data.labels[i], ", outside 0 to ", data.n_classes - 1));
  }
}

Survey survey_of_nothing(const Dataset& data) {
  const Index columns = data.x.cols() + data.n_outputs();
  const double infinity = std::numeric_limits<double>::infinity();
  return {.features = data.x.cols(),
          .outputs = data.n_outputs(),
          .n_classes = data.n_classes,
          .precision = data.x.precision(),
          .mean = Vector::Zero(columns),
          .scatter = Vector::Zero(columns),
          .low = Vector::Constant(columns, infinity),
          .high = Vector::Constant(columns, -infinity)};
}

// Two passes over rows few enough to stay in cache. Offsets from one row keep the mean of
// a constant column exact.
Survey survey_rows(const Dataset& data, Index first, Index count, Index first_row, const Reading& reading) {
  Survey result = survey_of_nothing(data);
  Dense<> columns(count, result.mean.size());
  Vector weights(count);
  for (Index i = 0; i < count; ++i) {
    check_weight_and_label(data, first + i, first_row);
    weights[i] = data.weight(first + i);
    for (Index k = 0; k < result.outputs; ++k) columns(i, result.features + k) = data.target(first + i, k);
  }
  for (Index k = 0; k < result.features; ++k) {
    for (Index i = 0; i < count; ++i) columns(i, k) = data.x(first + i, k);
  }
  if (!std::isfinite(columns.sum())) {
    if (!reading.gaps_allowed) require_finite(data.x.slice(first, count), "X", first_row + first);
    result.gaps = require_no_infinity(data.x.slice(first, count), reading.names, first_row + first);
    columns = columns.array().isNaN().select(0, columns);
    for (Index i = first; i < first + count && !data.y.empty(); ++i) {
      if (data.weight(i) > 0) require_finite(data.y.slice(i, 1), "y", first_row + i);
    }
  }

  result.rows = (weights.array() > 0).count();
  if (result.rows == 0) return result;
  result.weight = weights.sum();
  Index heaviest = 0;
  weights.maxCoeff(&heaviest);
  for (Index i = 0; i < count; ++i) {
    if (weights[i] == 0) columns.row(i) = columns.row(heaviest);  // so that it sets no extreme
  }
  for (Index k = 0; k < columns.cols(); ++k) {
    const auto column = columns.col(k).array();
    const double origin = column[heaviest];
    result.mean[k] = origin + (weights.array() * (column - origin)).sum() / result.weight;
    result.scatter[k] = (weights.array() * (column - result.mean[k]).square()).sum();
    result.low[k] = column.minCoeff();
    result.high[k] = column.maxCoeff();
  }
  return result;
}

}  // namespace

void check_shapes(const Dataset& data) {
  const Index rows = data.rows();
  require(data.x.cols() > 0, "X has no features");
  require(data.weights.empty() || std::ssize(data.weights) == rows, "X has ", rows, " rows, but sample_weight has ",
          data.weights.size());
  require(data.groups.empty() || std::ssize(data.groups) == rows, "X has ", rows, " rows, but groups has ",
          data.groups.size());
  if (data.n_classes == 0) {
    require(data.labels.empty(), "labels need n_classes");
    require(data.y.cols() == 0 || data.y.rows() == rows, "X has ", rows, " rows, but y has ", data.y.rows());
  } else {
    require(data.n_classes >= 2, "a classifier needs at least 2 classes, but y has 1 class");
    require(std::ssize(data.labels) == rows, "X has ", rows, " rows, but y has ", data.labels.size());
  }
}

void Survey::add(const Survey& other) {
  if (features == 0) {
    *this = other;
    return;
  }
  require(features == other.features && outputs == other.outputs && n_classes == other.n_classes,
          "the blocks of rows differ in their features, outputs or classes");
  gaps = gaps || other.gaps;
  if (other.rows == 0) return;
  const double share = other.weight / (weight + other.weight);
  const Vector step = other.mean - mean;
  scatter += other.scatter + (weight * share * step).cwiseProduct(step);
  mean += share * step;
  low = low.cwiseMin(other.low);
  high = high.cwiseMax(other.high);
  rows += other.rows;
  weight += other.weight;
}

Survey survey(const Dataset& data, Index first_row, const Reading& reading) {
  check_shapes(data);
  Survey total = survey_of_nothing(data);
  parallel_fold(
      data.rows(), task_size(data.rows(), 32 * total.mean.size()),
      [&](Index first, Index count) {
        constexpr Index kRows = 120;
        Survey part = survey_of_nothing(data);
        for (Index done = 0; done < count; done += kRows)
          part.add(survey_rows(data, first + done, std::min(kRows, count - done), first_row, reading));
        return part;
      },
      [&](const Survey& part) { total.add(part); });
  return total;
}

}  // namespace rbfnet
