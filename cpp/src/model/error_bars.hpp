// The size of a regression network's errors, from its ErrorBars.
#pragma once

#include <vector>

#include "compute/tiles/units.hpp"

namespace rbfnet {

enum class OwnCenter {
  counts,
  ignored,  ///< As if it were left out. This needs a basis that is not smooth, for exact zeros.
};

/// For each row, the unit with the least distance / width, and that ratio: 0 if there is no unit to measure to.
struct NearestUnits {
  std::vector<Index> units;
  std::vector<double> distances;
};
NearestUnits nearest_units(const PackedLayer<double>& layer, const DataView& x, OwnCenter own = OwnCenter::counts);

/// An output's standard deviation at that distance.
double error_deviation(const ErrorBars& bars, Index output, double distance);

}  // namespace rbfnet
