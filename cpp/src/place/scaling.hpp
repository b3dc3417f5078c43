// The space in which distances and widths are measured.
#pragma once

#include "data/sample.hpp"
#include "data/survey.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

/// Unless `scaling` is none, a constant feature gets scale 0: it has no unit to measure by.
InputMap scaled_input(const Survey& survey, Scaling scaling);

/// The sample's rows in that space, less their weighted mean.
Matrix centered_coordinates(const Sample& sample, const InputMap& input);

/// The root of their weighted mean squared norm, or 1 if they are all one point.
double rms_radius(const Sample& sample, const InputMap& input);

}  // namespace rbfnet
