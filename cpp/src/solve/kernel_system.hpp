// The dense system of a network in which every point is a center:
//   (K + sign * diag(smoothing)) w + P c = y,   P' w = 0,
// where P holds the polynomial tail's terms and `sign` is that of definiteness(basis).
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <variant>

#include "solve/held_out.hpp"
#include "solve/kernel_matrix.hpp"

namespace rbfnet {

/// A fit is said to miss its data beyond this share of their spread.
inline constexpr double kMissed = 1e-6;

/// Below this size, the rounds of refinement cost more than a float32 factor saves.
inline constexpr Index kLeastPointsForFloat = 3000;

/// For each output, the spread against which misses are judged. A constant term takes up any offset.
Vector spreads_of(const Matrix& targets, int degree);

/// The largest of the misses that exceed kMissed of their output's spread, or 0.
double shortfall(const Vector& misses, const Vector& spreads);

/// float32, if a factor in it would be quicker and could be refined. `least` estimates the system's
/// least eigenvalue, relative to its entries.
Precision precision_for_eigenvalue(double least, Index points);

struct KernelFit {
  NetworkParameters network;
  Dense<> errors;          ///< The targets less the network's outputs.
  Vector misses;           ///< For each output, the largest residual of the system, or an estimate if it is negligible.
  bool converged = false;  ///< Whether only float64's rounding is left in them.
};

/// The system, factorised. With U an orthonormal basis of the polynomials and A = sign * K +
/// diag(smoothing), the matrix (I - U U') A (I - U U') + U U' is positive definite, so Cholesky
/// does in half the work what LU does for the indefinite system. Immutable. It calls no BLAS.
class KernelSystem {
 public:
  /// The layer must satisfy has_kernel_system. `degree` may be -1, for no tail and no bias.
  /// A float32 factor is tried if asked for; solve() then reaches float64's accuracy or says that it did not.
  KernelSystem(HiddenLayer hidden, Vector smoothing, int degree, Precision precision = Precision::float64,
               KernelSum sum = {});

  /// Refines the solution against the kernel's own entries.
  KernelFit solve(const Matrix& targets) const;

  /// For each of these rows, its target less the prediction made without it (Rippa's formula).
  /// NaN where the other rows do not determine the tail. They have the factor's precision.
  Matrix leave_one_out(const Matrix& weights, std::span<const Index> rows) const;

  Precision precision() const { return factor_->index() == 0 ? Precision::float32 : Precision::float64; }
  /// How many of the tail's terms the points determine.
  Index tail_rank() const;
  /// Whether rounding left the matrix indefinite, so that the factor is that of a nearby one.
  bool jittered() const { return jitter_ > 0; }
  /// Estimates for the positive definite matrix, whose entries are scaled to about 1.
  double least_eigenvalue() const;
  double condition() const;

 private:
  void find_polynomials();
  void factorize(Precision precision);
  void prepare_missing_terms();
  void project(Dense<>& columns) const;
  Dense<> solve_projected(Dense<> columns) const;
  void add_solution(const Dense<>& residuals, Dense<>& weights, Dense<>& coefficients) const;
  bool refine(const Matrix& targets, Index first, Index count, KernelFit& fit) const;

  KernelMatrix kernel_;
  Vector smoothing_;
  int degree_;
  double sign_;
  Index terms_ = 0;  // the tail's, which are the first columns of basis_
  Polynomial tail_;
  Dense<> polynomials_;  // P

  // Rows and columns are scaled by 1 / sqrt(kernel_.size() + smoothing), so that a heavily smoothed
  // point does not drown the others. All that follows belongs to the scaled system.
  Vector scales_;
  Dense<> basis_;     // U
  Dense<> triangle_;  // R, with U R = P
  Dense<> image_;     // A U
  std::optional<std::variant<PackedCholesky<float>, PackedCholesky<double>>> factor_;
  double jitter_ = 0;
  // A tail of lower degree than the basis needs leaves w free along the rest of U. That adds
  // free_ * diag(free_gains_) * free_' to the inverse.
  Dense<> free_;
  Vector free_gains_;
};

/// A kernel system's solution, as an estimator needs it.
struct SmoothingFit {
  NetworkParameters network;
  Dense<> errors;  ///< The targets less the network's outputs.
  double miss;     ///< The shortfall().
  std::function<LeftOut(std::span<const Index> points)> left_out;
};
SmoothingFit fit_with_smoothing(const HiddenLayer& hidden, const KernelSum& sum, const Matrix& targets,
                                const Vector& smoothing, int degree);

/// Solves with `system`, which make(false) gives if it is null. If a float32 factor falls short,
/// make(true) must give a float64 one, which replaces it.
KernelFit solve_fully(std::shared_ptr<const KernelSystem>& system, const Matrix& targets,
                      const std::function<KernelSystem(bool exact)>& make);

}  // namespace rbfnet
