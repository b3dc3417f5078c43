// Cutting an embedding's input into levels or intervals, and asking whether they tell anything of the targets.
#pragma once

#include "compute/linalg/dense.hpp"
#include "data/sample.hpp"
#include "rbfnet/columns.hpp"
#include "rbfnet/encoder.hpp"

namespace rbfnet {

/// The description of a column, among some that may be empty.
const Column& column_at(const std::vector<Column>& columns, Index k);

/// The day, the week and the year, in seconds.
inline constexpr std::array kCycles{86400.0, 7 * 86400.0, 365.2425 * 86400};

/// The column's own period, then each of kCycles that its times go through. Those that it lacks are 0.
std::array<double, 4> periods_of(const Column& column, const std::vector<double>& values);

/// The distinct inputs that come at least this often, or -1, which is no key, if there are none.
std::vector<double> level_knots(std::vector<double> inputs, Index least_count);
/// At most about `most`, which is 2 or more, of the inputs, by their quantiles and by those of the distinct ones. NaN
/// is left out.
std::vector<double> curve_knots(std::vector<double> inputs, Index most);

/// Each row's nearest row of an embedding's values.
struct Bins {
  Bins(const Embedding& embedding, const std::vector<double>& inputs);

  std::vector<Index> of_rows;
  Vector counts;  ///< Of each knot, and then of the rest.
};

/// In units of their mean, and at most 10.
Vector relative_weights(const Sample& rows);

/// Rows x at most `most` outputs, or their principal components: the targets without their wildest hundredth,
/// standardised and multiplied by the relative weights.
Dense<> target_scores(const Sample& rows, Index most);

/// How far the scores of rows in one bin agree. The last bin, whose rows share nothing, is left out unless it is a gap.
struct Agreement {
  double z = 0;           ///< The sum of their products, in standard errors. Each bin is weighted by 1 / (count + 10).
  double covariance = 0;  ///< The mean of those products, for each output.
};
Agreement agreement(const Bins& bins, const Dense<>& scores, bool last_is_gap = false);

}  // namespace rbfnet
