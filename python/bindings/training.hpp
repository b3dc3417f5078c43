// Training data and options as the package passes them.
#pragma once

#include "bindings.hpp"
#include "rbfnet/dataset.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet::python {

/// Views of a _data.Training's arrays, which the caller keeps alive.
Dataset dataset_of(py::handle training);

/// From a dict keyed by the estimators' parameter names. A missing key or None means the default.
FitOptions options_of(const py::dict& given);

/// An enum is given by name. Errors call the value `key`.
template <class Field>
void read_value(py::handle value, const char* key, Field& field) {
  if constexpr (std::is_enum_v<Field>) {
    field = parse<Field>(key, std::string(py::str(value)));
  } else if constexpr (requires { field.emplace(); }) {
    read_value(value, key, field.emplace());
  } else {
    // Strictly, since otherwise any object converts to a bool.
    py::detail::make_caster<Field> caster;
    const bool is_flag = std::is_same_v<Field, bool>;
    if (!caster.load(value, !is_flag) || (std::is_integral_v<Field> && py::isinstance<py::float_>(value))) {
      const char* number = std::is_integral_v<Field> ? "an integer" : "a number";
      throw py::value_error(std::string(key) + " must be " + (is_flag ? "True or False" : number) + ", not " +
                            std::string(py::repr(value)));
    }
    field = py::detail::cast_op<Field>(std::move(caster));
  }
}

/// Sets `field` from given[key], unless that is missing or None.
template <class Field>
void read_option(const py::dict& given, const char* key, Field& field) {
  const auto value = py::reinterpret_borrow<py::object>(PyDict_GetItemString(given.ptr(), key));
  if (value && !value.is_none()) read_value(value, key, field);
}

}  // namespace rbfnet::python
