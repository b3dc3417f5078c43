// Where the layers see a level that the fit never saw.
#pragma once

#include <span>

#include "rbfnet/network.hpp"

namespace rbfnet {

/// An unseen level starts at the mean of the levels' coordinates, where no row may have been. It moves to a level's own
/// if the layers' outputs there are nearer to their mean over the `chosen` rows of `x`.
void place_unseen_levels(NetworkParameters& network, const DataView& x, std::span<const Index> chosen);

}  // namespace rbfnet
