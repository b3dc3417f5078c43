// Batch fits.
#include "rbfnet/fit.hpp"

#include "parameters.hpp"

namespace rbfnet::python {
namespace {

DescentOptions descent_of(const py::dict& given) {
  DescentOptions descent;
  read_option(given, "max_epochs", descent.max_epochs);
  read_option(given, "batch_size", descent.batch_size);
  std::optional<std::array<double, 3>> rates;
  read_option(given, "learning_rate", rates);
  if (rates) descent.learning_rates = {.weights = (*rates)[0], .centers = (*rates)[1], .widths = (*rates)[2]};
  read_option(given, "goal", descent.goal);
  read_option(given, "tol", descent.tol);
  read_option(given, "early_stopping", descent.early_stopping);
  read_option(given, "validation_fraction", descent.validation_fraction);
  read_option(given, "loss", descent.loss);
  return descent;
}

template <Fitted (*kTrain)(const Dataset&, const FitOptions&)>
py::tuple train(py::handle training, const py::dict& given, int threads, py::handle on_progress) {
  const Dataset data = dataset_of(training);
  FitOptions options = options_of(given);
  options.execution = execution_of(threads, on_progress);
  const Fitted fitted = without_gil([&] { return kTrain(data, options); });
  return py::make_tuple(fitted.network, to_dict(fitted.report));
}

}  // namespace

Dataset dataset_of(py::handle training) {
  const py::object y = training.attr("y");
  return {.x = view_of_rows(training.attr("X")),
          .y = y.is_none() ? DataView() : view_of(y.cast<py::array>()),
          .labels = span_of<std::int32_t>(training.attr("labels")),
          .n_classes = training.attr("n_classes").cast<Index>(),
          .weights = span_of<double>(training.attr("weights")),
          .groups = span_of<std::int64_t>(training.attr("groups"))};
}

FitOptions options_of(const py::dict& given) {
  FitOptions options;
  read_option(given, "n_centers", options.n_centers);
  read_option(given, "centers", options.center_rule);
  read_option(given, "given_centers", options.centers);
  read_option(given, "basis", options.basis);
  read_option(given, "widths", options.width_rule);
  read_option(given, "given_widths", options.widths);
  read_option(given, "width_factor", options.width_factor);
  read_option(given, "metric", options.metric);
  read_option(given, "scaling", options.scaling);
  read_option(given, "normalize", options.normalize);
  read_option(given, "fit_intercept", options.fit_intercept);
  read_option(given, "alpha", options.alpha);
  read_option(given, "penalty", options.penalty);
  read_option(given, "link", options.link);
  read_option(given, "solver", options.solver);
  read_option(given, "refine", options.refine);
  read_option(given, "classes", options.classes);
  read_option(given, "feature_names", options.feature_names);
  read_option(given, "seed", options.seed);
  read_option(given, "multilabel", options.multilabel);
  if (given.contains("columns")) from_python(given["columns"], "columns", options.columns);
  options.descent = descent_of(given);
  if (given.contains("given_recipe")) options.recipe = given["given_recipe"].cast<Recipe>();
  if (given.contains("start")) options.start = given["start"].cast<Network>();
  if (given.contains("unlabelled")) options.unlabelled = view_of(given["unlabelled"].cast<py::array>());
  return options;
}

void bind_fit(py::module_& module) {
  module.def("fit", &train<fit>);
  module.def("fit_features", &train<fit_features>);
}

}  // namespace rbfnet::python
