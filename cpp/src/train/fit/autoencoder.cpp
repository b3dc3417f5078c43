#include "train/fit/autoencoder.hpp"

#include <cmath>

#include "base/checks.hpp"
#include "compute/blas/table.hpp"
#include "compute/parallel.hpp"
#include "place/scaling.hpp"
#include "place/widths.hpp"
#include "rbfnet/autoencoder.hpp"
#include "train/descent/descend.hpp"
#include "train/descent/output_layer.hpp"
#include "train/fit/check_options.hpp"
#include "train/fit/placement.hpp"
#include "train/fit/settings.hpp"

namespace rbfnet {
namespace {

Table unsupervised_table(const RowSource& rows, const Settings& settings) {
  return working_table(rows.sample(settings.working_rows, settings.seed), 0, settings);
}

constexpr Index kDefaultUnits = 10;
// Without a penalty, ever wider units with ever larger weights would mimic a linear map.
constexpr double kDefaultAlpha = 0.01;

// `data` has no targets. Reads the options refine, descent, alpha, fit_intercept, seed and the rules that placed the
// units.
NetworkParameters train(const HiddenLayer& start, Dataset data, const Survey& survey, const FitOptions& options,
                        bool trains_widths, Report& report) {
  data.y = data.x;
  // The targets are the features as the space itself standardises them.
  Standardizer targets = ParameterSpace(start, survey, {}, Metric::euclidean).features();
  if (!options.fit_intercept) targets.origin.setZero();
  const ParameterSpace space(start, survey, std::move(targets), Metric::euclidean);

  Random random(options.seed + 2);
  const Split rows(data, options.descent, random);
  report.alpha = options.alpha.value_or(kDefaultAlpha);
  const Criterion criterion{.strength = report.alpha / rows.training.weight(),
                            .intercept = options.fit_intercept,
                            .trains_widths = trains_widths};
  const Descent descent{.method = options.refine == Refine::automatic ? Refine::lbfgs : options.refine,
                        .options = options.descent,
                        .criterion = criterion,
                        .precision = survey.precision,
                        .target_variance = space.unit() * space.unit(),
                        .solved_start = options.center_rule != CenterRule::random,
                        .stage = "autoencoder"};
  Vector first = random_start(space, options, random);
  if (descent.solved_start) {
    solve_output_layer(space, criterion, rows.training, first);
  }
  return space.network(descend(space, rows, first, descent, random, report));
}

// The sample's rows, and a bounded draw of the unlabelled ones, without targets.
Sample with_unlabelled(const Sample& sample, const FitOptions& options) {
  std::vector<Sample> parts(1, sample);
  parts[0].y = Matrix(sample.rows(), 0);
  if (options.unlabelled.rows() > 0) {
    const LocalRows unlabelled(Dataset{.x = options.unlabelled});
    parts.push_back(unsupervised_table(unlabelled, Settings(options, unlabelled.survey())).points);
  }
  return concatenate(std::move(parts));
}

}  // namespace

HiddenLayer autoencoder_units(const HiddenLayer& start, const Sample& sample, const FitOptions& options) {
  // The goal, alpha and held-out rows belong to the supervised problem.
  FitOptions unsupervised;
  unsupervised.center_rule = CenterRule::random;
  unsupervised.width_rule = options.width_rule;
  unsupervised.widths = options.widths;
  unsupervised.refine = options.refine == Refine::none ? Refine::automatic : options.refine;
  unsupervised.descent = options.descent;
  unsupervised.descent.goal = 0;
  unsupervised.descent.early_stopping = false;
  unsupervised.seed = options.seed;
  const Sample rows = with_unlabelled(sample, options);
  const Dataset data{.x = rows.x, .weights = rows.weights};
  // Given widths are a start if the fit goes on to refine them. Otherwise they stay as given.
  const bool keeps_widths =
      widths_are_fixed(options) && (options.refine == Refine::none || options.refine == Refine::automatic);
  Report report;
  HiddenLayer units = train(start, data, survey(data), unsupervised, !keeps_widths, report).hidden;
  if (keeps_widths && options.width_rule != WidthRule::random) {
    Random unused(options.seed);
    units.widths = choose_widths(options, units.centers, units.input, sample, unused);
  }
  return units;
}

Fitted fit_autoencoder(const Dataset& data, const FitOptions& options) {
  const ExecutionScope scope(options.execution);
  const SerialBlas serial;
  const Dataset inputs{.x = data.x, .weights = data.weights};
  const LocalRows rows(inputs);
  const Survey& survey = rows.survey();
  require(!options.start && options.unlabelled.empty(), "an autoencoder takes neither `start` nor `unlabelled`");
  check_options(options, survey);
  require(options.refine != Refine::none, "an autoencoder's refine must be 'auto', 'gd', 'adam' or 'lbfgs'");
  require(options.center_rule != CenterRule::ols && options.center_rule != CenterRule::autoencoder,
          "an autoencoder's centers must be 'auto', 'all', 'sample', 'grid', 'kmeans', 'random' or given points");
  require(options.penalty != Penalty::smoothness && !Settings(options, survey).asks_for_metric(),
          "an autoencoder has a ridge penalty and a Euclidean metric");

  FitOptions placement = options;
  if (!options.n_centers && options.centers.empty() && options.widths.size() <= 1) placement.n_centers = kDefaultUnits;
  const Sample sample = unsupervised_table(rows, Settings(placement, rows.survey())).points;
  Random random(options.seed);
  const HiddenLayer start = place_units(placement, scaled_input(survey, options.scaling), sample, survey, random);

  Report report;
  const Dataset merged{.x = sample.x, .weights = sample.weights};
  NetworkParameters network =
      train(start, sample.complete ? merged : inputs, survey, options, /*trains_widths=*/true, report);
  network.feature_names = options.feature_names;
  network.precision = survey.precision;
  const CenterRule rule = options.center_rule == CenterRule::automatic ? CenterRule::kmeans : options.center_rule;
  report.centers = options.centers.empty() ? name(rule) : "given";
  report.n_centers = start.centers.rows();
  report.basis = name(start.basis);
  report.metric = name(Metric::euclidean);
  report.penalty = name(Penalty::ridge);
  return {.network = Network(std::move(network)), .report = std::move(report)};
}

}  // namespace rbfnet
