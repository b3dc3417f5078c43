#include "rbfnet/columns.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

double Column::code_of(std::string_view value) const {
  if (value.empty()) return std::nan("");
  const auto found = std::ranges::lower_bound(levels, value);
  return found != levels.end() && *found == value ? static_cast<double>(found - levels.begin()) : kUnseenLevel;
}

DataFrame& DataFrame::add_numbers(std::string name, std::vector<double> values, double period) {
  return add(std::move(name), {.period = period}, std::move(values));
}

DataFrame& DataFrame::add_times(std::string name, std::vector<double> seconds_since_1970) {
  return add(std::move(name), {.kind = ColumnKind::time}, std::move(seconds_since_1970));
}

DataFrame& DataFrame::add_categories(std::string name, const std::vector<std::string>& values) {
  Column column{.kind = ColumnKind::text, .levels = values};
  std::erase(column.levels, "");
  std::ranges::sort(column.levels);
  column.levels.erase(std::unique(column.levels.begin(), column.levels.end()), column.levels.end());
  std::vector<double> codes(values.size());
  std::ranges::transform(values, codes.begin(), [&](const std::string& value) { return column.code_of(value); });
  return add(std::move(name), std::move(column), std::move(codes));
}

DataFrame& DataFrame::add(std::string name, Column column, std::vector<double> values) {
  const std::size_t rows = values_.empty() ? values.size() : values_[0].size();
  require(values.size() == rows, "column '", name, "' has ", values.size(), " rows, but the others have ", rows);
  if (std::ranges::all_of(values, [](double value) { return std::isnan(value); })) column = {.kind = ColumnKind::empty};
  names_.push_back(std::move(name));
  columns_.push_back(std::move(column));
  values_.push_back(std::move(values));
  return *this;
}

Matrix DataFrame::rows() const {
  Matrix rows(values_.empty() ? 0 : std::ssize(values_[0]), std::ssize(values_));
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index k = 0; k < rows.cols(); ++k) rows(i, k) = values_[k][i];
  }
  return rows;
}

Matrix DataFrame::rows_for(const Network& network) const {
  const NetworkParameters& fit = network.parameters();
  Matrix result = rows();
  require(result.cols() == network.n_features(), "the frame has ", result.cols(),
          " columns, but the network is expecting ", network.n_features());
  const Column number;
  for (Index k = 0; k < result.cols(); ++k) {
    const std::string& wanted = fit.feature_names.empty() ? names_[k] : fit.feature_names[k];
    require(names_[k] == wanted, "column ", k, " is '", names_[k], "', but was '", wanted, "' in the fit");
    const Column& own = columns_[k];
    const Column& known = fit.columns.empty() ? number : fit.columns[k];
    if (own.kind == ColumnKind::empty || known.kind == ColumnKind::empty) continue;
    require(own.is_category() == known.is_category() && own.is_time() == known.is_time(), column_label(names_, k),
            " is of the kind '", name(own.kind), "', but was '", name(known.kind), "' in the fit");
    for (Index i = 0; own.is_category() && i < result.rows(); ++i) {
      if (!std::isnan(result(i, k))) result(i, k) = known.code_of(own.levels[static_cast<Index>(result(i, k))]);
    }
  }
  return result;
}

}  // namespace rbfnet
