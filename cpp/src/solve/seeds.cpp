#include "solve/seeds.hpp"

#include "compute/neighborhoods.hpp"
#include "compute/parallel.hpp"
#include "compute/tiles/warp.hpp"
#include "model/router.hpp"

namespace rbfnet {
namespace {

constexpr int kIterations = 3;

using Clusters = std::vector<std::vector<Index>>;

// Drops the smallest, and halves the largest until there are enough and none is too large.
void even_out(const Dense<>& coordinates, Index count, Index largest, Clusters& clusters) {
  const auto size_of = [](const std::vector<Index>& cluster) { return std::ssize(cluster); };
  if (clusters.size() > 1)
    std::erase_if(clusters, [&](const auto& cluster) { return size_of(cluster) < kLeastCluster; });
  while (true) {
    const auto widest = std::ranges::max_element(clusters, {}, size_of);
    if ((std::ssize(clusters) >= count && size_of(*widest) <= largest) || size_of(*widest) < 2 * kLeastCluster) return;
    Clusters halves = neighborhoods(coordinates(std::span<const Index>(*widest), Eigen::placeholders::all), 2);
    for (std::vector<Index>& half : halves) {
      for (Index& member : half) member = (*widest)[member];
    }
    *widest = std::move(halves[0]);
    clusters.insert(widest, std::move(halves[1]));
  }
}

}  // namespace

std::vector<std::vector<Index>> clusters_around(const JointSpace& space, Matrix seeds, const Matrix& points) {
  Clusters clusters(seeds.rows());
  Cells routes = space.metric();
  routes.seeds = std::move(seeds);
  const std::vector<Index> nearest = Router(routes).nearest(points);
  for (Index i = 0; i < points.rows(); ++i) clusters[nearest[i]].push_back(i);
  return clusters;
}

// Means are taken behind the first term's warp, where a long tail does not drag them away.
Matrix cluster_means(const JointSpace& space, const Matrix& points, Index count, Index largest) {
  count = std::max<Index>(std::min(count, points.rows() / (2 * kLeastCluster)), 1);
  const Warp& warp = space.metric().radial[0].input.warp;
  const Matrix places = warped(warp, points);
  const Dense<> coordinates = space.coordinates(points).unaryExpr(&snap);
  Clusters clusters = neighborhoods(coordinates, count);
  for (int iteration = 0;; ++iteration) {
    report_progress({.stage = "clusters", .done = iteration, .total = kIterations});
    Matrix means(std::ssize(clusters), points.cols());
    parallel_ranges(means.rows(), task_size(means.rows(), 200 * places.size() / count), [&](Index first, Index some) {
      for (Index c = first; c < first + some; ++c) {
        const auto members = transposed(places)(Eigen::placeholders::all, std::span<const Index>(clusters[c]));
        auto mean = transposed(means).col(c);
        for (Index i = 1; i < members.cols(); ++i) mean += members.col(i) - members.col(0);
        mean = members.col(0) + mean / static_cast<double>(members.cols());
      }
    });
    means = unwarped(warp, std::move(means));
    if (iteration == kIterations) return means;
    clusters = clusters_around(space, std::move(means), points);
    even_out(coordinates, count, largest, clusters);
  }
}

}  // namespace rbfnet
