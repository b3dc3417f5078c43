// Smooth functions of one feature, as a few normalised units.
#pragma once

#include "model/kernel.hpp"

namespace rbfnet {

/// A curve on `feature`, which has these values, whose outputs are ever smaller and faster waves. With a standard
/// normal factor on each, the sum has mean 0 and variance 1 over the values, and is constant beyond them.
/// It has no outputs if the values are all equal.
Term curve_prior(const Vector& values, Index feature);

/// How the size of these errors varies, as Likelihood::noise: a regression of their absolute values on a curve of
/// each feature and of `predictions`, if there are any. It is empty unless they clearly vary,
/// given that only the share `independent` of them are no copies.
std::vector<Term> variance_curves(const Matrix& x, const Vector& predictions, const Vector& sizes,
                                  double independent = 1);

}  // namespace rbfnet
