#include "solve/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "compute/linalg/linalg.hpp"
#include "compute/parallel.hpp"
#include "rbfnet/errors.hpp"
#include "solve/kernel_system.hpp"

namespace rbfnet {
namespace {

Design centered_design(const HiddenLayer& hidden, const Survey& survey, const Sample& sample, bool intercept) {
  Design design{.hidden = hidden,
                .intercept = intercept,
                .activation_offsets = Vector::Zero(hidden.centers.rows()),
                .target_offsets = Vector::Zero(survey.outputs)};
  if (!intercept) return design;
  constexpr Index kProbes = 64;
  std::vector<Index> rows;
  for (Index i = 0; i < sample.rows(); i += ceil_div(sample.rows(), kProbes)) rows.push_back(i);
  const Sample probes = sample.subset(rows);
  const Dense<> a = design_rows(design, probes.view());
  design.activation_offsets = a.middleCols(1, design.centers()).transpose() * a.col(0) / a.col(0).squaredNorm();
  design.target_offsets = survey.mean.tail(survey.outputs);
  return design;
}

// Leaving out a row divides its residual by 1 - leverage, with leverage = |L^-1 a|^2.
LeftOut leave_one_out(const Design& design, const LinearFit& fit, const Sample& rows) {
  // To a sample's factor, a row in a part that it missed has any leverage at all. The rows are many then.
  const double least_freedom = fit.sampled ? 0.5 : 1e-10;
  const Index unknowns = design.unknowns();
  const Dense<> a = design_rows(design, rows.view());
  const Dense<> residuals = a.rightCols(design.outputs()) - product(a.leftCols(unknowns), Op::none, fit.coefficients);
  Dense<> whitened = a.leftCols(unknowns).transpose();
  solve_triangular(fit.factor.topLeftCorner(unknowns, unknowns), Op::none, whitened);
  const Vector freedom = (1 - whitened.colwise().squaredNorm().array()).max(least_freedom);
  const Vector factors = as_vector(rows.weights).cwiseSqrt().cwiseProduct(freedom).cwiseInverse();
  return {.residuals = factors.asDiagonal() * residuals, .freedom = freedom};
}

}  // namespace

PenaltyTerm::PenaltyTerm(const Plan& plan) : alpha_(plan.alpha), centers_(plan.hidden.centers.rows()) {
  if (plan.penalty != Penalty::smoothness || alpha_ == 0) return;
  kernel_ = kernel_matrix(plan.hidden);
  // Enough to keep K positive definite through rounding.
  kernel_.diagonal().array() += 8 * std::numeric_limits<double>::epsilon() * static_cast<double>(centers_);
  kernel_.diagonal().array() += plan.least_ridge / alpha_;
}

void PenaltyTerm::add_to(Block<> normal) const {
  auto corner = normal.bottomRightCorner(centers_, centers_);
  if (kernel_.size() == 0) {
    corner.diagonal().array() += alpha_;
  } else {
    corner += alpha_ * kernel_;
  }
}

Dense<> PenaltyTerm::times(const Dense<>& coefficients) const {
  Dense<> result = Dense<>::Zero(coefficients.rows(), coefficients.cols());
  if (kernel_.size() == 0) {
    result.bottomRows(centers_) = alpha_ * coefficients.bottomRows(centers_);
  } else {
    multiply(alpha_, kernel_, Op::none, coefficients.bottomRows(centers_), Op::none, 0, result.bottomRows(centers_));
  }
  return result;
}

Dense<> PenaltyTerm::root() const {
  if (alpha_ == 0) return {};
  if (kernel_.size() == 0) return std::sqrt(alpha_) * Dense<>::Identity(centers_, centers_);
  Dense<> factor = kernel_;
  if (!cholesky(factor)) throw NumericalError("the smoothness penalty is not positive definite; use penalty='ridge'");
  factor.triangularView<Eigen::StrictlyUpper>().setZero();
  factor.transposeInPlace();
  factor *= std::sqrt(alpha_);
  return factor;
}

LeastSquares::LeastSquares(const Plan& plan, const RowSource& rows, const Sample& sample, bool intercept)
    : rows(rows), design(centered_design(plan.hidden, rows.survey(), sample, intercept)), penalty(plan) {}

Solution LeastSquares::solution(LinearFit fit) const {
  const Dense<> weights = fit.coefficients.bottomRows(design.centers());
  Vector bias = design.target_offsets - weights.transpose() * design.activation_offsets;
  if (design.intercept) bias += fit.coefficients.row(0).transpose();
  Solution solution{.weights = to_matrix(weights),
                    .bias = to_vector(bias),
                    .solver = fit.solver,
                    .iterations = fit.iterations,
                    .squared_error = fit.squared_error};
  const double mean_weight = rows.survey().weight / static_cast<double>(rows.survey().rows);
  const auto all_rows = static_cast<double>(rows.survey().rows);
  solution.left_out = [design = design, mean_weight, all_rows, fit = std::make_shared<const LinearFit>(std::move(fit))](
                          const Sample& sample, std::span<const Index> chosen) {
    Sample left_out = sample.subset(chosen);
    // A drawn row stands for many, of which only one is left out.
    if (!sample.complete) {
      const double share = static_cast<double>(sample.rows()) / all_rows;
      for (double& weight : left_out.weights) weight = std::min(weight * share, mean_weight);
    }
    return leave_one_out(design, *fit, left_out);
  };
  return solution;
}

}  // namespace rbfnet
