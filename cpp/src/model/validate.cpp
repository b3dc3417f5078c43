#include "model/validate.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"
#include "model/cell_evaluator.hpp"
#include "model/encoding.hpp"
#include "model/kernel.hpp"
#include "model/monomials.hpp"
#include "model/requirements.hpp"

namespace rbfnet {
namespace {

void validate_input(const InputMap& input, Index features) {
  if (!input.scales.empty()) require_values(input.scales, "scales", features, "feature");
  if (!input.mixing.empty()) require_shape(input.mixing, "mixing", input.mixing.rows(), features);
  if (input.warp.origins.empty() && input.warp.reaches.empty()) return;
  require_values(input.warp.origins, "the warp's origins", features, "feature");
  require_sizes(input.warp.reaches, "the warp's reaches", features, "feature");
}

void validate_hidden(const HiddenLayer& hidden) {
  require(!hidden.centers.empty(), "centers must have at least one row and one column");
  require_finite(hidden.centers, "centers");
  require_values(hidden.widths, "widths", hidden.centers.rows(), "center");
  require_positive(*std::ranges::min_element(hidden.widths), "widths");
  require_known(hidden.basis, "basis");
  validate_input(hidden.input, hidden.centers.cols());
}

void validate_units(const Term& term, Index coordinates, Index outputs) {
  validate_hidden(term.hidden);
  require_shape(term.hidden.centers, "centers", term.hidden.centers.rows(), coordinates);
  require(outputs > 0, "a term must have at least one output");
  require_shape(term.weights, "weights", term.hidden.centers.rows(), outputs);
}

// A term on one of `inputs`.
void validate_curve(const Term& curve, Index inputs, Index outputs) {
  require(curve.feature >= 0 && curve.feature < inputs, "feature must be from 0 to ", inputs - 1, ", not ",
          curve.feature);
  validate_units(curve, 1, outputs);
}

void validate_error_bars(const ErrorBars& bars, Index outputs) {
  const Index count = bars.noise.empty() ? 0 : outputs;
  for (const auto* values : {&bars.noise, &bars.growth, &bars.ignorance}) {
    require_sizes(*values, "the error bars", count, "output");
  }
  require_positive(bars.reach, "the error bars' reach");
  if (bars.quantiles.rows() == 0) return;
  require_shape(bars.quantiles, "the error bars' quantiles", bars.quantiles.rows(), count);
}

void validate_tail(const Polynomial& tail, Index features, Index outputs) {
  require(tail.degree >= 0, "the tail's degree must be at least 0, not ", tail.degree);
  require(tail.degree > 0 || tail.coefficients.empty(),
          "a tail of degree 0 has no coefficients: the constant is the bias");
  if (tail.degree == 0) return;
  require_values(tail.origin, "the tail's origin", features, "feature");
  require_shape(tail.axes, "the tail's axes", tail.axes.rows(), features);
  require(
      outputs > 0 && count_monomials(tail.axes.rows(), tail.degree) == static_cast<double>(tail.coefficients.rows()),
      "the tail must have one row of coefficients for each monomial of degree 1 to ", tail.degree, " (",
      count_monomials(tail.axes.rows(), tail.degree), "), not ", tail.coefficients.rows());
  require_shape(tail.coefficients, "the tail's coefficients", tail.coefficients.rows(), outputs);
}

void validate_link(const Link& link) {
  require(link.scores.size() >= 2, "the link needs at least two points");
  require_finite(link.scores, "the link's scores");
  require_values(link.logits, "the link's logits", std::ssize(link.scores), "score");
  for (const auto* values : {&link.scores, &link.logits}) {
    require(is_increasing(*values), "the link must be increasing");
  }
}

void validate_log_links(const std::vector<LogLink>& links, Index outputs) {
  std::vector<bool> taken(links.empty() ? 0 : outputs);
  validate_each(links, "log_links", [&](const LogLink& link) {
    require(link.output >= 0 && link.output < outputs, "output must be from 0 to ", outputs - 1, ", not ", link.output);
    require(!taken[link.output], "output ", link.output, " has a log link already");
    taken[link.output] = true;
    require(std::isfinite(link.knee), "knee must be finite, not ", link.knee);
  });
}

void validate_kernel(const Kernel& kernel, Index features) {
  require(!kernel.radial.empty(), "a kernel must have at least one radial term");
  validate_each(kernel.radial, "radial", [&](const RadialKernel& radial) {
    require_known(radial.basis, "basis");
    require(definiteness(radial.basis).degree < 0, "the basis must decay, and '", name(radial.basis), "' grows");
    require_positive(radial.width, "width");
    require_non_negative(radial.variance, "variance");
    validate_input(radial.input, features);
  });
  require(kernel.radial.size() == 1 || std::ranges::max(kernel.radial, {}, &RadialKernel::variance).variance > 0,
          "one of several radial terms must have a variance above 0");
  if (!kernel.slopes.empty()) require_sizes(kernel.slopes, "slopes", features, "feature");
  if (!kernel.slopes.empty() || !kernel.origin.empty()) require_values(kernel.origin, "origin", features, "feature");
  validate_each(kernel.curves, "curves",
                [&](const Term& curve) { validate_curve(curve, features, curve.weights.cols()); });
  require_non_negative(kernel.group_variance, "group_variance");
}

void validate_cells(const Cells& cells, const NetworkParameters& network) {
  const Index features = network.hidden.centers.cols();
  const Matrix& centers = centers_of(cells, network);
  const Index count = cells.seeds.rows();
  require(!cells.outputs.empty() && count > 0 && !cells.members.empty(), "it needs outputs, seeds and members");
  require_positions(cells.outputs, "outputs", network.weights.cols());
  validate_kernel({.radial = cells.radial}, features);
  require_values(cells.gains, "gains", std::ssize(cells.radial), "radial term");
  for (std::size_t t = 0; t < cells.radial.size(); ++t)
    require_positive(cells.radial[t].width / cells.gains[t], "a width over its gain");
  require_positive(cells.overlap, "overlap");
  require_shape(cells.seeds, "seeds", count, features);
  require_shape(centers, "centers", centers.rows(), features);
  require_shape(cells.weights, "weights", std::ssize(cells.members), std::ssize(cells.outputs));
  require(std::ssize(cells.members) % count == 0, "each of the ", count, " cells must have as many members");
  for (Index cell = 0; cell < count; ++cell) {
    const auto members = members_of(cells, cell);
    require_positions({members.begin(), members.end()}, "a cell's members", centers.rows());
  }
}

void validate_part(const RecipePart& part, const Recipe& recipe) {
  validate_kernel(part.kernel, recipe.n_features);
  const Family family = part.likelihood.family;
  require_known(family, "family");
  require(family != Family::softmax || recipe.n_classes > 0, "the family 'softmax' needs classes");
  require(!has_log_link(family) || (part.outputs.size() == 1 && recipe.n_classes == 0), "the family '", name(family),
          "' is for one output of a regression");
  require_positive(part.likelihood.level, "level");
  validate_each(part.likelihood.noise, "noise",
                [&](const Term& curve) { validate_curve(curve, recipe.n_features, 1); });
  require_non_negative(part.alpha, "alpha");
  require_known(part.metric, "metric");
  require_positive(part.optimism, "optimism");
}

Index count_outputs(const Recipe& recipe) {
  Index outputs = 0;
  for (const RecipePart& part : recipe.parts) outputs += std::ssize(part.outputs);
  return outputs;
}

void validate_uncertainty(const Uncertainty& uncertainty, const Matrix& centers, Index outputs) {
  constexpr Index kLeastLevels = 3;  // a median, and one on each side of it
  const Matrix& anchors = uncertainty.anchors.empty() ? centers : uncertainty.anchors;
  require_shape(anchors, "anchors", anchors.rows(), centers.cols());
  require_sizes(uncertainty.anchor_noise, "anchor_noise", anchors.rows(), "anchor");
  require_sizes(uncertainty.noise, "noise", outputs, "output of the part");
  require_sizes(uncertainty.gain, "gain", outputs, "output of the part");
  validate_each(uncertainty.spread, "spread", [&](const Term& curve) { validate_curve(curve, centers.cols() + 1, 1); });
  const Index levels = uncertainty.quantiles.rows();
  require(levels >= kLeastLevels, "quantiles must have at least ", kLeastLevels, " rows, not ", levels);
  require_shape(uncertainty.quantiles, "quantiles", levels, outputs);
}

void validate_statistics(const NetworkParameters& network) {
  const Recipe& recipe = network.recipe;
  require(network.uncertainties.empty() || network.uncertainties.size() == recipe.parts.size(),
          "there must be one of the uncertainties for each part of the recipe (", recipe.parts.size(), "), not ",
          network.uncertainties.size());
  if (recipe.parts.empty()) return;
  validate(recipe);
  const Index features = network.hidden.centers.cols();
  const Index classes = count_labels(network.classes);
  require(
      recipe.n_features == features && count_outputs(recipe) == network.weights.cols() && recipe.n_classes == classes,
      "the recipe is for ", recipe.n_features, " features, ", count_outputs(recipe), " outputs and ", recipe.n_classes,
      " classes, but the network has ", features, ", ", network.weights.cols(), " and ", classes);
  auto part = recipe.parts.begin();
  validate_each(network.uncertainties, "uncertainties", [&](const Uncertainty& uncertainty) {
    validate_uncertainty(uncertainty, network.hidden.centers, std::ssize((part++)->outputs));
  });
}

}  // namespace

Index count_labels(const Labels& labels) {
  return std::visit([](const auto& values) { return std::ssize(values); }, labels);
}

void validate(const Recipe& recipe) {
  require(!recipe.parts.empty(), "a recipe must have at least one part");
  require(recipe.n_features >= 1, "the recipe's n_features must be at least 1, not ", recipe.n_features);
  require(recipe.features.empty() || (std::ssize(recipe.features) == recipe.n_features && recipe.features[0] >= 0 &&
                                      is_increasing(recipe.features)),
          "the recipe's features must be empty, or one increasing number for each");
  const Index outputs = count_outputs(recipe);
  const Index classes = recipe.n_classes;
  require(classes == 0 || (classes >= 2 && recipe.parts.size() == 1 && outputs == (classes == 2 ? 1 : classes)),
          "a recipe with ", recipe.parts.size(), " parts and ", outputs, " outputs cannot have ", classes, " classes");
  std::vector<bool> taken(outputs);
  validate_each(recipe.parts, "the recipe's parts", [&](const RecipePart& part) {
    require(!part.outputs.empty(), "outputs is empty");
    for (const std::int64_t output : part.outputs) {
      require(output >= 0 && output < outputs && !taken[output], "each of the outputs from 0 to ", outputs - 1,
              " must be in exactly one part, but here is ", output);
      taken[output] = true;
    }
    validate_part(part, recipe);
  });
}

void validate(const NetworkParameters& parameters) {
  const Index features = parameters.hidden.centers.cols();
  const Index outputs = parameters.weights.cols();
  validate_hidden(parameters.hidden);
  require_shape(parameters.weights, "weights", parameters.hidden.centers.rows(), outputs);
  require_values(parameters.bias, "bias", outputs, "output");
  validate_tail(parameters.tail, features, outputs);
  validate_link(parameters.link);
  validate_error_bars(parameters.error_bars, outputs);
  const Index classes = count_labels(parameters.classes);
  require(classes == 0 || (outputs == 1 ? classes == 2 : classes == outputs), "a network with ", outputs,
          " outputs cannot have ", classes, " classes");
  require(classes == 0 || !parameters.multilabel, "a network with classes cannot be multilabel");
  validate_encoding(parameters);
  const Index columns = count_columns(parameters);
  require(parameters.feature_names.empty() || std::ssize(parameters.feature_names) == columns,
          "feature_names must have one name for each feature (", columns, "), not ", parameters.feature_names.size());
  validate_each(parameters.terms, "terms", [&](const Term& term) {
    term.feature == kAllFeatures ? validate_units(term, features, outputs) : validate_curve(term, features, outputs);
  });
  validate_each(parameters.cells, "cells", [&](const Cells& cells) { validate_cells(cells, parameters); });
  require(classes == 0 || parameters.log_links.empty(), "a network with classes cannot have log_links");
  validate_log_links(parameters.log_links, outputs);
  validate_statistics(parameters);
}

}  // namespace rbfnet
