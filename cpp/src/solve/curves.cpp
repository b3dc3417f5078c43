#include "solve/curves.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/statistics.hpp"
#include "compute/linalg/linalg.hpp"
#include "compute/parallel.hpp"
#include "compute/tiles/warp.hpp"

namespace rbfnet {
namespace {

constexpr Index kUnits = 12;
constexpr double kWidthInSteps = 0.7;
constexpr double kSpectralDecay = 1.5;  // Wave k has the size k^-decay.
constexpr double kReachInDeviations = 3;
constexpr double kOuterShare = 0.005;  // of the values lie beyond each end unit

constexpr Index kLeastErrors = 30;
constexpr Index kErrorsPerCurve = 60;
constexpr Index kMostVarianceCurves = 6;
constexpr double kNatsForVariation = 4;
constexpr int kScoringSteps = 10;

Dense<> values_on(Term curve, const Vector& values) {
  curve.feature = 0;
  return term_values(curve, DataView(values.data(), values.size(), 1)).unaryExpr(&snap);
}

// How much of the centered sizes' sum of squares a curve's first waves explain, roughly.
double promise(const Dense<>& waves, const Vector& centered) {
  double explained = 0;
  for (Index k = 0; k < std::min<Index>(3, waves.cols()); ++k) {
    const double norm = waves.col(k).squaredNorm();
    if (norm > 0) explained += std::pow(waves.col(k).dot(centered), 2) / norm;
  }
  return explained;
}

// sizes ~ gamma with the mean exp(design * coefficients). Column 0 is the bias, and each further kUnits - 1 have a
// variance of their own, set by MacKay's (1992) fixed point. Under the log link the Fisher information is constant.
// Returns the gain in evidence over a constant size.
double regress_sizes(const Dense<>& design, const Eigen::ArrayXd& sizes, double independent, Vector& coefficients) {
  const Index unknowns = design.cols();
  const Dense<> gram = product(design, Op::transpose, design);
  Vector precisions = Vector::Constant(unknowns, 10);
  precisions[0] = 0;
  coefficients.setZero(unknowns);
  Eigen::ArrayXd logs = Eigen::ArrayXd::Zero(sizes.size());
  double dispersion = 1;
  Dense<> root;
  for (int step = 0; step < kScoringSteps; ++step) {
    const Vector residuals = sizes * (-logs).exp() - 1;
    dispersion = std::max(residuals.squaredNorm() / static_cast<double>(sizes.size()), 0.1) / independent;
    root = gram / dispersion;
    root.diagonal() += precisions;
    if (!cholesky(root)) return 0;
    Vector change = product(design, Op::transpose, residuals) / dispersion - precisions.cwiseProduct(coefficients);
    solve_cholesky(root, change);
    const Eigen::ArrayXd moves = product(design, Op::none, change);
    const double length = 1 / std::max(moves.abs().maxCoeff() / 1.5, 1.0);
    coefficients += length * change;
    logs += length * moves;
    if (step + 1 == kScoringSteps) break;
    Dense<> inverse = Dense<>::Identity(unknowns, unknowns);
    solve_triangular(root, Op::none, inverse);
    const Eigen::ArrayXd determined = 1 - precisions.array() * inverse.colwise().squaredNorm().transpose().array();
    for (Index first = 1; first < unknowns; first += kUnits - 1) {
      const double squares = coefficients.segment(first, kUnits - 1).squaredNorm();
      precisions.segment(first, kUnits - 1)
          .setConstant(std::clamp(determined.segment(first, kUnits - 1).sum() / (squares + 1e-12), 0.1, 1e6));
    }
  }
  const double fit = (sizes - sizes * (-logs).exp() - logs).sum() / dispersion;
  const double complexity = precisions.dot(coefficients.cwiseAbs2()) / 2 +
                            (root.diagonal().array().log() - precisions.array().log() / 2).tail(unknowns - 1).sum();
  return fit - complexity;
}

}  // namespace

Term curve_prior(const Vector& values, Index feature) {
  std::vector<double> sorted = to_vector(values);
  std::ranges::sort(sorted);
  if (sorted.front() == sorted.back()) return {};
  const auto outer = static_cast<std::size_t>(kOuterShare * static_cast<double>(sorted.size()));
  Matrix ends{{sorted[outer]}, {sorted[sorted.size() - 1 - outer]}};
  if (ends(0, 0) == ends(1, 0)) ends = {{sorted.front()}, {sorted.back()}};
  const auto [median, deviation] = robust_spread(std::move(sorted));

  // The units are evenly spaced after a warp, so heavy tails get few of them.
  Term curve{.weights = Matrix(kUnits, kUnits - 1), .feature = feature};
  Warp& warp = curve.hidden.input.warp = {.origins = {median}, .reaches = {kReachInDeviations * deviation}};
  ends = warped(warp, ends);
  const double step = (ends(1, 0) - ends(0, 0)) / (kUnits - 1);
  Matrix centers(kUnits, 1);
  for (Index j = 0; j < kUnits; ++j) {
    centers(j, 0) = ends(0, 0) + step * static_cast<double>(j);
    for (Index k = 1; k < kUnits; ++k) {
      const auto wave = static_cast<double>(k);
      curve.weights(j, k - 1) =
          std::cos(std::numbers::pi * wave * (static_cast<double>(j) + 0.5) / kUnits) / std::pow(wave, kSpectralDecay);
    }
  }
  curve.hidden.centers = unwarped(warp, std::move(centers));
  curve.hidden.input.scales = {1 / step};
  curve.hidden.widths.assign(kUnits, kWidthInSteps);
  curve.hidden.normalize = true;

  // The activations sum to 1, so a constant comes off the weights.
  const Dense<> waves = values_on(curve, values);
  const Vector means = waves.colwise().mean();
  const double size = (waves.rowwise() - means.transpose()).norm() / std::sqrt(static_cast<double>(values.size()));
  if (!(size > 0)) return {};
  transposed(curve.weights) = (transposed(curve.weights).colwise() - means) / size;
  return curve;
}

std::vector<Term> variance_curves(const Matrix& x, const Vector& predictions, const Vector& sizes, double independent) {
  if (sizes.size() < kLeastErrors || !(sizes.mean() > 0)) return {};
  const Vector relative = (sizes / sizes.mean()).unaryExpr(&snap);
  const auto column = [&](Index k) -> Vector { return k < x.cols() ? Vector(transposed(x).row(k)) : predictions; };
  const Index inputs = x.cols() + (predictions.size() > 0 ? 1 : 0);
  std::vector<Term> curves(inputs);
  std::vector<double> promises(inputs);
  parallel_ranges(inputs, task_size(inputs, 2000 * x.rows()), [&](Index first, Index count) {
    for (Index k = first; k < first + count; ++k) {
      curves[k] = curve_prior(column(k), k);
      if (!curves[k].weights.empty()) promises[k] = promise(values_on(curves[k], column(k)), relative.array() - 1);
    }
  });
  std::erase_if(curves, [](const Term& curve) { return curve.weights.empty(); });
  std::ranges::stable_sort(curves, {}, [&](const Term& curve) { return -promises[curve.feature]; });
  const auto affordable = static_cast<Index>(independent * static_cast<double>(sizes.size())) / kErrorsPerCurve;
  curves.resize(std::min({std::ssize(curves), kMostVarianceCurves, affordable + 1}));
  if (curves.empty()) return {};

  Dense<> design = Dense<>::Ones(x.rows(), 1 + std::ssize(curves) * (kUnits - 1));
  for (Index c = 0; c < std::ssize(curves); ++c) {
    design.middleCols(1 + c * (kUnits - 1), kUnits - 1) = values_on(curves[c], column(curves[c].feature));
  }
  Vector coefficients;
  // Picking the curves from among many inputs gains about the log of the number of ways to pick them.
  double chance = kNatsForVariation;
  for (Index c = 0; c < std::min(std::ssize(curves), inputs / 2); ++c) {
    chance += std::log(static_cast<double>(inputs - c) / static_cast<double>(c + 1));
  }
  if (!(regress_sizes(design, relative, independent, coefficients) > chance)) return {};
  for (Index c = 0; c < std::ssize(curves); ++c) {
    const Vector log_variance = 2 * coefficients.segment(1 + c * (kUnits - 1), kUnits - 1);
    curves[c].weights = to_matrix(to_dense(curves[c].weights) * log_variance);
  }
  constexpr double kNegligible = 0.02;
  std::erase_if(curves, [&](const Term& curve) { return transposed(curve.weights).isZero(kNegligible); });
  return curves;
}

}  // namespace rbfnet
