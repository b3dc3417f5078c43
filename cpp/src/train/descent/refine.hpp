// Gradient training of centers, widths and weights together.
#pragma once

#include "rbfnet/report.hpp"
#include "solve/solve.hpp"

namespace rbfnet {

/// Trains `network` on `data` by options.refine (gd, adam or lbfgs) under the plan's alpha and
/// penalty, and the metric too if options.metric is diagonal or full. `data` is a merged sample's
/// view or the user's rows; `survey` says whether it classifies. Fills the report's fields on
/// refinement. A classifier comes back with its link set. Any warp stays as it is. Losses include
/// `error_among_repeats`; the validation error does not.
NetworkParameters refine_network(NetworkParameters network, Plan plan, Dataset data, double error_among_repeats,
                                 const Survey& survey, const FitOptions& options, Report& report);

}  // namespace rbfnet
