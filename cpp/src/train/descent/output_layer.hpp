// The least-squares output layer for the units in a vector of parameters.
#pragma once

#include "train/descent/objective.hpp"

namespace rbfnet {

/// Sets the weights and bias that minimise the criterion's penalty plus the squared error on
/// `rows`. Returns false, changing nothing, if the activations overflow.
///
/// It solves the normal equations with a ridge at the level of their rounding error, which is
/// what variable projection needs: quick, and smooth in the units however alike they become.
bool solve_output_layer(const ParameterSpace& space, const Criterion& criterion, const RowSet& rows,
                        Vector& parameters);

}  // namespace rbfnet
