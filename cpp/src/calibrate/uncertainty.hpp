// Scaling a posterior's variance to the errors of held-out rows.
#pragma once

#include "calibrate/validation.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// All but the anchors. `means` are the held-out rows' predictions through any link. `scales` are the outputs'
/// variances by the likelihood, which prevail where the rows are few. The share `independent` of the rows are no
/// copies. Errors on new rows are `optimism` times theirs.
Uncertainty measure_uncertainty(const RecipePart& part, const HeldOut& held_out, const Dense<>& means,
                                const Sample& truth, const Vector& scales, double independent, double optimism);

}  // namespace rbfnet
