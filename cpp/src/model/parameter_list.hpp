// The members of a network's parameters and of each group among them, as calls of visit(name, member).
// The model file and the Python bindings follow these lists.
#pragma once

#include <concepts>
#include <type_traits>

#include "rbfnet/network.hpp"

namespace rbfnet {

/// The type `Of`, const or not.
template <class Value, class Of>
concept Is = std::same_as<std::remove_const_t<Value>, Of>;

void for_each_member(Is<Warp> auto& warp, auto visit) {
  visit("origins", warp.origins);
  visit("reaches", warp.reaches);
}

void for_each_member(Is<InputMap> auto& input, auto visit) {
  visit("scales", input.scales);
  visit("mixing", input.mixing);
  visit("warp", input.warp);
}

void for_each_member(Is<HiddenLayer> auto& hidden, auto visit) {
  visit("basis", hidden.basis);
  visit("centers", hidden.centers);
  visit("widths", hidden.widths);
  visit("normalize", hidden.normalize);
  for_each_member(hidden.input, visit);
}

void for_each_member(Is<Term> auto& term, auto visit) {
  for_each_member(term.hidden, visit);
  visit("weights", term.weights);
  visit("feature", term.feature);
}

void for_each_member(Is<Polynomial> auto& tail, auto visit) {
  visit("degree", tail.degree);
  visit("origin", tail.origin);
  visit("axes", tail.axes);
  visit("coefficients", tail.coefficients);
}

void for_each_member(Is<Link> auto& link, auto visit) {
  visit("scores", link.scores);
  visit("logits", link.logits);
}

void for_each_member(Is<LogLink> auto& link, auto visit) {
  visit("output", link.output);
  visit("knee", link.knee);
}

void for_each_member(Is<ErrorBars> auto& bars, auto visit) {
  visit("noise", bars.noise);
  visit("growth", bars.growth);
  visit("ignorance", bars.ignorance);
  visit("reach", bars.reach);
  visit("quantiles", bars.quantiles);
}

void for_each_member(Is<Uncertainty> auto& uncertainty, auto visit) {
  visit("anchors", uncertainty.anchors);
  visit("non_negative", uncertainty.non_negative);
  visit("anchor_noise", uncertainty.anchor_noise);
  visit("noise", uncertainty.noise);
  visit("gain", uncertainty.gain);
  visit("spread", uncertainty.spread);
  visit("quantiles", uncertainty.quantiles);
}

void for_each_member(Is<RadialKernel> auto& radial, auto visit) {
  visit("basis", radial.basis);
  visit("width", radial.width);
  visit("variance", radial.variance);
  for_each_member(radial.input, visit);
}

void for_each_member(Is<Kernel> auto& kernel, auto visit) {
  visit("radial", kernel.radial);
  visit("origin", kernel.origin);
  visit("slopes", kernel.slopes);
  visit("curves", kernel.curves);
  visit("group_variance", kernel.group_variance);
  visit("intercept", kernel.intercept);
}

void for_each_member(Is<Likelihood> auto& likelihood, auto visit) {
  visit("family", likelihood.family);
  visit("level", likelihood.level);
  visit("noise", likelihood.noise);
}

void for_each_member(Is<RecipePart> auto& part, auto visit) {
  visit("outputs", part.outputs);
  visit("kernel", part.kernel);
  visit("likelihood", part.likelihood);
  visit("alpha", part.alpha);
  visit("metric", part.metric);
  visit("optimism", part.optimism);
}

void for_each_member(Is<Recipe> auto& recipe, auto visit) {
  visit("n_features", recipe.n_features);
  visit("n_classes", recipe.n_classes);
  visit("parts", recipe.parts);
  visit("features", recipe.features);
  visit("ensemble", recipe.ensemble);
}

void for_each_member(Is<Column> auto& column, auto visit) {
  visit("kind", column.kind);
  visit("levels", column.levels);
  visit("period", column.period);
}

void for_each_member(Is<Embedding> auto& embedding, auto visit) {
  visit("lookup", embedding.lookup);
  visit("column", embedding.column);
  visit("other", embedding.other);
  visit("factor", embedding.factor);
  visit("period", embedding.period);
  visit("knots", embedding.knots);
  visit("values", embedding.values);
}

void for_each_member(Is<Encoder> auto& encoder, auto visit) {
  visit("typical", encoder.typical);
  visit("embeddings", encoder.embeddings);
  visit("projection", encoder.projection);
  visit("unseen_variances", encoder.unseen_variances);
}

void for_each_member(Is<Member> auto& member, auto visit) {
  visit("mixing", member.mixing);
  visit("centers", member.centers);
  visit("weights", member.weights);
}

void for_each_member(Is<Ensemble> auto& ensemble, auto visit) {
  visit("outputs", ensemble.outputs);
  visit("inputs", ensemble.inputs);
  visit("members", ensemble.members);
  visit("slopes", ensemble.slopes);
  visit("low", ensemble.low);
  visit("high", ensemble.high);
}

void for_each_member(Is<Cells> auto& cells, auto visit) {
  visit("outputs", cells.outputs);
  visit("radial", cells.radial);
  visit("gains", cells.gains);
  visit("seeds", cells.seeds);
  visit("overlap", cells.overlap);
  visit("members", cells.members);
  visit("weights", cells.weights);
  visit("centers", cells.centers);
}

void for_each_member(Is<NetworkParameters> auto& network, auto visit) {
  for_each_member(network.hidden, visit);
  visit("weights", network.weights);
  visit("bias", network.bias);
  visit("tail", network.tail);
  visit("classes", network.classes);
  visit("link", network.link);
  visit("feature_names", network.feature_names);
  visit("precision", network.precision);
  visit("error_bars", network.error_bars);
  visit("terms", network.terms);
  visit("log_links", network.log_links);
  visit("recipe", network.recipe);
  visit("uncertainties", network.uncertainties);
  visit("columns", network.columns);
  visit("encoder", network.encoder);
  visit("ensembles", network.ensembles);
  visit("multilabel", network.multilabel);
  visit("cells", network.cells);
}

struct IgnoreMember {
  void operator()(const char* /*name*/, const auto& /*member*/) const {}
};

/// Whatever has a list above.
template <class Value>
concept ParameterGroup = requires(Value& value) { for_each_member(value, IgnoreMember{}); };

/// A vector of them.
template <class Value>
concept ParameterGroups = ParameterGroup<typename Value::value_type>;

}  // namespace rbfnet
