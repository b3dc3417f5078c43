// Changing the units of a network's sums.
#pragma once

#include "rbfnet/network.hpp"

namespace rbfnet {

/// Multiplies all that adds to each output, before any link, by that output's factor.
void scale_outputs(NetworkParameters& network, std::span<const double> factors);

}  // namespace rbfnet
