// Overlapping balls that cover all space, each holding few points, and a partition of unity on them.
#pragma once

#include <array>
#include <vector>

#include "compute/point_tree.hpp"

namespace rbfnet::interpolation {

inline constexpr Index kMostCoverDims = 3;
using Place = std::array<double, kMostCoverDims>;

/// A cube around the points is halved, side by side, until the ball around each cell holds few
/// enough points. So cells shrink in clusters and grow in holes, and their number is linear in the points'.
class Cover {
 public:
  /// `tree` holds the points, of which there are more than `capacity`. No ball holds more than that.
  Cover(const Matrix& points, const PointTree& tree, Index capacity);

  struct Ball {
    Place center;
    double radius;
  };
  /// Nearby balls are mostly close in this list.
  const std::vector<Ball>& balls() const { return balls_; }

  struct Share {
    Index ball;
    double weight;
    Place slope;  ///< The weight's gradient.
  };
  /// The balls that have a share in x. The weights are positive, sum to 1 and have continuous gradients.
  void shares_at(const double* x, std::vector<Share>& shares) const;

 private:
  /// A cell, with the box around its balls.
  struct Node {
    Place low;
    Place high;
    Index children = 0;  ///< The first of two, or 0 for a leaf.
    Index ball = 0;
  };
  void split_cells(const PointTree& tree, Index capacity, std::vector<Ball>& cells);
  void gather_balls(Index node, const std::vector<Ball>& cells);
  void add_shares(Index node, const Place& place, std::vector<Share>& shares) const;

  Index dims_;
  Bounds bounds_;
  double side_ = 0;  // the cube's
  std::vector<Node> nodes_;
  std::vector<Ball> balls_;
};

}  // namespace rbfnet::interpolation
