#include "compute/point_tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <nanoflann.hpp>
#include <numeric>

#include "base/checks.hpp"
#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

constexpr std::size_t kLeafSize = 24;

// NOLINTBEGIN(readability-identifier-naming): nanoflann's names
struct Cloud {
  const Matrix& points;

  std::size_t kdtree_get_point_count() const { return points.rows(); }
  double kdtree_get_pt(PointId id, std::size_t k) const { return points(id, static_cast<Index>(k)); }
  template <class Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

// Counts the points within a radius, and ends the search once there are too many.
struct Counter {
  using DistanceType = double;
  double squared_radius;
  Index room;

  bool addPoint(double /*squared*/, PointId /*id*/) { return --room >= 0; }
  double worstDist() const { return squared_radius; }
  bool full() const { return true; }
  void sort() const {}
};

// Gathers the points within a bound, unsorted, and tightens the bound whenever it has too many.
class Gatherer {
 public:
  using DistanceType = double;
  struct Found {
    double square;
    PointId id;
  };

  Gatherer(std::size_t wanted, double bound) : wanted_(wanted), bound_(bound) { found_.reserve(3 * wanted); }

  bool addPoint(double square, PointId id) {
    found_.push_back({square, id});
    if (found_.size() == 3 * wanted_) keep_nearest();
    return true;
  }
  // The slack keeps rounding in the tree from losing a tie.
  double worstDist() const { return bound_ * (1 + 1e-9) + std::numeric_limits<double>::min(); }
  bool full() const { return true; }
  void sort() const {}

  /// False if the bound held too few.
  bool keep_nearest() {
    if (found_.size() < wanted_) return false;
    std::ranges::nth_element(found_, found_.begin() + static_cast<Index>(wanted_) - 1,
                             [](Found a, Found b) { return a.square != b.square ? a.square < b.square : a.id < b.id; });
    found_.resize(wanted_);
    const bool within = found_.back().square <= bound_;
    bound_ = std::min(bound_, found_.back().square);
    return within;
  }
  const std::vector<Found>& found() const { return found_; }

 private:
  std::size_t wanted_;
  double bound_;
  std::vector<Found> found_;
};
// NOLINTEND(readability-identifier-naming)

constexpr const char* kTooFar = "a point is so far from the data that its squared distance overflows";

// Short lists of distinct ids are sorted by counting, which has no branches to mispredict.
void sort_ids(std::span<PointId> ids) {
  std::array<PointId, 96> given;
  if (ids.size() > given.size()) {
    std::ranges::sort(ids);
    return;
  }
  std::ranges::copy(ids, given.begin());
  for (const PointId id : std::span(given).first(ids.size())) {
    PointId rank = 0;
    for (std::size_t j = 0; j < ids.size(); ++j) rank += given[j] < id ? 1 : 0;
    ids[rank] = id;
  }
}

const Matrix& checked(const Matrix& points) {
  require(PointTree::can_hold(points),
          "a neighbor search takes fewer than 2^32 points, whose span is from 1e-100 to 1e100: rescale them");
  return points;  // NOLINT(bugprone-return-const-ref-from-parameter): for the constructor's own argument
}

}  // namespace

Bounds::Bounds(const DataView& points)
    : low(points.cols(), std::numeric_limits<double>::infinity()),
      high(points.cols(), -std::numeric_limits<double>::infinity()) {
  for (Index i = 0; i < points.rows(); ++i) {
    for (Index k = 0; k < points.cols(); ++k) {
      low[k] = std::min(low[k], points(i, k));
      high[k] = std::max(high[k], points(i, k));
    }
  }
}

double Bounds::longest_side() const {
  double longest = 0;
  for (std::size_t k = 0; k < low.size(); ++k) longest = std::max(longest, high[k] - low[k]);
  return longest;
}

struct PointTree::Search {
  explicit Search(const Matrix& points) : cloud{points}, tree(static_cast<int>(points.cols()), cloud, {kLeafSize}) {}

  Cloud cloud;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud>, Cloud, -1, PointId> tree;
};

