#include "solve/block_system.hpp"

#include <cmath>
#include <deque>

#include "compute/linalg/packed_cholesky.hpp"
#include "compute/tiles/units.hpp"

namespace rbfnet {
namespace {

// Rounding to float32 moves an eigenvalue by a few millionths of the terms' variance, which is 1 at most.
constexpr double kLeastFloatNoise = 3e-4;
constexpr double kLeastSize = 0.03;  // of that variance, since the explicit features are rounded too
constexpr double kLeastFloatPivot = 1e-2;
// In widths. Beyond it, differences between float32 coordinates have too few digits for the derivatives.
constexpr double kWidestFloatBlock = 1000;

// A term's K, tile by tile. The last point is repeated to fill the last tile.
template <Real T>
class KernelTiles {
 public:
  static constexpr Index kSide = kTileSide<T>;
  using Room = std::array<T, (kSide + kGroup) * kSide>;

  KernelTiles(const RadialTerm& term, const Dense<>& centered)
      : basis_(kernels<T>().of(term.basis)), variance_(static_cast<T>(term.variance)), frame_(centered.cols()) {
    const DataView points(centered.data(), centered.rows(), centered.cols(), 1, centered.rows());
    for (Index first = 0; first < centered.rows(); first += kSide) {
      RowBlock<T>& rows = rows_.emplace_back(frame_);
      rows.load(points, first, kSide);
      Units<T>& units = units_.emplace_back(kSide, frame_.dims, basis_.smooth);
      for (Index j = 0; j < kSide; ++j) units.place(j, rows.packed().coordinates + j, kSide, basis_.rate);
    }
  }
  KernelTiles(KernelTiles&&) = delete;

  Index dims() const { return frame_.dims; }
  const T& variance() const { return variance_; }
  double rate() const { return basis_.rate; }
  /// [dims][kSide]
  const T* coordinates(Index panel) const { return rows_[panel].packed().coordinates; }

  void fill(Index i, Index j, Room& values, T* slopes) const {
    kernels<T>().distances(rows_[i].packed(), units_[j].packed(), 0, kSide, values.data());
    basis_.respond(values.data(), kSide * kSide, values.data(), slopes);
  }

 private:
  const BasisKernels<T>& basis_;
  T variance_;
  Frame<T> frame_;
  std::vector<RowBlock<T>> rows_;
  std::vector<Units<T>> units_;
};

template <Real T>
class System final : public BlockSystem {
 public:
  static constexpr Index kSide = kTileSide<T>;
  static constexpr Index kTile = kSide * kSide;

  System(std::span<const RadialTerm> terms, const std::vector<Dense<>>& centered, Vector noise)
      : size_(noise.size()), noise_(std::move(noise)) {
    for (std::size_t t = 0; t < terms.size(); ++t) {
      terms_.emplace_back(terms[t], centered[t]);
      variance_ += terms[t].variance;
    }
    factor_ = PackedCholesky<T>::of(size_, [&](Index top, Index left, T* tile) { fill(top, left, tile); });
    if (factor_) reciprocals_ = factor_->reciprocals();
  }

  /// 0 if there is no factor.
  double least_pivot() const { return factor_ ? std::pow(reciprocals_.maxCoeff(), -2) : 0; }
  double log_determinant() const override { return -2 * reciprocals_.array().log().sum(); }

  Dense<> solve(const Dense<>& targets) const override {
    const Vector units = targets.cwiseAbs().colwise().maxCoeff().cwiseMax(1e-300);
    Dense<T> solved = (targets * units.cwiseInverse().asDiagonal()).template cast<T>();
    factor_->solve(solved);
    return solved.template cast<double>() * units.asDiagonal();
  }

  Vector inverse_diagonal(std::span<const Index> rows) const override {
    return factor_->inverse_diagonal(rows) - reciprocals_(rows).cwiseAbs2() + inverse_pivots()(rows);
  }

  Dense<> take(const ConstBlock<>& features, const ConstBlock<>& targets) override {
    features_ = Panels<T>(features);
    targets_ = Panels<T>(targets);
    factor_->whiten(features_);
    factor_->whiten(targets_);
    Panels<T> square(features.rows(), features.rows());
    Panels<T> rest(targets.rows(), features.rows());
    add_outer_product(features_, features_, square, {.result_is_lower = true});
    add_outer_product(targets_, features_, rest);
    Dense<> gram(features.rows() + targets.rows(), features.rows());
    gram.topRows(features.rows()) = square.dense();
    gram.bottomRows(targets.rows()) = rest.dense();
    return gram;
  }

