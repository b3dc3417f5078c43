#include "solve/block_posterior.hpp"

#include <cmath>
#include <utility>

#include "compute/linalg/linalg.hpp"
#include "compute/parallel.hpp"
#include "compute/tiles/units.hpp"

namespace rbfnet {
namespace {

// Exact targets count as having this share of their variance as noise. Otherwise the evidence would gain without end
// by whatever lets alpha stand for less.
constexpr double kLeastNoise = 1e-10;

using Panel = Eigen::Map<Dense<>, 0, Eigen::OuterStride<>>;

Index panel_width(Index rows) { return round_up(rows, kernels<double>().lanes); }

}  // namespace

struct BlockPosterior::Block {
  Index first = 0;
  Index size = 0;
  Dense<> matrix;    // the factor L of C_b, and then the block of B
  Dense<> whitened;  // L^-1 [F y]
  Dense<> gram;      // of that
  Dense<> shared;    // U', with B = blockdiag(C_b^-1) - U U'
  bool definite = false;
};

struct BlockPosterior::Scratch {
  explicit Scratch(Index size) : values(round_up(size, kGroup) * panel_width(size)), slopes(size * panel_width(size)) {}
  Buffer<double> values;
  Buffer<double> slopes;
  Dense<> square;
};

BlockCovariance::Radial group_term(const Table& table, double variance) {
  constexpr double kApart = 100;
  const std::vector<Index> numbers = table.group_numbers();
  return {.coordinates = Vector::NullaryExpr(table.size(), [&](Index i) { return kApart * numbers[i]; }),
          .basis = Basis::gaussian,
          .variance = variance};
}

Observations::Observations(Table working, bool intercept, double softmax_directions)
    : table(std::move(working)),
      directions(softmax_directions),
      offsets(Vector::Zero(table.outputs())),
      units(Vector::Ones(table.outputs())),
      scatter(transposed(table.scatter).rowwise().sum()),
      targets(to_dense(table.points.y)),
      weights(as_vector(table.points.weights).cast<float>().cast<double>()),
      repeats(static_cast<double>((as_vector(table.weights).array() > 0).count() - (weights.array() > 0).count())) {
  for (Index k = 0; k < targets.cols() && table.n_classes == 0; ++k) {
    Index heaviest = 0;
    weights.maxCoeff(&heaviest);
    if (intercept) offsets[k] = targets(heaviest, k);
    targets.col(k).array() -= offsets[k];
    const double size = weights.cwiseSqrt().cwiseProduct(targets.col(k)).cwiseAbs().maxCoeff() + std::sqrt(scatter[k]);
    if (size > 0) units[k] = size / 16;
    targets.col(k) /= units[k];
    targets.col(k) = targets.col(k).unaryExpr(&snap);
    scatter[k] = static_cast<float>(scatter[k] / units[k] / units[k]);
    // Outputs count equally, whatever their units.
    const double mean = intercept ? weights.dot(targets.col(k)) / weights.sum() : 0;
    const double squares = weights.dot((targets.col(k).array() - mean).square().matrix()) + scatter[k];
    if (squares == 0) continue;
    units[k] *= std::sqrt(squares);
    targets.col(k) /= std::sqrt(squares);
    scatter[k] = scatter[k] / squares + kLeastNoise;
  }
  if (table.n_classes > 0) targets = targets.unaryExpr(&snap);
}

BlockPosterior::BlockPosterior(const std::vector<Index>& ends) : blocks_(ends.size()) {
  for (std::size_t b = 0; b < ends.size(); ++b) {
    blocks_[b].first = b == 0 ? 0 : ends[b - 1];
    blocks_[b].size = ends[b] - blocks_[b].first;
  }
}

BlockPosterior::~BlockPosterior() = default;

// Scratch space is reused, since fresh pages would cost as much as the arithmetic.
template <class Work>
void BlockPosterior::for_each_block(Work work) {
  parallel_for(std::ssize(blocks_), [&](Index b) {
    std::unique_lock lock(spare_mutex_);
    if (spare_.empty()) {
      spare_.push_back(std::make_unique<Scratch>(std::ranges::max_element(blocks_, {}, &Block::size)->size));
    }
    std::unique_ptr<Scratch> scratch = std::move(spare_.back());
    spare_.pop_back();
    lock.unlock();
    work(blocks_[b], *scratch);
    lock.lock();
    spare_.push_back(std::move(scratch));
  });
}

// Calls use(term, values, slopes) with the lower triangle of each term's K_b.
template <class Use>
void BlockPosterior::for_each_kernel(const Block& block, Scratch& scratch, bool with_slopes, Use use) const {
  const Index n = block.size;
  const Kernels<double>& simd = kernels<double>();
  for (Index t = 0; t < std::ssize(covariance_->radial); ++t) {
    const Dense<>& z = covariance_->radial[t].coordinates;
    const BasisKernels<double>& basis = simd.of(covariance_->radial[t].basis);
    const Dense<> centered = z.middleRows(block.first, n).rowwise() - z.middleRows(block.first, n).colwise().mean();
    const Frame<double> frame(z.cols());
    RowBlock<double> rows(frame, n);
    rows.load(DataView(centered.data(), n, z.cols(), 1, n), 0, n);
    Units<double> units(n, frame.dims, basis.smooth);
    for (Index j = 0; j < n; ++j) units.place(j, rows.packed().coordinates + j, rows.width(), basis.rate);
    simd.distances(rows.packed(), units.packed(), 0, n, scratch.values.data());
    for (Index j = 0; j < n; ++j) {
      const Index above = j / simd.lanes * simd.lanes;
      double* values = &scratch.values[j * rows.width() + above];
      basis.respond(values, rows.width() - above, values,
                    with_slopes ? &scratch.slopes[j * rows.width() + above] : nullptr);
    }
    const Eigen::OuterStride<> stride(rows.width());
    use(t, centered, Panel(scratch.values.data(), n, n, stride), Panel(scratch.slopes.data(), n, n, stride));
  }
}

void BlockPosterior::factorize(Block& block, Scratch& scratch) const {
  const Index n = block.size;
  block.matrix.resize(n, n);
  if (covariance_->radial.empty()) block.matrix.setZero();
  double variance = 0;
  for_each_kernel(block, scratch, false, [&](Index t, const Dense<>&, const Panel& values, const Panel&) {
    const double share = covariance_->radial[t].variance;
    variance += share;
    for (Index j = 0; j < n; ++j) {
      auto column = block.matrix.col(j).tail(n - j);
      t == 0 ? column = share * values.col(j).tail(n - j) : column += share * values.col(j).tail(n - j);
    }
  });
  for (Index i = 0; i < n; ++i) {
    block.matrix(i, i) = variance + noise_at(covariance_->alpha, observations_->weights[block.first + i]);
  }
  block.definite = cholesky(block.matrix);
  if (!block.definite) return;
  const Index outputs = observations_->targets.cols();
  block.whitened.setOnes(n, shared() + outputs);
  block.whitened.rightCols(outputs) = observations_->targets.middleRows(block.first, n);
  const Dense<>& features = covariance_->features;
  block.whitened.middleCols(shared() - features.cols(), features.cols()) = features.middleRows(block.first, n);
  solve_triangular(block.matrix, Op::none, block.whitened);
  block.gram = product(block.whitened.leftCols(shared()), Op::transpose, block.whitened);
}

bool BlockPosterior::condition(const BlockCovariance& covariance, const Observations& observations) {
  covariance_ = &covariance;
  observations_ = &observations;
  inverted_ = false;
  for (const BlockCovariance::Radial& term : covariance.radial) {
    if (!term.coordinates.allFinite()) return false;
  }
  for_each_block([&](Block& block, Scratch& scratch) { factorize(block, scratch); });
  if (!std::ranges::all_of(blocks_, &Block::definite)) return false;

  const Index outputs = observations.targets.cols();
  const Index features = covariance.features.cols();
  Dense<> gram = Dense<>::Zero(shared(), shared() + outputs);
  log_determinant_ = 0;
  for (const Block& block : blocks_) {
    gram += block.gram;
    log_determinant_ += 2 * block.matrix.diagonal().array().log().sum();
  }
  root_ = gram.leftCols(shared());
  root_.diagonal().tail(features).array() += 1;
  if (shared() > 0 && !cholesky(root_)) return false;
  log_determinant_ += 2 * root_.diagonal().array().log().sum();
  coefficients_ = gram.rightCols(outputs);
  solve_cholesky(root_, coefficients_);

  // As a sum of squares, which cannot cancel.
  energies_ = coefficients_.bottomRows(features).colwise().squaredNorm();
  for (Block& block : blocks_) {
    auto residuals = block.whitened.rightCols(outputs);
    if (shared() > 0) multiply(-1, block.whitened.leftCols(shared()), Op::none, coefficients_, Op::none, 1, residuals);
    energies_ += residuals.colwise().squaredNorm();
  }
  constexpr double kLeastEnergy = 1e-20;  // The targets may be constant.
  if (observations.directions == 0) energies_.array() += observations.scatter.array() / covariance.alpha + kLeastEnergy;
  return std::isfinite(log_determinant_ + energies_.sum());
}

// The observations, less one for the bias.
double BlockPosterior::freedom() const {
  const auto points = static_cast<double>((observations_->weights.array() > 0).count());
  return points + (observations_->directions > 0 ? 0 : observations_->repeats) - (covariance_->intercept ? 1 : 0);
}

// Several outputs share their rows, so they count as the root of their number.
double BlockPosterior::determinant_factor() const {
  return observations_->directions > 0 ? observations_->directions : std::sqrt(static_cast<double>(energies_.size()));
}

// Twice the derivatives of the evidence by the energies.
Vector BlockPosterior::energy_factors() const {
  if (observations_->directions > 0) return Vector::Constant(energies_.size(), covariance_->alpha);
  return Vector::Constant(energies_.size(), freedom() * determinant_factor() / energies_.sum());
}

// For one output, half of
//   freedom * log(energy) + log det + repeats * log(alpha)    if its variance is free,
//   alpha * energy + log det - freedom * log(alpha)           if the noise is known.
double BlockPosterior::evidence() const {
  const double log_alpha = std::log(covariance_->alpha);
  const double copies = determinant_factor();
  if (observations_->directions > 0) {
    return (covariance_->alpha * energies_.sum() + copies * (log_determinant_ - freedom() * log_alpha)) / 2;
  }
  return copies * (freedom() * std::log(energies_.sum()) + log_determinant_ + observations_->repeats * log_alpha) / 2;
}

Vector BlockPosterior::scales() const {
  return energies_.cwiseProduct(observations_->units.cwiseAbs2()) / std::max(freedom(), 1.0);
}

Dense<> BlockPosterior::coefficients() const {
  Dense<> unscaled = coefficients_ * observations_->units.asDiagonal();
  if (covariance_->intercept) unscaled.row(0) += observations_->offsets;
  return unscaled;
}

Vector BlockPosterior::determined() const {
  Dense<> inverse = Dense<>::Identity(shared(), shared());
  solve_triangular(root_, Op::none, inverse);
  return 1 - inverse.rightCols(covariance_->features.cols()).colwise().squaredNorm().array();
}

void BlockPosterior::invert(Block& block, Scratch& scratch) const {
  solve_triangular(block.matrix, Op::transpose, block.whitened);
  block.shared = block.whitened.leftCols(shared()).transpose();
  solve_triangular(root_, Op::none, block.shared);
  invert_from_cholesky(block.matrix, scratch.square);
  add_gram(-1, block.shared, Op::transpose, block.matrix);
}

bool BlockPosterior::invert_all() {
  if (!std::exchange(inverted_, true)) {
    unit_weights_.resizeLike(observations_->targets);
    diagonal_.resize(unit_weights_.rows());
    for_each_block([&](Block& block, Scratch& scratch) {
      invert(block, scratch);
      unit_weights_.middleRows(block.first, block.size) = block.whitened.rightCols(unit_weights_.cols());
      diagonal_.segment(block.first, block.size) = block.matrix.diagonal();
    });
  }
  return (diagonal_.array() > 0).all();
}

// Point i's residual is w_i / B_ii, with the variance 1 / B_ii.
std::optional<LeftOut> BlockPosterior::left_out() {
  if (!invert_all()) return {};
  const double alpha = covariance_->alpha;
  const Vector noise = observations_->weights.unaryExpr([&](double weight) { return noise_at(alpha, weight); });
  return LeftOut{.residuals = diagonal_.cwiseInverse().asDiagonal() * unit_weights_ * observations_->units.asDiagonal(),
                 .freedom = diagonal_.cwiseProduct(noise).cwiseMin(1),
                 .variances = (diagonal_.cwiseInverse() - noise).cwiseMax(0) / alpha};
}

// fill(block, scratch) replaces the block of B by the lower triangle of G, the score's derivative by C_b. Then that
// by point i's coordinates is 4 rate variance * sum over j of G_ij slope_ij (z_i - z_j).
template <class Fill>
std::optional<Score> BlockPosterior::differentiate(Score score, Fill fill) {
  const Index terms = std::ssize(covariance_->radial);
  for (const BlockCovariance::Radial& term : covariance_->radial) {
    score.by_coordinates.emplace_back(term.coordinates.rows(), term.coordinates.cols());
  }
  Dense<> sums = Dense<>::Zero(terms + 1, std::ssize(blocks_));
  for_each_block([&](Block& block, Scratch& scratch) {
    fill(block, scratch);
    const Index n = block.size;
    const Dense<>& g = block.matrix;
    auto own = sums.col(&block - blocks_.data());
    for (Index i = 0; i < n; ++i) {
      if (const double weight = observations_->weights[block.first + i]; weight > 0) own[terms] += g(i, i) / weight;
    }
    for_each_kernel(block, scratch, true, [&](Index t, const Dense<>& centered, const Panel& values, Panel pulls) {
      const BlockCovariance::Radial& term = covariance_->radial[t];
      for (Index j = 0; j < n; ++j) {
        const Index below = n - j - 1;
        own[t] += term.variance * (g(j, j) + 2 * g.col(j).tail(below).dot(values.col(j).tail(below)));
        pulls.col(j).head(j + 1).setZero();
        pulls.col(j).tail(below).array() *= g.col(j).tail(below).array();
      }
      const Index dims = centered.cols();
      Dense<> z(n, dims + 1);
      z << centered, Vector::Ones(n);
      Dense<> pulled = product(pulls, Op::none, z);
      multiply(1, pulls, Op::transpose, z, Op::none, 1, pulled);
      score.by_coordinates[t].middleRows(block.first, n) =
          4 * kernels<double>().of(term.basis).rate * term.variance *
          (pulled.col(dims).asDiagonal() * centered - pulled.leftCols(dims));
    });
  });
  score.by_log_variances = sums.topRows(terms).rowwise().sum();
  score.by_log_alpha += covariance_->alpha * sums.row(terms).sum();
  const auto is_finite = [](const Dense<>& values) { return values.allFinite(); };
  if (!std::isfinite(score.value) || !std::ranges::all_of(score.by_coordinates, is_finite)) return {};
  return score;
}

// G = (copies * B - sum over outputs of factor * w w') / 2.
std::optional<Score> BlockPosterior::evidence_score() {
  if (!invert_all()) return {};
  const double copies = determinant_factor();
  const double alpha = covariance_->alpha;
  const Vector factors = energy_factors();
  Score score{.value = evidence()};
  score.by_log_alpha = observations_->directions > 0
                           ? (alpha * energies_.sum() - copies * freedom()) / 2
                           : (copies * observations_->repeats - factors.dot(observations_->scatter) / alpha) / 2;
  score.by_log_feature_variances =
      (copies * determined() - coefficients_.bottomRows(covariance_->features.cols()).cwiseAbs2() * factors) / 2;
  const Dense<> scaled = unit_weights_ * factors.cwiseSqrt().asDiagonal();
  return differentiate(std::move(score), [&](Block& block, Scratch&) {
    block.matrix.triangularView<Eigen::Lower>() *= copies / 2;
    add_gram(-0.5, scaled.middleRows(block.first, block.size), Op::none, block.matrix);
  });
}

// With g the loss's derivative by the residuals r_i = w_i / B_ii, that by the whole covariance is
//   B diag(c) B - (u w' + w u') / 2,   c_i = g_i . r_i / B_ii,   u = B (g / diag B).
// Between blocks, B is -U U'.
std::optional<Score> BlockPosterior::log_loss_score(double sharpness, bool with_derivatives) {
  if (!invert_all()) return {};
  const Dense<> residuals = diagonal_.cwiseInverse().asDiagonal() * unit_weights_;
  const Dense<> logits = sharpness * (observations_->targets - residuals);
  Dense<> by_logits;
  Score score{.value = softmax_loss(logits, observations_->targets, observations_->weights, by_logits)};
  if (!with_derivatives) return score;
  score.by_log_sharpness = by_logits.cwiseProduct(logits).sum();
  const Dense<> scaled = -sharpness * diagonal_.cwiseInverse().asDiagonal() * by_logits;
  const Vector c = scaled.cwiseProduct(residuals).rowwise().sum();

  // U' [diag(c) U, g / diag B], by block and in all.
  const Index outputs = scaled.cols();
  for_each_block([&](Block& block, Scratch&) {
    Dense<> right(block.size, shared() + outputs);
    right << c.segment(block.first, block.size).asDiagonal() * block.shared.transpose(),
        scaled.middleRows(block.first, block.size);
    block.gram = product(block.shared, Op::none, right);
  });
  Dense<> all = Dense<>::Zero(shared(), shared() + outputs);
  for (const Block& block : blocks_) all += block.gram;

  // B F = U R^-1, where R is the root of H.
  Dense<> solved = all;
  solve_triangular(root_, Op::transpose, solved);
  Dense<> both_sides = solved.leftCols(shared()).transpose();
  solve_triangular(root_, Op::transpose, both_sides);
  score.by_log_feature_variances =
      (both_sides.diagonal() - solved.rightCols(outputs).cwiseProduct(coefficients_).rowwise().sum())
          .tail(covariance_->features.cols());

  return differentiate(std::move(score), [&](Block& block, Scratch& scratch) {
    const Index n = block.size;
    Dense<>& b = block.matrix;
    b.triangularView<Eigen::StrictlyUpper>() = b.transpose();
    const Dense<> others = product(block.shared, Op::transpose, all - block.gram);
    const Dense<> u = product(b, Op::none, scaled.middleRows(block.first, n)) - others.rightCols(outputs);
    const auto w = unit_weights_.middleRows(block.first, n);
    // B diag(c) B as the difference of two Gram matrices, at half the cost of a product.
    Index positive = 0;
    Index negative = n;
    scratch.square.resize(n, n);
    for (Index i = 0; i < n; ++i) {
      const double factor = c[block.first + i];
      scratch.square.col(factor > 0 ? positive++ : --negative) = std::sqrt(std::abs(factor)) * b.col(i);
    }
    Dense<> left(n, 2 * outputs + shared());
    Dense<> right(n, left.cols());
    left << -u / 2, -w / 2, others.leftCols(shared());
    right << w, u, block.shared.transpose();
    multiply(1, left, Op::none, right, Op::transpose, 0, b);
    add_gram(1, scratch.square.leftCols(positive), Op::none, b);
    add_gram(-1, scratch.square.rightCols(n - positive), Op::none, b);
  });
}

}  // namespace rbfnet
