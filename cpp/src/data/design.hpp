// The least-squares problem's matrix, and the passes over a block of rows that solvers need.
// Each pass gives a statistic that adds up over blocks.
#pragma once

#include "compute/linalg/dense.hpp"
#include "rbfnet/dataset.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// A data row gives the row [A | Y] = sqrt(weight) * [1, activations - offsets | targets - offsets].
/// With an intercept, offsets near the means spare the solvers the columns' common part.
/// Without one, the leading 1 is absent and the offsets are 0.
struct Design {
  HiddenLayer hidden;
  bool intercept = true;
  Vector activation_offsets;
  Vector target_offsets;
  /// Its radial terms have units on the same centers. Their activations come next, and then its kernel_features().
  /// Not for normal products.
  Kernel further = {};

  Index centers() const { return hidden.centers.rows(); }
  Index further_columns() const;
  Index unknowns() const { return further_columns() + centers() + (intercept ? 1 : 0); }
  Index outputs() const { return target_offsets.size(); }
  Index columns() const { return unknowns() + outputs(); }
};

/// [A | Y] itself, for a few rows.
Dense<> design_rows(const Design& design, const Dataset& data);

/// Adds [A | Y]' [A | Y] to the lower triangle of `gram`.
void add_to_gram(const Design& design, const Dataset& data, Dense<>& gram);

/// Adds the same to lower * lower', by QR.
void add_to_factor(const Design& design, const Dataset& data, Dense<>& lower);
/// Adds other * other' to lower * lower'.
void merge_factors(Dense<>& lower, const Dense<>& other);

/// With R = A * coefficients - (with_targets ? Y : 0), asks for A' R above one row of R's squared norms.
struct NormalProduct {
  Dense<> coefficients;
  bool with_targets = false;
  Precision precision = Precision::float64;
};

/// Adds that to `sum`, which is (unknowns + 1) x outputs.
void add_to_normal_product(const Design& design, const Dataset& data, const NormalProduct& product, Dense<>& sum);

}  // namespace rbfnet
