// The covariance C = sum over terms of variance * K + diag(noise) of a few hundred points, factorised as L L'.
// The search's blocks and the cells are such systems.
#pragma once

#include <memory>
#include <span>

#include "compute/linalg/dense.hpp"
#include "rbfnet/basis.hpp"

namespace rbfnet {

struct RadialTerm {
  Dense<> coordinates;  ///< Points x dimensions, in which the width is 1.
  Basis basis;
  double variance;
};

/// Chooses float32 for a system whose noise or pivots are far above its rounding errors.
struct PrecisionChoice {
  bool may_round = true;
  double least_pivot = 1;  ///< Of the last system, which saves a vain try on a like one.
};

class BlockSystem {
 public:
  /// On these rows of the terms' coordinates. Null if C is not numerically positive definite.
  static std::unique_ptr<BlockSystem> of(std::span<const RadialTerm> terms, std::span<const Index> points, Vector noise,
                                         PrecisionChoice& precision);
  BlockSystem() = default;
  BlockSystem(BlockSystem&&) = delete;
  virtual ~BlockSystem() = default;

  virtual double log_determinant() const = 0;
  /// C^-1 * targets
  virtual Dense<> solve(const Dense<>& targets) const = 0;
  /// These entries of the diagonal of C^-1. The last cost least.
  virtual Vector inverse_diagonal(std::span<const Index> rows) const = 0;

  // The steps, in order, of a posterior with explicit features F and targets Y. Arguments have a column a point.

  /// Returns [F Y]' C^-1 F, of whose square part only the lower triangle counts.
  virtual Dense<> take(const ConstBlock<>& features, const ConstBlock<>& targets) = 0;
  /// Takes F * coefficients from Y, and returns the diagonal of Y' C^-1 Y.
  virtual Vector subtract(const Dense<>& coefficients) = 0;

  /// Of B = C^-1 - S S', where S = C^-1 F mixing'.
  struct Inverse {
    Dense<> weights;  ///< C^-1 Y
    Vector diagonal;
    Vector shared;  ///< The diagonal of S S'.
  };
  /// `mixing` is lower triangular. What follows needs the inverse to be kept.
  virtual Inverse invert(const Dense<>& mixing, bool keep) = 0;
  /// S
  virtual Dense<> shared() const = 0;
  /// B * columns. It must precede a derivative with a `middle`.
  virtual Dense<> times(const Dense<>& columns) = 0;

  /// A score's derivatives by what C is made of.
  struct Derivatives {
    Vector by_log_variances;
    std::vector<Dense<>> by_coordinates;
    Vector by_noise;
  };
  /// Given that its derivative by C is left * right' plus B diag(middle) B, or plus B if `middle` is empty.
  /// The inverse is used up.
  virtual Derivatives differentiate(const Vector& middle, const Dense<>& left, const Dense<>& right) = 0;
};

}  // namespace rbfnet
