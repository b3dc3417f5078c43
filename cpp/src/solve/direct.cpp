// The direct least-squares solvers: Cholesky, QR and SVD.
#include <cmath>
#include <limits>

#include "compute/linalg/linalg.hpp"
#include "compute/parallel.hpp"
#include "solve/least_squares.hpp"

namespace rbfnet {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();

// The factor of [A | Y]'[A | Y] has L above (L^-1 A'Y)', and so holds the solution.
Dense<> back_substitute(const Dense<>& factor, Index unknowns) {
  Dense<> coefficients = factor.bottomLeftCorner(factor.rows() - unknowns, unknowns).transpose();
  solve_triangular(factor.topLeftCorner(unknowns, unknowns), Op::transpose, coefficients);
  return coefficients;
}

// Appends rows that have these entries under the weights and zeros elsewhere.
void add_weight_rows(const Design& design, const Dense<>& entries, Dense<>& factor) {
  constexpr Index kPanelRows = 1024;
  // The entries are upper triangular, so each panel leaves the columns before it alone.
  for (Index first = 0; first < entries.rows(); first += kPanelRows) {
    const Index weights = entries.cols() - first;
    const Index columns = weights + design.outputs();
    Dense<> rows = Dense<>::Zero(std::min(kPanelRows, weights), columns);
    rows.leftCols(weights) = entries.block(first, first, rows.rows(), weights);
    add_rows_to_factor(factor.bottomRightCorner(columns, columns), rows);
  }
}

// Does what truncating an SVD does, in triangular solves. A ridge of noise^2 alone would leave the
// most weight on singular values s near the noise. So Q'Y is then multiplied again and again by
// s^2 / (s^2 + noise^2), which is I - noise^2 L^-1 L^-T on the weights.
void drop_noise_directions(const Design& design, double noise, Dense<>& factor) {
  constexpr int kRounds = 24;
  add_weight_rows(design, noise * Dense<>::Identity(design.centers(), design.centers()), factor);
  const Index unknowns = design.unknowns();
  for (int round = 0; round < kRounds; ++round) {
    Dense<> excess = noise * back_substitute(factor, unknowns);
    if (design.intercept) excess.row(0).setZero();
    solve_triangular(factor.topLeftCorner(unknowns, unknowns), Op::none, excess);
    factor.bottomLeftCorner(design.outputs(), unknowns) -= noise * excess.transpose();
  }
}

// The minimum-norm weights from the triangle, ignoring singular values up to `cutoff`.
Dense<> pseudo_inverse_solve(const Design& design, const Dense<>& factor, double cutoff) {
  const Index centers = design.centers();
  const Index lead = design.unknowns() - centers;
  const auto projected = factor.bottomLeftCorner(design.outputs(), design.unknowns());
  const SingularValues svd = singular_values(factor.block(lead, lead, centers, centers));
  Dense<> spectrum = product(svd.vt, Op::none, projected.rightCols(centers), Op::transpose);
  for (Index i = 0; i < centers; ++i) spectrum.row(i) *= svd.values[i] > cutoff ? 1 / svd.values[i] : 0;
  Dense<> coefficients(design.unknowns(), design.outputs());
  coefficients.bottomRows(centers) = product(svd.u, Op::none, spectrum);
  if (design.intercept) {
    const Dense<> explained = product(factor.block(1, 0, centers, 1), Op::transpose, coefficients.bottomRows(centers));
    coefficients.row(0) = (projected.col(0).transpose() - explained) / factor(0, 0);
  }
  return coefficients;
}

double squared_error_of(const LeastSquares& problem, const Dense<>& coefficients) {
  const NormalProduct residuals{.coefficients = coefficients, .with_targets = true};
  return problem.rows.normal_product(problem.design, residuals).bottomRows(1).sum();
}

}  // namespace

std::optional<LinearFit> solve_gram(const LeastSquares& problem, Dense<> gram) {
  const Design& design = problem.design;
  const Index unknowns = design.unknowns();
  auto normal = gram.topLeftCorner(unknowns, unknowns);
  problem.penalty.add_to(normal);
  if (!cholesky(normal)) return std::nullopt;

  Dense<> projected = gram.bottomLeftCorner(design.outputs(), unknowns).transpose();
  solve_triangular(normal, Op::none, projected);
  gram.bottomLeftCorner(design.outputs(), unknowns) = projected.transpose();
  Dense<> coefficients = back_substitute(gram, unknowns);
  const double objective = gram.diagonal().tail(design.outputs()).sum() - projected.squaredNorm();
  const double squared_error = objective - coefficients.cwiseProduct(problem.penalty.times(coefficients)).sum();
  return LinearFit{.solver = Solver::cholesky,
                   .coefficients = std::move(coefficients),
                   .factor = std::move(gram),
                   .squared_error = std::max(squared_error, 0.0)};
}

double condition_of(const LinearFit& fit) {
  const Index unknowns = fit.coefficients.rows();
  const auto lower = fit.factor.topLeftCorner(unknowns, unknowns);
  double trace = 0;  // between the largest eigenvalue and, for most bases, a few times that
  for (Index j = 0; j < unknowns; ++j) trace += lower.col(j).tail(unknowns - j).squaredNorm();
  return trace / least_eigenvalue(lower);
}

std::optional<LinearFit> solve_by_cholesky(const LeastSquares& problem) {
  // The normal equations' relative error is about epsilon * condition.
  constexpr double kNeedsPolish = 1e8;
  constexpr double kPastPolishing = 1e15;
  constexpr double kTolerance = 1e-7;
  constexpr Index kMostPasses = 16;
  std::optional<LinearFit> fit = solve_gram(problem, problem.rows.gram(problem.design));
  if (!fit) return fit;
  const double condition = condition_of(*fit);
  if (condition > kPastPolishing) {
    fit->accurate = false;
  } else if (condition > kNeedsPolish) {
    run_cg(problem, *fit, kTolerance, kMostPasses, Precision::float64);
    fit->iterations = 1;
  }
  return fit;
}

LinearFit solve_by_qr(const LeastSquares& problem, Solver solver) {
  const Design& design = problem.design;
  const Index centers = design.centers();
  LinearFit fit{.solver = solver, .coefficients = {}, .factor = problem.rows.factor(design)};

  // Activations carry rounding errors in proportion to their size before the offsets.
  const double size = fit.factor.middleRows(design.unknowns() - centers, centers).norm() +
                      design.activation_offsets.norm() * std::sqrt(problem.rows.survey().weight);
  const double noise = std::max(4 * kEpsilon * size, 1e-100);
  add_weight_rows(design, problem.penalty.root(), fit.factor);
  if (solver == Solver::svd) fit.coefficients = pseudo_inverse_solve(design, fit.factor, noise);

  const auto lower = fit.factor.topLeftCorner(design.unknowns(), design.unknowns());
  if (std::sqrt(least_eigenvalue(lower)) * std::sqrt(kEpsilon) < noise) {
    drop_noise_directions(design, noise, fit.factor);
  }
  if (solver == Solver::qr) fit.coefficients = back_substitute(fit.factor, design.unknowns());
  fit.squared_error = squared_error_of(problem, fit.coefficients);
  return fit;
}

}  // namespace rbfnet
