#include "train/fit/fit.hpp"

#include <algorithm>
#include <utility>

#include "base/checks.hpp"
#include "calibrate/importance.hpp"
#include "calibrate/unseen_levels.hpp"
#include "compute/blas/table.hpp"
#include "compute/parallel.hpp"
#include "encode/levels.hpp"
#include "encode/projection.hpp"
#include "encode/scale_choice.hpp"
#include "model/encoding.hpp"
#include "model/validate.hpp"
#include "place/scaling.hpp"
#include "solve/solve.hpp"
#include "train/fit/check_options.hpp"
#include "train/fit/feature_rows.hpp"
#include "train/fit/layer_fit.hpp"
#include "train/fit/model_fit.hpp"
#include "train/fit/placement.hpp"

namespace rbfnet {
namespace {

Fitted labelled(NetworkParameters network, Report report, const Survey& survey, const FitOptions& options) {
  network.classes = options.classes;
  if (count_labels(network.classes) == 0) {
    std::vector<std::int64_t> codes(survey.n_classes);
    std::iota(codes.begin(), codes.end(), 0);
    network.classes = std::move(codes);
  }
  network.feature_names = options.feature_names;
  network.precision = survey.precision;
  report.basis = name(network.hidden.basis);
  report.n_centers = network.hidden.centers.rows();
  return {.network = Network(std::move(network)), .report = std::move(report)};
}

// A grid or a selection may stop short of n_centers anyway.
void note_unused_size(const FitOptions& options, Report& report) {
  if (!options.start || !options.n_centers) return;
  const Index units = options.start->n_centers();
  const bool may_stop_short = options.center_rule == CenterRule::grid || options.center_rule == CenterRule::ols;
  if (units == *options.n_centers || (units < *options.n_centers && may_stop_short)) return;
  report.warnings.push_back(
      text("n_centers is ", *options.n_centers, ", but a warm start keeps the fitted network's ", units, " units."));
}

// The one that is given, or that of a warm start from a whole model.
Recipe recipe_of(const FitOptions& options) { return Settings(options, {.rows = 1}).recipe; }

// The network is on the features, and the table is the one that it was fitted on.
struct OnFeatures {
  NetworkParameters network;
  Report report;
  Table table;
  Index paths = 256;
  Random random{0};
};

// Nothing if the model needs more rows than the sample has.
std::optional<OnFeatures> fit_on(const FeatureRows& features, const RawRows* raw, const FitOptions& options,
                                 const Workers& workers) {
  const RowSource& rows = features.rows();
  const Survey& survey = rows.survey();
  check_options(options, survey);
  Settings settings(options, survey);
  settings.features = features.features();
  settings.workers = workers;
  require(!settings.refines() || rows.in_memory() || survey.rows <= settings.working_rows, "refine='",
          name(settings.refine), "' needs the rows in memory; use refine='auto' or None");
  const bool every_row = options.center_rule == CenterRule::all;
  OnFeatures fit;
  fit.table = working_table(features.sample(), survey.n_classes, settings);
  fit.random = Random(options.seed);
  const Table& table = fit.table;
  if (options.solver != Solver::lms) {
    require_memory_for_solve(every_row ? table.size() : centers_asked(options, survey), every_row, options.solver);
  }
  if (settings.scaling == Scaling::automatic) {
    settings.scaling =
        settings.textbook || settings.start ? Scaling::standard : choose_scaling(table, survey, options.seed);
  }

  if (settings.sum_of_terms(table)) {
    std::optional<NetworkParameters> network = fit_model(rows, table, raw, settings, fit.report);
    if (!network) return std::nullopt;
    fit.network = std::move(*network);
  } else {
    fit.network = fit_layer(rows, table, settings, fit.random, fit.report);
    if (settings.multilabel) calibrate_labels(table, fit.network, fit.report);
  }
  if (table.points.complete && (fit.report.centers == name(CenterRule::all) || !fit.network.cells.empty()))
    fit.report.merged_rows = survey.rows - table.size();
  note_unused_size(settings, fit.report);
  if (settings.all_given) fit.paths = std::clamp<Index>(survey.rows / 64, 32, 256);
  return fit;
}

// Calls fit(count), which works on a sample of so many rows, and again with all rows if that gives nothing.
Fitted on_enough_rows(const Survey& survey, const FitOptions& options, Index count,
                      const std::function<std::optional<Fitted>(Index)>& fit) {
  const bool whole = options.center_rule == CenterRule::cells;
  if (std::optional<Fitted> fitted = whole ? std::nullopt : fit(count)) return std::move(*fitted);
  // The working copies of a row, and its places in four cells.
  const auto bytes_a_row = static_cast<double>(400 + 110 * survey.features + 250 * survey.outputs);
  require_memory(bytes_a_row * static_cast<double>(survey.rows),
                 text("Keeping the detail in ", survey.rows, " rows, with a unit on each,"),
                 "Use centers='inducing', whose memory does not grow with the rows, or fit fewer rows.");
  return fit(survey.rows).value();
}

// The more gaps a column of numbers had, the more of what they cost is in the held-out errors already.
void discount_seen_gaps(const DataView& x, const std::vector<Column>& columns, Matrix& variances) {
  constexpr double kHalfLearned = 30;
  Vector gaps = Vector::Zero(x.cols());
  for (Index i = 0; i < x.rows(); ++i) {
    x.for_each_entry(i, [&](Index k, double value) {
      gaps[k] += std::isnan(value) && !column_at(columns, k).is_category() ? 1 : 0;
    });
  }
  transposed(variances) *= (1 + (gaps.array() / kHalfLearned).square()).inverse().matrix().asDiagonal();
}

// Puts the encoder in front, and measures the importances between the `chosen` rows of `x`.
Fitted finished(OnFeatures fit, Encoder encoder, const DataView& x, std::span<const Index> chosen, const Survey& survey,
                const FitOptions& options) {
  NetworkParameters& network = fit.network;
  network.encoder = std::move(encoder);
  network.columns = options.columns;
  network.multilabel = options.multilabel;
  place_unseen_levels(network, x, chosen);
  Importances measured = importances(network, x, chosen, fit.paths, fit.random);
  fit.report.feature_importances = std::move(measured.shares);
  if (survey.n_classes == 0 && !options.multilabel && !measured.variances.empty()) {
    if (survey.gaps) discount_seen_gaps(x, options.columns, measured.variances);
    network.encoder.unseen_variances = std::move(measured.variances);
  }
  return labelled(std::move(network), std::move(fit.report), survey, options);
}

// Whether the rows are better served by a projection than by their columns, or can be served by nothing else.
bool needs_projection(const Dataset& data, const FitOptions& options) {
  constexpr Index kMostColumnsOfCenters = 4096;
  if (options.start) return !options.start->parameters().encoder.projection.empty();
  if (!options.recipe.parts.empty())
    return options.recipe.n_features != data.x.cols() && options.recipe.features.empty() && is_mostly_zeros(data.x);
  const bool free = asks_for_whole_model(options) &&
                    (options.center_rule == CenterRule::automatic || is_layout(options.center_rule)) &&
                    options.scaling == Scaling::automatic;
  return options.columns.empty() && options.centers.empty() && (free || data.x.cols() > kMostColumnsOfCenters) &&
         is_mostly_zeros(data.x);
}

Fitted fit_projected(const Dataset& data, FitOptions options) {
  check_shapes(data);
  FeatureRows features(data, recipe_of(options), options);
  Survey survey = features.rows().survey();
  check_columns(options, survey);
  survey.precision = data.x.precision();
  std::vector<Index> chosen = first_indices(data.rows());
  std::erase_if(chosen, [&](Index i) { return data.weight(i) == 0; });
  return on_enough_rows(survey, options, Settings(options, survey).working_rows,
                        [&](Index count) -> std::optional<Fitted> {
                          features.draw(count, options.seed);
                          std::optional<OnFeatures> fit = fit_on(features, nullptr, options, {});
                          if (!fit) return std::nullopt;
                          return finished(std::move(*fit), features.encoder(), data.x, chosen, survey, options);
                        });
}

Reading reading_of(const FitOptions& options) { return {.gaps_allowed = true, .names = options.feature_names}; }

Fitted fit_on_columns(const Dataset& data, const FitOptions& options) {
  if (!data.x.is_sparse()) return fit_rows(LocalRows(data, reading_of(options)), options);
  check_shapes(data);
  const BlockSource in_dense_blocks = [&](const auto& visit) {
    for_each_slice(data, data.x.cols(), [&](Dataset block) {
      const Matrix dense = block.x.copy();
      block.x = dense;
      visit(block);
    });
  };
  return fit_rows(LocalRows(in_dense_blocks, reading_of(options)), options);
}

std::optional<Fitted> fit_by_sample(const RowSource& rows, Index count, FitOptions options, const Workers& workers) {
  const Survey& survey = rows.survey();
  Sample sample = rows.sample(count, options.seed);
  if (!sample.complete && !sample.groups.empty() && asks_for_whole_model(options))
    sample = rows.sample(rows_for_groups(survey), options.seed);
  const FeatureRows features(rows, sample, recipe_of(options), options);
  Encoder encoder = features.encoder();
  if (encoder.typical.empty()) encoder.typical = typical_row(sample.x, {});
  const RawRows raw{.all = rows,
                    .sample = sample,
                    .typical = encoder.typical,
                    .many_levels = std::ranges::any_of(options.columns, has_many_levels)};
  std::optional<OnFeatures> fit = fit_on(features, &raw, options, workers);
  if (!fit) return std::nullopt;
  const std::vector<Index> chosen = std::exchange(fit->table, {}).appearances;
  return finished(std::move(*fit), std::move(encoder), sample.x, chosen, survey, options);
}

}  // namespace

Fitted fit_rows(const RowSource& rows, const FitOptions& given, const Workers& workers) {
  const Survey& survey = rows.survey();
  require(survey.outputs > 0, "a fit needs targets: y, or labels and n_classes");
  FitOptions options = given;
  check_columns(options, survey);
  if (std::ranges::all_of(options.columns, [](const Column& column) { return column == Column(); }))
    options.columns.clear();
  return on_enough_rows(survey, options, Settings(options, survey).working_rows,
                        [&](Index count) { return fit_by_sample(rows, count, options, workers); });
}

Fitted fit(const Dataset& data, const FitOptions& options) {
  const ExecutionScope scope(options.execution);
  const SerialBlas serial;
  if (!needs_projection(data, options)) return fit_on_columns(data, options);
  Fitted projected = fit_projected(data, options);
  // A projection can lose what a few columns do together. So where the columns themselves are affordable, they compete.
  constexpr Index kMostColumns = 512;
  constexpr Index kMostEntries = 4'000'000;
  const bool free = !options.start && options.recipe.parts.empty();
  if (!free || data.x.cols() > kMostColumns || data.rows() * data.x.cols() > kMostEntries) return projected;
  Fitted direct = fit_on_columns(data, options);
  const auto loss = [](const Report& report) {
    return report.validation_log_loss.value_or(report.validation_error.value_or(0));
  };
  return loss(direct.report) < loss(projected.report) ? std::move(direct) : std::move(projected);
}

Fitted fit(const BlockSource& source, const FitOptions& options) {
  const ExecutionScope scope(options.execution);
  const SerialBlas serial;
  return fit_rows(LocalRows(source, reading_of(options)), options);
}

Fitted fit_features(const Dataset& data, const FitOptions& options) {
  const ExecutionScope scope(options.execution);
  const SerialBlas serial;
  const LocalRows rows(Dataset{.x = data.x, .weights = data.weights});
  const Survey& survey = rows.survey();
  check_options(options, survey);
  require(options.center_rule != CenterRule::ols, "centers='ols' needs targets");
  Random random(options.seed);
  const Settings settings(options, survey);
  NetworkParameters network;
  network.hidden =
      place_units(options, scaled_input(survey, options.scaling),
                  working_table(rows.sample(settings.working_rows, options.seed), 0, settings).points, survey, random);
  network.weights = Matrix(network.hidden.centers.rows(), 0);
  return labelled(std::move(network), {}, survey, options);
}

}  // namespace rbfnet
