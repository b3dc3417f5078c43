#include "place/kmeans.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "compute/linalg/dense.hpp"
#include "compute/parallel.hpp"
#include "compute/tiles/units.hpp"
#include "place/scaling.hpp"

namespace rbfnet {
namespace {

constexpr Index kMostIterations = 30;
constexpr double kLeastImprovement = 1e-3;

/// Rows of coordinates of size about 1, packed once for many passes.
template <Real T>
class Points {
 public:
  static constexpr Index kRows = kBlockRows<T>;

  Points(const Matrix& z, const Vector& shares) : z(z), shares(shares), frame_(z.cols()) {
    for (Index first = 0; first < z.rows(); first += kRows) blocks.emplace_back(frame_);
    for_each_block(32 * z.cols(),
                   [&](Index b) { blocks[b].load(z, b * kRows, std::min(kRows, z.rows() - b * kRows)); });
  }

  Index padded_rows() const { return std::ssize(blocks) * kRows; }

  /// Calls use(block) in parallel, given the multiply-adds a row.
  template <class Use>
  void for_each_block(Index cost, Use use) const {
    const Index total = std::ssize(blocks);
    // A short pass gives each thread one share, which its cache may still hold from the last pass.
    const Index step = task_size(total, cost * kRows);
    const Index share = ceil_div(total, thread_count());
    parallel_ranges(total, step < total && share < 8 * step ? share : step, [&](Index first, Index count) {
      for (Index b = first; b < first + count; ++b) use(b);
    });
  }

  const Matrix& z;
  const Vector& shares;  ///< Weights that sum to 1.
  std::vector<RowBlock<T>> blocks;

 private:
  Frame<T> frame_;
};

// The first index at which the running sum of mass(i) passes `target`, or the last with any mass.
template <class Mass>
Index locate(Index count, double& target, Mass mass) {
  Index found = 0;
  for (Index i = 0; i < count; ++i) {
    const double here = mass(i);
    if (here <= 0) continue;
    found = i;
    if (target < here) break;
    target -= here;
  }
  return found;
}

/// Each round draws kGroup candidate rows in proportion to weight x squared distance from the
/// seeds so far, and keeps the one that leaves the least of that potential.
template <Real T>
class Seeder {
 public:
  explicit Seeder(const Points<T>& points)
      : points_(points),
        weights_(points.padded_rows()),
        nearest_(points.padded_rows()),
        trials_(kGroup * points.padded_rows()),
        potentials_(kGroup, std::ssize(points.blocks)) {
    const Index rows = points.z.rows();
    for (Index i = 0; i < points.padded_rows(); ++i) weights_[i] = i < rows ? static_cast<T>(points.shares[i]) : 0;
    std::fill_n(nearest_.data(), points.padded_rows(), kLargestNorm<T>);
    std::fill_n(trials_.data(), kGroup * points.padded_rows(), kLargestNorm<T>);
  }

  double potential() const { return cumulative_.back(); }

  /// Stops early once every row is on a seed.
  std::vector<Index> choose(Index count, Random& random) {
    double target = random.uniform();
    std::array<Index, kGroup> candidates{};
    candidates.fill(locate(points_.z.rows(), target, [&](Index i) { return points_.shares[i]; }));
    std::vector<Index> seeds{keep_best(candidates)};
    while (std::ssize(seeds) < count && potential() > 0) {
      report_progress({.stage = "k-means seeds", .done = std::ssize(seeds), .total = count});
      for (Index& candidate : candidates) candidate = draw(random);
      seeds.push_back(keep_best(candidates));
    }
    return seeds;
  }

 private:
  static constexpr Index kRows = kBlockRows<T>;

  T* trials_of(Index block) { return &trials_[block * kGroup * kRows]; }
  // The last winner's distances, which `nearest_` takes in only during the next pass.
  const T* winner_of(Index block) { return trials_of(block) + winner_ * points_.blocks[block].width(); }

  Index draw(Random& random) {
    double target = random.uniform() * potential();
    const Index block = std::ranges::upper_bound(cumulative_, target) - cumulative_.begin();
    if (block > 0) target -= cumulative_[block - 1];
    const Index first = block * kRows;
    const T* winner = winner_of(block);
    return first + locate(points_.blocks[block].rows(), target,
                          [&](Index i) { return weights_[first + i] * std::min(nearest_[first + i], winner[i]); });
  }

  Index keep_best(const std::array<Index, kGroup>& candidates) {
    const Kernels<T>& simd = kernels<T>();
    Units<T> units(kGroup, points_.z.cols(), false);
    for (Index j = 0; j < kGroup; ++j) {
      const PackedRows<T>& rows = points_.blocks[candidates[j] / kRows].packed();
      units.place(j, rows.coordinates + candidates[j] % kRows, rows.width, 1);
    }
    const PackedCenters<T> centers = units.packed();
    points_.for_each_block(2 * kGroup * (points_.z.cols() + 4), [&](Index b) {
      const PackedRows<T>& rows = points_.blocks[b].packed();
      T* nearest = &nearest_[b * kRows];
      const T* winner = winner_of(b);
      for (Index i = 0; i < rows.width; ++i) nearest[i] = std::min(nearest[i], winner[i]);
      simd.distances(rows, centers, 0, kGroup, trials_of(b));
      simd.sum_capped(trials_of(b), kGroup, rows.width, nearest, &weights_[b * kRows], &potentials_(0, b));
    });
    potentials_.template cast<double>().rowwise().sum().minCoeff(&winner_);
    cumulative_.resize(potentials_.cols());
    double sum = 0;
    for (Index b = 0; b < potentials_.cols(); ++b) cumulative_[b] = sum += potentials_(winner_, b);
    return candidates[winner_];
  }

