#include "solve/kernel_system.hpp"

#include <Eigen/Eigenvalues>
#include <atomic>
#include <cmath>
#include <limits>
#include <memory>

#include "base/checks.hpp"
#include "compute/parallel.hpp"
#include "rbfnet/errors.hpp"
#include "solve/tail.hpp"

namespace rbfnet {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();

Vector largest_in_columns(const Dense<>& values) { return values.cwiseAbs().colwise().maxCoeff(); }

// The same, with 1 for a column of zeros.
Vector units_of(const Dense<>& values) {
  return largest_in_columns(values).unaryExpr([](double size) { return size > 0 ? size : 1; });
}

}  // namespace

Vector spreads_of(const Matrix& targets, int degree) {
  const auto values = transposed(targets);
  if (degree < 0) return values.cwiseAbs().rowwise().maxCoeff();
  return values.rowwise().maxCoeff() - values.rowwise().minCoeff();
}

double shortfall(const Vector& misses, const Vector& spreads) {
  return (misses.array() > kMissed * spreads.array()).select(misses, 0).maxCoeff();
}

Precision precision_for_eigenvalue(double least, Index points) {
  const double rounding = std::numeric_limits<float>::epsilon() * std::sqrt(static_cast<double>(points));
  return points >= kLeastPointsForFloat && least > rounding / 4 ? Precision::float32 : Precision::float64;
}

KernelSystem::KernelSystem(HiddenLayer hidden, Vector smoothing, int degree, Precision precision, KernelSum sum)
    : kernel_(std::move(hidden), std::move(sum)),
      smoothing_(std::move(smoothing)),
      degree_(degree),
      sign_(definiteness(kernel_.hidden().basis).sign),
      scales_((smoothing_.array() + kernel_.size()).rsqrt()) {
  if (!std::isfinite(kernel_.size())) throw NumericalError("the basis overflows at the distances between these points");
  find_polynomials();
  const Dense<> scaled = scales_.asDiagonal() * basis_;
  image_ = scales_.asDiagonal() * (sign_ * kernel_.times(scaled) + smoothing_.asDiagonal() * scaled);
  factorize(precision);
  if (terms_ < basis_.cols()) prepare_missing_terms();
}

void KernelSystem::find_polynomials() {
  const Matrix& points = kernel_.hidden().centers;
  const int degree = std::max(degree_, definiteness(kernel_.hidden().basis).degree);
  const double terms = count_terms(points.cols(), degree);
  require_memory(sizeof(double) * terms * (8 * static_cast<double>(points.rows()) + 3 * terms),
                 text("A polynomial tail of degree ", degree, " in ", points.cols(), " features"),
                 "Use a basis that needs a lower degree.");
  if (degree > 0) fit_axes(points, kernel_.hidden().input.scales, tail_);
  terms_ = static_cast<Index>(count_terms(points.cols(), degree_));

  // The rank is decided before the scaling, which could make a sound column look dependent.
  basis_ = polynomials_ = tail_terms(points, tail_, degree);
  triangle_ = orthonormalize(basis_, kDependentTerm);
  if (scales_.minCoeff() == scales_.maxCoeff()) {
    triangle_ *= scales_[0];
  } else {
    basis_ = scales_.asDiagonal() * basis_;
    triangle_ = combinations(orthonormalize(basis_, 0), triangle_);
  }
}

void KernelSystem::factorize(Precision precision) {
  // The projected matrix is A - U V' - V U', with V = A U - U (U'A U + I) / 2.
  const Index n = scales_.size();
  const Index rank = basis_.cols();
  const Dense<> v = image_ - (basis_ + combinations(basis_, inner_products(basis_, image_))) / 2;
  const Vector diagonal = smoothing_.cwiseProduct(scales_.cwiseAbs2());
  KernelMatrix::Update matrix{sign_, scales_, Dense<>(n, 2 * rank), Dense<>(n, 2 * rank), diagonal};
  matrix.left.leftCols(rank) = scales_.cwiseInverse().asDiagonal() * basis_;
  matrix.left.rightCols(rank) = scales_.cwiseInverse().asDiagonal() * v;
  matrix.right.leftCols(rank) = -sign_ * matrix.left.rightCols(rank);
  matrix.right.rightCols(rank) = -sign_ * matrix.left.leftCols(rank);

  if (precision == Precision::float32) factor_ = kernel_.factorize<float>(matrix);
  if (factor_) return;
  // Rounding can leave the matrix indefinite. The least jitter that cures it acts as an SVD's cutoff does.
  for (; jitter_ < 1; jitter_ = jitter_ == 0 ? 2 * kEpsilon * std::sqrt(static_cast<double>(n)) : 8 * jitter_) {
    matrix.diagonal = diagonal.array() + jitter_;
    factor_ = kernel_.factorize<double>(matrix);
    if (factor_) return;
  }
  throw NumericalError("the kernel matrix is not positive definite");
}

