#include "train/descent/refine.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/checks.hpp"
#include "calibrate/calibration.hpp"
#include "calibrate/error_measurement.hpp"
#include "compute/tiles/warp.hpp"
#include "model/link.hpp"
#include "train/descent/descend.hpp"
#include "train/descent/output_layer.hpp"

namespace rbfnet {
namespace {

Loss loss_of(const FitOptions& options, const Survey& survey) {
  if (options.descent.loss != Loss::automatic) return options.descent.loss;
  return survey.n_classes > 0 && options.refine != Refine::gd ? Loss::cross_entropy : Loss::squared_error;
}

// One factor for all outputs keeps the user's objective. A classifier's targets are about 1 already.
Standardizer standardizer_of_targets(const Survey& survey, bool centered) {
  const Vector mean = survey.mean.tail(survey.outputs);
  Standardizer targets;
  targets.origin = centered ? mean : Vector::Zero(survey.outputs);
  const double spread =
      std::hypot(survey.deviation().tail(survey.outputs).stableNorm(), (mean - targets.origin).stableNorm()) /
      std::sqrt(static_cast<double>(survey.outputs));
  targets.factors.setConstant(survey.outputs, survey.n_classes == 0 && spread > 0 ? 1 / spread : 1);
  return targets;
}

// The link's mean slope between the scores -1 and 1: what turns scores into logits.
double steepness(const Link& link) {
  const std::array output{1.0};
  std::array<double, 2> probabilities{};
  class_probabilities(link, output, probabilities);
  return std::min(std::log(probabilities[1] / probabilities[0]) / 2, 30.0);
}

// The textbook's two starts give the units a new, random output layer.
bool starts_at_random(const FitOptions& options) {
  const bool by_rule = options.center_rule == CenterRule::random || options.center_rule == CenterRule::autoencoder;
  return by_rule && options.centers.empty() && !options.start;
}

Vector starting_point(const ParameterSpace& space, const NetworkParameters& start, const Criterion& criterion,
                      const Split& rows, const FitOptions& options, Random& random) {
  if (starts_at_random(options)) return random_start(space, options, random);

  Vector parameters = space.start_vector();
  const bool has_bias = criterion.intercept && !start.bias.empty();
  space.set_output_layer(parameters, to_dense(start.weights),
                         has_bias ? Vector(as_vector(start.bias)) : Vector::Zero(space.n_outputs()));
  // Weights that have seen the validation rows would look better on them than any trained without.
  if (rows.validation && !options.start) solve_output_layer(space, criterion, rows.training, parameters);
  if (criterion.loss == Loss::cross_entropy) parameters.head(space.centers_at()) *= steepness(start.link);
  return parameters;
}

// At most a few thousand of the rows.
Sample sample_of(const RowSet& rows, Random& random) {
  constexpr Index kMostRows = 4096;
  const RowSet drawn = rows.drawn(kMostRows, random);
  Sample buffer = drawn.buffer(drawn.size());
  const Dataset view = drawn.gather(0, drawn.size(), buffer);
  Sample sample;
  sample.x = view.x.copy();
  sample.y = view.y.copy();
  sample.weights.assign(view.weights.begin(), view.weights.end());
  return sample;
}

NetworkParameters refine_unwarped(const NetworkParameters& start, const Plan& plan, const Dataset& data,
                                  double error_among_repeats, const Survey& survey, const FitOptions& options,
                                  Report& report) {
  require(start.tail.degree == 0 && (plan.penalty != Penalty::smoothness || has_smoothness_norm(start.hidden)),
          "refine cannot train a network with a polynomial tail, or with penalty='smoothness' unless its basis decays "
          "and its widths are equal: use penalty='ridge' and fewer centers than rows");
  require(start.terms.empty() && start.log_links.empty(), "refine cannot train a network with terms or log_links");
  const bool classifies = survey.n_classes > 0;
  Random random(options.seed + 1);
  const Split rows(data, options.descent, random);
  const Loss loss = loss_of(options, survey);
  // An alpha that was tuned for scores would shrink logits, which are larger, too much.
  const bool rescale = loss == Loss::cross_entropy && !options.alpha;
  const double alpha = report.alpha = plan.alpha / (rescale ? kLogitsPerScore * kLogitsPerScore : 1);
  const Criterion criterion{.loss = loss,
                            .penalty = plan.penalty,
                            .strength = alpha / rows.training.weight(),
                            .intercept = options.fit_intercept};
  const bool squared = criterion.loss == Loss::squared_error;
  const ParameterSpace space(start.hidden, survey, standardizer_of_targets(survey, squared && criterion.intercept),
                             options.metric);
  // A given alpha or goal says exactly what to minimise, and held-out rows are a guard of their own.
  const bool tethered = squared && !options.alpha && options.descent.goal == 0 && !rows.validation;
  const Descent descent{.method = options.refine,
                        .options = options.descent,
                        .criterion = criterion,
                        .precision = survey.precision,
                        .target_variance = std::pow(space.targets().factors[0], -2),
                        .error_among_repeats = error_among_repeats,
                        .solved_start = !options.start && !starts_at_random(options),
                        .tethered = tethered,
                        .stage = "refinement"};
  // The targets' origin alone is the exact fit to targets that never change.
  const bool constant =
      squared && criterion.intercept && survey.low.tail(survey.outputs) == survey.high.tail(survey.outputs);
  const Vector first = constant ? space.start_vector() : starting_point(space, start, criterion, rows, options, random);
  NetworkParameters network = space.network(descend(space, rows, first, descent, random, report));

  // Training rows calibrate a link only if they are too many to have been learned by heart.
  // Otherwise the start's stays, and cross-entropy has made the outputs logits already.
  const bool plenty = rows.training.size() >= 2 * space.size();
  if (classifies && squared) network.link = start.link;
  report.validation_error.reset();
  if (!rows.validation && !(classifies && squared && plenty)) return network;
  Sample truth = sample_of(rows.validation.value_or(rows.training), random);
  if (truth.rows() == 0) return network;
  const Matrix outputs = Network(network).predict(truth.x);
  if (rows.validation) report.validation_error = prediction_error(outputs, truth, survey.n_classes);
  constexpr Index kLeastCalibrationRows = 100;
  if (classifies && truth.rows() >= kLeastCalibrationRows) {
    const double mean_weight = as_vector(truth.weights).mean();
    for (double& weight : truth.weights) weight /= mean_weight;
    network.link = calibrate({.sums = to_dense(outputs)}, truth, survey.n_classes, Family::gaussian);
  }
  return network;
}

}  // namespace

NetworkParameters refine_network(NetworkParameters network, Plan plan, Dataset data, double error_among_repeats,
                                 const Survey& survey, const FitOptions& options, Report& report) {
  const Warp warp = std::exchange(network.hidden.input.warp, {});
  if (warp.reaches.empty()) return refine_unwarped(network, plan, data, error_among_repeats, survey, options, report);

  network.hidden.centers = warped(warp, network.hidden.centers);
  plan.hidden = network.hidden;
  const Matrix x = warped(warp, data.x);
  data.x = x;
  Survey warped_survey = rbfnet::survey(data);
  warped_survey.n_classes = survey.n_classes;
  warped_survey.precision = survey.precision;
  network = refine_unwarped(network, plan, data, error_among_repeats, warped_survey, options, report);
  network.hidden.centers = unwarped(warp, std::move(network.hidden.centers));
  network.hidden.input.warp = warp;
  return network;
}

}  // namespace rbfnet