  // As a sum of squares, which cannot cancel.
  Vector subtract(const Dense<>& coefficients) override {
    add_product(Panels<T>(-coefficients.transpose()), features_, targets_);
    return targets_.dense().rowwise().squaredNorm();
  }

  Inverse invert(const Dense<>& mixing, bool keep) override {
    root_ = factor_->inverse_root();
    Panels<T> weights(size_, targets_.rows());
    Panels<T> solved(size_, features_.rows());
    shared_ = Panels<T>(size_, features_.rows());
    add_outer_product(root_, targets_, weights, {.left_is_upper = true});
    add_outer_product(root_, features_, solved, {.left_is_upper = true});
    add_outer_product(solved, Panels<T>(mixing), shared_, {.right_is_lower = true});

    Inverse inverse{.weights = weights.dense(), .diagonal = inverse_pivots(), .shared = Vector::Zero(size_)};
    for (Index p = 0; p < root_.count(); ++p) {
      const Index top = p * kSide;
      auto diagonal = root_.panel(p).middleCols(top, root_.rows_in(p)).diagonal();
      diagonal.setZero();
      add_row_squares(root_.tile(p, p), size_ - top, root_.rows_in(p), &inverse.diagonal[top]);
      diagonal = reciprocals_.segment(top, root_.rows_in(p)).template cast<T>();
      add_row_squares(shared_.tile(p, 0), shared_.cols(), root_.rows_in(p), &inverse.shared[top]);
    }
    inverse.diagonal -= inverse.shared;
    if (!keep) release_root();
    return inverse;
  }

  Dense<> shared() const override { return shared_.dense(); }

  Dense<> times(const Dense<>& columns) override {
    form_inverse();
    inverse_.mirror();
    Panels<T> result(size_, columns.cols());
    add_product(inverse_, Panels<T>(columns), result);
    return result.dense();
  }

  Derivatives differentiate(const Vector& middle, const Dense<>& left, const Dense<>& right) override {
    if (middle.size() == 0) form_inverse();
    Panels<T> slopes = middle.size() == 0 ? std::move(inverse_) : sandwich(middle);
    inverse_ = {};
    add_outer_product(Panels<T>(left), Panels<T>(right), slopes, {.result_is_lower = true});
    Derivatives by{.by_log_variances = Vector::Zero(std::ssize(terms_)),
                   .by_coordinates = {},
                   .by_noise = Vector::NullaryExpr(
                       size_, [&](Index i) -> double { return slopes.tile(i / kSide, 0)[i * kSide + i % kSide]; })};
    for (Index t = 0; t < std::ssize(terms_); ++t)
      by.by_coordinates.push_back(pull_back(terms_[t], slopes, by.by_log_variances[t]));
    return by;
  }

 private:
  void fill(Index top, Index left, T* tile) const {
    std::fill_n(tile, kTile, T{0});
    alignas(64) typename KernelTiles<T>::Room values;
    for (const KernelTiles<T>& term : terms_) {
      term.fill(top / kSide, left / kSide, values, nullptr);
      kernels<T>().combine({&term.variance(), 0, 0}, 1, 1, values.data(), kTile, tile);
    }
    const Index rows = std::min(kSide, size_ - top);
    for (Index j = 0; j < kSide && rows < kSide; ++j) std::fill_n(tile + j * kSide + rows, kSide - rows, T{0});
    for (Index i = 0; i < rows && top == left; ++i) tile[i * kSide + i] = static_cast<T>(variance_ + noise_[top + i]);
  }

  // A pivot that is nearly all noise has lost the rest to rounding, and held-out variances are made of that rest.
  Vector inverse_pivots() const {
    constexpr double kLoud = 10;
    Vector inverses = reciprocals_.cwiseAbs2();
    if (noise_.maxCoeff() <= kLoud) return inverses;
    const Vector pivots = (variance_ - factor_->row_squares().array()).max(0) + noise_.array();
    return (noise_.array() > kLoud).select(pivots.cwiseInverse(), inverses);
  }

  void release_root() {
    root_ = {};
    shared_ = {};
  }

  // The lower tiles of B.
  void form_inverse() {
    inverse_ = Panels<T>(size_, size_);
    add_outer_product(root_, root_, inverse_, {.left_is_upper = true, .result_is_lower = true});
    Panels<T> negated(size_, shared_.cols());
    for (Index p = 0; p < negated.count(); ++p) negated.panel(p) = -shared_.panel(p);
    add_outer_product(negated, shared_, inverse_, {.result_is_lower = true});
    release_root();
  }

