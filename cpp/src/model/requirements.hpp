// Checks of the shapes and values of parameters, whose messages name them.
#pragma once

#include <algorithm>
#include <functional>

#include "base/checks.hpp"

namespace rbfnet {

inline void require_values(const std::vector<double>& values, std::string_view name, Index count,
                           std::string_view each) {
  require(std::ssize(values) == count, name, " must have one value for each ", each, " (", count, "), not ",
          values.size());
  require_finite(values, name);
}

inline void require_shape(const Matrix& values, std::string_view name, Index rows, Index cols) {
  require(values.rows() == rows && values.cols() == cols, name, " must be ", rows, " x ", cols, ", not ", values.rows(),
          " x ", values.cols());
  require_finite(values, name);
}

inline void require_sizes(const std::vector<double>& values, std::string_view name, Index count,
                          std::string_view each) {
  require_values(values, name, count, each);
  for (const double value : values) require_non_negative(value, name);
}

template <class Enum>
void require_known(Enum value, std::string_view what) {
  require(static_cast<std::size_t>(value) < names_of(value).size(), "the ", what, " is unknown");
}

// Calls check(item) on each, and says in any error which one it was.
template <class Item, class Check>
void validate_each(const std::vector<Item>& items, std::string_view name, Check check) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    try {
      check(items[i]);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(text(name, "[", i, "]: ", error.what()));
    }
  }
}

/// Strictly.
template <class Value>
bool is_increasing(const std::vector<Value>& values) {
  return std::ranges::adjacent_find(values, std::greater_equal()) == values.end();
}

inline void require_positions(const std::vector<std::int64_t>& positions, std::string_view name, Index count) {
  require(positions.empty() || (is_increasing(positions) && positions.front() >= 0 && positions.back() < count), name,
          " must increase, from 0 to at most ", count - 1);
}

}  // namespace rbfnet
