#include "train/fit/blend.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/ensemble_evaluator.hpp"
#include "model/evaluator.hpp"
#include "model/rescale.hpp"
#include "select/blunders.hpp"
#include "train/ensemble/inputs.hpp"

namespace rbfnet {
namespace {

constexpr Index kLeastRows = 300;
constexpr Index kLeastRowsOfLevels = 60;
constexpr Index kLeastPoints = 100;
constexpr Index kMostOutputs = 64;
constexpr Index kFirstMembers = 2;
constexpr Index kMostRounds = 150;
// Among many points, a regression's ensemble that is behind gets twice the rounds only while its pace would put it
// ahead.
constexpr Index kManyPoints = 8192;
constexpr Index kTrialRounds = 24;
constexpr double kBehind = 0.03;  // in the log of the loss, as is the next
constexpr double kAhead = -0.1;
constexpr double kNatsOfDoubt = 5;  // that a share of a quarter may lose with the first members
constexpr double kNatsForEnsemble = 2;
// A normal prior on the share. A row is held out from one member, and the mean of all does better than that one.
constexpr double kUsualShare = 0.6;
constexpr double kSharePrecision = 50;

OutputLoss loss_for(const PartProblem& problem, const Settings& settings) {
  if (problem.table.n_classes > 0) return OutputLoss::classes;
  if (settings.multilabel) return OutputLoss::labels;
  return has_log_link(problem.part.likelihood.family) ? OutputLoss::poisson : OutputLoss::squares;
}

Witnesses witnesses_of(const Table& table, const Dense<>& scores, const Matrix& x, std::uint64_t seed) {
  constexpr Index kMostScores = 4;
  // One point's rows stand together, and neighbours in this order must be a fair draw.
  const std::vector<Index> order = Random(seed).permutation(table.rows());
  const auto in_order = [&](const Sample& rows) -> Dense<> {
    return target_scores(rows, kMostScores)(std::span(order), Eigen::placeholders::all);
  };
  Witnesses witnesses;
  witnesses.x = rows_of(x, order);
  witnesses.targets = in_order({.y = table.targets, .weights = table.weights});
  witnesses.residuals = in_order({.y = to_matrix(scores), .weights = std::vector(table.rows(), 1.0)});
  return witnesses;
}

// Beyond the data the ensemble is flat, so there it carries on its share of the layers' mean slope just outside.
void continue_trends(const NetworkParameters& layers, const Matrix& features, double share, Ensemble& ensemble) {
  constexpr Index kRows = 8;
  constexpr double kReach = 0.25;  // of the range
  const Vector low = transposed(features).rowwise().minCoeff();
  const Vector high = transposed(features).rowwise().maxCoeff();
  const Index rows = std::min(kRows, features.rows());
  const Index count = features.cols();
  const Vector reaches = kReach * (high - low);
  // For each feature, the rows moved to four places: a reach below the range, its two ends, and a reach above it.
  constexpr std::array kSigns{-1.0, 1.0, -1.0, 1.0};
  ensemble.slopes = Matrix(count, layers.weights.cols());
  const Evaluator<double> evaluator(layers);
  for (Index f = 0; f < count; ++f) {
    if (reaches[f] == 0) continue;
    const std::array places{low[f] - reaches[f], low[f], high[f], high[f] + reaches[f]};
    Matrix probes(std::ssize(places) * rows, count);
    for (Index i = 0; i < probes.rows(); ++i) {
      std::copy_n(features.row(i % rows), count, probes.row(i));
      probes(i, f) = places[i / rows];
    }
    Matrix sums(probes.rows(), layers.weights.cols());
    evaluator.outputs(probes, [&](Index first, Index some, const double* values) {
      std::copy_n(values, some * sums.cols(), sums.row(first));
    });
    const double factor = share / (2 * reaches[f] * static_cast<double>(rows));
    for (Index i = 0; i < probes.rows(); ++i)
      transposed(ensemble.slopes).col(f) += factor * kSigns[i / rows] * transposed(sums).col(i);
  }
  ensemble.low = to_vector(low);
  ensemble.high = to_vector(high);
}

}  // namespace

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

Blender::Blender(const PartProblem& problem, const RawRows* raw, const Settings& settings)
    : problem_(problem), raw_(raw), settings_(settings), loss_(loss_for(problem, settings)) {
  const Table& table = problem.table;
  const RoughFit& rough = problem.rough;
  const Likelihood& likelihood = problem.part.likelihood;
  const Linearization linearization = linearize(likelihood, table.points.x, rough.belief);
  // The likelihood's curvature, over that of the ensemble's loss.
  Vector precisions = loss_ == OutputLoss::classes ? Vector::Ones(table.size()) : linearization.curvatures;
  if (loss_ == OutputLoss::poisson) precisions.array() *= likelihood.level * (-rough.belief.means.array()).exp();
  const Vector of_rows = precisions(table.point_of_each_row());
  table_ = table.with(table.targets, to_vector(as_vector(table.weights).cwiseProduct(of_rows)));

  const bool ample = table.rows() >= kLeastRows && table.size() >= kLeastPoints && table.outputs() <= kMostOutputs;
  if (raw != nullptr && !ample && !(raw->many_levels && table.rows() >= kLeastRowsOfLevels)) raw_ = nullptr;
  if (raw_ == nullptr) return;
  const Table working = table.linearized(linearization);
  const HeldOut held_out = held_out_rows(working, first_indices(working.size()), rough.left_out, Unseen::row);
  scores_ = as_vector(working.weights).asDiagonal() * (to_dense(working.targets) - held_out.sums);
}

// Trains the first members.
bool Blender::prepare(const Judge& judge) {
  Adjustment fence = fenced(problem_.given, table_, problem_.part.outputs);
  if (settings_.descent.loss == Loss::squared_error) fence.low = fence.high = {};
  EnsembleRows training = ensemble_rows(*raw_, table_, problem_.together, fence, settings_.seed);
  training.rows.y = to_matrix(targets_for(loss_, training.rows.y));
  const Witnesses witnesses = witnesses_of(table_, scores_, training.rows.x, settings_.seed);
  std::vector<InputBasis> inputs = choose_inputs(training.rows.x, training.folds, settings_.columns, witnesses);
  if (inputs.empty()) return false;
  folds_ = training.folds;
  EnsembleTrainer& trainer = trainer_.emplace(training.rows, std::move(inputs), folds_, loss_, settings_.seed);
  const auto lag_after = [&](Index rounds) {
    trainer.train_up_to(kFirstMembers, rounds_ = rounds);
    return judge.lag(trainer.held_out(), folds_, kFirstMembers);
  };
  for (double before = loss_ == OutputLoss::squares && table_.size() > kManyPoints ? lag_after(kTrialRounds / 2) : 0;
       rounds_ > 0 && rounds_ < kMostRounds;) {
    const double lag = lag_after(std::min(2 * rounds_, kMostRounds));
    if (!(lag > kBehind)) break;
    const double doublings = std::log2(static_cast<double>(kMostRounds) / static_cast<double>(rounds_));
    if (lag - (std::exchange(before, lag) - lag) * doublings > kAhead) return true;
  }
  trainer.train_up_to(kFirstMembers, rounds_ = kMostRounds);
  return true;
}

bool Blender::train_for(const Validation& validation, double optimism) {
  if (raw_ == nullptr) return false;
  const Judge judge(loss_, table_, validation.calibrating, optimism);
  if (!judge.leaves_room()) return false;
  if (!trainer_ && !prepare(judge)) raw_ = nullptr;
  if (!trainer_) return false;
  const Eigen::ArrayXd first = judge.losses(trainer_->held_out(), folds_, kFirstMembers);
  if (first[kShares / 4] > first[0] + kNatsOfDoubt) return false;
  if (held_out_.size() > 0) return true;
  trainer_->train_up_to(kMembers, rounds_);
  held_out_ = trainer_->held_out();
  return true;
}

double Blender::best_share(const Judge& judge) const {
  if (held_out_.size() == 0) return 0;
  const Eigen::ArrayXd losses = judge.losses(held_out_, folds_, kMembers);
  if (!(losses.minCoeff() < losses[0] - kNatsForEnsemble)) return 0;
  Index best = 0;
  (losses + kSharePrecision / 2 * (Eigen::ArrayXd::LinSpaced(kShares + 1, 0, 1) - kUsualShare).square())
      .minCoeff(&best);
  return static_cast<double>(std::max<Index>(best, 1)) / kShares;
}

Judge Blender::judge(const Validation& validation, double optimism) const {
  Judge judge(loss_, table_, validation.calibrating, optimism);
  if (const double share = best_share(judge); share > 0) judge.mix_in(held_out_, share);
  return judge;
}

double Blender::blend(const Solved& solved, double optimism) {
  if (!train_for(solved.validation, optimism) || !trainer_) return 0;
  const Judge judge(loss_, table_, solved.validation.calibrating, optimism);
  const double share = best_share(judge);
  if (share == 0) return 0;

  const Table& table = table_;
  const EnsembleTrainer& trainer = *trainer_;
  Ensemble ensemble = trainer.ensemble(share, raw_->typical);
  const Matrix x = rows_of(raw_->sample.x, table.sources);
  const Matrix at_rows = EnsembleEvaluator(ensemble).sums_on(x, columns_of(x, 0, 0), table.outputs());
  rescale(judge.affine(), solved);
  continue_trends(solved.network, table.points.x, share, ensemble);
  rescale({Vector::Constant(table.outputs(), 1 - share), share * trainer.bias()}, solved);
  solved.network.ensembles.push_back(std::move(ensemble));
  solved.fitted += to_dense(table.with(at_rows, table.weights).points.y);
  for (HeldOut* own : {&solved.validation.reported, &solved.validation.calibrating}) {
    own->sums += share * (held_out_(std::span<const Index>(own->rows), Eigen::placeholders::all).rowwise() -
                          trainer.bias().transpose());
    if (loss_ == OutputLoss::classes) own->variances = Vector::Zero(own->size());
  }
  if (loss_ == OutputLoss::squares) {  // A bias without a penalty leaves errors whose mean is 0.
    const auto weights = as_vector(table.points.weights);
    const Vector mean_error = (to_dense(table.points.y) - solved.fitted).transpose() * weights / weights.sum();
    rescale({Vector::Ones(table.outputs()), mean_error}, solved);
  }
  if (loss_ == OutputLoss::classes && table.outputs() == 1) rescale({Vector::Constant(1, 2), Vector::Zero(1)}, solved);
  return share;
}

}  // namespace rbfnet
