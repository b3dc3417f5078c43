#include "model/router.hpp"

#include <cmath>

#include "compute/parallel.hpp"
#include "compute/tiles/warp.hpp"
#include "model/kernel.hpp"

namespace rbfnet {
namespace {

constexpr Index kRows = kBlockRows<double>;
// Between these, ratios of v are finite.
constexpr double kLeast = 1e-290;
constexpr double kMost = 1e290;

// From log ratios, which are 0 at the nearest seed. Newton's method on the cube root of the shares' sum, which is
// convex and nearly linear in t, falls to it from above.
void to_shares(std::vector<Shares::Entry>& entries, double overlap) {
  constexpr int kMostSteps = 40;
  double t = 1;
  const auto root_of = [&](const Shares::Entry& entry) { return std::max(t - entry.share / overlap, 0.0); };
  for (int step = 0; step < kMostSteps && entries.size() > 1; ++step) {
    double squares = 0;
    double cubes = 0;
    for (const Shares::Entry& entry : entries) {
      const double root = root_of(entry);
      squares += root * root;
      cubes += root * root * root;
    }
    const double fall = (cubes - std::cbrt(cubes * cubes)) / squares;
    t -= fall;
    if (fall < 1e-9) break;
  }
  for (Shares::Entry& entry : entries) entry.share = root_of(entry) * root_of(entry) * root_of(entry);
  std::erase_if(entries, [](const Shares::Entry& entry) { return entry.share == 0; });
}

}  // namespace

// The v of a block of rows, and their least in each chunk of seeds and in all.
class Router::Distances {
 public:
  Distances(const Router& router, Index rows)
      : layers_(router.layers_),
        seeds_(layers_[0].units.count()),
        chunks_(ceil_div(seeds_, kChunk)),
        capacity_(round_up(std::min(rows, kRows), kernels<double>().lanes)),
        values_((chunks_ * (kChunk + 2) + kChunk) * capacity_) {
    for (const PackedLayer<double>& layer : layers_) blocks_.emplace_back(layer.frame, capacity_);
  }

  /// Unless it is to `keep` them all, the values stay in the cache, and only nearest() may follow.
  void load(const DataView& x, Index first, Index count, bool keep) {
    const Kernels<double>& simd = kernels<double>();
    for (RowBlock<double>& block : blocks_) block.load(x, first, count);
    const Index width = blocks_[0].width();
    double* spare = least_in(chunks_);
    for (Index chunk = 0; chunk < chunks_; ++chunk) {
      const Index some = std::min(kChunk, seeds_ - chunk * kChunk);
      double* v = &values_[keep ? chunk * kChunk * width : 0];
      for (std::size_t t = 0; t < layers_.size(); ++t) {
        simd.distances(blocks_[t].packed(), layers_[t].units.packed(), chunk * kChunk, some, t == 0 ? v : spare);
        const double one = 1;
        if (t > 0) simd.combine({&one, 0, 0}, 1, 1, spare, some * width, v);
      }
      std::fill_n(least_in(chunk), 2 * capacity_, kInfinity);
      simd.track_nearest(v, chunk * kChunk, some, width, least_in(chunk), least_in(chunk) + capacity_);
    }
  }

  /// The least v of a row, and its seed.
  std::pair<double, Index> nearest(Index lane) {
    std::pair<double, Index> best{kMost, 0};
    for (Index chunk = 0; chunk < chunks_; ++chunk) {
      const double* own = least_in(chunk) + lane;
      if (own[0] < best.first) best = {own[0], static_cast<Index>(own[capacity_])};
    }
    return best;
  }

  /// Calls use(seed, v / the least v) for each seed of a row at which that is at most `most`.
  template <class Use>
  void for_each_within(Index lane, double most, Use use) {
    const double least = std::max(nearest(lane).first, kLeast);
    const Index width = blocks_[0].width();
    for (Index chunk = 0; chunk < chunks_; ++chunk) {
      if (std::min(least_in(chunk)[lane], kMost) > most * least) continue;
      for (Index seed = chunk * kChunk; seed < std::min(seeds_, (chunk + 1) * kChunk); ++seed) {
        const double v = std::min(values_[seed * width + lane], kMost);
        if (v <= most * least) use(seed, std::max(v / least, 1.0));
      }
    }
  }

 private:
  // Followed by the seeds that have them.
  double* least_in(Index chunk) { return &values_[(chunks_ * kChunk + 2 * chunk) * capacity_]; }

