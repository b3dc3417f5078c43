// Moving the units of a small network to where they do most.
#pragma once

#include "rbfnet/report.hpp"
#include "solve/solve.hpp"

namespace rbfnet {

/// Whether the rows are enough, and the units few enough, for trained_units() to pay.
bool worth_training(const HiddenLayer& hidden, const Sample& sample);

/// The plan's units after L-BFGS on their centers and widths, stopped by held-out rows and by a
/// bound on its cost. Of the options it reads fit_intercept, seed, goal and tol.
HiddenLayer trained_units(const Plan& plan, const Sample& sample, const Survey& survey, const FitOptions& options,
                          Report& report);

}  // namespace rbfnet
