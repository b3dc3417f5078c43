#include "solve/cell_cover.hpp"

#include <cmath>

#include "base/statistics.hpp"
#include "compute/parallel.hpp"
#include "solve/seeds.hpp"

namespace rbfnet {
namespace {

constexpr Index kMembersPerOwnPoint = 4;
constexpr double kWidestOverlap = 0.9;   // Beyond it, a cell in one dimension would have a share far from its members.
constexpr double kSeedsInOverlap = 2.4;  // of a point, on average
constexpr Index kManyPoints = 25'000;
constexpr Index kMostThinning = 4;
constexpr Index kNearCells = 40;
constexpr Index kLandmarksPerScale = 32;
constexpr Index kScaleStep = 4;

double overlap_for(Cells cells, const Matrix& points) {
  constexpr Index kProbes = 1024;
  cells.overlap = kWidestOverlap;
  const DataView probes = DataView(points).slice(0, std::min(kProbes, points.rows()));
  std::vector<double> ratios;
  for (const Shares::Entry& entry : Router(cells).log_ratios(probes).entries) ratios.push_back(entry.share);
  const double share = kSeedsInOverlap * static_cast<double>(probes.rows()) / static_cast<double>(ratios.size());
  return share >= 1 ? kWidestOverlap : std::max(snap(quantile(ratios, share)), 1e-6);
}

// Ranks points for a cell: first those in which it has a share, then landmarks, then those nearest to its boundary.
class Recruiter {
 public:
  Recruiter(const JointSpace& space, const Matrix& points, const CellCover& cover)
      : places_(space.coordinates(points).transpose()),
        seeds_(space.coordinates(cover.cells.seeds).transpose()),
        own_(seeds_.cols()),
        shared_(seeds_.cols()),
        middles_(seeds_.cols(), -1) {
    for (Index i = 0; i < points.rows(); ++i) {
      for (const auto& [cell, share] : cover.shares.of(i)) shared_[cell].emplace_back(-1 - snap(share), i);
      own_[std::ranges::max(cover.shares.of(i), {}, &Shares::Entry::share).cell].push_back(i);
    }
    parallel_ranges(seeds_.cols(), 64, [&](Index first, Index count) {
      for (Index cell = first; cell < first + count; ++cell) {
        const auto distance = [&](Index i) { return snap((places_.col(i) - seeds_.col(cell)).norm()); };
        if (!own_[cell].empty()) middles_[cell] = std::ranges::min(own_[cell], {}, distance);
      }
    });
  }

  void choose(Index cell, std::span<std::int64_t> members) const {
    const Vector distances = (seeds_.colwise() - seeds_.col(cell)).colwise().norm();
    std::vector<Ranked> ranked = shared_[cell];
    // The nearest points may all lie on one survey line. So a few come from ever farther cells.
    for (Index stride = 1; stride * kLandmarksPerScale < kScaleStep * seeds_.cols(); stride *= kScaleStep) {
      for (const Index other : nearest_cells(distances, stride, kLandmarksPerScale)) {
        if (middles_[other] >= 0) ranked.emplace_back(-1, middles_[other]);
      }
    }
    std::ranges::sort(ranked, {}, [](const Ranked& one) { return std::pair(one.second, one.first); });
    ranked.erase(std::ranges::unique(ranked, {}, &Ranked::second).begin(), ranked.end());
    std::vector<bool> taken(places_.cols());
    for (const auto& [rank, point] : ranked) taken[point] = true;
    for (Index count = kNearCells, known = std::ssize(ranked);; count *= 2, ranked.resize(known)) {
      for (const Index other : nearest_cells(distances, 1, count)) {
        const Vector normal = (seeds_.col(other) - seeds_.col(cell)) / std::max(distances[other], 1e-300);
        const double boundary = normal.dot(seeds_.col(other) + seeds_.col(cell)) / 2;
        for (const Index i : own_[other]) {
          if (!taken[i]) ranked.emplace_back(static_cast<float>(normal.dot(places_.col(i)) - boundary), i);
        }
      }
      if (ranked.size() >= members.size()) break;
    }
    std::ranges::nth_element(ranked, ranked.begin() + std::ssize(members) - 1);
    std::ranges::transform(std::span(ranked).first(members.size()), members.begin(), &Ranked::second);
    std::ranges::sort(members);
  }

 private:
  using Ranked = std::pair<double, Index>;

  // Among every `stride`-th.
  static std::vector<Index> nearest_cells(const Vector& distances, Index stride, Index count) {
    std::vector<std::pair<float, Index>> ranked;
    for (Index cell = 0; cell < distances.size(); cell += stride) ranked.emplace_back(distances[cell], cell);
    std::vector<Index> cells(std::min(count, std::ssize(ranked)));
    std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(cells));
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = ranked[i].second;
    return cells;
  }

  Dense<> places_;  // dimensions x points
  Dense<> seeds_;
  std::vector<std::vector<Index>> own_;
  std::vector<std::vector<Ranked>> shared_;
  std::vector<Index> middles_;  // each cell's point nearest to its seed, or -1
};

}  // namespace

// In few dimensions, near points screen off far ones sooner.
Index cell_size(Index points, Index features) {
  constexpr Index kFewFeatures = 3;
  constexpr Index kTile = 64;
  const double shrinking = static_cast<double>(kMostPointsInOneCell) / static_cast<double>(points);
  const double size = std::max(kMostPointsInOneCell * shrinking * shrinking, features <= kFewFeatures ? 384.0 : 768.0);
  return std::min(points, round_up(static_cast<Index>(size), kTile));
}

CellCover::CellCover(const Kernel& kernel, const Matrix& points) {
  const Index size = cell_size(points.rows(), points.cols());
  const JointSpace space(kernel, points);
  cells = space.metric();
  // Among very many points, which are shuffled, some place the seeds as well as all would.
  const Index thinning = std::clamp<Index>(points.rows() / kManyPoints, 1, kMostThinning);
  cells.seeds = cluster_means(space, DataView(points).slice(0, points.rows() / thinning).copy(),
                              ceil_div(kMembersPerOwnPoint * points.rows(), size), size / 2 / thinning);
  cells.overlap = overlap_for(cells, points);
  shares = Router(cells).shares(points);
  cells.members.resize(cells.seeds.rows() * size);
  const Recruiter recruiter(space, points, *this);
  parallel_for(cells.seeds.rows(),
               [&](Index cell) { recruiter.choose(cell, std::span(cells.members).subspan(cell * size, size)); });
}

}  // namespace rbfnet
