#include "place/centers.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"
#include "place/kmeans.hpp"

namespace rbfnet {
namespace {

// Points along each feature: as equal as `count` allows, any extra going to the longest sides.
std::vector<Index> grid_sides(Index count, const Survey& survey, const InputMap& input) {
  Vector extents = (survey.high - survey.low).head(survey.features);
  if (!input.scales.empty()) extents.array() *= as_vector(input.scales).array();
  std::vector<Index> longest_first;
  for (Index k = 0; k < survey.features; ++k) {
    if (extents[k] > 0) longest_first.push_back(k);
  }
  // As floats, so that rounding does not decide between equal sides.
  std::ranges::stable_sort(longest_first, std::greater(), [&](Index k) { return static_cast<float>(extents[k]); });

  std::vector<Index> sides(survey.features, 1);
  for (Index points = 1; !longest_first.empty();) {
    for (const Index k : longest_first) {
      points += points / sides[k];
      if (points > count) return sides;
      ++sides[k];
    }
  }
  return sides;
}

// share(j, k) in [0, 1] says how far along feature k of the bounding box center j lies.
template <class Share>
Matrix in_bounding_box(Index count, const Survey& survey, Share share) {
  Matrix centers(count, survey.features);
  for (Index j = 0; j < count; ++j) {
    for (Index k = survey.features - 1; k >= 0; --k)
      centers(j, k) = std::lerp(survey.low[k], survey.high[k], share(j, k));
  }
  return centers;
}

Matrix grid_centers(Index count, const Survey& survey, const InputMap& input) {
  const std::vector<Index> sides = grid_sides(count, survey, input);
  std::vector<Index> strides(sides.size());
  std::exclusive_scan(sides.rbegin(), sides.rend(), strides.rbegin(), Index{1}, std::multiplies());
  return in_bounding_box(strides[0] * sides[0], survey, [&](Index j, Index k) {
    return sides[k] == 1 ? 0.5 : static_cast<double>(j / strides[k] % sides[k]) / static_cast<double>(sides[k] - 1);
  });
}

}  // namespace

// Each row waits an exponential time at a rate of its weight; the first to finish are drawn.
std::vector<Index> draw_rows(const Sample& sample, Index count, Random& random) {
  std::vector<std::pair<double, Index>> times(sample.rows());
  for (Index i = 0; i < sample.rows(); ++i) times[i] = {-std::log1p(-random.uniform()) / sample.weights[i], i};
  std::vector<Index> rows(std::min(count, sample.rows()));
  std::ranges::partial_sort(times, times.begin() + std::ssize(rows));
  for (Index i = 0; i < std::ssize(rows); ++i) rows[i] = times[i].second;
  return rows;
}

Matrix place_centers(CenterRule rule, Index count, const Sample& sample, const Survey& survey, const InputMap& input,
                     Random& random) {
  switch (rule) {
    case CenterRule::all:
      return sample.x;
    case CenterRule::sample:
      return sample.subset(draw_rows(sample, count, random)).x;
    case CenterRule::grid:
      return grid_centers(count, survey, input);
    case CenterRule::kmeans:
      return kmeans(sample, input, count, random);
    case CenterRule::random:
      return in_bounding_box(count, survey, [&](Index, Index) { return random.uniform(); });
    default:
      throw std::invalid_argument(text("centers='", name(rule), "' needs targets"));
  }
}

}  // namespace rbfnet
