// A model as the search holds it.
#pragma once

#include "select/map_family.hpp"
#include "solve/block_posterior.hpp"

namespace rbfnet {

enum class ScoreKind {
  evidence,  ///< Minus the log marginal likelihood.
  log_loss,  ///< Of softmax(sharpness * leave-one-out outputs), for labels fitted by least squares.
};

/// Variances are relative: they are divided by their sum.
struct RadialGuess {
  Basis basis = Basis::matern32;
  MapPrior prior = {};
  Vector map = {};  ///< Parameters of a MapFamily.
  double log_variance = 0;

  double zoom() const { return map[0]; }
};

/// A slope or a curve for each of some features. A member's variance is exp(log_variance + spread * relevance).
struct Pool {
  std::vector<Index> features = {};
  double log_variance = 0;
  double spread = 0;
  Vector relevances = {};

  Eigen::ArrayXd variances() const { return (log_variance + spread * relevances.array()).exp(); }
};

struct Candidate {
  std::vector<RadialGuess> radial = {};
  Pool slopes = {};
  Pool curves = {};
  std::optional<double> log_group_variance = {};
  double log_alpha = -3;
  double log_sharpness = 0.7;
  ScoreKind criterion = ScoreKind::evidence;

  Likelihood likelihood = {};
  Belief belief = {};
  /// Values compare only between candidates that share this.
  std::shared_ptr<const Observations> observed = {};

  // As last evaluated.
  double score = kInfinity;  ///< In nats.
  double value = kInfinity;  ///< That plus the priors.
  LeftOut left_out = {};

  /// Of the terms together.
  double variance() const;
};

/// A candidate's free parameters side by side, in units that even out their curvatures.
Vector parameters(const Candidate& candidate);
void set_parameters(Candidate& candidate, const Vector& values);
/// The derivatives by those, given the plain ones in the shape of a candidate.
Vector as_gradient(const Candidate& derivatives);

}  // namespace rbfnet
