// Raw tables: columns of numbers, times and categories, any of which may have gaps.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// Rows reach a fit or a network as numbers, in which NaN is a gap. The kind says what a column's numbers stand for.
enum class ColumnKind {
  number,
  time,      ///< Seconds since the start of 1970, on a clock with no time zone.
  instant,   ///< The same in UTC, for times that have a zone.
  duration,  ///< Seconds.
  text,      ///< A category: the position of the value among the levels, or kUnseenLevel.
  code,      ///< Likewise, for values that were numbers.
  mixed,     ///< Likewise, for values of both types.
  empty,     ///< It had no values in the fit, and is ignored.
};
constexpr auto names_of(ColumnKind) {
  return std::array{"number", "time", "instant", "duration", "text", "code", "mixed", "empty"};
}

inline constexpr double kUnseenLevel = -1;

struct Column {
  ColumnKind kind = ColumnKind::number;
  std::vector<std::string> levels = {};  ///< A category's values as text, in increasing order of their bytes.
  double period = 0;                     ///< If above 0, values this far apart are the same, as angles are.

  bool is_category() const { return kind == ColumnKind::text || kind == ColumnKind::code || kind == ColumnKind::mixed; }
  bool is_time() const { return kind == ColumnKind::time || kind == ColumnKind::instant; }
  /// The number that stands for a category's value. Empty text is a gap.
  double code_of(std::string_view value) const;
  bool operator==(const Column&) const = default;
};

class Network;

/// Named columns of equal length, which it turns into rows of numbers. NaN and empty text are gaps.
class DataFrame {
 public:
  DataFrame& add_numbers(std::string name, std::vector<double> values, double period = 0);
  DataFrame& add_times(std::string name, std::vector<double> seconds_since_1970);
  DataFrame& add_categories(std::string name, const std::vector<std::string>& values);

  /// For FitOptions::feature_names and FitOptions::columns.
  const std::vector<std::string>& names() const { return names_; }
  const std::vector<Column>& columns() const { return columns_; }
  /// For Dataset::x.
  Matrix rows() const;
  /// Rows to predict on, whose levels are matched to the network's by value. Throws if a column's name or kind differs.
  Matrix rows_for(const Network& network) const;

 private:
  DataFrame& add(std::string name, Column column, std::vector<double> values);

  std::vector<std::string> names_;
  std::vector<Column> columns_;
  std::vector<std::vector<double>> values_;
};

}  // namespace rbfnet
