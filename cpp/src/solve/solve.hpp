// The output layer: weights and bias for a fixed hidden layer.
#pragma once

#include <functional>
#include <span>

#include "data/row_source.hpp"
#include "rbfnet/options.hpp"
#include "solve/held_out.hpp"

namespace rbfnet {

/// Minimise (weighted sum of squared errors) + alpha * penalty over the weights and bias.
struct Plan {
  HiddenLayer hidden;
  double alpha = 0;
  Penalty penalty = Penalty::ridge;
  double least_ridge = 0;  ///< Times |w|^2, beside a smoothness penalty.
};

struct Solution {
  Matrix weights = {};
  std::vector<double> bias = {};
  Polynomial tail = {};
  Solver solver = Solver::cholesky;
  Index iterations = 1;
  double squared_error = 0;  ///< The weighted sum over rows and outputs.
  std::vector<double> loss_curve = {};
  std::string stop_reason = "solved";
  std::vector<std::string> warnings = {};
  /// For these points of the fit's sample, in closed form at centers^2 each. After LMS, the plain residuals.
  std::function<LeftOut(const Sample& sample, std::span<const Index> points)> left_out = {};
};

/// `sample` is a merged sample of `rows`; if it is complete, the solve runs on it alone.
/// Reads the options fit_intercept, solver and seed, and for LMS, descent and start.
Solution solve_weights(const Plan& plan, const RowSource& rows, const Sample& sample, const FitOptions& options);

/// Whether K is symmetric, which takes one shared width and no normalisation. If every row is a
/// center, that is all the smoothness penalty needs: a growing basis gets a polynomial tail,
/// provided that the input is not warped.
bool has_kernel_system(const HiddenLayer& hidden);

/// Whether w'Kw is a norm, as the smoothness penalty needs: that takes a decaying basis, one
/// shared width and no normalisation.
bool has_smoothness_norm(const HiddenLayer& hidden);

/// Throws TooLarge unless a solve for this many centers fits in memory.
void require_memory_for_solve(Index centers, bool every_row_a_center, Solver solver = Solver::automatic);

std::string ill_conditioned_warning(double miss);

/// The regularisation network: smoothing = alpha / weight, with the tail that the basis needs.
/// The layer's centers are the sample's rows.
Solution solve_kernel_system(const HiddenLayer& hidden, const Sample& sample, double alpha, bool intercept);

}  // namespace rbfnet
