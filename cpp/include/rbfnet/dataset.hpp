// Training data, in memory or block by block.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// Views of the caller's data. Give `y` to regress, or `labels` and `n_classes` to classify.
struct Dataset {
  DataView x = {};                            ///< For fit(), NaN is a gap.
  DataView y = {};                            ///< Rows x outputs.
  std::span<const std::int32_t> labels = {};  ///< From 0 to n_classes - 1.
  Index n_classes = 0;
  /// Empty, or how much each row matters. A row of weight 0 is ignored: its targets or label may be anything, even NaN.
  std::span<const double> weights = {};
  /// Empty, or each row's subject, site or batch. Validation and intervals then describe new groups.
  std::span<const std::int64_t> groups = {};

  Index rows() const { return x.rows(); }
  Index n_outputs() const {
    if (n_classes == 0) return y.cols();
    return n_classes == 2 ? 1 : n_classes;
  }
  double weight(Index row) const { return weights.empty() ? 1 : weights[row]; }
  /// For labels, 1 at the row's class and -1 elsewhere; two classes keep only the second column.
  /// 0 in a row of weight 0, so that weighted sums stay finite.
  double target(Index row, Index output) const {
    if (weight(row) == 0) return 0;
    if (n_classes == 0) return y(row, output);
    return labels[row] == (n_classes == 2 ? 1 : output) ? 1 : -1;
  }
};

/// Calls `visit` on each block of rows. A fit calls the source several times, and each time it
/// must give the same rows in the same order. A block need only be valid during its visit.
using BlockSource = std::function<void(const std::function<void(const Dataset& block)>& visit)>;

}  // namespace rbfnet
