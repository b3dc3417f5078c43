// An estimator's fit with a center on every row, by a kernel system.
#include "base/checks.hpp"
#include "compute/parallel.hpp"
#include "solve/kernel_system.hpp"
#include "solve/solve.hpp"

namespace rbfnet {

SmoothingFit fit_with_smoothing(const HiddenLayer& hidden, const KernelSum& sum, const Matrix& targets,
                                const Vector& smoothing, int degree) {
  report_progress({.stage = "kernel system"});
  // The smoothing bounds the least eigenvalue. The margin keeps two digits in the held-out predictions.
  const double least = smoothing.minCoeff() / (kernel_size(hidden) + smoothing.minCoeff());
  std::shared_ptr<const KernelSystem> system;
  KernelFit fit = solve_fully(system, targets, [&](bool exact) {
    return KernelSystem(hidden, smoothing, degree,
                        exact ? Precision::float64 : precision_for_eigenvalue(least / 32, targets.rows()), sum);
  });
  // A last column of ones gives the reciprocals of the inverse's diagonal.
  Matrix weights(targets.rows(), targets.cols() + 1, 1);
  transposed(weights).topRows(targets.cols()) = transposed(fit.network.weights);
  const auto left_out = [system, weights, targets, smoothing](std::span<const Index> points) {
    const Dense<> both = to_dense(system->leave_one_out(weights, points));
    LeftOut result{.residuals = both.leftCols(targets.cols()),
                   .freedom = smoothing(points).cwiseQuotient(both.col(targets.cols()).cwiseAbs()).cwiseMin(1)};
    // A point that the others say nothing about is predicted by the mean.
    const Vector mean = transposed(targets).rowwise().mean();
    for (Index i = 0; i < both.rows(); ++i) {
      if (both.row(i).allFinite()) continue;
      result.residuals.row(i) = transposed(targets).col(points[i]) - mean;
      result.freedom[i] = 0;
    }
    return result;
  };
  const double miss = shortfall(fit.misses, spreads_of(targets, degree));
  return {.network = std::move(fit.network), .errors = std::move(fit.errors), .miss = miss, .left_out = left_out};
}

std::string ill_conditioned_warning(double miss) {
  return text("The system is too ill-conditioned to solve exactly: the fit misses its data by up to ", miss,
              ". Use narrower widths or a larger alpha.");
}

Solution solve_kernel_system(const HiddenLayer& hidden, const Sample& sample, double alpha, bool intercept) {
  const int needed = definiteness(hidden.basis).degree;
  require(intercept || needed < 0, "with penalty='smoothness', basis='", name(hidden.basis),
          "' needs a polynomial tail, and so fit_intercept=True");
  const SmoothingFit fit = fit_with_smoothing(hidden, {}, sample.y, alpha * as_vector(sample.weights).cwiseInverse(),
                                              intercept ? std::max(needed, 0) : -1);
  Solution solution{.weights = fit.network.weights, .bias = fit.network.bias, .tail = fit.network.tail};
  solution.squared_error = fit.errors.rowwise().squaredNorm().dot(as_vector(sample.weights));
  if (fit.miss > 0) {
    solution.stop_reason = "ill-conditioned";
    solution.warnings.push_back(ill_conditioned_warning(fit.miss));
  }
  solution.left_out = [left_out = fit.left_out](const Sample&, std::span<const Index> points) {
    return left_out(points);
  };
  return solution;
}

}  // namespace rbfnet
