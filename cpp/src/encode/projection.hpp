// A few dense features for rows that have many columns and few entries, such as words or pixels.
#pragma once

#include "encode/features.hpp"

namespace rbfnet {

/// Whether there are over 256 columns and at most 30% of the entries are not 0, however they are stored.
bool is_mostly_zeros(const DataView& x);

/// The features are a ridge regression's outputs, held out for these rows, and the rows' leading singular vectors if
/// those help. A few columns that are mostly full are features too. Their scales are set, so the layers must not
/// standardise them. `count`, unless 0, is a recipe's.
LearnedFeatures learn_projection(const Dataset& data, Index count, std::uint64_t seed);

}  // namespace rbfnet
