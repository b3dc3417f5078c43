// Argument checks whose messages name the cause.
#pragma once

#include <optional>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// The parts, streamed one after another.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  (stream << ... << parts);
  return stream.str();
}

/// Throws std::invalid_argument with the streamed message unless `holds`.
template <class... Parts>
void require(bool holds, const Parts&... message) {
  if (!holds) throw std::invalid_argument(text(message...));
}

/// The row and column of the first NaN or infinity.
std::optional<std::pair<Index, Index>> first_non_finite(const DataView& values);
/// Names the first row that holds NaN or infinity, counting rows from `first_row`.
void require_finite(const DataView& values, std::string_view name, Index first_row = 0);
/// "column 'age'", or "column 3" if there are no names.
std::string column_label(std::span<const std::string> names, Index column);
/// Like require_finite() for an X that may have gaps. Returns whether it has any.
bool require_no_infinity(const DataView& x, std::span<const std::string> names, Index first_row = 0);
void require_positive(double value, std::string_view name);
void require_non_negative(double value, std::string_view name);

/// Throws TooLarge if `bytes` exceeds the memory that is left: "<job> needs ... <alternative>".
void require_memory(double bytes, std::string_view job, std::string_view alternative);

}  // namespace rbfnet
