// What the search minimises: a score on blocks of points, plus the priors. docs/mathematics.md writes it out.
#pragma once

#include "select/candidate.hpp"
#include "select/request.hpp"
#include "solve/posterior.hpp"
namespace rbfnet {

class SearchObjective {
 public:
  /// The table's weights are relative and at most 1. Both must outlive it.
  SearchObjective(const Table& table, const Request& request);

  const MapFamily& family() const { return family_; }
  /// The points of the current blocks.
  const Table& table() const { return blocked_; }
  /// The same, standardised by the family.
  const Dense<>& standardized() const { return standardized_; }
  bool in_blocks() const;
  double alpha(const Candidate& candidate) const;

  /// Draws up to `most` new blocks, whose neighbours are this candidate's, and settles it on them.
  /// Earlier candidates no longer compare.
  void choose_blocks(Candidate& candidate, Index most);
  /// Linearizes the candidate's likelihood about its own fit, from the start if it has no belief.
  void settle(Candidate& candidate);

  /// Sets the candidate's score and value alone, at a third of the cost of the next.
  double estimate(Candidate& candidate);
  /// Sets its left-out residuals too, and gives the gradient by its parameters().
  double evaluate(Candidate& candidate, Vector& gradient);
  /// The best that L-BFGS finds from `candidate`. It gives up once `target` is out of reach.
  Candidate improved(Candidate candidate, Index evaluations, double target = kInfinity);
  /// Without the slopes and curves of which the points determine next to nothing.
  Candidate pruned(Candidate candidate);

  /// About how many parameters the points have determined, rather than the priors.
  double fitted_parameters(const Candidate& candidate) const;
  /// Without its outputs and optimism. `spare` stands in, with variance 0, if there is no radial term.
  RecipePart part(const Candidate& candidate, const RadialGuess& spare);

 private:
  struct Built;
  Built build(const Candidate& candidate);
  double add_priors(const Candidate& candidate, Candidate& gradient) const;
  const Term& curve(Index feature);
  const Dense<>& waves(Index feature);
  std::shared_ptr<const Dense<>> features(const Candidate& candidate, Index count);

  const Table& whole_;
  const Request& request_;
  MapFamily family_;
  Vector means_;  // of each feature, as is the next
  Vector deviations_;
  std::vector<std::optional<Term>> curves_;

  Table blocked_;
  Dense<> standardized_;
  std::vector<Dense<>> waves_;               // each curve's outputs on the blocks
  std::shared_ptr<const Dense<>> features_;  // the last to be asked for, of these slopes and curves
  std::array<std::vector<Index>, 2> members_;
  std::optional<BlockPosterior> posterior_;
  Index evaluations_ = 0;
};

}  // namespace rbfnet
