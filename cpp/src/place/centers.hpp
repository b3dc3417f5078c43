// The rules that place centers without looking at the targets. All work in the user's units.
#pragma once

#include "base/random.hpp"
#include "data/sample.hpp"
#include "data/survey.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

/// At most `count` centers by the rule all, sample, grid, kmeans or random. The sample is merged.
Matrix place_centers(CenterRule rule, Index count, const Sample& sample, const Survey& survey, const InputMap& input,
                     Random& random);

/// `count` distinct rows, or all there are, drawn in proportion to their weights. Any first part
/// of the result is such a draw too.
std::vector<Index> draw_rows(const Sample& sample, Index count, Random& random);

}  // namespace rbfnet
