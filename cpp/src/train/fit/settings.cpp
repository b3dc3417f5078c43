#include "train/fit/settings.hpp"

#include "base/checks.hpp"
#include "place/scaling.hpp"
#include "place/widths.hpp"

namespace rbfnet {
namespace {

// Size chooses the solver, and these are all of the sizes at which it does.
constexpr Index kWorkingRows = 32768;
constexpr Index kWorkingRowsPerCenter = 48;
constexpr Index kMostRowsTakenWhole = 65536;
constexpr Index kMostGroupedRows = 262'144;
constexpr Index kMostWorkingNumbers = Index{1} << 22;
constexpr Index kMostPointsKeptUnasked = 512;  // Among so few, held-out errors cannot show that fewer units will do.
constexpr Index kMostCenters = 4096;
constexpr Index kLeastCenters = 1024;
constexpr Index kMostPairs = 2'000'000'000;  // rows x centers

bool leaves_size_free(const FitOptions& options) {
  const CenterRule rule = options.center_rule;
  return options.centers.empty() && !widths_are_fixed(options) &&
         (is_layout(rule) || (!options.n_centers && (rule == CenterRule::automatic || rule == CenterRule::all)));
}

bool allows_likelihood(const FitOptions& options) {
  return leaves_size_free(options) && !options.normalize && options.penalty != Penalty::ridge &&
         (options.solver == Solver::automatic || options.solver == Solver::cholesky);
}

// By name, or through the options that only it reads.
Refine refinement_asked(const FitOptions& options) {
  if (options.refine != Refine::automatic) return options.refine;
  const DescentOptions& descent = options.descent;
  // LMS and conjugate gradients read these options too, and given widths or centers stay as they are.
  const bool ours = options.solver != Solver::lms && options.solver != Solver::cg && !widths_are_fixed(options) &&
                    options.centers.empty();
  if (ours && (descent.learning_rates || descent.batch_size)) return Refine::adam;
  if (ours && (descent.max_epochs || descent.early_stopping)) return Refine::lbfgs;
  return descent.loss == Loss::cross_entropy && !allows_likelihood(options) ? Refine::lbfgs : Refine::none;
}

Index rows_to_draw(const Settings& settings, const Survey& survey) {
  if (settings.center_rule == CenterRule::all || settings.center_rule == CenterRule::cells) return survey.rows;
  const bool small = survey.rows <= kMostRowsTakenWhole && survey.rows * survey.features <= kMostWorkingNumbers;
  if (small && !settings.start && asks_for_whole_model(settings)) return survey.rows;
  // A regression whose layer and alpha are given chooses nothing: its sample only sizes the error bars.
  const Index given = settings.start ? settings.start->n_centers() : settings.centers.rows();
  if (given > 0 && survey.outputs > 0 && survey.n_classes == 0 && settings.all_given && !settings.refines() &&
      settings.solver != Solver::lms && settings.width_rule == WidthRule::automatic) {
    return std::max<Index>(4096, 16 * given);
  }
  return std::max(kWorkingRows, kWorkingRowsPerCenter * std::min(settings.n_centers.value_or(0), survey.rows));
}

}  // namespace

Settings::Settings(const FitOptions& options, const Survey& survey) : FitOptions(options) {
  refine = refinement_asked(options);
  if (descent.loss == Loss::deviance) descent.loss = Loss::automatic;
  if (multilabel) std::tie(descent.loss, link) = std::pair(Loss::squared_error, LinkRule::identity);
  // A warm start from a whole model goes on from what it learned, with a unit on each of the new rows.
  if (start && !start->parameters().recipe.parts.empty() && leaves_size_free(options) && !refines() &&
      solver != Solver::lms) {
    if (recipe.parts.empty()) recipe = start->parameters().recipe;
    start.reset();
  }
  // LMS and the random starts are asked for as methods, and would not converge from wide units.
  textbook = widths_are_fixed(options) || solver == Solver::lms || center_rule == CenterRule::autoencoder ||
             (center_rule == CenterRule::random && refines());
  free_layout = center_rule == CenterRule::automatic && centers.empty() && !widths_are_fixed(options) && !start;
  all_given = alpha && (start || (widths_are_fixed(options) && !asks_for_metric()));
  basis_decays = definiteness(basis.value_or(Basis::gaussian)).degree < 0;
  trains_units = n_centers && free_layout && width_factor == 1 && basis_decays && options.refine == Refine::automatic &&
                 !refines();
  working_rows = rows_to_draw(*this, survey);
}

bool Settings::solves_directly(const Table& table) const {
  return table.points.complete && (solver == Solver::automatic || solver == Solver::cholesky);
}

bool Settings::every_point_a_center(const Table& table) const {
  if (!centers.empty()) return false;
  if (center_rule != CenterRule::automatic) return center_rule == CenterRule::all;
  if (n_centers) return *n_centers >= table.size();
  if (solver == Solver::cg || normalize || !(basis_decays || may_have_tail(table)) || penalty == Penalty::ridge)
    return false;
  return !refines() && table.size() <= (solves_directly(table) ? kMostPointsAsCenters : kLeastCenters);
}

bool Settings::solves_densely(const Table& table) const {
  return every_point_a_center(table) && solves_directly(table) &&
         (center_rule == CenterRule::all || alpha || n_centers || table.size() <= kMostPointsKeptUnasked);
}

bool Settings::sum_of_terms(const Table& table) const {
  if (textbook || start || normalize || penalty == Penalty::ridge || refines() || !basis_decays) return false;
  if (every_point_a_center(table) && solves_directly(table)) return true;
  return (free_layout || is_layout(center_rule)) && allows_likelihood(*this);
}

std::optional<Index> Settings::size_of_layer(const Table& table, const Survey& survey) const {
  if (!centers.empty()) return centers.rows();
  const bool many = table.size() > kMostPointsAsCenters;
  if (n_centers || center_rule != CenterRule::automatic || refines() || !many) return n_centers;
  return std::clamp(kMostPairs / survey.rows, kLeastCenters, kMostCenters);
}

// A drawn row weighs as much as the rows that it stands for, but is as noisy as one of them.
double Settings::weight_unit(const Table& table, const Survey& survey) const {
  return table.ordinary_weight() *
         (table.points.complete ? 1 : static_cast<double>(table.rows()) / static_cast<double>(survey.rows));
}

Request Settings::request(const Table& table, const Survey& survey) const {
  const bool on_the_data = is_layout(center_rule) || center_rule == CenterRule::automatic ||
                           center_rule == CenterRule::all || center_rule == CenterRule::sample ||
                           center_rule == CenterRule::kmeans;
  const bool whole = sum_of_terms(table);
  const bool every_point = !textbook && every_point_a_center(table);
  return {
      .plain = scaled_input(survey, scaling),
      .scaling = scaling,
      // Refinement would need a warped copy of every row.
      .may_warp = scaling == Scaling::standard && on_the_data && basis_decays && (table.points.complete || !refines()),
      .intercept = fit_intercept,
      .metric = metric,
      .basis = basis_decays ? basis : std::nullopt,
      // The user's alpha belongs to another problem if a layer has fewer units than points.
      .alpha = alpha && (whole || every_point) ? std::optional(*alpha / weight_unit(table, survey)) : std::nullopt,
      .link = link,
      .loss = descent.loss,
      .may_set_rows_aside = survey.n_classes == 0 && descent.loss == Loss::automatic && !refines() && !textbook &&
                            centers.empty() && alpha != 0.0,
      .sum_of_terms = whole,
      .dense = whole || every_point || (!textbook && size_of_layer(table, survey).value_or(0) >= kLeastCenters),
      .seed = seed};
}

Index rows_for_groups(const Survey& survey) {
  return std::clamp(kMostWorkingNumbers / survey.features, kWorkingRows, kMostGroupedRows);
}

bool asks_for_whole_model(const FitOptions& options) {
  return allows_likelihood(options) && refinement_asked(options) == Refine::none &&
         definiteness(options.basis.value_or(Basis::gaussian)).degree < 0;
}

Table working_table(const Sample& sample, Index n_classes, const Settings& settings) {
  Table table(sample, n_classes, false);
  const bool every_row = settings.center_rule == CenterRule::all || settings.center_rule == CenterRule::cells;
  require(!every_row || settings.n_centers.value_or(table.size()) >= table.size(), "centers='",
          name(settings.center_rule),
          "' makes every row a center, so it cannot keep to n_centers; leave one of them on 'auto'");
  require(sample.groups.empty() || std::ranges::min(sample.groups) < std::ranges::max(sample.groups),
          "groups must have at least 2 distinct values, so that one can be held out");
  const bool whole = settings.sum_of_terms(table);
  require(
      whole || !is_layout(settings.center_rule), "centers='", name(settings.center_rule),
      "' needs the automatic model: leave widths, normalize, penalty, solver and refine at their defaults, and use a "
      "basis that decays");
  if (whole && !sample.groups.empty()) table = Table(sample, table.n_classes, true);
  if (whole || settings.free_layout) return table.subset(Random(settings.seed + 2).permutation(table.size()));
  return settings.center_rule == CenterRule::all ? table.subset(table.original_order()) : table;
}

}  // namespace rbfnet
