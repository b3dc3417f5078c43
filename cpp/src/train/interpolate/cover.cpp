#include "train/interpolate/cover.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/checks.hpp"
#include "compute/parallel.hpp"

namespace rbfnet::interpolation {
namespace {

// A ball's radius over its cell's half-diagonal, by dimension.
constexpr std::array kOverlap{0.0, 2.0, 1.4, 1.2};

double radius_of(const Place& half_sides, Index dims) {
  return kOverlap[dims] * std::hypot(half_sides[0], half_sides[1], half_sides[2]);
}

// The cube's side is a power of two times that of the cell which typical points just fill. Evenly
// spread points then get cells of that best size, whatever their number.
double cube_side(const Matrix& points, const PointTree& tree, Index capacity, double extent) {
  constexpr Index kProbes = 256;
  constexpr double kLeastMargin = 1.25;
  std::vector<double> radii;
  std::vector<PointId> nearest(capacity + 1);
  for (Index i = 0; i < points.rows(); i += ceil_div(points.rows(), kProbes)) {
    tree.nearest(points.row(i), nearest);
    radii.push_back(tree.distance(points.row(i), nearest.back()));
  }
  const auto typical = radii.begin() + std::ssize(radii) / 10;
  std::ranges::nth_element(radii, typical);
  const double cell = 0.98 * 2 * *typical / kOverlap[points.cols()] / std::sqrt(static_cast<double>(points.cols()));
  double side = cell > 0 ? cell : extent;
  while (side < kLeastMargin * extent) side *= 2;
  return side;
}

}  // namespace

Cover::Cover(const Matrix& points, const PointTree& tree, Index capacity)
    : dims_(points.cols()), bounds_(points), side_(cube_side(points, tree, capacity, bounds_.longest_side())) {
  std::vector<Ball> cells;
  split_cells(tree, capacity, cells);
  gather_balls(0, cells);
}

// Makes the nodes level by level, and each one's ball in `cells`.
void Cover::split_cells(const PointTree& tree, Index capacity, std::vector<Ball>& cells) {
  constexpr double kLastDigits = 16 * std::numeric_limits<double>::epsilon();
  Place half_sides{};
  Place middle{};
  for (Index k = 0; k < dims_; ++k) {
    half_sides[k] = side_ / 2;
    middle[k] = bounds_.low[k] / 2 + bounds_.high[k] / 2;
  }
  cells.push_back({.center = middle, .radius = radius_of(half_sides, dims_)});
  for (Index level = 0, begin = 0; begin < std::ssize(cells); ++level) {
    const Index end = std::ssize(cells);
    const Index axis = level % dims_;
    nodes_.resize(end);
    std::vector<char> crowded(end - begin);
    parallel_ranges(end - begin, 256, [&](Index first, Index count) {
      for (Index i = first; i < first + count; ++i) {
        const Ball& cell = cells[begin + i];
        crowded[i] = static_cast<char>(tree.has_more_within(cell.center.data(), cell.radius, capacity));
      }
    });
    half_sides[axis] /= 2;
    for (Index i = begin; i < end; ++i) {
      if (crowded[i - begin] == 0) continue;
      require(half_sides[axis] > kLastDigits * std::abs(cells[i].center[axis]),
              "some points are too close together, for their distance from 0, to be split into patches: "
              "subtract an offset, or use neighbors=50");
      nodes_[i].children = std::ssize(cells);
      for (const double direction : {-1.0, 1.0}) {
        cells.push_back({.center = cells[i].center, .radius = radius_of(half_sides, dims_)});
        cells.back().center[axis] += direction * half_sides[axis];
      }
    }
    begin = end;
  }
}

void Cover::gather_balls(Index node, const std::vector<Ball>& cells) {
  Node& here = nodes_[node];
  if (here.children == 0) {
    here.ball = std::ssize(balls_);
    balls_.push_back(cells[node]);
    for (Index k = 0; k < kMostCoverDims; ++k) {
      here.low[k] = cells[node].center[k] - cells[node].radius;
      here.high[k] = cells[node].center[k] + cells[node].radius;
    }
    return;
  }
  gather_balls(here.children, cells);
  gather_balls(here.children + 1, cells);
  for (Index k = 0; k < kMostCoverDims; ++k) {
    here.low[k] = std::min(nodes_[here.children].low[k], nodes_[here.children + 1].low[k]);
    here.high[k] = std::max(nodes_[here.children].high[k], nodes_[here.children + 1].high[k]);
  }
}

// A ball's bump is (1 - t^2)^3, t being the distance from its center over its radius.
void Cover::add_shares(Index node, const Place& place, std::vector<Share>& shares) const {
  const Node& here = nodes_[node];
  for (Index k = 0; k < dims_; ++k) {
    if (place[k] < here.low[k] || place[k] > here.high[k]) return;
  }
  if (here.children != 0) {
    add_shares(here.children, place, shares);
    add_shares(here.children + 1, place, shares);
    return;
  }
  const Ball& ball = balls_[here.ball];
  const double inverse_radius = 1 / ball.radius;
  Place t{};
  for (Index k = 0; k < dims_; ++k) t[k] = (place[k] - ball.center[k]) * inverse_radius;
  const double rest = 1 - (t[0] * t[0] + t[1] * t[1] + t[2] * t[2]);
  if (rest <= 0) return;
  for (double& slope : t) slope *= -6 * rest * rest * inverse_radius;
  shares.push_back({.ball = here.ball, .weight = rest * rest * rest, .slope = t});
}

void Cover::shares_at(const double* x, std::vector<Share>& shares) const {
  // All space beyond the points' bounds is squeezed smoothly into the cube's margin.
  Place place{};
  Place stretch{};
  for (Index k = 0; k < dims_; ++k) {
    const double margin = (side_ - (bounds_.high[k] - bounds_.low[k])) / 2;
    const double inside = std::clamp(x[k], bounds_.low[k], bounds_.high[k]);
    const double squeeze = margin / (margin + std::abs(x[k] - inside));
    place[k] = inside + (x[k] - inside) * squeeze;
    stretch[k] = squeeze * squeeze;
  }
  shares.clear();
  add_shares(0, place, shares);

  double total = 0;
  Place total_slope{};
  for (const Share& share : shares) {
    total += share.weight;
    for (Index k = 0; k < dims_; ++k) total_slope[k] += share.slope[k];
  }
  for (Share& share : shares) {
    share.weight /= total;
    for (Index k = 0; k < dims_; ++k) {
      share.slope[k] = (share.slope[k] - share.weight * total_slope[k]) * stretch[k] / total;
    }
  }
}

}  // namespace rbfnet::interpolation
