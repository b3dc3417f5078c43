// Learning the features that the layers see from the columns of a table.
#pragma once

#include "data/sample.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

struct LearnedFeatures {
  Encoder encoder;
  std::vector<std::int64_t> features;  ///< As Recipe::features.
  Matrix x;                            ///< The features of the rows that it was learned from.
  /// Whether some of those were made without the row's own target, and so differ from what the encoder gives.
  bool held_out = false;
};

/// Each column's median, or its most common level.
std::vector<double> typical_row(const Matrix& x, const std::vector<Column>& columns);

/// A number stays as it is, and a gap becomes the median and sets a feature of its own. A period or a time adds waves.
/// A category gets LevelCoordinates, with `effects` only if no ensemble is to learn its levels: a unit on every row
/// could work out a row's target from its neighbours' effects. With a `recipe` that has parts, the features are the
/// ones that it lists.
LearnedFeatures learn_features(const Sample& rows, const FitOptions& options, const Recipe& recipe, bool effects);

}  // namespace rbfnet
