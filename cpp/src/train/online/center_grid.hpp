// Keeping a row's exact values out of a center that starts at that row.
#pragma once

#include <cmath>

namespace rbfnet {

/// Rounds one coordinate of a center to a grid through `origin`, in steps of 0.45 `spacing`.
/// `spacing` is one feature's share of the distance to the nearest other center: that distance over
/// the root of the number of features, in this feature's units. The center moves by about 0.13 of
/// that distance and at most 0.225, so no two meet. The step is no power of 2, on which evenly spaced rows would tie.
inline double on_center_grid(double value, double origin, double spacing) {
  const double step = 0.45 * spacing;
  return step > 0 ? value - std::remainder(value - origin, step) : value;
}

}  // namespace rbfnet
