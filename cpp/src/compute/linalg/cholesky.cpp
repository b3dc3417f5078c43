// Cholesky factorisation and triangular solves, recursive so that products do most of the work.
#include "compute/linalg/calls.hpp"
#include "compute/linalg/packed_cholesky.hpp"
#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

constexpr Index kLeaf = 64;

Index first_half(Index size) { return round_up(size / 2, kLeaf / 2); }

// b = b * lower'^-1
void solve_from_right(const ConstBlock<>& lower, Block<> b) {
  // trsm is several times slower than gemm, so it gets only slivers.
  constexpr Index kSliver = 16;
  if (lower.rows() <= kSliver) {
    call::trsm("R", lower, Op::transpose, b);
    return;
  }
  const Index head = round_up(lower.rows() / 2, kSliver / 2);
  const Index rest = lower.rows() - head;
  solve_from_right(lower.topLeftCorner(head, head), b.leftCols(head));
  multiply(-1, b.leftCols(head), Op::none, lower.bottomLeftCorner(rest, head), Op::transpose, 1, b.rightCols(rest));
  solve_from_right(lower.bottomRightCorner(rest, rest), b.rightCols(rest));
}

// For one right-hand side, trsm spends longer packing the triangle than this does in all.
void substitute(const ConstBlock<>& lower, Op op, Block<> b) {
  const Index n = lower.rows();
  auto x = b.col(0);
  if (op == Op::none) {
    for (Index j = 0; j < n; ++j) x.tail(n - 1 - j) -= (x[j] /= lower(j, j)) * lower.col(j).tail(n - 1 - j);
  } else {
    for (Index j = n - 1; j >= 0; --j)
      x[j] = (x[j] - lower.col(j).tail(n - 1 - j).dot(x.tail(n - 1 - j))) / lower(j, j);
  }
}

void solve_from_left(const ConstBlock<>& lower, Op op, Block<> b) {
  if (lower.rows() <= kLeaf && b.cols() == 1) {
    substitute(lower, op, b);
    return;
  }
  if (lower.rows() <= kLeaf) {
    call::trsm("L", lower, op, b);
    return;
  }
  const Index head = first_half(lower.rows());
  const Index rest = lower.rows() - head;
  const auto corner = lower.bottomLeftCorner(rest, head);
  if (op == Op::none) {
    solve_from_left(lower.topLeftCorner(head, head), op, b.topRows(head));
    multiply(-1, corner, op, b.topRows(head), Op::none, 1, b.bottomRows(rest));
    solve_from_left(lower.bottomRightCorner(rest, rest), op, b.bottomRows(rest));
  } else {
    solve_from_left(lower.bottomRightCorner(rest, rest), op, b.bottomRows(rest));
    multiply(-1, corner, op, b.bottomRows(rest), Op::none, 1, b.topRows(head));
    solve_from_left(lower.topLeftCorner(head, head), op, b.topRows(head));
  }
}

// How many right-hand sides make a task.
Index solves_per_task(Index solves, Index size) {
  constexpr Index kMost = 384;
  const Index even_share = round_up(ceil_div(solves, 2 * ceil_div(solves, 2 * kMost)), kLeaf / 4);
  return std::max(even_share, task_size(0, size * size / 2));
}

bool factorize_packed(Block<> a) {
  constexpr Index kSide = PackedCholesky<double>::kSide;
  const Index n = a.rows();
  const auto factor = PackedCholesky<double>::of(n, [&](Index top, Index left, double* tile) {
    for (Index j = 0; j < std::min(kSide, n - left); ++j) {
      const Index above = top == left ? j : 0;
      std::copy_n(&a(top + above, left + j), std::min(kSide, n - top) - above, tile + j * kSide + above);
    }
  });
  if (factor) factor->unpack(a);
  return factor.has_value();
}

}  // namespace

void divide_by_root(const ConstBlock<>& lower, Block<> b) {
  parallel_ranges(b.rows(), solves_per_task(b.rows(), lower.rows()),
                  [&](Index first, Index count) { solve_from_right(lower, b.middleRows(first, count)); });
}

bool cholesky(Block<> a) {
  // Packing takes half as much memory again, so a large matrix is worked on in place.
  constexpr Index kLargestPacked = 1024;
  const Index n = a.rows();
  if (n <= kLargestPacked) return factorize_packed(a);
  const Index head = kLargestPacked / 2;
  const Index rest = n - head;
  if (!cholesky(a.topLeftCorner(head, head))) return false;
  divide_by_root(a.topLeftCorner(head, head), a.bottomLeftCorner(rest, head));
  add_gram(-1, a.bottomLeftCorner(rest, head), Op::none, a.bottomRightCorner(rest, rest));
  return cholesky(a.bottomRightCorner(rest, rest));
}

void solve_triangular(const ConstBlock<>& lower, Op op, Block<> b) {
  if (b.size() == 0) return;
  // Few right-hand sides, or a long solve, share out the products inside instead.
  constexpr Index kLongSolve = 4096;
  const bool whole = b.cols() < kLeaf || b.rows() > kLongSolve;
  parallel_ranges(b.cols(), whole ? b.cols() : solves_per_task(b.cols(), b.rows()),
                  [&](Index first, Index count) { solve_from_left(lower, op, b.middleCols(first, count)); });
}

double least_eigenvalue(const ConstBlock<>& lower) {
  return inverse_iteration<double>(lower.rows(), [&](Dense<>& x) { solve_cholesky(lower, x); });
}

}  // namespace rbfnet
