#include "train/fit/fit.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "calibrate/importance.hpp"
#include "compute/blas/table.hpp"
#include "compute/parallel.hpp"
#include "model/validate.hpp"
#include "place/scaling.hpp"
#include "solve/solve.hpp"
#include "train/fit/check_options.hpp"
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

template <class Rows>
Fitted fit_here(const Rows& rows, const FitOptions& options) {
  const ExecutionScope scope(options.execution);
  const SerialBlas serial;
  return fit_rows(LocalRows(rows), options);
}

}  // namespace

Fitted fit_rows(const RowSource& rows, const FitOptions& options) {
  const Survey& survey = rows.survey();
  require(survey.outputs > 0, "a fit needs targets: y, or labels and n_classes");
  check_options(options, survey);
  const Settings settings(options, survey);
  require(!settings.refines() || rows.in_memory() || survey.rows <= settings.working_rows, "refine='",
          name(settings.refine), "' needs the rows in memory; use refine='auto' or None");
  const bool every_row = options.center_rule == CenterRule::all;
  const Table table = working_table(rows, settings);
  if (options.solver != Solver::lms) {
    require_memory_for_solve(every_row ? table.size() : centers_asked(options, survey), every_row, options.solver);
  }

  Random random(options.seed);
  Report report;
  NetworkParameters network =
      (settings.sum_of_terms(table) ? fit_model : fit_layer)(rows, table, settings, random, report);
  if (table.points.complete && report.centers == name(CenterRule::all)) report.merged_rows = survey.rows - table.size();
  note_unused_size(settings, report);
  Fitted fitted = labelled(std::move(network), std::move(report), survey, options);
  const Index paths = settings.all_given ? std::clamp<Index>(survey.rows / 64, 32, 256) : 256;
  fitted.report.feature_importances = feature_importances(fitted.network, table.points, paths, random);
  return fitted;
}

Fitted fit(const Dataset& data, const FitOptions& options) { return fit_here(data, options); }

Fitted fit(const BlockSource& source, const FitOptions& options) { return fit_here(source, options); }

Fitted fit_features(const Dataset& data, const FitOptions& options) {
  const ExecutionScope scope(options.execution);
  const SerialBlas serial;
  const LocalRows rows(Dataset{.x = data.x, .weights = data.weights});
  const Survey& survey = rows.survey();
  check_options(options, survey);
  require(options.center_rule != CenterRule::ols, "centers='ols' needs targets");
  Random random(options.seed);
  NetworkParameters network;
  network.hidden = place_units(options, scaled_input(survey, options.scaling),
                               working_table(rows, Settings(options, survey)).points, survey, random);
  network.weights = Matrix(network.hidden.centers.rows(), 0);
  return labelled(std::move(network), {}, survey, options);
}

}  // namespace rbfnet