// Block elimination: for the columns F of U that the tail lacks, Z = F - (projected inverse) A F
// spans the free directions, and Z'A F is their small, indefinite Schur complement.
void KernelSystem::prepare_missing_terms() {
  const Index count = basis_.cols() - terms_;
  const Dense<> z = basis_.rightCols(count) - solve_projected(image_.rightCols(count));
  const Eigen::SelfAdjointEigenSolver<Dense<>> schur(inner_products(z, image_.rightCols(count)));
  const double negligible = 8 * kEpsilon * schur.eigenvalues().cwiseAbs().maxCoeff();
  free_ = combinations(z, schur.eigenvectors());
  free_gains_ =
      schur.eigenvalues().unaryExpr([&](double value) { return std::abs(value) > negligible ? 1 / value : 0; });
}

void KernelSystem::project(Dense<>& columns) const { columns -= combinations(basis_, inner_products(basis_, columns)); }

Dense<> KernelSystem::solve_projected(Dense<> columns) const {
  project(columns);
  if (const auto* single = std::get_if<PackedCholesky<float>>(&*factor_)) {
    const Vector units = units_of(columns);
    Dense<float> rounded = (columns * units.cwiseInverse().asDiagonal()).cast<float>();
    single->solve(rounded);
    columns = rounded.cast<double>() * units.asDiagonal();
  } else {
    std::get<PackedCholesky<double>>(*factor_).solve(columns);
  }
  project(columns);
  return columns;
}

void KernelSystem::add_solution(const Dense<>& residuals, Dense<>& weights, Dense<>& coefficients) const {
  const Dense<> y = scales_.asDiagonal() * residuals;
  Dense<> w = solve_projected(y);
  if (free_.size() > 0) w += combinations(free_, free_gains_.asDiagonal() * inner_products(free_, y));
  weights += sign_ * (scales_.asDiagonal() * w);
  Dense<> c = inner_products(basis_.leftCols(terms_), y) - inner_products(image_.leftCols(terms_), w);
  back_substitute(triangle_, c);
  coefficients += c;
}

// Fills in `count` of the fit's outputs, and returns whether they converged.
bool KernelSystem::refine(const Matrix& targets, Index first, Index count, KernelFit& fit) const {
  constexpr int kMostRounds = 16;
  constexpr double kMet = 1e-13;
  constexpr Index kLeastSampled = 16;
  const auto part_of = [&](auto& matrix) { return transposed(matrix).middleRows(first, count); };
  Dense<> y = part_of(targets).transpose();
  const Vector offsets = degree_ >= 0 ? Vector(y.row(0)) : Vector::Zero(count);
  y.rowwise() -= offsets.transpose();
  const Vector sizes = largest_in_columns(y);
  const Vector units = units_of(sizes.transpose());

  Dense<> weights = Dense<>::Zero(y.rows(), count);
  Dense<> coefficients = Dense<>::Zero(terms_, count);
  const auto residuals_of = [&](Index from, Index some) -> Dense<> {
    const auto w = weights.middleCols(from, some);
    const Dense<> tail = combinations(polynomials_.leftCols(terms_), coefficients.middleCols(from, some));
    return y.middleCols(from, some) - (kernel_.times(w) + tail) - sign_ * (smoothing_.asDiagonal() * w);
  };
  const bool exact = precision() == Precision::float64;
  bool converged = false;
  double least = std::numeric_limits<double>::infinity();
  Dense<> residuals = y;
  for (int round = 0; round < kMostRounds; ++round) {
    add_solution(residuals, weights, coefficients);
    const Vector norms = (weights * units.cwiseInverse().asDiagonal()).colwise().norm();
    if (!norms.allFinite()) break;
    Index hardest = 0;
    // What rounding leaves in a sum of these weights. A float64 factor has little to gain by another round.
    const double noise = kEpsilon * kernel_.size() * norms.maxCoeff(&hardest);
    const double enough = std::max(kMet, std::min((exact ? 64 : 4) * noise, kMissed / 1000));

    // A float64 solve's residuals are in proportion to its weights. So if the output with the largest
    // is met a thousand times over, the others need not be checked, which would cost as much as solving.
    const bool sampled = exact && count >= kLeastSampled && free_.size() == 0;
    double miss = sampled ? largest_in_columns(residuals_of(hardest, 1))[0] / units[hardest] : NAN;
    Vector misses = miss * sizes;
    if (miss <= enough) {
      residuals.setZero();
    } else {
      residuals = residuals_of(0, count);
      misses = largest_in_columns(residuals);
      miss = misses.cwiseQuotient(units).maxCoeff();
      if (!residuals.allFinite()) break;
    }
    if (!(miss < least)) break;

    part_of(fit.network.weights) = weights.transpose();
    for (Index k = 0; k < count && terms_ > 0; ++k) fit.network.bias[first + k] = coefficients(0, k) + offsets[k];
    if (terms_ > 1) part_of(fit.network.tail.coefficients) = coefficients.bottomRows(terms_ - 1).transpose();
    fit.errors.middleCols(first, count) = residuals + sign_ * (smoothing_.asDiagonal() * weights);
    fit.misses.segment(first, count) = misses;
    converged = miss <= 64 * (kMet + noise);
    const bool stalled = miss > least / 2;
    least = miss;
    if (miss <= enough || stalled) break;
  }
  if (std::isinf(least)) throw NumericalError("the weights overflow: scale the values down");
  return converged;
}

