// Interpolator.
#include "rbfnet/interpolate.hpp"

#include "bindings.hpp"

namespace rbfnet::python {
namespace {

// A read-only view of values that `owner` keeps alive.
py::array borrow(const DataView& values, const py::object& owner) {
  py::array array =
      values.visit([&](const auto* data) { return py::array({values.rows(), values.cols()}, data, owner); });
  array.attr("setflags")(py::arg("write") = false);
  return array;
}

// None is "auto".
using Smoothing = std::variant<double, py::none, py::array>;

std::vector<double> values_of(const Smoothing& smoothing) {
  if (const auto* one = std::get_if<double>(&smoothing)) return {*one};
  if (std::holds_alternative<py::none>(smoothing)) return {};
  const Matrix each = view_of(std::get<py::array>(smoothing)).copy();
  return {each.data(), each.data() + each.size()};
}

Interpolator make(const py::array& points, const py::array& values, std::string_view kernel,
                  std::optional<double> epsilon, const Smoothing& smoothing, std::optional<int> degree,
                  std::optional<Index> neighbors, std::string_view method, std::vector<std::string> feature_names,
                  int threads, py::handle on_progress) {
  InterpolationOptions options;
  options.kernel = parse<Basis>("`kernel`", kernel);
  options.epsilon = epsilon;
  options.smoothing = values_of(smoothing);
  options.degree = degree;
  options.neighbors = neighbors;
  options.method = parse<InterpolationMethod>("`method`", method);
  options.feature_names = std::move(feature_names);
  const DataView y = view_of(points);
  const DataView d = view_of(values);
  return without_gil([&] { return Interpolator(y, d, std::move(options), execution_of(threads, on_progress)); });
}

void bind_fields(py::class_<Interpolator>& type) {
  const auto array = [&](const char* key, auto get) {
    type.def_property_readonly(
        key, [get](const py::object& self) { return borrow(get(self.cast<const Interpolator&>()), self); });
  };
  using I = const Interpolator&;
  array("points", [](I self) { return DataView(self.points()); });
  array("values", [](I self) { return DataView(self.values()); });
  array("smoothing", [](I self) { return DataView(self.options().smoothing); });
  type.def_property_readonly("kernel", [](I self) { return name(self.options().kernel); });
  type.def_property_readonly("epsilon", [](I self) { return self.options().epsilon; });
  type.def_property_readonly("degree", [](I self) { return self.options().degree; });
  type.def_property_readonly("neighbors", [](I self) { return self.options().neighbors; });
  type.def_property_readonly("method", [](I self) { return name(self.options().method); });
  type.def_property_readonly("feature_names", [](I self) { return self.options().feature_names; });
  type.def_property_readonly("network", &Interpolator::network);
  type.def_property_readonly("warnings", [](I self) { return self.report().warnings; });
  type.def_property_readonly("report", [](I self) {
    py::dict fields;
    for_each_interpolation_field(self.report(), [&](const char* key, const auto& value) { fields[key] = value; });
    return fields;
  });
}

}  // namespace

void bind_interpolate(py::module_ module) {
  module.def("describe_kernel", [](std::string_view kernel) {
    const auto basis = parse<Basis>("`kernel`", kernel);
    return std::pair(definiteness(basis).degree, is_scale_invariant(basis));
  });

  py::class_<Interpolator> type(module, "Interpolator");
  type.def(py::init(&make));
  bind_fields(type);
  type.def("evaluate", [](const Interpolator& self, const py::array& queries, bool gradients, int threads,
                          py::handle on_progress) {
    const DataView x = view_of(queries);
    py::array_t<double> results({x.rows(), self.values().cols() * (gradients ? self.points().cols() : 1)});
    double* out = results.mutable_data();
    return py::make_tuple(
        results, without_gil([&] { return self.evaluate(x, gradients, out, execution_of(threads, on_progress)); }));
  });
  type.def("leave_one_out", [](const Interpolator& self, int threads) {
    return without_gil([&] { return self.leave_one_out(execution_of(threads)); });
  });
  type.def("with_values", [](const Interpolator& self, const py::array& values, int threads, py::handle on_progress) {
    const DataView d = view_of(values);
    return without_gil([&] { return self.with_values(d, execution_of(threads, on_progress)); });
  });
  type.def("to_file", &Interpolator::to_file);
  type.def_static("from_file", [](const ModelFile& file, int threads) {
    return without_gil([&] { return Interpolator::from_file(file, execution_of(threads)); });
  });
}

}  // namespace rbfnet::python
