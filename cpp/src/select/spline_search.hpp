// The smoothing of a growing basis with a unit on every row, whose penalty is not a norm.
#pragma once

#include "base/random.hpp"
#include "solve/solve.hpp"

namespace rbfnet {

/// The alpha with the least leave-one-out error in one neighbourhood of the sample's rows.
/// `hidden` gives the basis, the width and the input map.
double spline_alpha(HiddenLayer hidden, const Sample& sample, Random random);

}  // namespace rbfnet
