#include "data/duplicates.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <span>

#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

constexpr double kShareOfSpread = 1e-11;

// A column's spread is the narrowest interval that has an eighth of the rows on each side of a step
// between two values. Unlike a range, it is inflated neither by far rows nor by distant groups; unlike
// a gap, it is not shrunk by near repeats. If no step has so many rows on both sides, the most central ones count.
double tolerance_of(std::vector<double> column) {
  if (column.size() < 4) return 0;
  if (!std::ranges::is_sorted(column)) std::ranges::sort(column);       // the first column comes sorted
  const auto values = std::span(column).subspan(1, column.size() - 2);  // so that no one row decides
  const Index count = std::ssize(values);
  const Index side = std::max(count / 8, Index{2});
  Index most_support = 0;
  double tolerance = 0;
  for (Index step = 1; step < count; ++step) {
    if (values[step] == values[step - 1]) continue;
    const Index support = std::min({step, count - step, side});
    const double share = kShareOfSpread * values[std::min(step + side, count) - 1] -
                         kShareOfSpread * values[std::max(step - side, Index{0})];
    if (support > most_support || (support == most_support && share < tolerance)) tolerance = share;
    most_support = std::max(most_support, support);
  }
  return tolerance;
}

// For each column, a bound on its tolerance that needs no sorting.
std::vector<double> tolerance_bounds(const DataView& x) {
  std::vector<double> low(x.cols(), std::numeric_limits<double>::max());
  std::vector<double> high(x.cols(), std::numeric_limits<double>::lowest());
  for (Index i = 0; i < x.rows(); ++i) {
    for (Index k = 0; k < x.cols(); ++k) {
      low[k] = std::min(low[k], x(i, k));
      high[k] = std::max(high[k], x(i, k));
    }
  }
  for (Index k = 0; k < x.cols(); ++k) high[k] = kShareOfSpread * high[k] - kShareOfSpread * low[k];
  return high;
}

}  // namespace

RowGroups group_duplicates(const DataView& x) {
  const Index rows = x.rows();
  std::vector<std::pair<double, Index>> keyed(rows);
  for (Index i = 0; i < rows; ++i) keyed[i].second = i;
  std::vector<bool> starts_group(rows, false);

  const std::vector<double> bounds = tolerance_bounds(x);

  // Each column splits the runs of rows that have agreed so far.
  std::vector<std::pair<Index, Index>> runs;
  if (rows > 1) runs.emplace_back(0, rows);
  for (Index column = 0; column < x.cols() && !runs.empty(); ++column) {
    std::optional<double> tolerance;
    const auto negligible = [&](double gap) {
      if (gap == 0 || gap > bounds[column]) return gap == 0;
      if (!tolerance) {
        std::vector<double> values(rows);
        for (Index i = 0; i < rows; ++i) values[i] = x(keyed[i].second, column);
        tolerance = tolerance_of(std::move(values));
      }
      return gap <= *tolerance;
    };
    std::vector<std::pair<Index, Index>> next;
    for (auto [begin, end] : runs) {
      for (Index i = begin; i < end; ++i) keyed[i].first = x(keyed[i].second, column);
      std::sort(keyed.begin() + begin, keyed.begin() + end, [](auto a, auto b) { return a.first < b.first; });
      for (Index i = begin + 1; i <= end; ++i) {
        if (i < end && negligible(keyed[i].first - keyed[i - 1].first)) continue;
        if (i < end) starts_group[i] = true;
        if (i - begin > 1) next.emplace_back(begin, i);
        begin = i;
      }
    }
    runs = std::move(next);
    poll();
  }

  RowGroups groups;
  groups.order.reserve(rows);
  groups.starts.reserve(rows + 1);
  for (Index i = 0; i < rows; ++i) {
    groups.order.push_back(keyed[i].second);
    if (i == 0 || starts_group[i]) groups.starts.push_back(i);
  }
  groups.starts.push_back(rows);
  return groups;
}

}  // namespace rbfnet
