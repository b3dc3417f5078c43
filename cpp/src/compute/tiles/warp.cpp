#include "compute/tiles/warp.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"
#include "compute/parallel.hpp"
#include "compute/simd/asinh.hpp"
#include "compute/simd/kernels.hpp"

namespace rbfnet {

void warp_into(const Warp& warp, const DataView& rows, Index first_row, Index width, double* panel) {
  bool finite = true;
  for (Index k = 0; k < rows.cols(); ++k, panel += width) {
    rows.visit([&](const auto* data) {
      for (Index i = 0; i < rows.rows(); ++i) {
        panel[i] = data[i * rows.row_stride() + k * rows.col_stride()];
        finite &= std::isfinite(panel[i]);
      }
    });
    std::fill(panel + rows.rows(), panel + width, 0.0);
    if (!is_warped(warp, k)) continue;
    const double origin = warp.origins[k];
    const double reach = warp.reaches[k];
    for (Index i = 0; i < rows.rows(); ++i) panel[i] = (panel[i] - origin) / reach;
    asinh_in_place(panel, width);
    for (Index i = 0; i < rows.rows(); ++i) panel[i] *= reach;
  }
  if (!finite) require_finite(rows, "X", first_row);
}

Matrix warped(const Warp& warp, const DataView& rows) {
  if (warp.reaches.empty()) return rows.copy();
  constexpr Index kMostRows = 64;
  const Index width = std::min(kMostRows, round_up(std::max<Index>(rows.rows(), 1), kernels<double>().lanes));
  Matrix result(rows.rows(), rows.cols());
  parallel_ranges(rows.rows(), task_size(rows.rows(), 100 * rows.cols(), width), [&](Index first, Index total) {
    Buffer<double> panel(rows.cols() * width);
    for (const Index end = first + total; first < end; first += width) {
      const Index count = std::min(width, end - first);
      warp_into(warp, rows.slice(first, count), first, width, panel.data());
      for (Index i = 0; i < count; ++i) {
        for (Index k = 0; k < rows.cols(); ++k) result(first + i, k) = panel[k * width + i];
      }
    }
  });
  return result;
}

Matrix unwarped(const Warp& warp, Matrix rows) {
  constexpr double kFarthest = 300;  // Its sinh is still far from overflow.
  for (Index k = 0; k < rows.cols(); ++k) {
    if (!is_warped(warp, k)) continue;
    const double reach = warp.reaches[k];
    for (Index i = 0; i < rows.rows(); ++i) {
      rows(i, k) = warp.origins[k] + reach * std::sinh(std::clamp(rows(i, k) / reach, -kFarthest, kFarthest));
    }
  }
  return rows;
}

double warp_slope(const Warp& warp, Index feature, double value) {
  return is_warped(warp, feature) ? 1 / std::hypot(1.0, (value - warp.origins[feature]) / warp.reaches[feature]) : 1;
}

}  // namespace rbfnet
