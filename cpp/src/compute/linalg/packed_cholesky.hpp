// A Cholesky factor that takes half a matrix's memory and needs no BLAS. It is stored as the SIMD
// kernels read it, so nothing is repacked, and the matrix is made tile by tile as it is used.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "compute/linalg/panels.hpp"

namespace rbfnet {

/// L, with L L' = A. Immutable.
template <Real T>
class PackedCholesky {
 public:
  static constexpr Index kSide = kTileSide<T>;
  /// Sets tile[j * kSide + i] to A(top + i, left + j), at least where that is in A's lower triangle.
  /// The tile's other entries may be left as they are. Called once a tile, from any thread.
  using Fill = std::function<void(Index top, Index left, T* tile)>;

  /// Nothing if A is not numerically positive definite.
  static std::optional<PackedCholesky> of(Index size, const Fill& fill);

  /// Writes L over the lower triangle of `lower`.
  void unpack(Block<T> lower) const;
  /// b = A^-1 * b
  void solve(Block<T> b) const;
  /// x = x * L'^-1
  void whiten(Panels<T>& x) const;
  /// L'^-1, which is upper triangular.
  Panels<T> inverse_root() const;
  /// The diagonal of L^-1.
  Vector reciprocals() const;
  /// Each row's sum of squares in L, without the diagonal.
  Vector row_squares() const;
  /// These entries of the diagonal of A^-1. Rows that are close together cost least.
  Vector inverse_diagonal(std::span<const Index> rows) const;
  /// Estimates, from above and from below.
  double least_eigenvalue() const;
  double largest_eigenvalue() const;

 private:
  class Factorization;
  explicit PackedCholesky(Index size);

  // Each kSide rows of L are a panel that ends with its diagonal tile. The identity pads the last.
  static Index start_of(Index panel) { return panel * (panel + 1) / 2 * kSide * kSide; }
  const T* tile(Index panel, Index column) const { return &entries_[start_of(panel) + column * kSide * kSide]; }
  T* tile(Index panel, Index column) { return &entries_[start_of(panel) + column * kSide * kSide]; }

  void solve_one(T* b) const;
  void solve_forward(Index first, Index rows, T* x) const;
  void solve_back(Index rows, T* x) const;

  Index size_;
  Index panels_;
  Buffer<T> entries_;      // those below the diagonal
  Buffer<T> reciprocals_;  // of the diagonal
};

/// An estimate of a matrix's least eigenvalue, given solve(x) that multiplies x by its inverse.
template <Real T>
double inverse_iteration(Index size, const std::function<void(Dense<T>&)>& solve);

}  // namespace rbfnet
