// How much each feature matters to a network.
#pragma once

#include "base/random.hpp"
#include "data/sample.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// Each feature's share of the change in the outputs along straight paths between pairs of rows:
/// the mean of |derivative * step| at one point of each of `paths` paths. Every output counts
/// equally. The shares sum to 1, or are all 0 if nothing changes.
std::vector<double> feature_importances(const Network& network, const Sample& sample, Index paths, Random& random);

}  // namespace rbfnet
