// Predictions for rows from a fit without them, in closed form.
#pragma once

#include "data/table.hpp"

namespace rbfnet {

/// For some points of a least-squares fit, each left out with all of its rows.
struct LeftOut {
  Dense<> residuals;      ///< Points x outputs: the mean target less the prediction.
  Vector freedom;         ///< 1 - leverage. The fit's own residuals are this times those.
  Vector variances = {};  ///< Of the predictions, over the noise's variance at weight 1. Empty if unknown.
};

/// Predictions for rows of a table.
struct HeldOut {
  std::vector<Index> rows = {};
  std::vector<Index> points = {};
  Dense<> sums = {};      ///< Rows x outputs, before any link.
  Vector variances = {};  ///< As LeftOut's.
  Vector shares = {};     ///< How many rows of the table each stands for.

  Index size() const { return std::ssize(rows); }
  void append(const HeldOut& more);
  /// Those rows, with their weights times their shares.
  Sample truth(const Table& table) const;
};

enum class Unseen {
  row,     ///< The point's other rows remain.
  copies,  ///< Likewise, unless they all have one target, and so may be copies of one observation.
  point,
};

/// For every row of these points of `fitted`, the least-squares problem that was solved. A row with the
/// share s of its point's weight has the residual (its own in the fit) / (1 - s * leverage).
HeldOut held_out_rows(const Table& fitted, std::span<const Index> points, const LeftOut& left_out, Unseen unseen);

/// The noise's variance at a point of this weight. At weight 0 it is vast.
inline double noise_at(double alpha, double weight) { return weight > 0 ? alpha / weight : 1e8 * (1 + alpha); }

}  // namespace rbfnet
