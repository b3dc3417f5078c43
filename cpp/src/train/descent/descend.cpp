#include "train/descent/descend.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/buffer.hpp"
#include "base/checks.hpp"
#include "place/widths.hpp"
#include "rbfnet/errors.hpp"
#include "train/descent/first_order.hpp"
#include "train/descent/output_layer.hpp"
#include "train/descent/quasi_newton.hpp"

namespace rbfnet {
namespace {

Index batch_size_of(const Descent& descent, Index rows) {
  if (descent.method == Refine::lbfgs) return rows;
  const Index usual = descent.method == Refine::gd ? rows : std::clamp<Index>(rows / 64, 32, 256);
  return std::min(rows, descent.options.batch_size.value_or(usual));
}

StoppingRules rules_of(const Descent& descent, Index rows) {
  constexpr Index kLbfgsSteps = 200;
  constexpr Index kMostEpochs = 2000;
  constexpr Index kLeastEpochs = 50;
  constexpr Index kSteps = 5000;
  const Index batches = ceil_div(rows, batch_size_of(descent, rows));
  const Index epochs =
      descent.method == Refine::lbfgs ? kLbfgsSteps : std::clamp(kSteps / batches, kLeastEpochs, kMostEpochs);
  return {.max_epochs = descent.options.max_epochs.value_or(epochs),
          .goal = descent.options.goal,
          .tol = descent.options.tol.value_or(1e-5)};
}

// The rows on which epochs are measured. A pass over all of a large set would add a third to the
// work of an epoch of mini-batches, but a goal must be met exactly, and a draw may miss heavy rows.
RowSet probe_of(const RowSet& rows, const Descent& descent, Random& random) {
  constexpr Index kProbeRows = 16384;
  const bool all = rows.size() <= 2 * kProbeRows || batch_size_of(descent, rows.size()) == rows.size() ||
                   descent.options.goal > 0 || rows.weighted();
  return all ? rows : rows.drawn(kProbeRows, random);
}

// A line search needs more digits than float32 has, and so do large weights that cancel.
Precision precision_of(const Descent& descent, double weight_norm) {
  constexpr double kLargeWeights = 2000;
  return descent.method == Refine::lbfgs || weight_norm > kLargeWeights ? Precision::float64 : descent.precision;
}

// The same units with an output layer that suits the method better, if there is one.
//
// Least squares leaves large weights that cancel. The least move of a unit then spoils the fit, so
// a method without a solve in each step stalls. It does far better from a heavily penalised solve.
std::optional<Vector> better_start(const ParameterSpace& space, RowSet rows, Vector parameters, const Descent& descent,
                                   Random& random) {
  const double tame_strength = descent.criterion.loss == Loss::squared_error ? 0.1 : 0.002;
  constexpr Index kMostTamedCenters = 2048;
  Criterion criterion = descent.criterion;
  if (projects(space, descent)) {
    if (descent.solved_start) return std::nullopt;
  } else {
    if (!descent.solved_start || criterion.strength >= tame_strength || space.n_centers() > kMostTamedCenters) {
      return std::nullopt;
    }
    criterion.penalty = Penalty::ridge;
    criterion.strength = tame_strength;
    rows = rows.drawn(std::max<Index>(2048, 16 * space.n_centers()), random);
  }
  if (!solve_output_layer(space, criterion, rows, parameters)) return std::nullopt;
  if (criterion.loss == Loss::cross_entropy) parameters.head(space.centers_at()) *= kLogitsPerScore;
  return parameters;
}

// A short run may not make up for leaving the `given` output layer, though its units may be better.
void offer_given_start(const ParameterSpace& space, const Criterion& criterion, const RowSet& rows, const RowSet& probe,
                       const Vector& given, Monitor& monitor) {
  const auto objective = Objective::make(space, criterion, Precision::float64);
  Vector trained = monitor.best();
  if (monitor.offer(given, objective->evaluate(given, probe, nullptr)) && criterion.loss == Loss::squared_error &&
      solve_output_layer(space, criterion, rows, trained)) {
    monitor.offer(trained, objective->evaluate(trained, probe, nullptr));
  }
}

}  // namespace

Split::Split(const Dataset& data, const DescentOptions& options, Random& random) : training(data) {
  if (options.early_stopping) std::tie(training, validation) = training.split(options.validation_fraction, random);
}

Vector descend(const ParameterSpace& space, const Split& rows, const Vector& given, const Descent& descent,
               Random& random, Report& report) {
  const std::optional<Vector> better = better_start(space, rows.training, given, descent, random);
  const Vector& start = better ? *better : given;
  const auto objective = Objective::make(space, descent.criterion, precision_of(descent, space.weights(start).norm()));
  const bool squared = descent.criterion.loss == Loss::squared_error;
  LossUnits units{.factor = 1, .floor = 0};
  if (squared)
    units = {.factor = 2 * descent.target_variance / static_cast<double>(space.n_outputs()),
             .floor = descent.error_among_repeats};
  Monitor monitor(*objective, rows.validation, rules_of(descent, rows.training.size()), units, descent.stage);

  const RowSet probe = probe_of(rows.training, descent, random);
  const Value value = objective->evaluate(start, probe, nullptr);
  if (!std::isfinite(value.objective)) {
    throw NumericalError("the network overflows before training begins: scale the features, or use wider units");
  }
  monitor.record(start, value);
  if (monitor.running() && descent.method == Refine::lbfgs) {
    run_lbfgs(*objective, space, descent, rows.training, start, monitor);
  } else if (monitor.running()) {
    const FirstOrderOptions options{.method = descent.method,
                                    .batch_size = batch_size_of(descent, rows.training.size()),
                                    .rates = descent.options.learning_rates};
    if (run_first_order(*objective, space, rows.training, probe, start, options, random, monitor)) {
      report.warnings.emplace_back("learning_rate was too high to train with, so it was lowered. Try 'auto'.");
    }
  }

  if (better) offer_given_start(space, descent.criterion, rows.training, probe, given, monitor);

  if (descent.method == Refine::lbfgs && (descent.options.learning_rates || descent.options.batch_size)) {
    report.warnings.emplace_back("refine='lbfgs' has no use for learning_rate or batch_size.");
  }
  monitor.describe(report);
  report.refine = name(descent.method);
  report.loss = name(descent.criterion.loss);
  report.training_rmse.reset();
  if (squared && probe.size() == rows.training.size()) {
    report.training_rmse = std::sqrt(monitor.best_loss());
  } else if (squared) {
    const auto exact =
        Objective::make(space, descent.criterion, precision_of(descent, space.weights(monitor.best()).norm()));
    report.training_rmse = std::sqrt(units(exact->evaluate(monitor.best(), rows.training, nullptr).loss));
  }
  return monitor.best();
}

Vector random_start(const ParameterSpace& space, const FitOptions& options, Random& random) {
  const double bound = 0.5 / std::sqrt(static_cast<double>(space.n_centers()));
  Vector parameters = space.start_vector();
  for (double& weight : parameters.head(space.n_centers() * space.n_outputs())) {
    weight = bound * (2 * random.uniform() - 1);
  }
  if (options.center_rule == CenterRule::random && !widths_are_fixed(options) &&
      options.penalty != Penalty::smoothness) {
    // The rows have mean 0 here, and a mean square of 1 in each feature that counts.
    const auto squared_radius =
        static_cast<double>(std::max<Index>(1, (space.features().factors.array() != 0).count()));
    space.log_widths(parameters).array() +=
        (space.centers(parameters).rowwise().squaredNorm() / squared_radius).array().log1p() / 2;
  }
  return parameters;
}

}  // namespace rbfnet
