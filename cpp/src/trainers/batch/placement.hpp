// The hidden layer that the options describe.
#pragma once

#include "base/random.hpp"
#include "rbfnet/options.hpp"
#include "stages/rows/row_source.hpp"

namespace rbfnet {

/// The merged rows on which a fit with these options makes its choices: all of them if every row
/// is to be a center, else at most 32,768 or 48 a center, and fewer if nothing is left to choose. They are in random
/// order if layout_is_free().
Sample working_sample(const RowSource& rows, const FitOptions& options);
/// How many rows are drawn for it, before merging.
Index working_rows(const Survey& survey, const FitOptions& options);

/// Units by the options' rules, measured through `input`. What they leave automatic means 100
/// k-means centers, Gaussians and the width that choose_widths() starts from.
HiddenLayer place_units(const FitOptions& options, const InputMap& input, const Sample& sample, const Survey& survey,
                        Random& random);

}  // namespace rbfnet
