#include "base/checks.hpp"

#include <cmath>
#include <functional>
#include <numeric>

#include "base/memory.hpp"

namespace rbfnet {

namespace {

// A quick proof that all are finite.
bool has_finite_sum(const DataView& values) {
  const bool by_rows = values.col_stride() == 1;
  const bool whole = by_rows && values.row_stride() == values.cols();
  if (!by_rows && values.row_stride() != 1) return false;
  return values.visit([&](const auto* data) {
    const auto widen = [](auto value) { return static_cast<double>(value); };
    const Index length = by_rows ? values.cols() * (whole ? values.rows() : 1) : values.rows();
    const Index stride = by_rows ? values.row_stride() : values.col_stride();
    double sum = 0;
    for (Index run = 0; run * length < values.rows() * values.cols(); ++run)
      sum += std::transform_reduce(data + run * stride, data + run * stride + length, 0.0, std::plus(), widen);
    return std::isfinite(sum);
  });
}

}  // namespace

std::optional<std::pair<Index, Index>> first_non_finite(const DataView& values) {
  if (!values.is_sparse() && has_finite_sum(values)) return {};
  for (Index i = 0; i < values.rows(); ++i) {
    for (Index j = 0; j < values.cols(); ++j) {
      if (!std::isfinite(values(i, j))) return std::pair(i, j);
    }
  }
  return {};
}

void require_finite(const DataView& values, std::string_view name, Index first_row) {
  const auto at = first_non_finite(values);
  if (!at) return;
  const auto [i, j] = *at;
  throw std::invalid_argument(text(name, " contains ", std::isnan(values(i, j)) ? "NaN" : "infinity", " at row ",
                                   first_row + i, values.cols() > 1 ? text(", column ", j) : ""));
}

std::string column_label(std::span<const std::string> names, Index column) {
  return column < std::ssize(names) ? text("column '", names[column], "'") : text("column ", column);
}

bool require_no_infinity(const DataView& x, std::span<const std::string> names, Index first_row) {
  if (!x.is_sparse() && has_finite_sum(x)) return false;
  bool gaps = false;
  for (Index i = 0; i < x.rows(); ++i) {
    x.for_each_entry(i, [&](Index j, double value) {
      gaps = gaps || std::isnan(value);
      if (!std::isinf(value)) return;
      throw std::invalid_argument(text("X contains infinity at row ", first_row + i,
                                       x.cols() > 1 || !names.empty() ? ", " + column_label(names, j) : ""));
    });
  }
  return gaps;
}

void require_positive(double value, std::string_view name) {
  require(std::isfinite(value) && value > 0, name, " must be finite and above 0, not ", value);
}

void require_non_negative(double value, std::string_view name) {
  require(std::isfinite(value) && value >= 0, name, " must be finite and at least 0, not ", value);
}

void require_memory(double bytes, std::string_view job, std::string_view alternative) {
  if (bytes >= kWorthChecking) require_within(tightest_memory_limit(), bytes, job, alternative);
}

}  // namespace rbfnet
