// Weighted k-means: greedy k-means++ seeds, then Lloyd's iterations.
#pragma once

#include "base/random.hpp"
#include "data/sample.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// Cluster means in the user's units, with distances measured through `input`. There are fewer
/// than `count` only if the sample has fewer distinct points.
Matrix kmeans(const Sample& sample, const InputMap& input, Index count, Random& random);

}  // namespace rbfnet
