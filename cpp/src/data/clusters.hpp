// Points that lie together, and so are no independent witnesses.
#pragma once

#include "data/table.hpp"

namespace rbfnet {

inline constexpr Index kClusterBlock = 384;
/// The share of the points from which copies are more than a coincidence.
inline constexpr double kManyCopies = 0.25;

/// A partition of some points.
struct Clusters {
  std::vector<Index> leaders = {};  ///< For each point, one member of its cluster. Empty for no partition.

  bool empty() const { return leaders.empty(); }
  /// For each point, how many are in its cluster.
  Vector sizes() const;
  /// Each row's leader.
  std::vector<std::int64_t> by_row(const Table& table) const;
};

/// Points that have nearly the same targets, and are far closer to each other than to their other neighbours,
/// or differ only in a row number.
Clusters near_copies(const Table& table);

/// The sets into which the points fall, if most are parted from all others by twice the distance that joins
/// neighbours within them: the visits of a subject, or a line of a survey. They are sought in blocks of neighbours, so
/// a large set comes in pieces.
Clusters separate_clusters(const Dense<>& coordinates, Index block_size = kClusterBlock);

/// Rows x columns, each of mean 0 and deviation 1 or 0.
Dense<> standardized(const Matrix& values);

}  // namespace rbfnet
