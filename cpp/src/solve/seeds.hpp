// Spreading places evenly among some points, in a kernel's own metric.
#pragma once

#include "model/local_variance.hpp"

namespace rbfnet {

/// A place stands for at least this many points, so that it is none of them.
inline constexpr Index kLeastCluster = 3;

/// The means of `count` clusters, or of one for every 2 kLeastCluster points if that is fewer: a few of Lloyd's
/// iterations from blocks of equal size. Clusters of over `largest` points are split, which gives more means.
/// Those that are close in the list are mostly close in space.
Matrix cluster_means(const JointSpace& space, const Matrix& points, Index count, Index largest);

/// For each seed, the points that are nearest to it.
std::vector<std::vector<Index>> clusters_around(const JointSpace& space, Matrix seeds, const Matrix& points);

}  // namespace rbfnet
