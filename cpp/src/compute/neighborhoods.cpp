#include "compute/neighborhoods.hpp"

#include <algorithm>
#include <numeric>
#include <span>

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

void cut(const Dense<>& points, std::span<Index> rows, Index count, Vector& positions,
         std::vector<std::vector<Index>>& blocks) {
  if (count == 1) {
    blocks.emplace_back(rows.begin(), rows.end());
    return;
  }
  poll();
  const Vector axis = principal_axis(points, rows);
  for (const Index row : rows) positions[row] = axis.dot(points.col(row));
  std::ranges::stable_sort(rows, {}, [&](Index row) { return positions[row]; });
  const Index head = std::ssize(rows) * (count / 2) / count;
  cut(points, rows.first(head), count / 2, positions, blocks);
  cut(points, rows.subspan(head), count - count / 2, positions, blocks);
}

}  // namespace

std::vector<std::vector<Index>> neighborhoods(const Dense<>& coordinates, Index count) {
  std::vector<Index> rows(coordinates.rows());
  std::iota(rows.begin(), rows.end(), Index{0});
  Vector positions(coordinates.rows());
  std::vector<std::vector<Index>> blocks;
  cut(coordinates.transpose(), rows, count, positions, blocks);
  return blocks;
}

}  // namespace rbfnet
