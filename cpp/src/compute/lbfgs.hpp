// Limited-memory BFGS (Nocedal, 1980), for any smooth function.
#pragma once

#include <functional>
#include <limits>

#include "compute/linalg/dense.hpp"

namespace rbfnet {

/// Returns the value at `x` and sets the gradient. Outside its domain it returns infinity.
using ValueAndGradient = std::function<double(const Vector& x, Vector& gradient)>;

/// Descends from `x`. After each step it calls `proceed`, and the function's latest call was then
/// at the new point. Returns that point once `proceed` returns false or no step lowers the value.
Vector minimize_lbfgs(const ValueAndGradient& function, Vector x, const std::function<bool()>& proceed);

/// The same on a strict budget, for a few well-scaled variables. Stops after `evaluations`, or once
/// three steps together gain less than `tolerance`. No step moves a variable by more than 4: they
/// are meant to be logarithms. It also stops once its pace shows that it will not get below `target`.
Vector minimize_within(const ValueAndGradient& objective, Vector x, Index evaluations, double tolerance,
                       double target = std::numeric_limits<double>::infinity());

}  // namespace rbfnet
