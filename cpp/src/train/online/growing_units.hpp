// Gaussian units that can be added, moved and removed without allocating.
#pragma once

#include "base/buffer.hpp"
#include "compute/simd/stepwise.hpp"
#include "train/online/state_records.hpp"

namespace rbfnet {

/// Each quantity is a row of lanes. Lane 0 is the bias, a unit of infinite width, and lanes 1 to
/// count() are the units in order of age. Spare lanes, up to width(), hold zeros.
class GrowingUnits {
 public:
  GrowingUnits(Index features, Index outputs, Index capacity);

  Index features() const { return features_; }
  Index outputs() const { return outputs_; }
  Index count() const { return count_; }
  Index width() const { return round_up(count_ + 1, kPad); }

  void clear();
  /// Returns the new unit's lane. Its weights are 0.
  Index add(const double* center, double width);
  void remove(Index lane);
  /// Multiplies a unit's width by `factor`, within limits that keep every formula finite.
  void widen(Index lane, double factor);

  /// Fills squares() and values() for the row `x`.
  void activate(const double* x, const double* scales);
  double output(Index k) const { return stepwise().dot(weights(k), values(), width()); }
  /// Moves each center along the gradient of sum over k of pulls[k] * output(k), at the row activated.
  void pull_centers(const double* x, const double* pulls);

  /// In the user's units.
  double* centers(Index feature) { return row(kOwnRows + feature); }
  double* weights(Index output) { return row(kOwnRows + features_ + output); }
  const double* weights(Index output) const { return row(kOwnRows + features_ + output); }
  /// 1 / width^2.
  const double* sharpness() const { return row(kSharpness); }
  /// Squared distances.
  const double* squares() const { return row(kSquares); }
  const double* values() const { return row(kValues); }
  /// A sum of squared activations, and the number of rows in that sum. The caller keeps them.
  double* activity() { return row(kActivity); }
  double* age() { return row(kAge); }

  /// Without the input map. While there are no units, it has one of weight 0.
  NetworkParameters network() const;
  void write(const StateWriter& out) const;
  void read(const StateReader& in);

 private:
  // The rows from kSharpness on are saved.
  enum Row : Index { kSquares, kValues, kPresent, kSharpness, kActivity, kAge, kOwnRows };

  Index rows() const { return kOwnRows + features_ + outputs_; }
  double* row(Index i) { return lanes_.data() + i * stride_; }
  const double* row(Index i) const { return lanes_.data() + i * stride_; }
  UnitLanes packed();
  void open_lane();

  Index features_;
  Index outputs_;
  Index capacity_;
  Index stride_;
  Index count_ = 0;
  Buffer<double> lanes_;
};

}  // namespace rbfnet
