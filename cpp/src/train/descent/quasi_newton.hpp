// L-BFGS on a network's parameters.
#pragma once

#include "train/descent/descend.hpp"
#include "train/descent/monitor.hpp"

namespace rbfnet {

/// Whether the descent solves the output layer at every point, which leaves a much better
/// conditioned problem in the units alone (variable projection; Golub and Pereyra, 1973).
bool projects(const ParameterSpace& space, const Descent& descent);

/// Trains until the monitor, which has recorded `start`, stops.
void run_lbfgs(Objective& objective, const ParameterSpace& space, const Descent& descent, const RowSet& rows,
               const Vector& start, Monitor& monitor);

}  // namespace rbfnet
