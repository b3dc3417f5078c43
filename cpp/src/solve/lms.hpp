// The least-mean-squares rule: w += rate * error * activations, a row at a time.
#pragma once

#include "solve/solve.hpp"

namespace rbfnet {

/// One step. `inputs` is [width] and `weights` [outputs][width], both panels as the kernels want
/// them; a bias is an input of 1. Allocates nothing.
void lms_step(const double* inputs, Index width, Index outputs, double rate, const double* targets, double* weights);

/// `rate`, unless a step at it would leave its own row's error larger than before: then the rate
/// that removes that error. `energy` is the inputs' squared norm.
inline double stable_rate(double rate, double energy) { return rate * energy < 2 ? rate : 1 / energy; }

/// Epochs of LMS over shuffled rows, from options.start's weights or from 0. The rate halves, and
/// the epoch is undone, whenever the objective rises.
Solution solve_by_lms(const Plan& plan, const RowSource& rows, const FitOptions& options);

}  // namespace rbfnet
