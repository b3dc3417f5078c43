#include "calibrate/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "compute/lbfgs.hpp"
#include "model/link.hpp"

namespace rbfnet {
namespace {

// A link's knots, and a normal prior on the logs of its slopes and on their differences.
struct LinkPrior {
  std::vector<double> knots;
  double log_slope = 0;
  double precision = 0;
  double stiffness = 0;
  double doubt = 0;  // the share of each label that is spread over all classes
};

// Least squares aims the outputs at -1 and 1. Where nearly every row is of one class, the others' all
// lie close to -1. As in Platt's scaling, labels are doubted, so that rows without a mistake give no certainty.
LinkPrior prior_for_scores(const Sample& truth, Index n_classes) {
  constexpr double kLopsided = 0.98;
  LinkPrior prior{.knots = {-1.5, -1.0, -0.8, -0.5, 0.0, 0.5, 0.8, 1.0, 1.5},
                  .precision = 0.02,
                  .stiffness = 3,
                  .doubt = 1 / (2 + as_vector(truth.weights).sum())};
  if (class_shares(truth, n_classes).maxCoeff() > kLopsided) {
    prior.knots.insert(prior.knots.end(), {-1.1, -1.03, -0.99, -0.975, -0.95, -0.9});
    std::ranges::sort(prior.knots);
  }
  return prior;
}

// One output is the difference of two classes' logits.
LinkPrior prior_for_logits(const HeldOut& held_out) {
  const Index outputs = held_out.sums.cols();
  const double slope = held_out.variances.unaryExpr([&](double v) { return moderation(v, outputs); }).mean();
  return {.knots = {0, 1}, .log_slope = std::log(slope / (outputs == 1 ? 2 : 1)), .precision = 10};
}

Link link_with(const std::vector<double>& knots, const Vector& log_slopes) {
  Link link{.scores = knots, .logits = {0}};
  for (Index s = 0; s < log_slopes.size(); ++s) {
    link.logits.push_back(link.logits.back() +
                          std::exp(std::clamp(log_slopes[s], -8.0, 8.0)) * (knots[s + 1] - knots[s]));
  }
  return link;
}

// A column for each class.
Dense<> for_each_class(const Dense<>& outputs) {
  if (outputs.cols() > 1) return outputs;
  return (Dense<>(outputs.rows(), 2) << -outputs, outputs).finished();
}

class LinkLoss {
 public:
  LinkLoss(LinkPrior prior, const Dense<>& outputs, const Sample& truth)
      : prior_(std::move(prior)),
        offsets_(for_each_class(outputs)),
        segments_(offsets_.size()),
        targets_(for_each_class(to_dense(truth.y))),
        weights_(as_vector(truth.weights)) {
    const std::vector<double>& knots = prior_.knots;
    targets_ = (1 - prior_.doubt) * targets_.array() + prior_.doubt * (2.0 / static_cast<double>(targets_.cols()) - 1);
    const double farthest = knots.size() > 2 ? 10 : 100;
    for (Index i = 0; i < offsets_.size(); ++i) {
      const double score = std::clamp(offsets_(i), -farthest, farthest);
      segments_[i] = std::upper_bound(knots.begin() + 1, knots.end() - 1, score) - knots.begin() - 1;
      offsets_(i) = score - knots[segments_[i]];
    }
  }

  double operator()(const Vector& log_slopes, Vector& gradient) const {
    const Index count = log_slopes.size();
    const Eigen::ArrayXd slopes = log_slopes.array().exp();
    const Link link = link_with(prior_.knots, log_slopes);
    Dense<> logits = offsets_;
    for (Index i = 0; i < logits.size(); ++i)
      logits(i) = link.logits[segments_[i]] + slopes[segments_[i]] * offsets_(i);
    Dense<> by_logits;
    const double loss = softmax_loss(logits, targets_, weights_, by_logits);
    // A segment's slope moves the logits within it, and all those beyond it.
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(count);
    Eigen::ArrayXd by_slopes = sums;
    for (Index i = 0; i < logits.size(); ++i) {
      sums[segments_[i]] += by_logits(i);
      by_slopes[segments_[i]] += by_logits(i) * offsets_(i);
    }
    for (Index s = 0; s + 1 < count; ++s)
      by_slopes[s] += (link.scores[s + 1] - link.scores[s]) * sums.tail(count - 1 - s).sum();

    const Vector excess = log_slopes.array() - prior_.log_slope;
    const Vector bends = log_slopes.tail(count - 1) - log_slopes.head(count - 1);
    gradient = by_slopes * slopes + prior_.precision * excess.array();
    gradient.tail(count - 1) += prior_.stiffness * bends;
    gradient.head(count - 1) -= prior_.stiffness * bends;
    return loss + (prior_.stiffness * bends.squaredNorm() + prior_.precision * excess.squaredNorm()) / 2;
  }

 private:
  LinkPrior prior_;
  Dense<> offsets_;              // of each score, from the start of its segment
  std::vector<Index> segments_;  // The outer two are endless.
  Dense<> targets_;
  Vector weights_;
};

}  // namespace

Vector class_shares(const Sample& rows, Index n_classes) {
  const Vector means = transposed(rows.y) * (as_vector(rows.weights) / as_vector(rows.weights).sum());
  return Vector::NullaryExpr(n_classes,
                             [&](Index k) { return class_share({means.data(), means.data() + means.size()}, k); });
}

Link calibrate(const HeldOut& held_out, const Sample& truth, Index n_classes, Family family) {
  constexpr double kUsualLogSlope = 0.7;
  const LinkPrior prior = family == Family::softmax ? prior_for_logits(held_out) : prior_for_scores(truth, n_classes);
  const Index segments = std::ssize(prior.knots) - 1;
  const Vector start = Vector::Constant(segments, segments > 1 ? kUsualLogSlope : prior.log_slope);
  return link_with(prior.knots, minimize_within(LinkLoss(prior, held_out.sums, truth), start, 10 + 3 * segments, 0.05));
}

double log_loss(const Link& link, const Dense<>& outputs, const Sample& truth, Index n_classes) {
  const Dense<> logits = for_each_class(outputs).unaryExpr([&](double score) { return logit(link, score); });
  const auto weights = as_vector(truth.weights);
  Dense<> unused;
  return softmax_loss(logits.leftCols(n_classes), for_each_class(to_dense(truth.y)), weights / weights.sum(), unused);
}

}  // namespace rbfnet
