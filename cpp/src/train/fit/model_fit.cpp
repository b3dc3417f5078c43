#include "train/fit/model_fit.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"
#include "model/kernel.hpp"
#include "select/select.hpp"
#include "train/fit/assessment.hpp"
#include "train/fit/part_fit.hpp"

namespace rbfnet {
namespace {

Selection recipe_for(const Table& table, const Survey& survey, const Settings& settings) {
  const Request request = settings.request(table, survey);
  Selection selection{.recipe = settings.recipe, .blunders = request.may_set_rows_aside};
  Recipe& recipe = selection.recipe;
  if (recipe.parts.empty()) {
    selection = select_recipe(table, request);
    for (RecipePart& part : recipe.parts) {
      for (RadialKernel& radial : part.kernel.radial) radial.width *= settings.width_factor;
    }
  }
  if (settings.alpha && !settings.recipe.parts.empty()) {
    for (RecipePart& part : recipe.parts) part.alpha = *settings.alpha / settings.weight_unit(table, survey);
  }
  return selection;
}

// Whether a time's trend moves a regression by more than its noise. Queries are then likely to be forecasts, on which
// no held-out row can judge an ensemble.
bool follows_time(const RecipePart& part, const Table& table, const Settings& settings) {
  for (Index f = 0; f < std::ssize(part.kernel.slopes) && table.n_classes == 0 && !settings.columns.empty(); ++f) {
    const std::int64_t feature = settings.features.empty() ? f * kFeatureRoles : settings.features[f];
    if (feature % kFeatureRoles != 0 || !settings.columns[feature / kFeatureRoles].is_time()) continue;
    const auto times = transposed(table.points.x).row(f);
    if (part.kernel.slopes[f] * (times.maxCoeff() - times.minCoeff()) > std::sqrt(part.alpha)) return true;
  }
  return false;
}

// A part's columns in their places among all of the outputs.
Matrix widened(const Matrix& own, const std::vector<std::int64_t>& outputs, Index all) {
  Matrix wide(own.rows(), all);
  transposed(wide)(std::span(outputs), Eigen::placeholders::all) = transposed(own);
  return wide;
}

Matrix stacked(const Matrix& upper, const Matrix& lower) {
  Matrix both(upper.rows() + lower.rows(), lower.cols());
  std::copy_n(lower.data(), lower.size(), std::copy_n(upper.data(), upper.size(), both.data()));
  return both;
}

// The first part gives the main layer.
void add_part(NetworkParameters part, const std::vector<std::int64_t>& outputs, NetworkParameters& whole) {
  const Index all = std::ssize(whole.bias);
  for (std::size_t k = 0; k < outputs.size(); ++k) whole.bias[outputs[k]] = part.bias[k];
  for (Cells& cells : part.cells) {
    cells.outputs = outputs;
    if (!whole.weights.empty() && part.hidden.centers != whole.hidden.centers) cells.centers = part.hidden.centers;
    whole.cells.push_back(std::move(cells));
  }
  if (whole.weights.empty()) {
    whole.hidden = std::move(part.hidden);
    whole.weights = widened(part.weights, outputs, all);
    whole.link = part.link;
  } else if (!transposed(part.weights).isZero(0)) {
    whole.terms.push_back({.hidden = std::move(part.hidden), .weights = widened(part.weights, outputs, all)});
  }
  for (Term& term : part.terms) {
    term.weights = widened(term.weights, outputs, all);
    whole.terms.push_back(std::move(term));
  }
  for (Ensemble& ensemble : part.ensembles) {
    ensemble.outputs = outputs;
    whole.ensembles.push_back(std::move(ensemble));
  }
  for (const LogLink& link : part.log_links)
    whole.log_links.push_back({.output = static_cast<Index>(outputs[0]), .knee = link.knee});
  for (Uncertainty& uncertainty : part.uncertainties) {
    if (uncertainty.anchors == whole.hidden.centers) uncertainty.anchors = {};
    whole.uncertainties.push_back(std::move(uncertainty));
  }
  if (part.tail.degree == 0) return;
  // The parts' linear terms have one origin, the mean row.
  whole.tail = {.degree = 1,
                .origin = part.tail.origin,
                .axes = stacked(whole.tail.axes, part.tail.axes),
                .coefficients = stacked(whole.tail.coefficients, widened(part.tail.coefficients, outputs, all))};
}

// Of everything that has a row for each point.
void reorder_units(const std::vector<Index>& order, NetworkParameters& network) {
  const auto reorder = [&](HiddenLayer& hidden, Matrix& weights) {
    hidden.centers = rows_of(hidden.centers, order);
    weights = rows_of(weights, order);
  };
  for (Uncertainty& uncertainty : network.uncertainties) uncertainty.anchors = network.hidden.centers;
  reorder(network.hidden, network.weights);
  for (Term& term : network.terms) {
    if (term.feature == kAllFeatures) reorder(term.hidden, term.weights);
  }
}

}  // namespace

std::optional<NetworkParameters> fit_model(const RowSource& rows, const Table& table, const RawRows* raw,
                                           const Settings& settings, Report& report) {
  const Survey& survey = rows.survey();
  const Selection selection = recipe_for(table, survey, settings);
  NetworkParameters network{.bias = std::vector<double>(survey.outputs), .recipe = selection.recipe};
  // centers='all' by itself asks for the regularisation network. With an alpha, it comes from a report.
  const bool layers_alone = !settings.fit_intercept || settings.width_factor != 1 ||
                            (settings.center_rule == CenterRule::all && !settings.alpha);
  const bool wanted = !layers_alone && (selection.free || selection.recipe.ensemble);
  double training = 0;
  double validation = 0;
  Index set_aside = 0;
  bool clustered = false;
  bool holds_rows = false;
  for (RecipePart& part : network.recipe.parts) {
    const bool blends = raw != nullptr && (raw->many_levels || (wanted && !follows_time(part, table, settings)));
    Report own;
    std::optional<PartFit> fitted =
        fit_part(rows, table.columns(part.outputs), blends ? raw : nullptr, part, selection.blunders, settings, own);
    if (!fitted) return std::nullopt;
    add_part(std::move(fitted->network), part.outputs, network);
    clustered = clustered || fitted->clustered;
    holds_rows = holds_rows || fitted->holds_rows;
    const double share = static_cast<double>(part.outputs.size()) / static_cast<double>(survey.outputs);
    training = std::hypot(training, std::sqrt(share) * own.training_rmse.value_or(0));
    const double error = own.validation_error.value_or(0);
    validation = settings.multilabel ? validation + share * error : std::hypot(validation, std::sqrt(share) * error);
    set_aside += own.outliers;
    own.warnings.insert(own.warnings.begin(), report.warnings.begin(), report.warnings.end());
    if (&part == network.recipe.parts.data()) report = own;
    report.warnings = own.warnings;
  }
  if (settings.center_rule == CenterRule::all) reorder_units(table.original_order(), network);

  const auto& parts = network.recipe.parts;
  report.training_rmse = training;
  report.validation_error = validation;
  report.metric = name(parts[0].metric);
  report.link = name(network.log_links.empty() ? LinkRule::identity : LinkRule::log);
  if (!network.log_links.empty() && std::ssize(network.log_links) < survey.outputs)
    report.link = name(LinkRule::automatic);
  if (std::ranges::any_of(parts, [](const RecipePart& part) { return !is_plain(part.likelihood); })) {
    report.loss = name(survey.n_classes > 0 ? Loss::cross_entropy : Loss::deviance);
  }
  note_rows_set_aside(set_aside, report);
  network.recipe.ensemble = !network.ensembles.empty();
  network.recipe.features = settings.features;
  describe(network.recipe, settings.feature_names, report);
  if (clustered) report.terms += ". The rows come in clusters, so the validation is for new clusters";
  if (holds_rows && report.centers == name(CenterRule::inducing)) report.centers = name(CenterRule::cells);
  if (holds_rows) report.terms += ". The training rows are its centers, so it and its file hold them";
  return network;
}

}  // namespace rbfnet
