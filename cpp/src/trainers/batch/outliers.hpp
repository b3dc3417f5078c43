// Rows whose targets are wild, which least squares would otherwise chase.
#pragma once

#include "trainers/batch/draft.hpp"

namespace rbfnet {

/// Replaces the draft by one made without the rows of a complete sample whose targets are wild, if
/// there are any and that predicts all of the held-out rows better.
void set_outliers_aside(Draft& draft, const Sample& sample, const FitOptions& options, Random& random);

}  // namespace rbfnet