  const Points<T>& points_;
  Buffer<T> weights_;
  Buffer<T> nearest_;
  Buffer<T> trials_;  // [block][candidate][lane]
  Eigen::Matrix<T, kGroup, Eigen::Dynamic> potentials_;
  std::vector<double> cumulative_;
  Index winner_ = 0;
};

struct Clusters {
  Index count;
  std::vector<Index> of_row;
};

// Features x clusters; no cluster is empty.
Dense<> cluster_means(const Matrix& x, const Vector& shares, const Clusters& clusters) {
  // Sums of offsets from a member, so that a cluster of equal values has exactly that value.
  std::vector<Index> member(clusters.count);
  for (Index i = 0; i < x.rows(); ++i) member[clusters.of_row[i]] = i;
  Dense<> means = Dense<>::Zero(x.cols(), clusters.count);
  Vector totals = Vector::Zero(clusters.count);
  const auto rows = transposed(x);
  for (Index i = 0; i < x.rows(); ++i) {
    const Index j = clusters.of_row[i];
    means.col(j) += shares[i] * (rows.col(i) - rows.col(member[j]));
    totals[j] += shares[i];
  }
  for (Index j = 0; j < clusters.count; ++j) means.col(j) = rows.col(member[j]) + means.col(j) / totals[j];
  return means;
}

// Gives each empty cluster the worst-served row that another can spare.
void fill_empty_clusters(Clusters& clusters, Vector& costs) {
  std::vector<Index> sizes(clusters.count);
  for (const Index j : clusters.of_row) ++sizes[j];
  for (Index j = 0; j < clusters.count; ++j) {
    while (sizes[j] == 0) {
      Index row = 0;
      costs.maxCoeff(&row);
      costs[row] = -1;
      if (sizes[clusters.of_row[row]] == 1) continue;
      --sizes[clusters.of_row[row]];
      ++sizes[clusters.of_row[row] = j];
    }
  }
}

template <Real T>
Clusters lloyd(const Points<T>& points, const std::vector<Index>& seeds) {
  constexpr Index kRows = kBlockRows<T>;
  const Index dims = points.z.cols();
  Clusters clusters{.count = std::ssize(seeds), .of_row = std::vector<Index>(points.z.rows())};
  Dense<T> centers(dims, clusters.count);
  for (Index j = 0; j < clusters.count; ++j) centers.col(j) = transposed(points.z).col(seeds[j]).template cast<T>();

  Vector costs(points.z.rows());
  double previous = std::numeric_limits<double>::infinity();
  for (Index iteration = 1;; ++iteration) {
    report_progress({.stage = "k-means", .done = iteration, .total = kMostIterations});
    Units<T> units(clusters.count, dims, false);
    for (Index j = 0; j < clusters.count; ++j) units.place(j, &centers(0, j), 1, 1);
    points.for_each_block(clusters.count * (dims + 4) / 2, [&](Index b) {
      alignas(64) std::array<T, kChunk * kRows> distances;
      alignas(64) std::array<T, kRows> least;
      alignas(64) std::array<T, kRows> index;
      units.find_nearest(points.blocks[b].packed(), distances.data(), least.data(), index.data());
      for (Index i = 0; i < points.blocks[b].rows(); ++i) {
        clusters.of_row[b * kRows + i] = static_cast<Index>(index[i]);
        costs[b * kRows + i] = points.shares[b * kRows + i] * least[i];
      }
    });
    const double inertia = costs.sum();
    fill_empty_clusters(clusters, costs);
    if (iteration == kMostIterations || inertia >= (1 - kLeastImprovement) * previous) return clusters;
    previous = inertia;
    centers = cluster_means(points.z, points.shares, clusters).template cast<T>();
  }
}

// Gives up if the seeds' potential shows clusters too fine for T.
template <Real T>
std::optional<Clusters> cluster(const Matrix& z, const Vector& shares, Index count, Random random, double resolution) {
  const Points<T> points(z, shares);
  Seeder<T> seeder(points);
  const std::vector<Index> seeds = seeder.choose(count, random);
  if (seeder.potential() < resolution * resolution) return std::nullopt;
  return lloyd(points, seeds);
}

}  // namespace

Matrix kmeans(const Sample& sample, const InputMap& input, Index count, Random& random) {
  if (count >= sample.rows()) return sample.x;
  Matrix z = centered_coordinates(sample, input);
  if (const double extent = transposed(z).cwiseAbs().maxCoeff(); extent > 0) transposed(z) /= extent;
  const Vector shares =
      (as_vector(sample.weights) / as_vector(sample.weights).sum()).cwiseMax(std::numeric_limits<float>::min());

  constexpr double kFloatResolution = 1e-5;
  const Random stream(random.next());
  std::optional<Clusters> clusters = cluster<float>(z, shares, count, stream, kFloatResolution);
  if (!clusters) clusters = cluster<double>(z, shares, count, stream, 0);
  return to_matrix(cluster_means(sample.x, shares, clusters.value()).transpose());
}

}  // namespace rbfnet