  // The lower tiles of B diag(middle) B.
  Panels<T> sandwich(const Vector& middle) {
    Panels<T> scaled(size_, size_);
    const Eigen::Vector<T, Eigen::Dynamic>& factors = middle.cast<T>();
    for (Index p = 0; p < scaled.count(); ++p) scaled.panel(p) = inverse_.panel(p) * factors.asDiagonal();
    Panels<T> result(size_, size_);
    add_outer_product(scaled, inverse_, result, {.result_is_lower = true});
    return result;
  }

  // With G the derivative by C, that by point i's coordinates is 4 rate variance * sum over j of G_ij slope_ij (z_i -
  // z_j).
  Dense<> pull_back(const KernelTiles<T>& term, const Panels<T>& g, double& by_log_variance) const {
    const Kernels<T>& simd = kernels<T>();
    const Index dims = term.dims();
    Panels<T> sums(size_, dims + 1);  // of the pulls times z_j, and of the pulls
    const auto add = [&](const T* pulls, Index to, Index from) {
      const T one = 1;
      simd.combine({term.coordinates(from), kSide, 1}, dims, kSide, pulls, kSide, sums.tile(to, 0));
      simd.combine({&one, 0, 0}, 1, kSide, pulls, kSide, sums.tile(to, 0) + dims * kSide);
    };
    alignas(64) typename KernelTiles<T>::Room values;
    alignas(64) std::array<T, kTile> pulls;
    for (Index i = 0; i < g.count(); ++i) {
      for (Index j = 0; j <= i; ++j) {
        term.fill(i, j, values, pulls.data());
        T overlap = 0;
        simd.correlate(values.data(), 1, g.tile(i, j), 1, kTile, &overlap);
        by_log_variance += (i == j ? 1.0 : 2.0) * term.variance() * overlap;
        simd.scale_lanes(pulls.data(), 1, kTile, g.tile(i, j));
        for (Index k = 0; k < kSide && i == j; ++k) pulls[k * kSide + k] = 0;
        add(pulls.data(), i, j);
        if (i == j) continue;
        simd.unpack(pulls.data(), kSide, kSide, kSide, nullptr, values.data(), kSide);
        add(values.data(), j, i);
      }
    }
    for (Index p = 0; p < g.count(); ++p) {
      const Eigen::Map<const Eigen::Array<T, kSide, Eigen::Dynamic>> z(term.coordinates(p), kSide, dims);
      sums.panel(p).leftCols(dims).array() -= z.colwise() * sums.panel(p).col(dims).array();
    }
    return -4 * term.rate() * term.variance() * sums.dense().leftCols(dims);
  }

  Index size_;
  Vector noise_;
  double variance_ = 0;
  std::deque<KernelTiles<T>> terms_;
  std::optional<PackedCholesky<T>> factor_;
  Vector reciprocals_;
  Panels<T> features_;  // F' L'^-1
  Panels<T> targets_;   // Y' L'^-1
  Panels<T> root_;      // L'^-1
  Panels<T> shared_;
  Panels<T> inverse_;
};

Dense<> centered_rows(const Dense<>& coordinates, std::span<const Index> points) {
  const Index size = std::ssize(points);
  Dense<> rows(round_up(size, kTileSide<float>), coordinates.cols());
  for (Index k = 0; k < rows.cols(); ++k) {
    for (Index i = 0; i < rows.rows(); ++i) rows(i, k) = coordinates(points[std::min(i, size - 1)], k);
    rows.col(k).array() -= rows.col(k).head(size).mean();
  }
  return rows;
}

}  // namespace

std::unique_ptr<BlockSystem> BlockSystem::of(std::span<const RadialTerm> terms, std::span<const Index> points,
                                             Vector noise, PrecisionChoice& precision) {
  std::vector<Dense<>> centered;
  double extent = 0;
  for (const RadialTerm& term : terms)
    extent = std::max(extent, centered.emplace_back(centered_rows(term.coordinates, points)).cwiseAbs().maxCoeff());
  double variance = 0;
  for (const RadialTerm& term : terms) variance += term.variance;
  const double size = terms.empty() ? 1 : std::max(variance, kLeastSize);
  const auto roundable = [&] {
    return noise.minCoeff() >= size * kLeastFloatNoise || precision.least_pivot >= kLeastFloatPivot;
  };
  if (precision.may_round && extent < kWidestFloatBlock && roundable()) {
    auto system = std::make_unique<System<float>>(terms, centered, noise);
    precision.least_pivot = system->least_pivot();
    if (precision.least_pivot > 0 && roundable()) return system;
  }
  auto system = std::make_unique<System<double>>(terms, centered, std::move(noise));
  precision.least_pivot = system->least_pivot();
  return precision.least_pivot > 0 ? std::move(system) : nullptr;
}

}  // namespace rbfnet
