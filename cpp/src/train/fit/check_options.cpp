#include "train/fit/check_options.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "model/validate.hpp"

namespace rbfnet {
namespace {

void require_count(const std::optional<Index>& count, std::string_view name) {
  require(count.value_or(1) >= 1, name, " must be at least 1, not ", count.value_or(1));
}

void check_descent(const DescentOptions& descent) {
  require_count(descent.max_epochs, "max_epochs");
  require_count(descent.batch_size, "batch_size");
  if (const auto& rates = descent.learning_rates) {
    for (const double rate : {rates->weights, rates->centers, rates->widths})
      require_non_negative(rate, "learning_rate");
    require_positive(rates->weights + rates->centers + rates->widths, "learning_rate");
  }
  require_non_negative(descent.goal, "goal");
  require_non_negative(descent.tol.value_or(0), "tol");
  require(descent.validation_fraction > 0 && descent.validation_fraction < 1,
          "validation_fraction must be between 0 and 1, not ", descent.validation_fraction);
}

void require_features(const DataView& rows, std::string_view name, const Survey& survey) {
  if (rows.rows() == 0) return;
  require(rows.cols() == survey.features, name, " has ", rows.cols(), " features, but X has ", survey.features);
  require_finite(rows, name);
}

}  // namespace

Index centers_asked(const FitOptions& options, const Survey& survey) {
  if (!options.centers.empty()) return options.centers.rows();
  const CenterRule rule = options.center_rule;
  if (rule == CenterRule::cells) return 0;  // They are never in one system.
  const bool among_rows = rule != CenterRule::grid && rule != CenterRule::random && rule != CenterRule::autoencoder;
  return among_rows ? std::min(options.n_centers.value_or(0), survey.rows) : options.n_centers.value_or(0);
}

void check_columns(const FitOptions& options, const Survey& survey) {
  validate(options.columns, survey.features);
  for (const auto& [rows, name] :
       {std::pair(DataView(options.centers), "centers"), {options.unlabelled, "X_unlabelled"}}) {
    require(rows.rows() == 0 || rows.cols() == survey.features, name, " has ", rows.cols(), " features, but X has ",
            survey.features);
  }
  if (!options.multilabel) return;
  require(survey.n_classes == 0, "multilabel needs y, and not labels");
  for (Index k = survey.features; k < survey.mean.size(); ++k) {
    require(survey.low[k] >= 0 && survey.high[k] <= 1, "with several labels, y must hold 0 and 1, but its column ",
            k - survey.features, " goes from ", survey.low[k], " to ", survey.high[k]);
  }
}

void check_options(const FitOptions& options, const Survey& survey) {
  require_count(options.n_centers, "n_centers");
  // The centers, their copies and their packed forms.
  const Index centers = centers_asked(options, survey);
  require_memory(4.0 * sizeof(double) * static_cast<double>(centers) * static_cast<double>(survey.features + 2),
                 text("Placing ", centers, " centers"), "Use a smaller n_centers.");
  require_features(options.centers, "centers", survey);
  require_features(options.unlabelled, "X_unlabelled", survey);
  if (options.n_centers && !options.centers.empty()) {
    require(*options.n_centers == options.centers.rows(), "n_centers is ", *options.n_centers, ", but ",
            options.centers.rows(), " centers were given");
  }
  for (const double width : options.widths) require_positive(width, "widths");
  require_positive(options.width_factor, "width_factor");
  require_non_negative(options.alpha.value_or(0), "alpha");
  require(options.penalty != Penalty::smoothness || !options.normalize,
          "penalty='smoothness' needs normalize=False; use penalty='ridge'");
  check_descent(options.descent);
  require(options.descent.loss != Loss::cross_entropy || survey.n_classes > 0, "loss='cross_entropy' needs classes");
  require(options.link != LinkRule::log || survey.n_classes == 0, "link='log' is for regression");
  if (!options.recipe.parts.empty()) {
    validate(options.recipe);
    Index outputs = 0;
    for (const RecipePart& part : options.recipe.parts) outputs += std::ssize(part.outputs);
    require(options.recipe.n_features == survey.features, "the recipe is for ", options.recipe.n_features,
            " features, but X has ", survey.features);
    require(options.recipe.n_classes == survey.n_classes && outputs == survey.outputs, "the recipe is for ",
            options.recipe.n_classes, " classes and ", outputs, " outputs, but y has ", survey.n_classes, " and ",
            survey.outputs);
  }

  const Index classes = count_labels(options.classes);
  require(classes == 0 || classes == survey.n_classes, "there are ", survey.n_classes, " classes, but ", classes,
          " class names");
  if (options.start) {
    const HiddenLayer& hidden = options.start->parameters().hidden;
    require(options.basis.value_or(hidden.basis) == hidden.basis, "a warm start keeps the fitted network's basis, '",
            name(hidden.basis), "': leave basis as it was, or fit afresh");
    require(
        hidden.normalize || !options.normalize,
        "a warm start cannot normalize a network that was fitted without: leave normalize as it was, or fit afresh");
    require_features(hidden.centers, "the network to start from", survey);
    require(options.start->n_outputs() == survey.outputs, "the network to start from has ", options.start->n_outputs(),
            " outputs, but y needs ", survey.outputs);
  }
}

}  // namespace rbfnet
