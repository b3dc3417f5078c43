// What the kernel search minimises: a score on blocks of rows, plus the priors.
#pragma once

#include <limits>

#include "base/random.hpp"
#include "trainers/tuning/block_score.hpp"
#include "trainers/tuning/kernel_search.hpp"
#include "trainers/tuning/map_family.hpp"

namespace rbfnet {

struct Candidate {
  Basis basis = Basis::matern32;
  MapPrior prior;
  Vector map;  ///< Parameters of a MapFamily.
  double log_alpha = -3;
  double log_sharpness = 0.7;
  // As last evaluated, in nats.
  double value = std::numeric_limits<double>::infinity();
  double held_out = 0;
  Dense<> residuals;  ///< Those of its Score.
};

class KernelObjective {
 public:
  KernelObjective(const Sample& sample, const KernelRequest& request);

  const MapFamily& family() const { return family_; }
  /// Whether the rows are too many for one block.
  bool in_blocks() const;
  /// The standardised rows in the current blocks.
  const Dense<>& block_rows() const { return rows_; }
  /// For weights of mean 1.
  double alpha(const Candidate& candidate) const;

  /// Draws new blocks, whose neighbours are those of this candidate. Earlier values no longer compare.
  void choose_blocks(const Candidate& candidate);
  /// Sets the candidate's values, and the gradient by its log alpha, log sharpness and map.
  double evaluate(Candidate& candidate, ScoreKind criterion, Vector& gradient);
  /// The best that L-BFGS finds from `candidate`.
  Candidate improved(Candidate candidate, ScoreKind criterion, Index evaluations);
  double fitted_parameters(const Candidate& candidate) const;
  /// Each output's own alpha, in the user's units: the candidate's, unless another clearly predicts it better.
  std::vector<double> output_alphas(const Candidate& candidate);
  LearnedKernel kernel(const Candidate& candidate) const;

 private:
  std::vector<std::vector<Index>> local_blocks(const Candidate& candidate, Index count);
  double optimism(const Candidate& candidate) const;

  const KernelRequest& request_;
  MapFamily family_;
  Dense<> targets_;
  double mean_weight_;
  Vector weights_;
  Random random_;
  Dense<> rows_;
  double copies_ = 1;  ///< How many times over the blocks count what a row says; at least 1.
  std::optional<BlockScorer> scorer_;
  Index evaluations_ = 0;
};

}  // namespace rbfnet
