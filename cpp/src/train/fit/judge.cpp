#include "train/fit/judge.hpp"

#include <cmath>

#include "compute/lbfgs.hpp"

namespace rbfnet {
namespace {

constexpr double kLeastUnexplained = 1e-3;  // of a regression's variance. An ensemble is not that precise.
constexpr double kRoundingError = 1e-14;    // likewise

bool has_logits(OutputLoss loss) { return loss == OutputLoss::classes || loss == OutputLoss::labels; }

}  // namespace

Dense<> targets_for(OutputLoss loss, const Matrix& y) {
  return loss == OutputLoss::labels ? Dense<>(2 * to_dense(y).array() - 1) : to_dense(y);
}

Affine as_logits(OutputLoss loss, const Dense<>& sums, const Sample& truth) {
  constexpr double kShiftPrecision = 0.5;
  constexpr double kGainPrecision = 0.1;
  const Index outputs = sums.cols();
  const Index gains = loss == OutputLoss::labels ? outputs : 1;
  const auto weights = as_vector(truth.weights);
  // As in Platt's scaling, labels are doubted, so that rows without a mistake give no certainty.
  const double doubt = 1 / (2 + weights.sum());
  const double even = gains == outputs ? 0 : 2 / static_cast<double>(outputs) - 1;
  const Dense<> targets = (1 - doubt) * targets_for(loss, truth.y).array() + doubt * even;
  const Vector means = sums.transpose() * weights / weights.sum();
  Dense<> centered = sums.rowwise() - means.transpose();
  Vector spreads = (centered.cwiseAbs2().transpose() * weights / weights.sum()).cwiseSqrt().cwiseMax(1e-9);
  if (gains == 1) spreads.setConstant(spreads.mean());
  centered *= spreads.cwiseInverse().asDiagonal();
  const auto affine_at = [&](const Vector& x) {
    return Affine{x.head(gains).array().exp().replicate(outputs / gains, 1), x.tail(outputs)};
  };
  const auto objective = [&](const Vector& x, Vector& gradient) {
    const Affine affine = affine_at(x);
    Dense<> by_logits;
    const double value = total_loss(loss, affine(centered), targets, weights, &by_logits);
    const Vector by_gains = by_logits.cwiseProduct(centered).colwise().sum().transpose().cwiseProduct(affine.gains);
    gradient.resize(x.size());
    gradient << by_gains.reshaped(gains, outputs / gains).rowwise().sum() + kGainPrecision * x.head(gains),
        by_logits.colwise().sum().transpose() + kShiftPrecision * affine.shifts;
    return value + (kGainPrecision * x.head(gains).squaredNorm() + kShiftPrecision * affine.shifts.squaredNorm()) / 2;
  };
  Affine found = affine_at(minimize_within(objective, Vector::Zero(gains + outputs), 40 + gains, 0.02));
  found.gains = found.gains.cwiseQuotient(spreads);
  found.shifts -= found.gains.cwiseProduct(means);
  return found;
}

Judge::Judge(OutputLoss loss, const Table& table, const HeldOut& held_out, double optimism)
    : loss_(loss), rows_(held_out.rows) {
  Sample truth = held_out.truth(table);
  weights_ = as_vector(truth.weights) / as_vector(truth.weights).mean();
  truth.weights = to_vector(weights_);
  targets_ = targets_for(loss_, truth.y);
  const Index outputs = targets_.cols();
  affine_ =
      has_logits(loss_) ? as_logits(loss_, held_out.sums, truth) : Affine{Vector::Ones(outputs), Vector::Zero(outputs)};
  outputs_ = affine_(held_out.sums);
  units_ = Vector::Ones(outputs);
  if (loss_ != OutputLoss::squares) return;
  outputs_ += (optimism - 1) * (outputs_ - targets_);
  units_ = (mean_squares(outputs_ - targets_) + rounding()).cwiseSqrt().cwiseMax(1e-300);
}

Vector Judge::mean_squares(const Dense<>& errors) const {
  return errors.cwiseAbs2().transpose() * weights_ / weights_.sum();
}

Vector Judge::variances() const {
  return mean_squares(targets_.rowwise() - (weights_.transpose() * targets_) / weights_.sum());
}

Vector Judge::rounding() const { return kRoundingError * (variances() + kRoundingError * mean_squares(targets_)); }

bool Judge::leaves_room() const {
  const Dense<> means = loss_ == OutputLoss::poisson ? Dense<>(outputs_.array().min(700).exp()) : outputs_;
  return has_logits(loss_) || (mean_squares(means - targets_).array() > kLeastUnexplained * variances().array()).any();
}

Vector Judge::weights_within(const std::vector<Index>& folds_of_rows, Index folds) const {
  return Vector::NullaryExpr(weights_.size(),
                             [&](Index i) { return folds_of_rows[rows_[i]] < folds ? weights_[i] : 0; });
}

double Judge::lag(const Dense<>& ensemble, const std::vector<Index>& folds_of_rows, Index folds) const {
  const Vector scales = units_.cwiseInverse();
  const auto loss_of = [&](const Dense<>& outputs) {
    return total_loss(loss_, outputs * scales.asDiagonal(), targets_ * scales.asDiagonal(),
                      weights_within(folds_of_rows, folds));
  };
  return std::log(loss_of(ensemble(std::span<const Index>(rows_), Eigen::placeholders::all)) / loss_of(outputs_));
}

Eigen::ArrayXd Judge::losses(const Dense<>& ensemble, const std::vector<Index>& folds_of_rows, Index folds) const {
  const Dense<> own = ensemble(std::span<const Index>(rows_), Eigen::placeholders::all);
  const Vector weights = weights_within(folds_of_rows, folds);
  const Dense<> start = outputs_ * units_.cwiseInverse().asDiagonal();
  const Dense<> step = own * units_.cwiseInverse().asDiagonal() - start;
  const Dense<> targets = targets_ * units_.cwiseInverse().asDiagonal();
  Eigen::ArrayXd losses(kShares + 1);
  Dense<> slopes;
  for (int i = 0; i <= kShares; ++i)
    losses[i] = total_loss(loss_, start + step * i / kShares, targets, weights, 2 * i == kShares ? &slopes : nullptr);
  // In nats, the variance of the slope by the share would be the curvature. Where a few rows decide, it is more.
  const double curvature = 4 * (losses[0] - 2 * losses[kShares / 2] + losses[kShares]);
  const double dispersion = slopes.cwiseProduct(step).rowwise().sum().squaredNorm() / curvature;
  return losses / (has_logits(loss_) ? std::max(dispersion, 1.0) : dispersion);
}

void Judge::mix_in(const Dense<>& ensemble, double share) {
  outputs_ += share * (ensemble(std::span<const Index>(rows_), Eigen::placeholders::all) - outputs_);
}

double Judge::floor() const {
  return 1e-300 + (loss_ == OutputLoss::squares
                       ? weights_.sum() * rounding().cwiseSqrt().cwiseQuotient(units_).squaredNorm()
                       : 0);
}

double Judge::excess_over(const Judge& rival) const {
  const Vector scales = rival.units_.cwiseInverse();
  const auto loss_of = [&](const Judge& judge) {
    return rival.floor() +
           total_loss(loss_, judge.outputs_ * scales.asDiagonal(), targets_ * scales.asDiagonal(), weights_);
  };
  return std::log(loss_of(*this) / loss_of(rival));
}

// A row's difference in loss is about the slope halfway between the two, times the step.
double Judge::doubt_beside(const Judge& rival) const {
  const Vector scales = rival.units_.cwiseInverse();
  Dense<> slopes;
  const double halfway = total_loss(loss_, (outputs_ + rival.outputs_) / 2 * scales.asDiagonal(),
                                    targets_ * scales.asDiagonal(), weights_, &slopes);
  return slopes.cwiseProduct((outputs_ - rival.outputs_) * scales.asDiagonal()).rowwise().sum().norm() /
         (halfway + rival.floor());
}

// Much of a log loss is the classes' own entropy, so less of it counts.
double Judge::negligible() const { return has_logits(loss_) ? 0.003 : 0.005; }

}  // namespace rbfnet
