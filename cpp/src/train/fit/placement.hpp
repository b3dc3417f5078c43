// The hidden layer that the options describe.
#pragma once

#include "base/random.hpp"
#include "data/row_source.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

/// Units by the options' rules, measured through `input`. What they leave automatic means 100
/// k-means centers, Gaussians and the width that choose_widths() starts from.
HiddenLayer place_units(const FitOptions& options, const InputMap& input, const Sample& sample, const Survey& survey,
                        Random& random);

}  // namespace rbfnet
