// The extended Kalman filter of a growing network (Kadirkamanathan and Niranjan, 1993).
#pragma once

#include "train/online/covariance.hpp"
#include "train/online/growing_units.hpp"

namespace rbfnet {

/// Its parameters have no dimensions: weights are in target spreads, a center's moves in its own
/// width, and widths are logarithms. They are ordered as the biases, all weights, all centers,
/// then all widths, so that forgetting one kind does not free the next.
/// If the units do not move, the outputs share one covariance of a bias and a weight a unit.
class UnitFilter {
 public:
  UnitFilter(Index features, Index outputs, Index max_centers, bool moves_units, bool classifies);

  static Index parameters(Index features, Index outputs, Index centers, bool moves_units);
  Index size() const { return covariance_.size(); }

  void clear();
  void add_unit();
  void remove_unit(Index lane);

  /// One row, for which `units` has been activated through `scales`. The errors are in `spreads`.
  void step(GrowingUnits& units, const double* x, const double* scales, const double* errors, const double* spreads,
            double forgetting);

  void write(const StateWriter& out) const;
  void read(const StateReader& in, Index centers);

 private:
  Index size_with(Index centers) const { return parameters(features_, outputs_, centers, moves_units_); }
  Index weights_per_unit() const { return moves_units_ ? outputs_ : 1; }
  Index weights_of(Index lane) const { return lane * weights_per_unit(); }
  Index center_of(Index lane) const { return weights_of(centers_ + 1) + (lane - 1) * features_; }
  Index width_of(Index lane) const { return center_of(centers_ + 1) + lane - 1; }
  void reset(Index centers);
  std::vector<Index> positions_by_unit() const;
  void fill_slopes(GrowingUnits& units, const double* x, const double* scales, Index output, double spread);
  void apply_change(GrowingUnits& units, const double* scales, const double* spreads);

  Index features_;
  Index outputs_;
  bool moves_units_;
  double bias_variance_;
  Index centers_ = 0;
  Covariance covariance_;
  Buffer<double> slopes_;
  Buffer<double> change_;
  double recent_error_ = 1;  ///< A running mean of squares, which sets the measurement noise.
};

}  // namespace rbfnet
