#include "compute/neighborhoods.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

// Power iteration on a few hundred of the rows, from the farthest of them.
Vector principal_axis(const Dense<>& points, std::span<const Index> rows) {
  const Index step = ceil_div(std::ssize(rows), 512);
  Dense<> some(points.rows(), std::ssize(rows) / step);
  for (Index i = 0; i < some.cols(); ++i) some.col(i) = points.col(rows[i * step]);
  some.colwise() -= Vector(some.rowwise().mean());
  Index farthest = 0;
  some.colwise().squaredNorm().maxCoeff(&farthest);
  Vector axis = some.col(farthest);
  for (int iteration = 0; iteration < 8; ++iteration) axis = (some * (some.transpose() * axis)).normalized();
  return axis;
}

// Some rows, which are to become `count` blocks from number `first` on.
struct Part {
  std::span<Index> rows;
  Index first;
  Index count;
};

// A stable sort, by radix on the leading bits. With the sign bit flipped, and the others too for negative values,
// doubles order as integers do.
void sort_along(const Dense<>& points, const Vector& axis, std::span<Index> rows) {
  constexpr unsigned kDigit = 10;
  constexpr unsigned kUnsorted = 64 - 3 * kDigit;
  constexpr std::uint64_t kSign = std::uint64_t{1} << 63U;
  std::vector<std::pair<std::uint64_t, Index>> keyed;
  keyed.reserve(rows.size());
  for (const Index row : rows) {
    const auto bits = std::bit_cast<std::uint64_t>(axis.dot(points.col(row)) + 0.0);
    keyed.emplace_back((bits & kSign) != 0 ? ~bits : bits | kSign, row);
  }
  auto spare = keyed;
  for (unsigned shift = kUnsorted; shift < 64; shift += kDigit) {
    const auto digit = [shift](std::uint64_t key) { return key >> shift & ((1U << kDigit) - 1); };
    std::array<std::size_t, 1U << kDigit> starts{};
    for (const auto& [key, row] : keyed) ++starts[digit(key)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const auto& entry : keyed) spare[starts[digit(entry.first)]++] = entry;
    keyed.swap(spare);
  }
  for (auto run = keyed.begin(); run != keyed.end();) {
    const auto end =
        std::find_if(run, keyed.end(), [&](const auto& entry) { return (entry.first ^ run->first) >> kUnsorted != 0; });
    if (end - run > 1) std::ranges::stable_sort(run, end, {}, [](const auto& entry) { return entry.first; });
    run = end;
  }
  std::ranges::transform(keyed, rows.begin(), [](const auto& entry) { return entry.second; });
}

}  // namespace

std::vector<std::vector<Index>> neighborhoods(const Dense<>& coordinates, Index count) {
  std::vector<Index> rows(coordinates.rows());
  std::iota(rows.begin(), rows.end(), Index{0});
  const Dense<> points = coordinates.transpose();
  std::vector<std::vector<Index>> blocks(count);
  for (std::vector<Part> level{{rows, 0, count}}; !level.empty();) {
    parallel_for(std::ssize(level), [&](Index i) {
      const Part& part = level[i];
      if (part.count > 1) return sort_along(points, principal_axis(points, part.rows), part.rows);
      blocks[part.first].assign(part.rows.begin(), part.rows.end());
    });
    for (const auto& [own, first, some] : std::exchange(level, {})) {
      if (some == 1) continue;
      const Index head = std::ssize(own) * (some / 2) / some;
      level.push_back({own.first(head), first, some / 2});
      level.push_back({own.subspan(head), first + some / 2, some - some / 2});
    }
  }
  return blocks;
}

}  // namespace rbfnet
