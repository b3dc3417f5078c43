// A likelihood as weighted least squares: its quadratic approximation about the current fit.
#pragma once

#include "model/kernel.hpp"

namespace rbfnet {

/// What is believed of the network's sum, before any link, at some points.
struct Belief {
  Dense<> means;     ///< Points x outputs.
  Vector variances;  ///< Only the softmax reads them.
};

/// A row at point i with target y and weight s acts as one with the target offsets(i, :) + gains[i] * y and
/// the weight curvatures[i] * s. A least-squares fit to those is a Newton step on the likelihood.
struct Linearization {
  Dense<> offsets;
  Vector gains;
  Vector curvatures;
  double directions = 1;  ///< Of the softmax: in how many of its outputs a typical row has that curvature.
};

/// Whether it is least squares as it stands.
bool is_plain(const Likelihood& likelihood);

Linearization linearize(const Likelihood& likelihood, const DataView& x, const Belief& belief);

/// The weighted sum of the log losses of softmax(logits), and its derivatives by them. A class's share of a row
/// is (target + 1) / 2. One column F stands for the two logits -F and F.
double softmax_loss(const Dense<>& logits, const Dense<>& targets, const Vector& weights, Dense<>& by_logits);

/// The mean of softmax(f), for f of this variance, is about softmax(moderation * mean of f) (MacKay, 1992).
double moderation(double variance, Index outputs);

}  // namespace rbfnet
