// Network: its parameters and its passes over rows.
#include "model/link.hpp"
#include "model/validate.hpp"
#include "parameters.hpp"
#include "train/fit/assessment.hpp"

namespace rbfnet::python {
namespace {

Network make_network(const py::dict& given) {
  NetworkParameters parameters;
  from_python(given, "", parameters);
  return Network(std::move(parameters));
}

Recipe make_recipe(const py::dict& given) {
  Recipe recipe;
  from_python(given, "recipe", recipe);
  validate(recipe);
  return recipe;
}

// Its terms, and its likelihood.
py::tuple in_words(const Recipe& recipe, const std::vector<std::string>& feature_names) {
  Report report;
  describe(recipe, feature_names, report);
  return py::make_tuple(report.terms, report.likelihood);
}

py::object parameter(const Network& network, std::string_view wanted) {
  py::object found;
  for_each_member(network.parameters(), [&](const char* key, const auto& field) {
    if (key == wanted) found = to_python(field);
  });
  return found;
}

Network without_uncertainties(const Network& network) {
  NetworkParameters parameters = network.parameters();
  parameters.uncertainties = {};
  return Network(std::move(parameters));
}

Network as_classifier(const Network& shares, const Labels& classes) {
  NetworkParameters parameters = shares.parameters();
  parameters.classes = classes;
  parameters.link = link_for_shares();
  return Network(std::move(parameters));
}

// Rows x columns in the precision of `rows`, or just rows if `flat`.
template <class Method>
py::array per_row(py::handle rows, Index columns, bool flat, int threads, Method method) {
  const DataView x = view_of_rows(rows);
  return filled(x.precision(),
                flat ? py::array::ShapeContainer{x.rows()} : py::array::ShapeContainer{x.rows(), columns},
                [&](auto* out) { method(x, out, execution_of(threads)); });
}

void bind_parameters(py::class_<Network>& type) {
  const NetworkParameters any;
  for_each_member(any, [&](const char* key, const auto& /*field*/) {
    type.def_property_readonly(key, [key](const Network& network) { return parameter(network, key); });
  });
  type.def_property_readonly("n_features", &Network::n_features);
  type.def_property_readonly("n_centers", &Network::n_centers);
  type.def_property_readonly("n_outputs", &Network::n_outputs);
}

}  // namespace

void bind_network(py::module_& module) {
  py::class_<Recipe>(module, "Recipe")
      .def(py::init(&make_recipe))
      .def("members", &to_python<Recipe>)
      .def("describe", &in_words);
  py::class_<Network> type(module, "Network");
  type.def(py::init(&make_network));
  bind_parameters(type);
  type.def("as_classifier", &as_classifier);
  type.def("without_uncertainties", &without_uncertainties);
  type.def("predict", [](const Network& network, py::handle x, int threads, bool flat) {
    return per_row(x, network.n_outputs(), flat && network.n_outputs() == 1, threads,
                   [&](const auto&... call) { network.predict(call...); });
  });
  type.def("predict_std", [](const Network& network, py::handle rows, int threads) {
    const DataView x = view_of_rows(rows);
    return without_gil([&] { return network.predict_std(x, execution_of(threads)); });
  });
  type.def("predict_interval", [](const Network& network, py::handle rows, double coverage, int threads) {
    const DataView x = view_of_rows(rows);
    const auto interval = without_gil([&] { return network.predict_interval(x, coverage, execution_of(threads)); });
    return py::make_tuple(interval.low, interval.high);
  });
  type.def("predict_quantiles",
           [](const Network& network, py::handle rows, const std::vector<double>& levels, int threads) {
             const DataView x = view_of_rows(rows);
             return without_gil([&] { return network.predict_quantiles(x, levels, execution_of(threads)); });
           });
  type.def("activations", [](const Network& network, py::handle x, int threads) {
    return per_row(x, network.n_centers(), false, threads, [&](const auto&... call) { network.activations(call...); });
  });
  type.def("gradient", [](const Network& network, py::handle x, int threads) {
    return per_row(x, network.n_outputs() * network.n_features(), false, threads,
                   [&](const auto&... call) { network.gradient(call...); });
  });
  type.def("explain", [](const Network& network, py::handle rows, int threads) {
    const DataView x = view_of_rows(rows);
    return without_gil([&] { return network.explain(x, execution_of(threads)); });
  });
  type.def("predict_proba", [](const Network& network, py::handle x, int threads, bool logarithms) {
    const Index columns = network.parameters().multilabel ? network.n_outputs() : network.n_classes();
    return per_row(x, columns, false, threads, [&](const auto&... call) {
      logarithms ? network.predict_log_proba(call...) : network.predict_proba(call...);
    });
  });
  type.def_property_readonly("takes_gaps",
                             [](const Network& network) { return !network.parameters().encoder.typical.empty(); });
  type.def("classify", [](const Network& network, py::handle rows, int threads) {
    const DataView x = view_of_rows(rows);
    const std::vector<Index> classes = without_gil([&] { return network.classify(x, execution_of(threads)); });
    return py::array_t<Index>(std::ssize(classes), classes.data());
  });
}

}  // namespace rbfnet::python
