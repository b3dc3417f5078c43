// A part of a recipe, fitted to a table whose weights are relative.
#pragma once

#include "rbfnet/network.hpp"
#include "solve/block_posterior.hpp"

namespace rbfnet {

/// The least-squares problem for a likelihood about a belief.
Observations observe(const Table& table, const Likelihood& likelihood, const Belief& belief, bool intercept);

/// Where Newton's method starts.
Belief first_belief(const Table& table, const Likelihood& likelihood);

/// Where a log link is linearized. A search must use held-out means: otherwise a large target raises its own weight,
/// and the evidence comes to prefer units that fit each row to noise.
enum class About { fit, held_out };

/// Takes up to `steps` of Newton's method on the likelihood, and returns the last least-squares problem.
Observations settle(BlockPosterior& posterior, const BlockCovariance& covariance, const Table& table,
                    const Likelihood& likelihood, int steps, About about, Belief& belief);

/// The fit in blocks of neighbours, which costs little beside the exact one.
struct RoughFit {
  Belief belief;     ///< At which the likelihood has settled.
  LeftOut left_out;  ///< Of every point, in the problem that is linearized there.
  Vector scales;     ///< As BlockPosterior's.
};
RoughFit rough_fit(const Table& table, const RecipePart& part);

struct Posterior {
  NetworkParameters network;  ///< Of the part's outputs, without the link.
  Dense<> residuals;          ///< Points x outputs.
  /// Without variances. The last points cost least.
  std::function<LeftOut(std::span<const Index> points)> left_out;
  double miss = 0;  ///< By how much the system could not be met, or 0.
};

/// The exact solution of the least-squares problem `working`, with a unit on each of its points.
Posterior solve_exactly(const Table& working, const RecipePart& part);

/// The same for the likelihood: Newton's method goes on from `belief` until the quadratic approximation holds at the
/// solution. Then `belief` is what the last problem was linearized about.
Posterior solve_likelihood(const Table& table, const RecipePart& part, Belief& belief);

}  // namespace rbfnet
