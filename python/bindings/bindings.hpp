// What the binding files share: arrays in and out, and running the core without the GIL.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <optional>

#include "gil.hpp"
#include "rbfnet/network.hpp"
#include "rbfnet/report.hpp"

namespace rbfnet::python {

/// A view of a 1-D (one column) or 2-D array of aligned, native ElementTypes.
DataView view_of(const py::array& array);

/// The same, or a view of a _data.Sparse, which the caller keeps alive.
DataView view_of_rows(py::handle rows);

/// Of a contiguous array. None is empty.
template <class Element>
std::span<const Element> span_of(const py::object& values) {
  if (values.is_none()) return {};
  if (!py::isinstance<py::array_t<Element, py::array::c_style>>(values))
    throw py::type_error("expected a contiguous array");
  const auto array = py::reinterpret_borrow<py::array>(values);
  return {static_cast<const Element*>(array.data()), static_cast<std::size_t>(array.size())};
}

/// Runs without the GIL. Ctrl-C cancels; `on_progress`, unless None, gets (stage, done, total, loss).
/// The caller keeps `on_progress` alive.
Execution execution_of(int threads, py::handle on_progress = Py_None);

/// Sets what 0 threads means in this thread's calls, where 0 is every core. Returns the last setting.
int exchange_default_threads(int threads);

/// A new array of this shape and precision, after fill(its first element) has run without the GIL.
template <class Fill>
py::array filled(Precision precision, py::array::ShapeContainer shape, Fill fill) {
  const auto as = [&]<class T>(T) -> py::array {
    py::array_t<T> array(std::move(shape));
    T* out = array.mutable_data();
    without_gil([&] { fill(out); });
    return array;
  };
  return precision == Precision::float32 ? as(float{}) : as(double{});
}

py::dict to_dict(const Report& report);

void bind_network(py::module_& module);
void bind_model_file(py::module_& module);
void bind_fit(py::module_& module);
void bind_blas(py::module_& module);
void bind_descent(py::module_ module);
void bind_online(py::module_ module);
void bind_shards(py::module_ module);
void bind_interpolate(py::module_ module);

}  // namespace rbfnet::python

/// A Matrix crosses as a copy, to and from a 2-D float64 array.
template <>
struct pybind11::detail::type_caster<rbfnet::Matrix> {
  PYBIND11_TYPE_CASTER(rbfnet::Matrix, const_name("numpy.ndarray"));

  bool load(handle source, bool /*convert*/) {
    const auto array = array_t<double, array::c_style | array::forcecast>::ensure(source);
    if (!array || array.ndim() != 2) return false;
    value = rbfnet::Matrix(array.shape(0), array.shape(1));
    std::copy_n(array.data(), array.size(), value.data());
    return true;
  }
  static handle cast(const rbfnet::Matrix& matrix, return_value_policy /*policy*/, handle /*parent*/) {
    return array_t<double>({matrix.rows(), matrix.cols()}, matrix.data()).release();
  }
};
