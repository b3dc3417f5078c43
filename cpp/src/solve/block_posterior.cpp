#include "solve/block_posterior.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "compute/linalg/linalg.hpp"
#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

// Exact targets count as having this share of their variance as noise. Otherwise the evidence would gain without end
// by whatever lets alpha stand for less.
constexpr double kLeastNoise = 1e-10;

}  // namespace

std::shared_ptr<const Dense<>> by_point(const Dense<>& features, bool intercept) {
  auto rows = std::make_shared<Dense<>>(features.cols() + (intercept ? 1 : 0), features.rows());
  if (intercept) rows->row(0).setOnes();
  rows->bottomRows(features.cols()) = features.transpose();
  return rows;
}

RadialTerm group_term(const Table& table, double variance) {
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

BlockPosterior::BlockPosterior(const std::vector<Index>& ends, bool may_round) {
  Index first = 0;
  for (const Index end : ends) {
    Block& block = blocks_.emplace_back(std::vector<Index>(end - first), PrecisionChoice{.may_round = may_round});
    std::iota(block.points.begin(), block.points.end(), std::exchange(first, end));
  }
}

void BlockPosterior::for_each_block(const std::function<void(Block&)>& work) {
  parallel_for(std::ssize(blocks_), [&](Index b) { work(blocks_[b]); });
}

bool BlockPosterior::factorize() {
  const Dense<> targets = observations_->targets.transpose();
  for_each_block([&](Block& block) {
    const Vector noise = block.own(observations_->weights).unaryExpr([&](double weight) {
      return noise_at(covariance_->alpha, weight);
    });
    block.system.reset();
    block.system = BlockSystem::of(covariance_->radial, block.points, noise, block.precision);
    if (!block.system) return;
    block.sums = block.system->take(covariance_->features->middleCols(block.points[0], noise.size()),
                                    targets.middleCols(block.points[0], noise.size()));
  });
  Dense<> gram = Dense<>::Zero(shared() + targets.rows(), shared());
  log_determinant_ = 0;
  for (Block& block : blocks_) {
    if (!block.system) return false;
    gram += std::exchange(block.sums, {});
    log_determinant_ += block.system->log_determinant();
  }
  Dense<> root = sizes_.asDiagonal() * gram.topRows(shared()) * sizes_.asDiagonal();
  root.diagonal().tail(covariance_->sizes.size()).array() += 1;
  coefficients_ = sizes_.asDiagonal() * gram.bottomRows(targets.rows()).transpose();
  mixing_.resize(0, 0);
  if (shared() == 0) return true;
  if (!cholesky(root)) return false;
  log_determinant_ += 2 * root.diagonal().array().log().sum();
  solve_cholesky(root, coefficients_);
  root_ = std::move(root);
  return true;
}

bool BlockPosterior::condition(const BlockCovariance& covariance, const Observations& observations) {
  covariance_ = &covariance;
  observations_ = &observations;
  inverted_ = false;
  for (const RadialTerm& term : covariance.radial) {
    if (!term.coordinates.allFinite()) return false;
  }
  sizes_ = Vector::Ones(shared());
  sizes_.tail(covariance.sizes.size()) = covariance.sizes;
  if (!factorize()) return false;

  const Dense<> factors = sizes_.asDiagonal() * coefficients_;
  for_each_block([&](Block& block) { block.sums = block.system->subtract(factors); });
  energies_ = coefficients_.bottomRows(covariance.sizes.size()).colwise().squaredNorm();
  for (const Block& block : blocks_) energies_ += block.sums;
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

Vector BlockPosterior::determined() {
  prepare_inverse();
  return 1 - inverse_root_.rightCols(covariance_->sizes.size()).colwise().squaredNorm().array();
}

void BlockPosterior::prepare_inverse() {
  if (mixing_.size() == 0) {
    inverse_root_.setIdentity(shared(), shared());
    if (shared() > 0) solve_triangular(root_, Op::none, inverse_root_);
    mixing_ = inverse_root_ * sizes_.asDiagonal();
  }
  unit_weights_.resizeLike(observations_->targets);
  diagonal_.resize(unit_weights_.rows());
  shared_.resize(unit_weights_.rows());
}

void BlockPosterior::invert(Block& block, bool keep) {
  const BlockSystem::Inverse inverse = block.system->invert(mixing_, keep);
  block.own(unit_weights_) = inverse.weights;
  block.own(diagonal_) = inverse.diagonal;
  block.own(shared_) = inverse.shared;
}

bool BlockPosterior::invert_all(bool keep) {
  if (!std::exchange(inverted_, true) || keep) {
    prepare_inverse();
    for_each_block([&](Block& block) { invert(block, keep); });
  }
  return (diagonal_.array() > 0).all();
}

Vector BlockPosterior::shared_leverages() const { return shared_.cwiseQuotient(shared_ + diagonal_); }

// Point i's residual is w_i / B_ii, with the variance 1 / B_ii.
std::optional<LeftOut> BlockPosterior::left_out() {
  if (!invert_all(false)) return {};
  const double alpha = covariance_->alpha;
  const Vector noise = observations_->weights.unaryExpr([&](double weight) { return noise_at(alpha, weight); });
  return LeftOut{.residuals = diagonal_.cwiseInverse().asDiagonal() * unit_weights_ * observations_->units.asDiagonal(),
                 .freedom = diagonal_.cwiseProduct(noise).cwiseMin(1),
                 .variances = (diagonal_.cwiseInverse() - noise).cwiseMax(0) / alpha};
}

std::optional<Score> BlockPosterior::differentiate(Score score, double factor,
                                                   const std::function<BlockSystem::Derivatives(Block&)>& of_block) {
  const Index terms = std::ssize(covariance_->radial);
  for (const RadialTerm& term : covariance_->radial)
    score.by_coordinates.emplace_back(term.coordinates.rows(), term.coordinates.cols());
  for_each_block([&](Block& block) {
    const BlockSystem::Derivatives by = of_block(block);
    for (Index t = 0; t < terms; ++t) block.own(score.by_coordinates[t]) = factor * by.by_coordinates[t];
    const auto weights = block.own(observations_->weights).array();
    block.sums.resize(terms + 1, 1);
    block.sums.topRows(terms) = by.by_log_variances;
    block.sums(terms) = (weights > 0).select(by.by_noise.array() / weights, 0).sum();
  });
  Vector sums = Vector::Zero(terms + 1);
  for (const Block& block : blocks_) sums += factor * block.sums;
  score.by_log_variances = sums.head(terms);
  score.by_log_alpha += covariance_->alpha * sums[terms];
  const auto is_finite = [](const Dense<>& values) { return values.allFinite(); };
  if (!std::isfinite(score.value) || !std::ranges::all_of(score.by_coordinates, is_finite)) return {};
  return score;
}

// The derivative by C is (copies * B - sum over outputs of factor * w w') / 2.
std::optional<Score> BlockPosterior::evidence_score() {
  const double copies = determinant_factor();
  const double alpha = covariance_->alpha;
  const Vector factors = energy_factors();
  Score score{.value = evidence()};
  score.by_log_alpha = observations_->directions > 0
                           ? (alpha * energies_.sum() - copies * freedom()) / 2
                           : (copies * observations_->repeats - factors.dot(observations_->scatter) / alpha) / 2;
  score.by_log_feature_variances =
      (copies * determined() - coefficients_.bottomRows(covariance_->sizes.size()).cwiseAbs2() * factors) / 2;
  inverted_ = true;
  return differentiate(std::move(score), copies / 2, [&](Block& block) {
    invert(block, true);
    const Dense<> scaled = block.own(unit_weights_) * (factors / copies).cwiseSqrt().asDiagonal();
    return block.system->differentiate({}, -scaled, scaled);
  });
}

// With g the loss's derivative by the residuals r_i = w_i / B_ii, that by the whole covariance is
//   B diag(c) B - (u w' + w u') / 2,   c_i = g_i . r_i / B_ii,   u = B (g / diag B).
// Between blocks, B is -S S'.
std::optional<Score> BlockPosterior::log_loss_score(double sharpness, bool with_derivatives) {
  if (!invert_all(with_derivatives)) return {};
  const Dense<> residuals = diagonal_.cwiseInverse().asDiagonal() * unit_weights_;
  const Dense<> logits = sharpness * (observations_->targets - residuals);
  Dense<> by_logits;
  Score score{.value = softmax_loss(logits, observations_->targets, observations_->weights, by_logits)};
  if (!with_derivatives) return score;
  score.by_log_sharpness = by_logits.cwiseProduct(logits).sum();
  const Dense<> scaled = -sharpness * diagonal_.cwiseInverse().asDiagonal() * by_logits;
  const Vector c = scaled.cwiseProduct(residuals).rowwise().sum();

  // S' [diag(c) S, g / diag B], by block and in all.
  const Index outputs = scaled.cols();
  Dense<> all = Dense<>::Zero(shared(), shared() + outputs);
  for (Block& block : blocks_) {
    const Dense<> s = block.system->shared();
    Dense<> right(s.rows(), all.cols());
    right.leftCols(shared()) = block.own(c).asDiagonal() * s;
    right.rightCols(outputs) = block.own(scaled);
    all += block.sums = product(s, Op::transpose, right);
  }

  // B F = S R^-1
  const Dense<> solved = product(inverse_root_, Op::transpose, all);
  score.by_log_feature_variances = (product(solved.leftCols(shared()), Op::none, inverse_root_).diagonal() -
                                    solved.rightCols(outputs).cwiseProduct(coefficients_).rowwise().sum())
                                       .tail(covariance_->sizes.size());

  return differentiate(std::move(score), 1, [&](Block& block) {
    const Dense<> s = block.system->shared();
    const Dense<> others = product(s, Op::none, all - block.sums);
    const Dense<> u = block.system->times(block.own(scaled)) - others.rightCols(outputs);
    const auto w = block.own(unit_weights_);
    Dense<> left(s.rows(), 2 * outputs + shared());
    Dense<> right(s.rows(), left.cols());
    left << -u / 2, -w / 2, others.leftCols(shared());
    right << w, u, s;
    return block.system->differentiate(block.own(c), left, right);
  });
}

}  // namespace rbfnet
