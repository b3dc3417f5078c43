// Dense linear algebra. Large operations are cut into single-threaded BLAS calls that run through
// parallel_for, so they use every core, can be cancelled and ignore the thread count.
// Symmetric and triangular matrices live in their lower triangles.
#pragma once

#include "compute/linalg/dense.hpp"

namespace rbfnet {

enum class Op : char { none = 'N', transpose = 'T' };

/// c = alpha * op_a(a) * op_b(b) + beta * c
void multiply(double alpha, const ConstBlock<>& a, Op op_a, const ConstBlock<>& b, Op op_b, double beta, Block<> c);

/// op_a(a) * op_b(b)
inline Dense<> product(const ConstBlock<>& a, Op op_a, const ConstBlock<>& b, Op op_b = Op::none) {
  Dense<> c(op_a == Op::none ? a.rows() : a.cols(), op_b == Op::none ? b.cols() : b.rows());
  multiply(1, a, op_a, b, op_b, 0, c);
  return c;
}

/// c += alpha * op(a) * op(a)'
void add_gram(double alpha, const ConstBlock<>& a, Op op, Block<> c);

/// Replaces a by L with L L' = a. False if a is not numerically positive definite.
[[nodiscard]] bool cholesky(Block<> a);

/// b = op(lower)^-1 * b
void solve_triangular(const ConstBlock<>& lower, Op op, Block<> b);

/// b = b * lower'^-1, which is the quicker for many rows.
void divide_by_root(const ConstBlock<>& lower, Block<> b);

/// b = (L L')^-1 * b
inline void solve_cholesky(const ConstBlock<>& lower, Block<> b) {
  solve_triangular(lower, Op::none, b);
  solve_triangular(lower, Op::transpose, b);
}

/// An estimate of the least eigenvalue of L L', from above and usually within a factor of 3.
double least_eigenvalue(const ConstBlock<>& lower);

/// Householder QR, a block of rows at a time. `lower` is R' of the rows so far and becomes R' of
/// those and `rows`, which is overwritten. So L L' grows by rows' rows, with no squaring.
void add_rows_to_factor(Block<> lower, Block<> rows);

/// a = u * diag(values) * vt for a square a, the values descending. One thread; cannot be cancelled.
struct SingularValues {
  Dense<> u;
  Vector values;
  Dense<> vt;
};
SingularValues singular_values(Dense<> a);

/// a = vectors * diag(values) * vectors', the values ascending. One thread; cannot be cancelled.
struct Eigenpairs {
  Vector values;
  Dense<> vectors;
};
Eigenpairs eigenpairs(Dense<> a);

}  // namespace rbfnet