bool PointTree::can_hold(const Matrix& points) {
  constexpr double kLargest = 1e100;
  const double side = Bounds(points).longest_side();
  return points.rows() < std::numeric_limits<PointId>::max() && (side == 0 || (1 / kLargest < side && side < kLargest));
}

PointTree::PointTree(const Matrix& points) : search_(std::make_unique<const Search>(checked(points))) { poll(); }
PointTree::~PointTree() = default;

void PointTree::nearest(const double* x, std::span<PointId> ids) const {
  std::vector<double> squares(ids.size());
  const std::size_t found = search_->tree.knnSearch(x, ids.size(), ids.data(), squares.data());
  require(found == ids.size(), kTooFar);
}

double PointTree::neighborhood(const double* x, std::span<PointId> ids, double guess) const {
  const double room = 1 + 0.9 / static_cast<double>(search_->cloud.points.cols());
  for (const double bound : {guess * room, guess * room * room, std::numeric_limits<double>::infinity()}) {
    Gatherer gatherer(ids.size(), bound);
    search_->tree.findNeighbors(gatherer, x);
    if (!gatherer.keep_nearest()) continue;
    std::ranges::transform(gatherer.found(), ids.begin(), &Gatherer::Found::id);
    sort_ids(ids);
    return gatherer.found().back().square;
  }
  throw std::invalid_argument(kTooFar);
}

std::optional<PointId> PointTree::nearest_within(const double* x, double radius) const {
  PointId id = 0;
  double square = 0;
  if (search_->tree.rknnSearch(x, 1, &id, &square, radius * radius) == 0) return std::nullopt;
  return id;
}

bool PointTree::has_more_within(const double* x, double radius, Index count) const {
  Counter counter{.squared_radius = radius * radius, .room = count};
  search_->tree.findNeighbors(counter, x);
  return counter.room < 0;
}

double PointTree::distance(const double* x, PointId id) const {
  const Matrix& points = search_->cloud.points;
  double square = 0;
  for (Index k = 0; k < points.cols(); ++k) square += (x[k] - points(id, k)) * (x[k] - points(id, k));
  return std::sqrt(square);
}

std::vector<PointId> spatial_order(const DataView& points) {
  constexpr int kKeyBits = 24;
  const int dims = static_cast<int>(std::min<Index>(points.cols(), 8));
  const int bits = kKeyBits / dims;
  const Bounds bounds(points);
  const double cells = std::ldexp(1.0, bits) - 1;
  const double side = bounds.longest_side();
  const double scale = std::isnormal(side) && std::isfinite(cells / side) ? cells / side : 0;

  // Morton's key interleaves the cell's coordinates bit by bit. The row goes in the low half.
  std::vector<std::uint64_t> keys(points.rows());
  parallel_ranges(points.rows(), task_size(points.rows(), 256), [&](Index first, Index count) {
    for (Index i = first; i < first + count; ++i) {
      std::uint64_t key = 0;
      for (int k = 0; k < dims && scale > 0; ++k) {
        const auto cell = static_cast<std::uint64_t>((points(i, k) - bounds.low[k]) * scale);
        for (int bit = 0; bit < bits; ++bit) key |= (cell >> bit & 1U) << (bit * dims + k);
      }
      keys[i] = key << 32U | static_cast<std::uint64_t>(i);
    }
  });
  // A radix sort, a byte at a time. It is stable, so the rows in a cell keep their order.
  std::vector<std::uint64_t> sorted(keys.size());
  for (unsigned shift = 32; shift < 32 + kKeyBits; shift += 8) {
    std::array<std::size_t, 256> starts{};
    for (const std::uint64_t key : keys) ++starts[key >> shift & 255U];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const std::uint64_t key : keys) sorted[starts[key >> shift & 255U]++] = key;
    keys.swap(sorted);
  }
  std::vector<PointId> order(keys.size());
  std::ranges::transform(keys, order.begin(), [](std::uint64_t key) { return static_cast<PointId>(key); });
  return order;
}

}  // namespace rbfnet
