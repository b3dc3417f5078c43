#include "stages/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "compute/lbfgs.hpp"
#include "compute/linalg/dense.hpp"
#include "model/link.hpp"

namespace rbfnet {
namespace {

using Segments = Eigen::ArrayXd;

// Least squares aims the scores at -1 and 1. Where nearly every row is of one class, the others' all
// lie close to -1.
std::vector<double> knots_for(const Sample& truth, Index n_classes) {
  std::vector knots{-1.5, -1.0, -0.8, -0.5, 0.0, 0.5, 0.8, 1.0, 1.5};
  if (1 - class_shares(truth, n_classes).maxCoeff() < kRareShare) {
    knots.insert(knots.end(), {-1.1, -1.03, -0.99, -0.975, -0.95, -0.9});
    std::ranges::sort(knots);
  }
  return knots;
}

std::vector<double> logits_at(const std::vector<double>& knots, const Segments& slopes) {
  std::vector<double> logits = {0};
  for (Index s = 0; s < slopes.size(); ++s) logits.push_back(logits.back() + slopes[s] * (knots[s + 1] - knots[s]));
  return logits;
}

// The log loss as a function of the log of each segment's slope, with a prior that keeps the link
// nearly straight where there are few rows.
class LinkLoss {
 public:
  LinkLoss(const std::vector<double>& knots, const Matrix& outputs, const Sample& truth, Index n_classes,
           double evidence)
      : knots_(knots),
        segments_(n_classes, outputs.rows()),
        offsets_(n_classes, outputs.rows()),
        shares_(n_classes, outputs.rows()),
        weights_(as_vector(truth.weights) / as_vector(truth.weights).mean()) {
    // As in Platt's scaling, labels are doubted a little, so that rows without a mistake do not give certainty.
    const double doubt = 1 / (2 + std::max(as_vector(truth.weights).sum(), weights_.sum()));
    weights_ /= design_effect(weights_) / evidence;
    for (Index i = 0; i < outputs.rows(); ++i) {
      for (Index k = 0; k < n_classes; ++k) {
        const double share = class_share({truth.y.row(i), truth.y.row(i + 1)}, k);
        const double score = std::clamp(class_score({outputs.row(i), outputs.row(i + 1)}, k), -10.0, 10.0);
        segments_(k, i) =
            static_cast<int>(std::upper_bound(knots_.begin() + 1, knots_.end() - 1, score) - knots_.begin() - 1);
        offsets_(k, i) = score - knots_[segments_(k, i)];
        shares_(k, i) = (1 - doubt) * share + doubt / static_cast<double>(n_classes);
      }
    }
  }

  double operator()(const Vector& log_slopes, Vector& gradient) const {
    const Segments slopes = log_slopes.array().exp();
    const std::vector<double> logits = logits_at(knots_, slopes);
    const Index count = slopes.size();
    // Each segment's sums of the derivative by the logit, and of that times the offset into the segment.
    Segments sums = Segments::Zero(count);
    Segments by_slopes = Segments::Zero(count);
    Vector odds(offsets_.rows());
    double loss = 0;
    for (Index i = 0; i < offsets_.cols(); ++i) {
      for (Index k = 0; k < odds.size(); ++k)
        odds[k] = logits[segments_(k, i)] + slopes[segments_(k, i)] * offsets_(k, i);
      const double highest = odds.maxCoeff();
      loss += weights_[i] * (highest - shares_.col(i).dot(odds));
      for (double& value : odds) value = value == highest ? 1 : std::exp(value - highest);
      const double total = odds.sum();
      loss += weights_[i] * std::log(total);
      for (Index k = 0; k < odds.size(); ++k) {
        const double by_logit = weights_[i] * (odds[k] / total - shares_(k, i));
        sums[segments_(k, i)] += by_logit;
        by_slopes[segments_(k, i)] += by_logit * offsets_(k, i);
      }
    }
    double beyond = 0;
    for (Index s = count - 1; s >= 0; --s) {
      by_slopes[s] += (knots_[s + 1] - knots_[s]) * beyond;
      beyond += sums[s];
    }
    constexpr double kStiffness = 3;
    constexpr double kPull = 0.02;
    const Vector bends = log_slopes.tail(count - 1) - log_slopes.head(count - 1);
    gradient = by_slopes * slopes + kPull * log_slopes.array();
    gradient.tail(count - 1) += kStiffness * bends;
    gradient.head(count - 1) -= kStiffness * bends;
    return loss + (kStiffness * bends.squaredNorm() + kPull * log_slopes.squaredNorm()) / 2;
  }

 private:
  std::vector<double> knots_;
  Eigen::MatrixXi segments_;  // The outer two are endless.
  Dense<> offsets_;           // From the start of the segment.
  Dense<> shares_;
  Vector weights_;
};

}  // namespace

double design_effect(Vector weights) {
  const auto nearly_all = weights.begin() + weights.size() * 99 / 100;
  std::nth_element(weights.begin(), nearly_all, weights.end());
  const double most = *nearly_all;
  weights = weights.cwiseMin(most) / most;
  return weights.squaredNorm() / weights.sum() / weights.mean();
}

Vector class_shares(const Sample& sample, Index n_classes) {
  const Vector means = transposed(sample.y) * (as_vector(sample.weights) / as_vector(sample.weights).sum());
  return Vector::NullaryExpr(n_classes,
                             [&](Index k) { return class_share({means.data(), means.data() + means.size()}, k); });
}

Link calibrate(const Matrix& outputs, const Sample& truth, Index n_classes, double evidence) {
  const std::vector<double> knots = knots_for(truth, n_classes);
  const Index segments = std::ssize(knots) - 1;
  const Vector log_slopes = minimize_within(LinkLoss(knots, outputs, truth, n_classes, evidence),
                                            Vector::Constant(segments, 0.7), segments > 8 ? 60 : 25, 0.05);
  return {.scores = knots, .logits = logits_at(knots, log_slopes.array().max(-8).min(8).exp())};
}

}  // namespace rbfnet
