// Groups of radial units, and the space in which they measure distance.
#pragma once

#include <vector>

#include "rbfnet/basis.hpp"
#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// Replaces feature k by reaches[k] * asinh((x - origins[k]) / reaches[k]), which is linear near the
/// origin and logarithmic far from it. A feature whose reach is 0 stays as it is.
struct Warp {
  std::vector<double> origins = {};  ///< Empty, or one a feature.
  std::vector<double> reaches = {};
};

/// Distance is |mixing * diag(scales) * (warp(x) - warp(center))|. An empty part is the identity.
struct InputMap {
  std::vector<double> scales = {};  ///< One a feature; 0 ignores the feature.
  Matrix mixing = {};               ///< Any number of rows x features.
  Warp warp = {};
};

struct HiddenLayer {
  Matrix centers = {};              ///< Centers x features, in the user's units.
  std::vector<double> widths = {};  ///< One a center, in the units that `input` gives.
  Basis basis = Basis::gaussian;
  InputMap input = {};
  bool normalize = false;  ///< Divide each row's activations by their sum.
};

inline constexpr Index kAllFeatures = -1;

/// A group of units with weights of its own: weights' * activations(x).
struct Term {
  HiddenLayer hidden = {};
  Matrix weights = {};           ///< Centers x outputs.
  Index feature = kAllFeatures;  ///< Otherwise the units see this feature alone, and have one coordinate.
};

}  // namespace rbfnet
