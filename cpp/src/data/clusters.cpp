#include "data/clusters.hpp"

#include <algorithm>
#include <cmath>

#include "compute/neighborhoods.hpp"
#include "compute/tiles/tile.hpp"
#include "data/duplicates.hpp"

namespace rbfnet {
namespace {

constexpr Index kMostCopies = 32;
constexpr double kCopyDistance = 0.02;     // over the distance to the nearest point that is no copy
constexpr double kMostNumberedCopies = 4;  // on average
constexpr double kCopyDifference = 0.01;   // over the targets' deviation
constexpr double kLinkOverSpacing = 1.5;
constexpr double kSeparation = 2;

// Calls use(block, distances) in parallel on blocks of neighbours. A point is infinitely far from itself.
template <class Use>
void for_each_neighborhood(const Dense<>& coordinates, Index block_size, Use use) {
  const auto blocks = neighborhoods(coordinates, ceil_div(coordinates.rows(), block_size));
  parallel_for(std::ssize(blocks), [&](Index b) {
    const std::span<const Index> block = blocks[b];
    const Matrix points = to_matrix(coordinates(block, Eigen::placeholders::all));
    Dense<> distances(points.rows(), points.rows());
    write_activation_rows(PackedLayer<double>(units_on({.basis = Basis::linear}, points)), points, distances.data(),
                          points.rows());
    distances.diagonal().setConstant(kInfinity);
    use(block, distances);
  });
}

// The connected components of `count` points, each led by its first.
template <class Linked>
std::vector<Index> components(Index count, Linked linked) {
  std::vector<Index> leaders(count, -1);
  std::vector<Index> unreached = first_indices(count);
  std::vector<Index> open;
  for (Index first = 0; first < count; ++first) {
    if (leaders[first] < 0) open.push_back(leaders[first] = first);
    while (!open.empty()) {
      const Index point = open.back();
      open.pop_back();
      std::erase_if(unreached, [&](Index other) {
        if (other == first) return true;
        if (!linked(point, other)) return false;
        leaders[other] = first;
        open.push_back(other);
        return true;
      });
    }
  }
  return leaders;
}

// The points that are the same in all but the columns that never repeat, as when a doubled table has a row number.
// Empty unless there are many such, and their targets agree without exception.
Clusters numbered_copies(const Table& table) {
  const auto x = transposed(table.points.x);
  // If a fifth of the points are copies, dozens of pairs of them are among so many.
  const Index some = std::min<Index>(table.size(), 20 * std::llround(std::sqrt(table.size())));
  std::vector<Index> repeating;
  for (Index k = 0; k < x.rows(); ++k) {
    std::vector<double> values = to_vector(x.row(k).head(some));
    std::ranges::sort(values);
    if (std::ranges::adjacent_find(values) != values.end()) repeating.push_back(k);
  }
  if (repeating.empty() || std::ssize(repeating) == x.rows()) return {};
  const RowGroups same = group_duplicates(to_matrix(x(std::span(repeating), Eigen::placeholders::all).transpose()));
  const double copies = static_cast<double>(table.size()) / static_cast<double>(same.count());
  if (copies < 1 + kManyCopies || copies > kMostNumberedCopies) return {};
  Clusters clusters{same.order};
  for (Index g = 0; g < same.count(); ++g) {
    const auto members = std::span(same.order).subspan(same.starts[g], same.starts[g + 1] - same.starts[g]);
    for (const Index point : members) {
      if (transposed(table.points.y).col(point) != transposed(table.points.y).col(members[0])) return {};
      clusters.leaders[point] = std::ranges::min(members);
    }
  }
  return clusters;
}

}  // namespace

Dense<> standardized(const Matrix& values) {
  Dense<> columns = to_dense(values);
  for (auto column : columns.colwise()) {
    column.array() -= double{column[0]};
    column.array() -= column.mean();
    column.stableNormalize();
  }
  return (columns * std::sqrt(static_cast<double>(values.rows()))).unaryExpr(&snap);
}

Vector Clusters::sizes() const {
  Vector counts = Vector::Zero(std::ssize(leaders));
  for (const Index leader : leaders) ++counts[leader];
  return counts(std::span(leaders));
}

std::vector<std::int64_t> Clusters::by_row(const Table& table) const {
  std::vector<std::int64_t> numbers;
  for (Index i = 0; i < std::ssize(leaders); ++i) numbers.resize(table.starts[i + 1], leaders[i]);
  return numbers;
}

Clusters near_copies(const Table& table) {
  if (table.size() < kMostCopies) return {first_indices(table.size())};
  Clusters copies = numbered_copies(table);
  if (!copies.empty()) return copies;
  copies.leaders = first_indices(table.size());
  const Dense<> targets = standardized(table.points.y);
  for_each_neighborhood(
      standardized(table.points.x), kClusterBlock, [&](std::span<const Index> block, const Dense<>& distances) {
        const Vector reaches = Vector::NullaryExpr(distances.cols(), [&](Index i) {
          const auto column = distances.col(i).array();
          if ((kCopyDistance * column <= column.minCoeff()).count() >= kMostCopies) return 0.0;
          std::array<double, kMostCopies - 1> nearest;
          std::ranges::partial_sort_copy(std::span(distances.col(i).data(), distances.rows()), nearest);
          // The last leap in the distances to its neighbours.
          const auto leap = std::adjacent_find(nearest.rbegin(), nearest.rend(), [](double outer, double inner) {
            return inner < kCopyDistance * outer;
          });
          return leap == nearest.rend() ? 0.0 : kCopyDistance * *leap;
        });
        std::vector<Index> near = first_indices(distances.cols());
        std::erase_if(near, [&](Index i) { return reaches[i] == 0; });
        const std::vector<Index> leaders = components(std::ssize(near), [&](Index a, Index b) {
          const auto [i, j] = std::pair(near[a], near[b]);
          return distances(j, i) < std::min(reaches[i], reaches[j]) &&
                 (targets.row(block[i]) - targets.row(block[j])).isZero(kCopyDifference);
        });
        for (std::size_t a = 0; a < near.size(); ++a) copies.leaders[block[near[a]]] = block[near[leaders[a]]];
      });
  return copies;
}

Clusters separate_clusters(const Dense<>& coordinates, Index block_size) {
  Clusters clusters{first_indices(coordinates.rows())};
  Vector apart(coordinates.rows());
  for_each_neighborhood(
      coordinates.unaryExpr(&snap), block_size, [&](std::span<const Index> block, const Dense<>& distances) {
        const Index n = distances.cols();
        std::vector<double> nearest = to_vector(distances.colwise().minCoeff());
        std::ranges::sort(nearest);
        const double link = kLinkOverSpacing * nearest[n * 9 / 10];
        const auto within = [&](double reach) {
          return Clusters{components(n, [&](Index i, Index j) { return distances(j, i) <= reach; })};
        };
        const Clusters tight = within(link);
        const Eigen::ArrayXd sizes = tight.sizes();
        const Eigen::ArrayXd loose_sizes = within(kSeparation * link).sizes();
        for (Index i = 0; i < n; ++i) {
          clusters.leaders[block[i]] = block[tight.leaders[i]];
          apart[block[i]] =
              sizes[i] > 1 && sizes[i] == loose_sizes[i] && 2 * sizes[i] <= static_cast<double>(n) ? 1 : 0;
        }
      });
  return apart.mean() > 0.5 ? clusters : Clusters();
}

}  // namespace rbfnet
