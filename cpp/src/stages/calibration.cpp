#include "stages/calibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "compute/lbfgs.hpp"
#include "compute/linalg/dense.hpp"
#include "model/link.hpp"

namespace rbfnet {
namespace {

// Least squares aims the scores at -1 and 1.
constexpr std::array kKnots = {-1.5, -1.0, -0.8, -0.5, 0.0, 0.5, 0.8, 1.0, 1.5};
constexpr Index kSegments = kKnots.size() - 1;
using Segments = Eigen::Array<double, kSegments, 1>;

std::vector<double> logits_at_knots(const Segments& slopes) {
  std::vector<double> logits = {0};
  for (Index s = 0; s < kSegments; ++s) logits.push_back(logits.back() + slopes[s] * (kKnots[s + 1] - kKnots[s]));
  return logits;
}

// The log loss as a function of the log of each segment's slope, with a prior that keeps the link
// nearly straight where there are few rows.
class LinkLoss {
 public:
  LinkLoss(const Matrix& outputs, const Sample& truth, Index n_classes)
      : segments_(n_classes, outputs.rows()),
        offsets_(n_classes, outputs.rows()),
        shares_(n_classes, outputs.rows()),
        weights_(as_vector(truth.weights) / as_vector(truth.weights).mean()) {
    // As in Platt's scaling, labels are doubted a little, so that rows without a mistake do not give certainty.
    const double doubt = 1 / (2 + std::max(as_vector(truth.weights).sum(), weights_.sum()));
    weights_ /= design_effect(weights_);
    for (Index i = 0; i < outputs.rows(); ++i) {
      for (Index k = 0; k < n_classes; ++k) {
        const double share = class_share({truth.y.row(i), truth.y.row(i + 1)}, k);
        const double score = std::clamp(class_score({outputs.row(i), outputs.row(i + 1)}, k), -10.0, 10.0);
        segments_(k, i) =
            static_cast<int>(std::upper_bound(kKnots.begin() + 1, kKnots.end() - 1, score) - kKnots.begin() - 1);
        offsets_(k, i) = score - kKnots[segments_(k, i)];
        shares_(k, i) = (1 - doubt) * share + doubt / static_cast<double>(n_classes);
      }
    }
  }

  double operator()(const Vector& log_slopes, Vector& gradient) const {
    const Segments slopes = log_slopes.array().exp();
    const std::vector<double> logits = logits_at_knots(slopes);
    // Each segment's sums of the derivative by the logit, and of that times the offset into the segment.
    Segments sums = Segments::Zero();
    Segments by_slopes = Segments::Zero();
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
    for (Index s = kSegments - 1; s >= 0; --s) {
      by_slopes[s] += (kKnots[s + 1] - kKnots[s]) * beyond;
      beyond += sums[s];
    }
    constexpr double kStiffness = 3;
    constexpr double kPull = 0.02;
    const Vector bends = log_slopes.tail(kSegments - 1) - log_slopes.head(kSegments - 1);
    gradient = by_slopes * slopes + kPull * log_slopes.array();
    gradient.tail(kSegments - 1) += kStiffness * bends;
    gradient.head(kSegments - 1) -= kStiffness * bends;
    return loss + (kStiffness * bends.squaredNorm() + kPull * log_slopes.squaredNorm()) / 2;
  }

 private:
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

Link calibrate(const Matrix& outputs, const Sample& truth, Index n_classes) {
  const Vector log_slopes =
      minimize_within(LinkLoss(outputs, truth, n_classes), Vector::Constant(kSegments, 0.7), 25, 0.05);
  Link link;
  link.scores.assign(kKnots.begin(), kKnots.end());
  link.logits = logits_at_knots(log_slopes.array().max(-8).min(8).exp());
  return link;
}

}  // namespace rbfnet
