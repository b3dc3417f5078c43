// The smallest network whose held-out error is as good as any.
#pragma once

#include "train/fit/blend.hpp"
#include "train/fit/estimator.hpp"

namespace rbfnet {

/// `full` has a unit on every point. Nothing if the table is a sample, and the function needs a unit on every row.
std::optional<Estimate> choose_size(Estimate full, const PartProblem& problem, Estimator& estimator, Blender& blender,
                                    const Settings& settings);

}  // namespace rbfnet
