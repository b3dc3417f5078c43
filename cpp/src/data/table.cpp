#include "data/table.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "data/duplicates.hpp"

namespace rbfnet {
namespace {

// As offsets from the first row, so that equal rows stay exactly as they are.
template <class RowAt>
void weighted_mean(const Matrix& values, const std::vector<double>& weights, Index count, RowAt row_at, double* mean) {
  double total = 0;
  for (Index i = 0; i < count; ++i) total += weights[row_at(i)];
  Index first = 0;
  while (total > 0 && weights[row_at(first)] == 0) ++first;
  const double* origin = values.row(row_at(first));
  std::copy_n(origin, values.cols(), mean);
  for (Index i = first + 1; i < count && total > 0; ++i) {
    const Index row = row_at(i);
    for (Index k = 0; k < values.cols(); ++k) mean[k] += weights[row] / total * (values(row, k) - origin[k]);
  }
}

template <class Value>
std::vector<Value> picked(const std::vector<Value>& values, std::span<const Index> positions) {
  std::vector<Value> chosen(values.empty() ? 0 : positions.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = values[positions[i]];
  return chosen;
}

}  // namespace

std::vector<Index> first_indices(Index count) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), Index{0});
  return indices;
}

Table::Table(const Sample& rows, Index n_classes, bool by_group) : n_classes(n_classes) {
  RowGroups same = group_duplicates(rows.x);
  std::vector<Index>& order = same.order;
  const auto group = [&](Index row) { return rows.groups.empty() ? 0 : rows.groups[row]; };
  const auto comes_first = [&](Index a, Index b) {
    if (group(a) != group(b)) return group(a) < group(b);
    const auto [in_a, in_b] = std::mismatch(rows.y.row(a), rows.y.row(a + 1), rows.y.row(b));
    return in_a != rows.y.row(a + 1) ? *in_a < *in_b : rows.weights[a] < rows.weights[b];
  };
  for (Index g = 0; g < same.count(); ++g) {
    std::sort(order.begin() + same.starts[g], order.begin() + same.starts[g + 1], comes_first);
    for (Index i = same.starts[g]; i < same.starts[g + 1]; ++i) {
      if (i == same.starts[g] || (by_group && group(order[i]) != group(order[i - 1]))) starts.push_back(i);
    }
  }
  starts.push_back(rows.rows());

  points.x = Matrix(std::ssize(starts) - 1, rows.x.cols());
  points.complete = rows.complete;
  for (Index i = 0; i < size(); ++i) {
    const auto members = std::span(order).subspan(starts[i], starts[i + 1] - starts[i]);
    weighted_mean(rows.x, rows.weights, std::ssize(members), [&](Index j) { return members[j]; }, points.x.row(i));
    appearances.push_back(std::ranges::min(members));
  }
  targets = rows_of(rows.y, order);
  weights = picked(rows.weights, order);
  groups = picked(rows.groups, order);
  sources = std::move(order);
  summarize();
}

void Table::summarize() {
  points.y = scatter = Matrix(size(), outputs());
  points.weights.assign(size(), 0);
  for (Index i = 0; i < size(); ++i) {
    const Index count = starts[i + 1] - starts[i];
    weighted_mean(targets, weights, count, [&](Index j) { return starts[i] + j; }, points.y.row(i));
    for (Index row = starts[i]; row < starts[i + 1]; ++row) {
      points.weights[i] += weights[row];
      for (Index k = 0; k < outputs() && count > 1; ++k) {
        scatter(i, k) += weights[row] * std::pow(targets(row, k) - points.y(i, k), 2);
      }
    }
  }
  points.scatter = to_vector(transposed(scatter).rowwise().sum() / as_vector(points.weights).sum());
}

std::vector<Index> Table::point_of_each_row() const {
  std::vector<Index> owners;
  for (Index i = 0; i < size(); ++i) owners.resize(starts[i + 1], i);
  return owners;
}

std::vector<Index> Table::original_order() const {
  std::vector<Index> order = first_indices(size());
  std::ranges::sort(order, {}, [&](Index i) { return appearances[i]; });
  return order;
}

std::vector<Index> Table::group_numbers() const {
  std::map<std::int64_t, Index> known;
  std::vector<Index> numbers(size());
  for (Index i = 0; i < size(); ++i) numbers[i] = known.emplace(groups[starts[i]], std::ssize(known)).first->second;
  return numbers;
}

Table Table::gathered(std::span<const Index> chosen, const std::function<bool(Index)>& keep) const {
  Table part;
  std::vector<Index> kept_points;
  std::vector<Index> kept_rows;
  part.starts = {0};
  for (const Index i : chosen) {
    for (Index row = starts[i]; row < starts[i + 1]; ++row) {
      if (keep(row)) kept_rows.push_back(row);
    }
    if (std::ssize(kept_rows) == part.starts.back()) continue;
    kept_points.push_back(i);
    part.starts.push_back(std::ssize(kept_rows));
  }
  part.points.x = rows_of(points.x, kept_points);
  part.points.complete = points.complete && std::ssize(chosen) == size();
  part.appearances = picked(appearances, kept_points);
  part.targets = rows_of(targets, kept_rows);
  part.weights = picked(weights, kept_rows);
  part.groups = picked(groups, kept_rows);
  part.sources = picked(sources, kept_rows);
  part.n_classes = n_classes;
  part.summarize();
  return part;
}

Table Table::subset(std::span<const Index> chosen) const {
  return gathered(chosen, [](Index) { return true; });
}

Table Table::last(Index count) const {
  return subset(std::span<const Index>(first_indices(size())).last(std::min(count, size())));
}

Table Table::filtered(const std::function<bool(Index)>& keep) const { return gathered(first_indices(size()), keep); }

Table Table::columns(std::span<const std::int64_t> chosen) const {
  return with(to_matrix(transposed(targets)(chosen, Eigen::placeholders::all).transpose()), weights);
}

Table Table::with(Matrix new_targets, std::vector<double> new_weights) const {
  Table changed = *this;
  changed.targets = std::move(new_targets);
  changed.weights = std::move(new_weights);
  changed.summarize();
  return changed;
}

Table Table::linearized(const Linearization& linearization) const {
  Matrix working = targets;
  std::vector<double> precisions = weights;
  for (Index i = 0; i < size(); ++i) {
    for (Index row = starts[i]; row < starts[i + 1]; ++row) {
      precisions[row] *= linearization.curvatures[i];
      for (Index k = 0; k < outputs(); ++k) {
        working(row, k) = linearization.offsets(i, k) + linearization.gains[i] * targets(row, k);
      }
    }
  }
  return with(std::move(working), std::move(precisions));
}

double Table::ordinary_weight() const {
  std::vector<double> kept = weights;
  std::erase(kept, 0.0);
  std::ranges::sort(kept);
  const double most = kept[(kept.size() - 1) * 9 / 10];
  return most * (as_vector(kept).cwiseMin(most) / most).mean();
}

// Rounding to float32 hides the last bits, which depend on the weights' units.
Table Table::with_relative_weights(double most) const {
  constexpr double kWidestRatio = 1e30;
  const double unit = ordinary_weight();
  std::vector<double> relative = weights;
  for (double& weight : relative) {
    if (weight > 0)
      weight = static_cast<float>(std::clamp(weight / unit, 1 / kWidestRatio, std::min(most, kWidestRatio)));
  }
  return with(targets, std::move(relative));
}

}  // namespace rbfnet