  const std::vector<PackedLayer<double>>& layers_;
  Index seeds_;
  Index chunks_;
  Index capacity_;
  Buffer<double> values_;
  std::vector<RowBlock<double>> blocks_;
};

Router::Router(const Cells& cells) : overlap_(cells.overlap) {
  for (std::size_t t = 0; t < cells.radial.size(); ++t) {
    const RadialKernel& radial = cells.radial[t];
    HiddenLayer& units = terms_.emplace_back(
        units_on({.input = radial.input, .basis = Basis::linear, .width = radial.width / cells.gains[t]}, cells.seeds));
    layers_.emplace_back(units);
    units.centers = warped(radial.input.warp, cells.seeds);
  }
}

Index Router::rows_per_task(Index rows) const {
  constexpr Index kCostOfShares = 4000;
  return task_size(rows, std::ssize(layers_) * layers_[0].cost() + kCostOfShares, kRows);
}

std::vector<Index> Router::nearest(const DataView& x) const {
  std::vector<Index> seeds(x.rows());
  parallel_ranges(x.rows(), rows_per_task(x.rows()), [&](Index first, Index count) {
    Distances distances(*this, count);
    for (Index i = 0; i < count; ++i) {
      if (i % kRows == 0) distances.load(x, first + i, std::min(kRows, count - i), false);
      seeds[first + i] = distances.nearest(i % kRows).second;
    }
  });
  return seeds;
}

Shares Router::near_seeds(const DataView& x, void (*finish)(std::vector<Shares::Entry>&, double)) const {
  const double most = std::exp(overlap_);
  const auto of_rows = [&](Index first, Index count) {
    Distances distances(*this, count);
    Shares part;
    std::vector<Shares::Entry> own;
    for (Index i = 0; i < count; ++i) {
      if (i % kRows == 0) distances.load(x, first + i, std::min(kRows, count - i), true);
      own.clear();
      distances.for_each_within(i % kRows, most,
                                [&](Index seed, double ratio) { own.push_back({seed, std::log(ratio)}); });
      if (finish != nullptr) finish(own, overlap_);
      part.entries.insert(part.entries.end(), own.begin(), own.end());
      part.starts.push_back(std::ssize(part.entries));
    }
    return part;
  };
  Shares all{.entries = {}, .starts = {0}};
  parallel_fold(x.rows(), rows_per_task(x.rows()), of_rows, [&](const Shares& part) {
    for (const Index end : part.starts) all.starts.push_back(std::ssize(all.entries) + end);
    all.entries.insert(all.entries.end(), part.entries.begin(), part.entries.end());
  });
  return all;
}

Shares Router::shares(const DataView& x) const { return near_seeds(x, to_shares); }

Shares Router::log_ratios(const DataView& x) const { return near_seeds(x, nullptr); }

// With u_c the cube root of a share and z_c = -log(v_c) / overlap, the share's gradient is 3 u_c^2 times that of
// z_c - (the mean of z under the weights u^2).
Dense<> Router::slopes(const DataView& x, Index i, std::span<const Shares::Entry> entries) const {
  const Index count = std::ssize(entries);
  Dense<> slopes = Dense<>::Zero(x.cols(), count);
  if (count == 1) return slopes;
  Vector v = Vector::Constant(count, kLeast);
  for (const HiddenLayer& term : terms_) {
    const InputMap& input = term.input;
    const Matrix place = warped(input.warp, x.slice(i, 1));
    const Vector scales =
        (input.scales.empty() ? Vector::Ones(x.cols()) : Vector(as_vector(input.scales))) / term.widths[0];
    const Vector rates =
        Vector::NullaryExpr(x.cols(), [&](Index k) { return scales[k] * warp_slope(input.warp, k, x(i, k)); });
    for (Index e = 0; e < count; ++e) {
      Vector z = scales.cwiseProduct(transposed(place).col(0) - transposed(term.centers).col(entries[e].cell));
      if (!input.mixing.empty()) z = transposed(input.mixing).transpose().lazyProduct(z).eval();
      v[e] += z.squaredNorm();
      if (!input.mixing.empty()) z = transposed(input.mixing).lazyProduct(z).eval();
      slopes.col(e) += 2 * rates.cwiseProduct(z);
    }
  }
  if (!(v.maxCoeff() < kMost)) return slopes.setZero();
  slopes = slopes * (-overlap_ * v).cwiseInverse().asDiagonal();
  const Vector squares = Vector::NullaryExpr(count, [&](Index e) { return std::pow(entries[e].share, 2.0 / 3); });
  const Vector mean = slopes.lazyProduct(squares) / squares.sum();
  return (slopes.colwise() - mean) * (3 * squares).asDiagonal();
}

}  // namespace rbfnet