KernelFit KernelSystem::solve(const Matrix& targets) const {
  const Index n = targets.rows();
  const Index outputs = targets.cols();
  KernelFit fit{.network = {}, .errors = Dense<>(n, outputs), .misses = Vector(outputs)};
  fit.network.hidden = kernel_.hidden();
  fit.network.weights = Matrix(n, outputs);
  fit.network.bias.resize(outputs);
  if (degree_ > 0) {
    fit.network.tail = tail_;
    fit.network.tail.degree = degree_;
    fit.network.tail.coefficients = Matrix(terms_ - 1, outputs);
  }
  // A small system takes its outputs in groups that stay in the cache. A large one's would be too long to cancel.
  constexpr Index kMostPoints = 4096;
  const Index group = n <= kMostPoints ? round_up(ceil_div(outputs, 2 * ceil_div(outputs, 256)), 32) : outputs;
  std::atomic<bool> converged = true;
  parallel_ranges(outputs, group, [&](Index first, Index count) {
    if (!refine(targets, first, count, fit)) converged = false;
  });
  fit.converged = converged;
  return fit;
}

Matrix KernelSystem::leave_one_out(const Matrix& weights, std::span<const Index> rows) const {
  constexpr double kIndispensable = 1 - 1e-10;
  const Vector inverse = std::visit([&](const auto& factor) { return factor.inverse_diagonal(rows); }, *factor_);
  Matrix residuals(std::ssize(rows), weights.cols());
  for (Index i = 0; i < residuals.rows(); ++i) {
    const Index row = rows[i];
    double diagonal = inverse[i] - basis_.row(row).squaredNorm() / (1 + jitter_);
    if (free_.size() > 0) diagonal += free_.row(row).cwiseAbs2().dot(free_gains_);
    if (basis_.row(row).head(terms_).squaredNorm() > kIndispensable || diagonal == 0) diagonal = NAN;
    transposed(residuals).col(i) = transposed(weights).col(row) / (sign_ * diagonal * scales_[row] * scales_[row]);
  }
  return residuals;
}

Index KernelSystem::tail_rank() const { return (triangle_.diagonal().head(terms_).array() > 0).count(); }

double KernelSystem::least_eigenvalue() const {
  return std::visit([](const auto& factor) { return factor.least_eigenvalue(); }, *factor_);
}

double KernelSystem::condition() const {
  const double largest = std::visit([](const auto& factor) { return factor.largest_eigenvalue(); }, *factor_);
  return std::max(1.0, largest / std::max(least_eigenvalue(), kEpsilon * kEpsilon));
}

KernelFit solve_fully(std::shared_ptr<const KernelSystem>& system, const Matrix& targets,
                      const std::function<KernelSystem(bool exact)>& make) {
  if (!system) system = std::make_shared<const KernelSystem>(make(false));
  KernelFit fit = system->solve(targets);
  if (fit.converged || system->precision() == Precision::float64) return fit;
  system.reset();
  system = std::make_shared<const KernelSystem>(make(true));
  return system->solve(targets);
}

}  // namespace rbfnet
