#include "train/fit/blend.hpp"

#include <algorithm>
#include <cmath>

#include "compute/lbfgs.hpp"
#include "model/ensemble_evaluator.hpp"
#include "model/evaluator.hpp"
#include "model/rescale.hpp"
#include "select/blunders.hpp"
#include "train/ensemble/ensemble_trainer.hpp"
#include "train/ensemble/inputs.hpp"

namespace rbfnet {
namespace {

constexpr Index kLeastRows = 300;
constexpr Index kLeastRowsOfLevels = 60;
constexpr Index kLeastPoints = 100;
constexpr Index kMostOutputs = 64;
constexpr double kLeastUnexplained = 1e-3;  // of a regression's variance. An ensemble is not that precise.
constexpr Index kFirstMembers = 2;
constexpr int kShares = 20;
constexpr double kNatsOfDoubt = 5;  // that a share of a quarter may lose with the first members
constexpr double kNatsForEnsemble = 2;
// A normal prior on the share. A row is held out from one member, and the mean of all does better than that one.
constexpr double kUsualShare = 0.6;
constexpr double kSharePrecision = 50;

bool has_logits(OutputLoss loss) { return loss == OutputLoss::classes || loss == OutputLoss::labels; }

Dense<> targets_for(OutputLoss loss, const Matrix& y) {
  return loss == OutputLoss::labels ? Dense<>(2 * to_dense(y).array() - 1) : to_dense(y);
}

Witnesses witnesses_of(const BlendTask& task, const EnsembleRows& training) {
  constexpr Index kMostScores = 4;
  const Table& table = task.table;
  // One point's rows stand together, and neighbours in this order must be a fair draw.
  const std::vector<Index> order = Random(task.settings.seed).permutation(table.rows());
  const auto in_order = [&](const Sample& rows) -> Dense<> {
    return target_scores(rows, kMostScores)(std::span(order), Eigen::placeholders::all);
  };
  Witnesses witnesses;
  witnesses.x = rows_of(training.rows.x, order);
  witnesses.targets = in_order({.y = table.targets, .weights = table.weights});
  witnesses.residuals = in_order({.y = to_matrix(task.scores), .weights = std::vector(table.rows(), 1.0)});
  return witnesses;
}

// The loss of a blend on held-out rows, in nats.
class Judge {
 public:
  Judge(const BlendTask& task, const HeldOut& held_out) : loss_(task.loss), rows_(held_out.rows) {
    Sample truth = held_out.truth(task.table);
    weights_ = as_vector(truth.weights) / as_vector(truth.weights).mean();
    truth.weights = to_vector(weights_);
    targets_ = targets_for(loss_, truth.y);
    const Index outputs = targets_.cols();
    affine_ = has_logits(loss_) ? as_logits(loss_, held_out.sums, truth)
                                : Affine{Vector::Ones(outputs), Vector::Zero(outputs)};
    layers_ = affine_(held_out.sums);
    units_ = Vector::Ones(outputs);
    if (loss_ != OutputLoss::squares) return;
    layers_ += (task.optimism - 1) * (layers_ - targets_);
    units_ = ((layers_ - targets_).cwiseAbs2().transpose() * weights_ / weights_.sum()).cwiseSqrt().cwiseMax(1e-300);
  }

  const Affine& affine() const { return affine_; }

  // Whether the layers leave enough for an ensemble to learn.
  bool leaves_room() const {
    const Dense<> means = loss_ == OutputLoss::poisson ? Dense<>(layers_.array().min(700).exp()) : layers_;
    const Dense<> centered = targets_.rowwise() - (weights_.transpose() * targets_) / weights_.sum();
    return has_logits(loss_) || ((weights_.transpose() * (means - targets_).cwiseAbs2()).array() >
                                 kLeastUnexplained * (weights_.transpose() * centered.cwiseAbs2()).array())
                                    .any();
  }

