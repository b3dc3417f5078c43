// A part of a recipe, fitted to a table whose weights are relative.
#pragma once

#include "rbfnet/network.hpp"
#include "solve/block_posterior.hpp"

namespace rbfnet {

/// The least-squares problem for a likelihood about a belief.
/// Any `prior_means` are taken off its targets.
Observations observe(const Table& table, const Likelihood& likelihood, const Belief& belief, bool intercept,
                     const Dense<>& prior_means = {});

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
  Vector scales;     ///< As BlockPosterior's, as are the next two.
  Dense<> coefficients;
  Vector shared_leverages;
};
RoughFit rough_fit(const Table& table, const RecipePart& part);

struct Posterior {
  NetworkParameters network;  ///< Of the part's outputs, without the link.
  Dense<> residuals;          ///< Points x outputs.
  /// It may lack variances. The last points cost least.
  std::function<LeftOut(std::span<const Index> points)> left_out;
  double miss = 0;  ///< By how much the system could not be met, or 0.
};

/// The bias and the explicit terms that have these BlockPosterior::coefficients(), and units of weight 0 on the
/// centers.
NetworkParameters explicit_network(const Kernel& kernel, const Dense<>& coefficients, Matrix centers);
/// Its sums at the rows of `x`.
Dense<> explicit_sums(const Kernel& kernel, const Dense<>& coefficients, const DataView& x);
/// The radial terms that have any variance, and that of any groups, at the table's points.
std::vector<RadialTerm> radial_terms(const Table& table, const Kernel& kernel);

/// The exact solution of the least-squares problem `working`, with a unit on each of its points.
Posterior solve_exactly(const Table& working, const RecipePart& part);

/// Solves least-squares problems that differ only in their targets and weights.
using LeastSquares = std::function<Posterior(const Table& working)>;

/// The solution for the likelihood: Newton's method goes on from `belief` until the quadratic approximation holds at
/// the solution. Then `belief` is what the last problem was linearized about.
Posterior solve_likelihood(const Table& table, const RecipePart& part, Belief& belief, const LeastSquares& solve);

}  // namespace rbfnet
