// Network: its parameters and its passes over rows.
#include "base/checks.hpp"
#include "model/link.hpp"
#include "model/parameter_list.hpp"
#include "training.hpp"

namespace rbfnet::python {
namespace {

// "network.tail.degree" is "tail.degree" in Python.
const char* python_name(const char* key) { return key + kParameterPrefix.size(); }

template <class Field>
void read_parameter(const py::dict& given, const char* key, Field& field) {
  constexpr bool kIsVector = std::same_as<Field, std::vector<double>>;
  if (!given.contains(key)) return;
  if constexpr (kIsVector || std::same_as<Field, Matrix>) {
    const auto array = given[key].cast<py::array>();
    require(array.ndim() <= (kIsVector ? 1 : 2), key, " must be ", kIsVector ? "1-D" : "1-D or 2-D", ", but has shape ",
            std::string(py::str(array.attr("shape"))));
    Matrix values = view_of(array).copy();
    if constexpr (kIsVector) {
      field.assign(values.data(), values.data() + values.size());
    } else {
      field = std::move(values);
    }
  } else if constexpr (std::is_scalar_v<Field>) {
    read_option(given, key, field);
  } else {
    py::detail::make_caster<Field> caster;
    require(caster.load(given[key], true), key, " must be a list of ",
            std::same_as<Field, Labels> ? "numbers, or of text" : "text");
    field = py::detail::cast_op<Field>(std::move(caster));
  }
}

// A missing key leaves the default.
Network make_network(const py::dict& given) {
  NetworkParameters parameters;
  for_each_parameter(parameters, [&](const char* key, auto& field) { read_parameter(given, python_name(key), field); });
  return Network(std::move(parameters));
}

// A copy.
py::object parameter(const Network& network, std::string_view wanted) {
  py::object found;
  for_each_parameter(network.parameters(), [&]<class Field>(const char* key, const Field& field) {
    if (python_name(key) != wanted) return;
    if constexpr (std::same_as<Field, std::vector<double>>) {
      found = py::array_t<double>(std::ssize(field), field.data());
    } else if constexpr (std::is_enum_v<Field>) {
      found = py::cast(name(field));
    } else {
      found = py::cast(field);
    }
  });
  return found;
}

Network as_classifier(const Network& shares, const Labels& classes) {
  NetworkParameters parameters = shares.parameters();
  parameters.classes = classes;
  parameters.link = link_for_shares();
  return Network(std::move(parameters));
}

// Rows x columns in the precision of `rows`, or just rows if `flat`.
template <class Method>
py::array per_row(const py::array& rows, Index columns, bool flat, int threads, Method method) {
  const DataView x = view_of(rows);
  return filled(x.precision(),
                flat ? py::array::ShapeContainer{x.rows()} : py::array::ShapeContainer{x.rows(), columns},
                [&](auto* out) { method(x, out, execution_of(threads)); });
}

void bind_parameters(py::class_<Network>& type) {
  const NetworkParameters any;
  for_each_parameter(any, [&](const char* key, const auto& /*field*/) {
    type.def_property_readonly(python_name(key),
                               [key](const Network& network) { return parameter(network, python_name(key)); });
  });
  type.def_property_readonly("n_features", &Network::n_features);
  type.def_property_readonly("n_centers", &Network::n_centers);
  type.def_property_readonly("n_outputs", &Network::n_outputs);
}

}  // namespace

void bind_network(py::module_& module) {
  py::class_<Network> type(module, "Network");
  type.def(py::init(&make_network));
  bind_parameters(type);
  type.def("as_classifier", &as_classifier);
  type.def("predict", [](const Network& network, const py::array& x, int threads, bool flat) {
    return per_row(x, network.n_outputs(), flat && network.n_outputs() == 1, threads,
                   [&](const auto&... call) { network.predict(call...); });
  });
  type.def("predict_std", [](const Network& network, const py::array& rows, int threads) {
    const DataView x = view_of(rows);
    return without_gil([&] { return network.predict_std(x, execution_of(threads)); });
  });
  type.def("predict_interval", [](const Network& network, const py::array& rows, double coverage, int threads) {
    const DataView x = view_of(rows);
    const auto interval = without_gil([&] { return network.predict_interval(x, coverage, execution_of(threads)); });
    return py::make_tuple(interval.low, interval.high);
  });
  type.def("activations", [](const Network& network, const py::array& x, int threads) {
    return per_row(x, network.n_centers(), false, threads, [&](const auto&... call) { network.activations(call...); });
  });
  type.def("gradient", [](const Network& network, const py::array& x, int threads) {
    return per_row(x, network.n_outputs() * network.n_features(), false, threads,
                   [&](const auto&... call) { network.gradient(call...); });
  });
  type.def("predict_proba", [](const Network& network, const py::array& x, int threads) {
    return per_row(x, network.n_classes(), false, threads,
                   [&](const auto&... call) { network.predict_proba(call...); });
  });
  type.def("classify", [](const Network& network, const py::array& rows, int threads) {
    const DataView x = view_of(rows);
    const std::vector<Index> classes = without_gil([&] { return network.classify(x, execution_of(threads)); });
    return py::array_t<Index>(std::ssize(classes), classes.data());
  });
}

}  // namespace rbfnet::python
