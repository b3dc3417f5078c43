#include "data/sample.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"

namespace rbfnet {
namespace {

Sample empty_sample(Index rows, Index features, Index outputs) {
  return {.x = Matrix(rows, features), .y = Matrix(rows, outputs), .weights = std::vector<double>(rows)};
}

Sample gather(const Dataset& data, std::span<const Index> rows) {
  Sample sample = empty_sample(std::ssize(rows), data.x.cols(), data.n_outputs());
  for (Index i = 0; i < sample.rows(); ++i) {
    for (Index k = 0; k < sample.x.cols(); ++k) sample.x(i, k) = data.x(rows[i], k);
    for (Index k = 0; k < sample.y.cols(); ++k) sample.y(i, k) = data.target(rows[i], k);
    sample.weights[i] = data.weight(rows[i]);
    if (!data.groups.empty()) sample.groups.push_back(data.groups[rows[i]]);
  }
  return sample;
}

// Slice k's point lies at a place in it that depends only on the seed and k, so blocks can be
// drawn from independently.
std::vector<Index> stratified_rows(const Dataset& block, const Draw& draw, double mass_before) {
  const double slice = draw.total_mass / static_cast<double>(draw.count);
  std::vector<Index> rows;
  if (block.rows() == 0) return rows;
  Index row = 0;
  double row_end = mass_before + draw.mass(block, 0);
  for (auto k = static_cast<Index>(mass_before / slice); k < draw.count; ++k) {
    const double point = (static_cast<double>(k) + Random(draw.seed, k).uniform()) * slice;
    if (point < mass_before) continue;
    if (draw.is_even(block)) {
      row = static_cast<Index>((point - mass_before) / draw.mass(block, 0));
    } else {
      while (point >= row_end && ++row < block.rows()) row_end += draw.mass(block, row);
    }
    if (row >= block.rows()) break;
    rows.push_back(row);
  }
  return rows;
}

}  // namespace

Sample Sample::subset(std::span<const Index> rows) const { return gather(view(), rows); }

double Sample::error_among_repeats() const {
  if (!complete || scatter.empty()) return 0;
  return std::accumulate(scatter.begin(), scatter.end(), 0.0) / static_cast<double>(scatter.size());
}

Sample draw_from(const Dataset& block, const Draw& draw, double mass_before) {
  if (!draw.everything) {
    const std::vector<Index> draws = stratified_rows(block, draw, mass_before);
    std::vector<Index> rows;
    std::ranges::unique_copy(draws, std::back_inserter(rows));
    Sample sample = gather(block, rows);
    const double slice = draw.total_mass / static_cast<double>(draw.count);
    for (Index i = 0; i < sample.rows(); ++i) {
      const auto times = static_cast<double>(std::ranges::equal_range(draws, rows[i]).size());
      sample.weights[i] = sample.weights[i] / draw.mass(block, rows[i]) * slice * times;
    }
    return sample;
  }
  std::vector<Index> rows;
  for (Index i = 0; i < block.rows(); ++i) {
    if (block.weight(i) > 0) rows.push_back(i);
  }
  return gather(block, rows);
}

void for_each_slice(const Dataset& data, Index width, const std::function<void(const Dataset&)>& use) {
  const Index step = std::max<Index>((Index{1} << 22) / std::max<Index>(width, 1), 1024);
  for (Index first = 0; first < data.rows(); first += step) {
    const Index count = std::min(step, data.rows() - first);
    const auto part = [&](auto values) { return values.empty() ? values : values.subspan(first, count); };
    use({.x = data.x.slice(first, count),
         .y = data.y.empty() ? data.y : data.y.slice(first, count),
         .labels = part(data.labels),
         .n_classes = data.n_classes,
         .weights = part(data.weights),
         .groups = part(data.groups)});
  }
}

Sample concatenate(std::vector<Sample> parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  Index rows = 0;
  for (const Sample& part : parts) rows += part.rows();
  Sample whole = empty_sample(rows, parts.at(0).x.cols(), parts[0].y.cols());
  Index at = 0;
  for (const Sample& part : parts) {
    std::copy_n(part.x.data(), part.x.size(), whole.x.row(at));
    std::copy_n(part.y.data(), part.y.size(), whole.y.row(at));
    std::ranges::copy(part.weights, whole.weights.begin() + at);
    std::ranges::copy(part.groups, std::back_inserter(whole.groups));
    at += part.rows();
  }
  return whole;
}

}  // namespace rbfnet
