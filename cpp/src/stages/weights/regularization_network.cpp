// An estimator's fit with a center on every row, by a kernel system.
#include "base/checks.hpp"
#include "compute/parallel.hpp"
#include "stages/weights/kernel_system.hpp"
#include "stages/weights/solve.hpp"

namespace rbfnet {

Solution solve_kernel_system(const HiddenLayer& hidden, const Sample& sample, double alpha, bool intercept) {
  const int needed = definiteness(hidden.basis).degree;
  require(intercept || needed < 0, "with penalty='smoothness', basis='", name(hidden.basis),
          "' needs a polynomial tail, and so fit_intercept=True");
  report_progress({.stage = "kernel system"});
  const int degree = intercept ? std::max(needed, 0) : -1;
  const Vector smoothing = alpha * as_vector(sample.weights).cwiseInverse();
  // The smoothing bounds the least eigenvalue. The margin keeps two digits in the held-out predictions.
  const double least = smoothing.minCoeff() / (kernel_size(hidden) + smoothing.minCoeff());
  std::shared_ptr<const KernelSystem> system;
  const KernelFit fit = solve_fully(system, sample.y, [&](bool exact) {
    return KernelSystem(hidden, smoothing, degree,
                        exact ? Precision::float64 : precision_for_eigenvalue(least / 32, sample.rows()));
  });

  Solution solution{.weights = fit.network.weights, .bias = fit.network.bias, .tail = fit.network.tail};
  solution.squared_error = fit.errors.rowwise().squaredNorm().dot(as_vector(sample.weights));
  if (const double miss = shortfall(fit.misses, spreads_of(sample.y, degree)); miss > 0) {
    solution.stop_reason = "ill-conditioned";
    solution.warnings.push_back(
        text("The system is too ill-conditioned to solve exactly: the fit misses its data by up to ", miss,
             ". Use narrower widths or a larger alpha."));
  }
  solution.held_out = [system, weights = solution.weights](const Sample& fitted, std::span<const Index> rows) {
    const Matrix residuals = system->leave_one_out(weights, rows);
    Matrix outputs = fitted.subset(rows).y;
    // A row that the others say nothing about is predicted by the mean.
    const Vector mean = transposed(fitted.y).rowwise().mean();
    transposed(outputs) -= transposed(residuals);
    for (Index i = 0; i < outputs.rows(); ++i) {
      if (!transposed(outputs).col(i).allFinite()) transposed(outputs).col(i) = mean;
    }
    return outputs;
  };
  return solution;
}

}  // namespace rbfnet
