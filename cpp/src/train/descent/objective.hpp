// What gradient training minimises, and its derivatives.
#pragma once

#include <memory>

#include "train/descent/parameter_space.hpp"
#include "train/descent/row_set.hpp"

namespace rbfnet {

/// The objective is the weighted mean over rows of the loss, plus strength / 2 * penalty. A row's
/// loss is half the sum of its squared errors, or its cross-entropy.
struct Criterion {
  Loss loss = Loss::squared_error;
  Penalty penalty = Penalty::ridge;  ///< Under smoothness, the widths move as one.
  double strength = 0;               ///< Alpha over the rows' total weight.
  bool intercept = true;             ///< If false, the bias does not move.
  bool trains_widths = true;
};

struct Value {
  double loss;
  double objective;
};

class Objective {
 public:
  /// The space must outlive the result. Passes over rows compute in `precision`.
  static std::unique_ptr<Objective> make(const ParameterSpace& space, const Criterion& criterion, Precision precision);

  Objective() = default;
  Objective(const Objective&) = delete;
  Objective& operator=(const Objective&) = delete;
  virtual ~Objective() = default;

  /// On the rows at `count` positions from `first` on, an unbiased estimate of the value on all of
  /// them, and unless `gradient` is null, of its derivatives. It need not be finite.
  virtual Value estimate(const Vector& parameters, const RowSet& rows, Index first, Index count, Vector* gradient) = 0;

  /// On all the rows. Infinite, never NaN, if the parameters or derivatives are unusable.
  virtual Value evaluate(const Vector& parameters, const RowSet& rows, Vector* gradient) = 0;
};

}  // namespace rbfnet
