#include "stages/rows/sample.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "stages/rows/duplicates.hpp"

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

// As offsets from the first row, so that equal rows stay exactly as they are.
void weighted_mean(const Matrix& values, std::span<const Index> rows, const std::vector<double>& weights, double total,
                   double* mean) {
  const double* first = values.row(rows[0]);
  std::copy_n(first, values.cols(), mean);
  for (const Index row : rows.subspan(1)) {
    for (Index k = 0; k < values.cols(); ++k) mean[k] += weights[row] / total * (values(row, k) - first[k]);
  }
}

}  // namespace

Sample Sample::subset(std::span<const Index> rows) const { return gather(view(), rows); }

double Sample::error_among_repeats() const {
  const std::vector<double>& variances = unmerged.variances;
  if (!complete || variances.empty()) return 0;
  return std::accumulate(variances.begin(), variances.end(), 0.0) / static_cast<double>(variances.size());
}

Sample draw_from(const Dataset& block, const Draw& draw, double mass_before) {
  if (!draw.everything) {
    const std::vector<Index> rows = stratified_rows(block, draw, mass_before);
    Sample sample = gather(block, rows);
    const double slice = draw.total_mass / static_cast<double>(draw.count);
    for (Index i = 0; i < sample.rows(); ++i) sample.weights[i] = sample.weights[i] / draw.mass(block, rows[i]) * slice;
    return sample;
  }
  std::vector<Index> rows;
  for (Index i = 0; i < block.rows(); ++i) {
    if (block.weight(i) > 0) rows.push_back(i);
  }
  return gather(block, rows);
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
    at += part.rows();
  }
  return whole;
}

Sample merge_duplicates(const Sample& sample, RowOrder order) {
  RowGroups groups = group_duplicates(sample.x);
  std::vector<std::span<Index>> members;
  members.reserve(groups.count());
  for (Index g = 0; g < groups.count(); ++g) {
    members.emplace_back(&groups.order[groups.starts[g]], groups.starts[g + 1] - groups.starts[g]);
    std::ranges::sort(members.back());
  }
  if (order == RowOrder::original) std::ranges::sort(members, {}, [](auto rows) { return rows[0]; });

  Sample merged = empty_sample(groups.count(), sample.x.cols(), sample.y.cols());
  merged.complete = sample.complete;
  merged.unmerged = {.rows = sample.rows(), .variances = std::vector<double>(sample.y.cols())};
  const double total = std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0);
  for (Index g = 0; g < groups.count(); ++g) {
    for (const Index row : members[g]) merged.weights[g] += sample.weights[row];
    weighted_mean(sample.x, members[g], sample.weights, merged.weights[g], merged.x.row(g));
    weighted_mean(sample.y, members[g], sample.weights, merged.weights[g], merged.y.row(g));
    if (members[g].size() == 1) continue;
    for (const Index row : members[g]) {
      for (Index k = 0; k < sample.y.cols(); ++k) {
        merged.unmerged.variances[k] += sample.weights[row] / total * std::pow(sample.y(row, k) - merged.y(g, k), 2);
      }
    }
  }
  return merged;
}

}  // namespace rbfnet
