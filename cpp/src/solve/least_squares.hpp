// Penalised least squares, min |A c - Y|^2 + alpha c'Pc, and its solvers. A is a Design.
#pragma once

#include <optional>

#include "solve/solve.hpp"

namespace rbfnet {

struct LinearFit {
  Solver solver;
  Dense<> coefficients;  ///< Unknowns x outputs.
  Dense<> factor;        ///< Its leading block L has L L' equal or close to A'A + alpha P.
  double squared_error = 0;
  Index iterations = 1;
  bool accurate = true;
  bool sampled = false;  ///< Whether the factor comes from a sample of the rows.
};

/// The penalty's quadratic form, on vectors whose last entries are the weights.
class PenaltyTerm {
 public:
  explicit PenaltyTerm(const Plan& plan);

  /// Adds alpha P to the trailing block of a lower triangle.
  void add_to(Block<> normal) const;
  /// alpha P c.
  Dense<> times(const Dense<>& coefficients) const;
  /// A square, upper triangular B with B'B = alpha P on the weights; empty if alpha is 0.
  Dense<> root() const;

 private:
  double alpha_;
  Index centers_;
  Dense<> kernel_;  // empty for ridge
};

struct LeastSquares {
  LeastSquares(const Plan& plan, const RowSource& rows, const Sample& sample, bool intercept);

  /// Back in terms of the network.
  Solution solution(LinearFit fit) const;

  const RowSource& rows;
  Design design;
  PenaltyTerm penalty;
};

/// Normal equations, polished by conjugate gradients if they lost digits. Empty if they are singular.
std::optional<LinearFit> solve_by_cholesky(const LeastSquares& problem);

/// QR of the rows, a panel at a time; for Solver::svd, then the pseudo-inverse of the triangle.
/// Either way, directions at the level of rounding error get no weight.
LinearFit solve_by_qr(const LeastSquares& problem, Solver solver);

/// Conjugate gradients, preconditioned by the normal equations of a sample of the rows.
/// Empty if those are singular. `tolerance` is as for run_cg.
std::optional<LinearFit> solve_by_cg(const LeastSquares& problem, double tolerance, Index most_passes,
                                     std::uint64_t seed);

/// How many passes of solve_by_cg cost as much as solve_by_cholesky; 0 if too few to be worth trying.
Index cg_passes_affordable(const LeastSquares& problem);

/// Improves `fit` by conjugate gradients, preconditioned by its factor, until its predictions are
/// within `tolerance` of the solution's, relative to the residuals. Sets `accurate` to whether they are.
void run_cg(const LeastSquares& problem, LinearFit& fit, double tolerance, Index most_passes, Precision precision);

/// Solves the normal equations whose Gram matrix, [A | Y]'[A | Y], is given. Empty if singular.
std::optional<LinearFit> solve_gram(const LeastSquares& problem, Dense<> gram);

/// An estimate of the condition number of the fit's normal equations.
double condition_of(const LinearFit& fit);

}  // namespace rbfnet
