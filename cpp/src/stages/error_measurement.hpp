// Measuring how far a fit's targets fall from its predictions.
#pragma once

#include "compute/linalg/dense.hpp"
#include "rbfnet/network.hpp"
#include "stages/rows/sample.hpp"

namespace rbfnet {

/// From the held-out `errors` (rows x outputs) at `rows`. `deviations` are those of the targets.
/// No held-out row lies on a center, so `least_noise` says what is known of the errors there.
ErrorBars measure_error_bars(const HiddenLayer& hidden, const Sample& rows, const Dense<>& errors,
                             const Vector& least_noise, const Vector& deviations);

/// Normal errors of a known size within reach of `rows`.
ErrorBars uniform_error_bars(const HiddenLayer& hidden, const Matrix& rows, const Vector& noise,
                             const Vector& deviations);

/// The weighted error rate, or the RMSE over all outputs.
double prediction_error(const Matrix& outputs, const Sample& truth, Index n_classes);

}  // namespace rbfnet
