#include "model/likelihood.hpp"

#include <cmath>
#include <numbers>

namespace rbfnet {
namespace {

constexpr double kLeastCurvature = 1e-7;
// A region may look quiet by chance, so it gains little weight.
constexpr double kLeastFactor = 0.25;
constexpr double kWidestLogRatio = 30;  // of a mean to the level

// Fisher scoring for the quasi-likelihood with variance mean^power (Wedderburn, 1974).
void linearize_log_link(const Likelihood& likelihood, const Belief& belief, Linearization& result) {
  const double log_level = std::log(likelihood.level);
  const Eigen::ArrayXd logs = (belief.means.col(0).array() - log_level).max(-kWidestLogRatio).min(kWidestLogRatio);
  result.offsets.col(0) = logs + log_level - 1;
  result.gains = (-logs).exp() / likelihood.level;
  result.curvatures = ((2 - variance_power(likelihood.family)) * logs).exp();
}

// The gradient and the Hessian H = diag(p) - p p' are averaged over the belief, as in variational inference
// (Opper and Archambeau, 2009). All outputs share the curvature tr(H^2) / tr(H), so that one system serves them.
// That changes the path, but not the point at which the gradient is balanced.
void linearize_softmax(const Belief& belief, Linearization& result) {
  const Index outputs = belief.means.cols();
  double traces = 0;
  Eigen::ArrayXd p(outputs);
  for (Index i = 0; i < belief.means.rows(); ++i) {
    const double slope = moderation(belief.variances[i], outputs);
    p = slope * belief.means.row(i);
    if (outputs == 1) {
      p = 1 / (1 + (-p).min(700).exp());
    } else {
      p = (p - p.maxCoeff()).exp();
      p /= p.sum();
    }
    const double trace = (p * (1 - p)).sum();
    const double squares = (p * (1 - p)).square().sum() + (p.square() * (p.square().sum() - p.square())).sum();
    const double curvature = std::max(trace > 0 ? slope * squares / trace : 0, kLeastCurvature);
    traces += std::max(slope * trace, kLeastCurvature);
    result.curvatures[i] = curvature;
    result.gains[i] = 1 / (2 * curvature);  // A class's share is (y + 1) / 2.
    result.offsets.row(i) = belief.means.row(i).array() + (0.5 - p.transpose()) / curvature;
  }
  result.directions = traces / result.curvatures.sum();
}

}  // namespace

bool is_plain(const Likelihood& likelihood) {
  return likelihood.family == Family::gaussian && likelihood.noise.empty();
}

Linearization linearize(const Likelihood& likelihood, const DataView& x, const Belief& belief) {
  Linearization result{.offsets = Dense<>::Zero(x.rows(), belief.means.cols()),
                       .gains = Vector::Ones(x.rows()),
                       .curvatures = Vector::Ones(x.rows())};
  if (has_log_link(likelihood.family)) linearize_log_link(likelihood, belief, result);
  if (likelihood.family == Family::softmax) linearize_softmax(belief, result);
  if (!likelihood.noise.empty()) {
    result.curvatures.array() *=
        (1 + kLeastFactor) / (variance_factors(likelihood.noise, x, {}).array() + kLeastFactor);
  }
  return result;
}

double softmax_loss(const Dense<>& logits, const Dense<>& targets, const Vector& weights, Dense<>& by_logits) {
  const Eigen::ArrayXXd shares = (targets.array() + 1) / 2;
  if (logits.cols() == 1) {
    const Eigen::ArrayXd odds = 2 * logits.col(0);
    by_logits = 2 * weights.array() * (1 / (1 + (-odds).min(700).exp()) - shares.col(0));
    return weights.dot((odds.max(0) + (-odds.abs()).exp().log1p() - shares.col(0) * odds).matrix());
  }
  const Eigen::ArrayXXd relative = logits.colwise() - logits.rowwise().maxCoeff();
  const Eigen::ArrayXXd odds = relative.exp();
  const Eigen::ArrayXd totals = odds.rowwise().sum();
  by_logits = (odds.colwise() / totals - shares).colwise() * weights.array();
  return weights.dot((totals.log() - (shares * relative).rowwise().sum()).matrix());
}

// Several outputs enter by their differences, which have twice the variance.
double moderation(double variance, Index outputs) {
  return 1 / std::sqrt(1 + std::numbers::pi / 8 * (outputs == 1 ? 1 : 2) * variance);
}

}  // namespace rbfnet
