// Data whose rows are mostly repeats of a few points, as when every feature is a category.
#pragma once

#include <optional>

#include "stages/rows/sample.hpp"
#include "stages/rows/survey.hpp"

namespace rbfnet {

/// The weight of one observation. That is 1 if the weights are whole, so that a weight of k does
/// just what k copies do. Otherwise it is their mean.
double weight_of_one(const Survey& survey);

/// The weight that each observation in the sample carries. A drawn one stands for many.
double weight_of_sighting(const Sample& sample, const Survey& survey);

/// Each output's standard deviation among rows on the same point; 0 if there are none.
Vector noise_among_repeats(const Sample& sample, const Survey& survey);

/// If new rows will mostly fall on points already seen, each output's variance among the repeats
/// of a point. Leaving out a whole point then misjudges a fit, and this variance is its noise.
std::optional<Vector> variance_of_repeats(const Sample& sample, const Survey& survey);

/// That variance over the signal's, in the units of the weights.
double alpha_for_noise(const Vector& noise, const Survey& survey);

}  // namespace rbfnet