  // For each share from 0 to 1, on the rows of the first `folds` folds.
  Eigen::ArrayXd losses(const Dense<>& ensemble, const std::vector<Index>& folds_of_rows, Index folds) const {
    const Dense<> own = ensemble(std::span<const Index>(rows_), Eigen::placeholders::all);
    const Vector weights = Vector::NullaryExpr(
        weights_.size(), [&](Index i) { return folds_of_rows[rows_[i]] < folds ? weights_[i] : 0; });
    const Dense<> start = layers_ * units_.cwiseInverse().asDiagonal();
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

 private:
  OutputLoss loss_;
  std::vector<Index> rows_;
  Vector weights_;
  Dense<> targets_;
  Affine affine_;
  Dense<> layers_;
  Vector units_;
};

// Beyond the data the ensemble is flat, so there it carries on its share of the layers' mean slope just outside.
void continue_trends(const NetworkParameters& layers, const Matrix& features, double share, Ensemble& ensemble) {
  constexpr Index kRows = 8;
  constexpr double kReach = 0.25;  // of the range
  const Vector low = transposed(features).rowwise().minCoeff();
  const Vector high = transposed(features).rowwise().maxCoeff();
  const Index rows = std::min(kRows, features.rows());
  const Network network(layers);
  ensemble.slopes = Matrix(features.cols(), layers.weights.cols());
  for (Index f = 0; f < features.cols(); ++f) {
    const double reach = kReach * (high[f] - low[f]);
    const auto mean_at = [&](double value) -> Vector {
      Matrix probes = DataView(features).slice(0, rows).copy();
      transposed(probes).row(f).setConstant(value);
      return transposed(network.predict(probes)).rowwise().mean();
    };
    if (reach == 0) continue;
    const Vector rise = mean_at(high[f] + reach) - mean_at(high[f]) + mean_at(low[f]) - mean_at(low[f] - reach);
    transposed(ensemble.slopes).col(f) = share * rise / (2 * reach);
  }
  ensemble.low = to_vector(low);
  ensemble.high = to_vector(high);
}

}  // namespace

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

void rescale(const Affine& affine, NetworkParameters& network) {
  scale_outputs(network, to_vector(affine.gains));
  network.bias = to_vector(as_vector(network.bias) + affine.shifts);
}

void rescale(const Affine& affine, const Solved& solved) {
  rescale(affine, solved.network);
  for (Dense<>* sums : {&solved.fitted, &solved.validation.reported.sums, &solved.validation.calibrating.sums})
    *sums = affine(*sums);
}

void calibrate_labels(const Table& table, NetworkParameters& network, Report& report) {
  const Sample truth = table.with_relative_weights(kInfinity).points;
  rescale(as_logits(OutputLoss::labels, to_dense(Network(network).predict(truth.x)), truth), network);
  network.error_bars = {};
  report.validation_error.reset();
}

double blend_with_ensemble(const BlendTask& task, const Solved& solved) {
  const Table& table = task.table;
  const bool ample = table.rows() >= kLeastRows && table.size() >= kLeastPoints && table.outputs() <= kMostOutputs;
  if (!ample && !(task.raw.many_levels && table.rows() >= kLeastRowsOfLevels)) return 0;
  const Judge judge(task, solved.validation.calibrating);
  if (!judge.leaves_room()) return 0;
  Adjustment fence = fenced(task.given, table, task.outputs);
  if (task.settings.descent.loss == Loss::squared_error) fence.low = fence.high = {};
  EnsembleRows training = ensemble_rows(task.raw, table, task.together, fence, task.settings.seed);
  training.rows.y = to_matrix(targets_for(task.loss, training.rows.y));
  const Witnesses witnesses = witnesses_of(task, training);
  std::vector<InputBasis> inputs = choose_inputs(training.rows.x, training.folds, task.settings.columns, witnesses);
  if (inputs.empty()) return 0;
  EnsembleTrainer trainer(training.rows, std::move(inputs), training.folds, task.loss, task.settings.seed);

  trainer.train_up_to(kFirstMembers);
  const Eigen::ArrayXd first = judge.losses(trainer.held_out(), training.folds, kFirstMembers);
  if (first[kShares / 4] > first[0] + kNatsOfDoubt) return 0;
  trainer.train_up_to(kMembers);
  const Dense<> held_out = trainer.held_out();
  const Eigen::ArrayXd losses = judge.losses(held_out, training.folds, kMembers);
  if (!(losses.minCoeff() < losses[0] - kNatsForEnsemble)) return 0;
  Index best = 0;
  (losses + kSharePrecision / 2 * (Eigen::ArrayXd::LinSpaced(kShares + 1, 0, 1) - kUsualShare).square())
      .minCoeff(&best);
  const double share = static_cast<double>(std::max<Index>(best, 1)) / kShares;

  Ensemble ensemble = trainer.ensemble(share, task.raw.typical);
  const Matrix x = rows_of(task.raw.sample.x, table.sources);
  const Matrix at_rows = EnsembleEvaluator(ensemble).sums_on(x, columns_of(x, 0, 0), table.outputs());
  rescale(judge.affine(), solved);
  continue_trends(solved.network, table.points.x, share, ensemble);
  rescale({Vector::Constant(table.outputs(), 1 - share), share * trainer.bias()}, solved);
  solved.network.ensembles.push_back(std::move(ensemble));
  solved.fitted += to_dense(table.with(at_rows, table.weights).points.y);
  for (HeldOut* own : {&solved.validation.reported, &solved.validation.calibrating}) {
    own->sums += share * (held_out(std::span<const Index>(own->rows), Eigen::placeholders::all).rowwise() -
                          trainer.bias().transpose());
    if (task.loss == OutputLoss::classes) own->variances = Vector::Zero(own->size());
  }
  if (task.loss == OutputLoss::squares) {  // A bias without a penalty leaves errors whose mean is 0.
    const auto weights = as_vector(table.points.weights);
    const Vector mean_error = (to_dense(table.points.y) - solved.fitted).transpose() * weights / weights.sum();
    rescale({Vector::Ones(table.outputs()), mean_error}, solved);
  }
  if (task.loss == OutputLoss::classes && table.outputs() == 1)
    rescale({Vector::Constant(1, 2), Vector::Zero(1)}, solved);
  return share;
}

}  // namespace rbfnet
