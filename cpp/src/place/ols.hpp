// Orthogonal least squares: centers added one at a time, each lowering the error most.
#pragma once

#include "data/sample.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

/// The chosen units of `candidates`, in the order chosen: at least one. Selection stops at
/// options.n_centers or options.descent.goal, a mean squared error; with neither, where the error
/// on held-out rows is least. It also stops when no candidate is independent of those chosen.
///
/// It minimises (squared error) + options.alpha * |weights|^2. An empty alpha is 0 if there is a
/// goal, and otherwise tiny. The units of a normalised layer are judged as if it were not.
/// Under a width rule that depends on spacing, the candidates share the rule's mean width for k-means
/// centers. The rule is then applied to the chosen centers, unless there is a goal to keep.
HiddenLayer select_units(const HiddenLayer& candidates, const Sample& sample, const FitOptions& options);

}  // namespace rbfnet
