// Parameters to and from Python. A group is a dict of its members, and an enum is its name.
#pragma once

#include "base/checks.hpp"
#include "model/parameter_list.hpp"
#include "training.hpp"

namespace rbfnet::python {

/// A copy.
template <class Field>
py::object to_python(const Field& field) {
  if constexpr (ParameterGroup<Field>) {
    py::dict members;
    for_each_member(field, [&](const char* key, const auto& member) { members[key] = to_python(member); });
    return members;
  } else if constexpr (ParameterGroups<Field>) {
    py::list groups;
    for (const auto& group : field) groups.append(to_python(group));
    return groups;
  } else if constexpr (std::same_as<Field, std::vector<double>>) {
    return py::array_t<double>(std::ssize(field), field.data());
  } else if constexpr (std::is_enum_v<Field>) {
    return py::cast(name(field));
  } else {
    return py::cast(field);
  }
}

/// Errors call the value `label`. A member that is missing from a dict keeps its default.
template <class Field>
void from_python(py::handle value, const std::string& label, Field& field) {
  constexpr bool kIsVector = std::same_as<Field, std::vector<double>>;
  if constexpr (ParameterGroup<Field>) {
    const auto members = value.cast<py::dict>();
    for_each_member(field, [&](const char* key, auto& member) {
      if (members.contains(key)) from_python(members[key], label.empty() ? key : label + "." + key, member);
    });
  } else if constexpr (ParameterGroups<Field>) {
    for (const py::handle group : value) {
      const std::string own = text(label, "[", field.size(), "]");
      from_python(group, own, field.emplace_back());
    }
  } else if constexpr (kIsVector || std::same_as<Field, Matrix>) {
    const auto array = value.cast<py::array>();
    require(array.ndim() <= (kIsVector ? 1 : 2), label, " must be ", kIsVector ? "1-D" : "1-D or 2-D",
            ", but has shape ", std::string(py::str(array.attr("shape"))));
    Matrix values = view_of(array).copy();
    if constexpr (kIsVector) {
      field.assign(values.data(), values.data() + values.size());
    } else {
      field = std::move(values);
    }
  } else if constexpr (std::is_scalar_v<Field>) {
    if (!value.is_none()) read_value(value, label.c_str(), field);
  } else {
    constexpr bool kOfText = std::same_as<Field, std::vector<std::string>>;
    constexpr const char* kNumbers = std::same_as<Field, Labels> ? "numbers, or of text" : "integers";
    py::detail::make_caster<Field> caster;
    require(caster.load(value, true), label, " must be a list of ", kOfText ? "text" : kNumbers);
    field = py::detail::cast_op<Field>(std::move(caster));
  }
}

}  // namespace rbfnet::python
