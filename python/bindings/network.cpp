// Network: its parameters and its passes over rows.
#include "bindings.hpp"
#include "model/link.hpp"

namespace rbfnet::python {
namespace {

using Values = py::array_t<double, py::array::c_style | py::array::forcecast>;

std::vector<double> to_values(const Values& array) { return {array.data(), array.data() + array.size()}; }
py::array to_array(const std::vector<double>& values) { return py::array_t<double>(std::ssize(values), values.data()); }

Network make_network(Matrix centers, const Values& widths, Matrix weights, const Values& bias, std::string_view basis,
                     bool normalize, std::string_view precision) {
  NetworkParameters parameters;
  parameters.hidden.centers = std::move(centers);
  parameters.hidden.widths = to_values(widths);
  parameters.hidden.basis = parse<Basis>("basis", basis);
  parameters.hidden.normalize = normalize;
  parameters.weights = std::move(weights);
  parameters.bias = to_values(bias);
  parameters.precision = parse<Precision>("precision", precision);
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
py::array per_row(const py::array& rows, Index columns, bool flat, int threads, Method method) {
  const DataView x = view_of(rows);
  return filled(x.precision(),
                flat ? py::array::ShapeContainer{x.rows()} : py::array::ShapeContainer{x.rows(), columns},
                [&](auto* out) { method(x, out, execution_of(threads)); });
}

void bind_parameters(py::class_<Network>& type) {
  const auto field = [&](const char* key, auto get) {
    type.def_property_readonly(key, [get](const Network& network) { return get(network.parameters()); });
  };
  using P = const NetworkParameters&;
  field("centers", [](P p) { return py::cast(p.hidden.centers); });
  field("widths", [](P p) { return to_array(p.hidden.widths); });
  field("basis", [](P p) { return name(p.hidden.basis); });
  field("scales", [](P p) { return to_array(p.hidden.input.scales); });
  field("mixing", [](P p) { return p.hidden.input.mixing; });
  field("warp", [](P p) {
    return py::make_tuple(to_array(p.hidden.input.warp.origins), to_array(p.hidden.input.warp.reaches));
  });
  field("normalize", [](P p) { return p.hidden.normalize; });
  field("weights", [](P p) { return py::cast(p.weights); });
  field("bias", [](P p) { return to_array(p.bias); });
  field("tail",
        [](P p) { return py::make_tuple(p.tail.degree, to_array(p.tail.origin), p.tail.axes, p.tail.coefficients); });
  field("link", [](P p) { return py::make_tuple(to_array(p.link.scores), to_array(p.link.logits)); });
  field("has_error_bars", [](P p) { return !p.error_bars.noise.empty(); });
  field("classes", [](P p) { return p.classes; });
  field("feature_names", [](P p) { return p.feature_names; });
  field("precision", [](P p) { return name(p.precision); });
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
