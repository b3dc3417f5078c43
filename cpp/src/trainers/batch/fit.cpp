#include "trainers/batch/fit.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "compute/blas/table.hpp"
#include "compute/parallel.hpp"
#include "model/validate.hpp"
#include "stages/hidden/scaling.hpp"
#include "stages/importance.hpp"
#include "trainers/batch/assessment.hpp"
#include "trainers/batch/check_options.hpp"
#include "trainers/batch/draft.hpp"
#include "trainers/batch/implied.hpp"
#include "trainers/batch/outliers.hpp"
#include "trainers/batch/placement.hpp"
#include "trainers/batch/refinement.hpp"
#include "trainers/batch/wide.hpp"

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

// The user's own wishes about the loss and the centers come before robustness.
bool may_set_rows_aside(const FitOptions& options, const Survey& survey, const Sample& sample) {
  constexpr Index kLeastRows = 50;
  return survey.n_classes == 0 && sample.complete && sample.rows() >= kLeastRows && layout_is_free(options) &&
         !options.alpha && options.descent.loss == Loss::automatic && options.solver == Solver::automatic &&
         refinement_asked(options) == Refine::none;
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
  require(refinement_asked(options) == Refine::none || rows.in_memory() || survey.rows <= working_rows(survey, options),
          "refine='", name(refinement_asked(options)), "' needs the rows in memory; use refine='auto' or None");
  const bool every_row = options.center_rule == CenterRule::all;
  const Sample sample = working_sample(rows, options);
  if (options.solver != Solver::lms)
    require_memory_for_solve(every_row ? sample.rows() : centers_asked(options, survey), every_row, options.solver);

  Random random(options.seed);
  Draft draft = solved(rows, sample, options, random);
  if (may_set_rows_aside(options, survey, sample)) set_outliers_aside(draft, sample, options, random);
  cross_check_metric(draft, sample, survey, options, random);
  if (sample.complete && draft.report.centers == name(CenterRule::all)) {
    draft.report.merged_rows = survey.rows - sample.rows();
  }

  if (refinement_asked(options) != Refine::none) {
    refine_as_asked(draft, rows, sample, options, random);
  } else if (draft.held_out) {
    assess(*draft.held_out, sample, survey, draft.network, draft.report, random);
    // LMS has no closed form for leaving a row out.
    if (options.solver == Solver::lms) draft.report.validation_error.reset();
  } else {
    assess_by_training_error(draft.squared_error, draft.network.weights.rows(), sample, survey, draft.network, random);
  }

  note_unused_size(options, draft.report);
  Fitted fitted = labelled(std::move(draft.network), std::move(draft.report), survey, options);
  const Index paths = all_is_given(options) ? std::clamp<Index>(survey.rows / 64, 32, 256) : 256;
  fitted.report.feature_importances = feature_importances(fitted.network, sample, paths, random);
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
  network.hidden =
      place_units(options, scaled_input(survey, options.scaling), working_sample(rows, options), survey, random);
  network.weights = Matrix(network.hidden.centers.rows(), 0);
  return labelled(std::move(network), {}, survey, options);
}

}  // namespace rbfnet
