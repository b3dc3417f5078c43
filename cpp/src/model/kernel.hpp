// Evaluating a Kernel on rows. Nothing here needs BLAS.
#pragma once

#include <algorithm>

#include "compute/linalg/dense.hpp"
#include "rbfnet/recipe.hpp"

namespace rbfnet {

/// The term's unit on each of the centers.
HiddenLayer units_on(const RadialKernel& radial, Matrix centers);

/// Rows x dimensions, in which the term's width is 1. `origin`, a row of features, goes to 0.
Dense<> radial_coordinates(const RadialKernel& radial, const DataView& x, const DataView& origin);

/// Rows x the term's outputs.
Dense<> term_values(const Term& term, const DataView& x);

/// Rows x columns F, where F F' is the covariance of the linear term and the curves: a column for
/// each slope above 0, then the curves' outputs.
Dense<> kernel_features(const Kernel& kernel, const DataView& x);
Index count_kernel_features(const Kernel& kernel);

/// For each row, exp(sum of the curves), as for Likelihood::noise.
Vector variance_factors(const std::vector<Term>& curves, const DataView& x, const Vector& predictions);

/// Whether any radial term has some variance.
inline bool has_units(const Kernel& kernel) {
  return std::ranges::any_of(kernel.radial, [](const RadialKernel& radial) { return radial.variance > 0; });
}

/// The power of the mean to which the noise's variance is proportional.
constexpr double variance_power(Family family) {
  if (family == Family::gamma) return 2;
  return family == Family::poisson ? 1 : 0;
}

constexpr bool has_log_link(Family family) { return variance_power(family) > 0; }

}  // namespace rbfnet
