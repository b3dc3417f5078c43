// Choosing among scales for many features, which is more than a search for each one's can do.
#pragma once

#include "data/survey.hpp"
#include "data/table.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

/// Each row's leave-one-out squared error under kernel ridge regression with Laplace units as wide as the data.
/// The arguments are rows x coordinates and rows x centered targets.
Eigen::ArrayXd trial_errors(const Dense<>& coordinates, const Dense<>& targets);

/// Standard, unless another is clearly better. It is not for pixels, where it blows up those that are rarely lit.
Scaling choose_scaling(const Table& table, const Survey& survey, std::uint64_t seed);

}  // namespace rbfnet
