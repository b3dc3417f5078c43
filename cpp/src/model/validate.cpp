#include "model/validate.hpp"

#include <algorithm>
#include <functional>

#include "base/checks.hpp"
#include "model/monomials.hpp"

namespace rbfnet {
namespace {

void require_values(const std::vector<double>& values, std::string_view name, Index count, std::string_view each) {
  require(std::ssize(values) == count, name, " must have one value for each ", each, " (", count, "), not ",
          values.size());
  require_finite(values, name);
}

void require_shape(const Matrix& values, std::string_view name, Index rows, Index cols) {
  require(values.rows() == rows && values.cols() == cols, name, " must be ", rows, " x ", cols, ", not ", values.rows(),
          " x ", values.cols());
  require_finite(values, name);
}

void require_sizes(const std::vector<double>& values, std::string_view name, Index count, std::string_view each) {
  require_values(values, name, count, each);
  for (const double value : values) require_non_negative(value, name);
}

void validate_hidden(const HiddenLayer& hidden) {
  const Index features = hidden.centers.cols();
  require(!hidden.centers.empty(), "centers must have at least one row and one column");
  require_finite(hidden.centers, "centers");
  require_values(hidden.widths, "widths", hidden.centers.rows(), "center");
  require_positive(*std::ranges::min_element(hidden.widths), "widths");
  require(static_cast<std::size_t>(hidden.basis) < names_of(hidden.basis).size(), "the basis is unknown");
  const InputMap& input = hidden.input;
  if (!input.scales.empty()) require_values(input.scales, "scales", features, "feature");
  if (!input.mixing.empty()) require_shape(input.mixing, "mixing", input.mixing.rows(), features);
  if (input.warp.origins.empty() && input.warp.reaches.empty()) return;
  require_values(input.warp.origins, "the warp's origins", features, "feature");
  require_sizes(input.warp.reaches, "the warp's reaches", features, "feature");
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
    require(std::ranges::adjacent_find(*values, std::greater_equal()) == values->end(), "the link must be increasing");
  }
}

}  // namespace

Index count_labels(const Labels& labels) {
  return std::visit([](const auto& values) { return std::ssize(values); }, labels);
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
  require(parameters.feature_names.empty() || std::ssize(parameters.feature_names) == features,
          "feature_names must have one name for each feature (", features, "), not ", parameters.feature_names.size());
}

}  // namespace rbfnet
