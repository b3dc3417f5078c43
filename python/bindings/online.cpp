// Online learners.
#include "rbfnet/online.hpp"

#include "train/online/fixed_terms.hpp"
#include "training.hpp"

namespace rbfnet::python {
namespace {

OnlineLearner growing(Index features, Index outputs, const py::dict& given) {
  RanOptions options;
  read_option(given, "max_centers", options.max_centers);
  read_option(given, "update", options.update);
  read_option(given, "standardize", options.standardize);
  read_option(given, "error_threshold", options.error_threshold);
  read_option(given, "max_distance", options.max_distance);
  read_option(given, "min_distance", options.min_distance);
  read_option(given, "decay", options.decay);
  read_option(given, "overlap", options.overlap);
  read_option(given, "prune_threshold", options.prune_threshold);
  read_option(given, "learning_rate", options.learning_rate);
  read_option(given, "forgetting", options.forgetting);
  read_option(given, "rehearsal", options.rehearsal);
  read_option(given, "precision", options.precision);
  read_option(given, "classes", options.classes);
  read_option(given, "feature_names", options.feature_names);
  return OnlineLearner::growing(features, outputs, options);
}

WeightOptions weight_options(const py::dict& given) {
  WeightOptions options;
  read_option(given, "update", options.update);
  read_option(given, "learning_rate", options.learning_rate);
  read_option(given, "alpha", options.alpha);
  read_option(given, "forgetting", options.forgetting);
  read_option(given, "fit_intercept", options.fit_intercept);
  read_option(given, "keep_weights", options.keep_weights);
  return options;
}

OnlineLearner placed(Index features, Index outputs, const py::dict& given) {
  UnitOptions units;
  read_option(given, "n_centers", units.n_centers);
  read_option(given, "given_centers", units.centers);
  read_option(given, "given_widths", units.widths);
  read_option(given, "basis", units.basis);
  read_option(given, "seed", units.seed);
  read_option(given, "feature_names", units.feature_names);
  read_option(given, "precision", units.precision);
  return OnlineLearner::fixed(features, outputs, units, weight_options(given));
}

// Unless its weights are kept, the network may have any outputs.
OnlineLearner continued(const Network& network, Index outputs, const py::dict& given) {
  const WeightOptions options = weight_options(given);
  NetworkParameters start = function_of(network.parameters(), options.keep_weights);
  if (!options.keep_weights) {
    start.weights = Matrix(network.n_centers(), outputs);
    start.bias.clear();
  }
  start.classes = {};
  read_option(given, "feature_names", start.feature_names);
  read_option(given, "precision", start.precision);
  return OnlineLearner::fixed(Network(std::move(start)), options);
}

// The estimator that owns a learner lets one thread at a time use it.
void bind_learner(py::module_& module) {
  py::class_<OnlineLearner> type(module, "Learner");
  type.def(py::init(&OnlineLearner::from_file));
  type.def("update", [](OnlineLearner& self, py::handle training) {
    const Dataset rows = dataset_of(training);
    return without_gil([&] { return self.update(rows, execution_of(0)); });
  });
  type.def("finish_placing", [](OnlineLearner& self, py::handle training) {
    const Dataset rows = dataset_of(training);
    without_gil([&] { self.finish_placing(rows, execution_of(0)); });
  });
  type.def("update_shuffled", [](OnlineLearner& self, py::handle training, Index epochs, std::uint64_t seed) {
    const Dataset rows = dataset_of(training);
    without_gil([&] { self.update_shuffled(rows, epochs, seed, execution_of(0)); });
  });
  type.def("retune", [](OnlineLearner& self, const py::dict& given) {
    std::optional<double> rate;
    std::optional<double> forgetting;
    read_option(given, "learning_rate", rate);
    read_option(given, "forgetting", forgetting);
    self.set_learning_rate(rate);
    if (forgetting) self.set_forgetting(*forgetting);
  });
  type.def("network", &OnlineLearner::network);
  type.def("to_file", [](const OnlineLearner& self, bool rows) { return self.to_file({.rows = rows}); });
  type.def("rows_seen", &OnlineLearner::rows_seen);
  type.def("n_centers", &OnlineLearner::n_centers);
  type.def("placing", &OnlineLearner::placing);
  type.def("rule", &OnlineLearner::rule);
}

}  // namespace

void bind_online(py::module_ module) {
  bind_learner(module);
  module.def("growing", &growing);
  module.def("placed", &placed);
  module.def("continued", &continued);
}

}  // namespace rbfnet::python
