// What leave-one-out residuals (rows x outputs) say that a likelihood does not.
#pragma once

#include <optional>

#include "compute/linalg/dense.hpp"

namespace rbfnet {

/// The mean fourth power of the rows' residuals over the squared mean square: 3 for one normal output.
double kurtosis(const Dense<>& residuals);

/// By how many of its standard errors the sum of squares falls from `before` to `after`.
double significance_of_gain(const Dense<>& before, const Dense<>& after);

/// The column of `rows` along which neighbours' residuals are most alike, if that is beyond chance.
std::optional<Index> feature_with_pattern(const Dense<>& rows, const Dense<>& residuals);

}  // namespace rbfnet
