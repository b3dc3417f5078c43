// Measuring how far a fit's targets fall from its predictions.
#pragma once

#include "compute/linalg/dense.hpp"
#include "data/sample.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// From the held-out `errors` (rows x outputs) at `rows`. `deviations` are those of the targets.
/// No held-out row lies on a center, so `least_noise` says what is known of the errors there.
ErrorBars measure_error_bars(const HiddenLayer& hidden, const Sample& rows, const Dense<>& errors,
                             const Vector& least_noise, const Vector& deviations);

/// Normal errors of a known size within reach of `rows`.
ErrorBars uniform_error_bars(const HiddenLayer& hidden, const Matrix& rows, const Vector& noise,
                             const Vector& deviations);

/// At the probabilities (i + 1) / (levels + 1). With equal shares, which sum to 1, and as many levels as
/// scores, these are the sorted scores of conformal prediction.
Vector weighted_quantiles(const Eigen::ArrayXd& scores, const Eigen::ArrayXd& shares, Index levels);

/// The weighted error rate, or the RMSE over all outputs.
double prediction_error(const Matrix& outputs, const Sample& truth, Index n_classes);

}  // namespace rbfnet
