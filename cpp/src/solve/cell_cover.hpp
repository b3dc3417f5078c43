// Cutting points into overlapping cells.
#pragma once

#include "model/router.hpp"

namespace rbfnet {

/// Up to this many points are one cell.
inline constexpr Index kMostPointsInOneCell = 2048;

/// The members of each cell. They get fewer by degrees, so that more points never give a worse model.
Index cell_size(Index points, Index features);

struct CellCover {
  /// For more than kMostPointsInOneCell.
  CellCover(const Kernel& kernel, const Matrix& points);

  Cells cells;    ///< Without outputs and weights.
  Shares shares;  ///< Of the points.
};

}  // namespace rbfnet
