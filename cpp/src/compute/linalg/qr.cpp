// Householder QR of a triangle stacked on a block of rows.
//
// The reflector of column j is I - tau v v' with v = [e_j; rows.col(j)]. A run of them is
// I - V T V', where T^-1 is the strict upper triangle of V'V plus diag(1 / tau).
#include <cmath>

#include "compute/linalg/calls.hpp"
#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

// Applies reflectors to other columns: `coupling` is their part of R', `columns` of the rows.
void reflect(const ConstBlock<>& reflectors, const ConstBlock<>& inverse_t, Block<> coupling, Block<> columns) {
  Dense<> w = coupling.transpose();
  call::gemm(1, reflectors, Op::transpose, columns, Op::none, 1, w);
  call::trsm("L", inverse_t, Op::none, w);
  coupling -= w.transpose();
  call::gemm(-1, reflectors, Op::none, w, Op::none, 1, columns);
}

// Turns `rows` into reflectors, and fills `inverse_t` with the transpose of T^-1.
void factor_panel(Block<> lower, Block<> rows, Block<> inverse_t) {
  const Index n = rows.cols();
  if (n == 1) {
    const double diagonal = lower(0, 0);
    const double norm = -std::copysign(std::hypot(diagonal, rows.norm()), diagonal);
    if (norm == 0) {  // any reflector will do: take the one that only flips a sign
      rows.setZero();
      inverse_t(0, 0) = 0.5;
      return;
    }
    rows /= diagonal - norm;
    inverse_t(0, 0) = (1 + rows.squaredNorm()) / 2;
    lower(0, 0) = norm;
    return;
  }
  const Index head = n / 2;
  const Index rest = n - head;
  factor_panel(lower.topLeftCorner(head, head), rows.leftCols(head), inverse_t.topLeftCorner(head, head));
  reflect(rows.leftCols(head), inverse_t.topLeftCorner(head, head), lower.bottomLeftCorner(rest, head),
          rows.rightCols(rest));
  factor_panel(lower.bottomRightCorner(rest, rest), rows.rightCols(rest), inverse_t.bottomRightCorner(rest, rest));
  call::gemm(1, rows.rightCols(rest), Op::transpose, rows.leftCols(head), Op::none, 0,
             inverse_t.bottomLeftCorner(rest, head));
}

}  // namespace

void add_rows_to_factor(Block<> lower, Block<> rows) {
  const Index n = lower.rows();
  const Index panel = n > 512 ? 96 : 48;
  Dense<> inverse_t(panel, panel);
  for (Index j = 0; j < n; j += panel) {
    const Index width = std::min(panel, n - j);
    const Index next = j + width;
    const auto t = inverse_t.topLeftCorner(width, width);
    factor_panel(lower.block(j, j, width, width), rows.middleCols(j, width), t);
    const Index step = std::max(task_size(0, 2 * width * rows.rows()), round_up((n - next) / 8, panel));
    parallel_ranges(n - next, step, [&](Index first, Index count) {
      reflect(rows.middleCols(j, width), t, lower.block(next + first, j, count, width),
              rows.middleCols(next + first, count));
    });
  }
}

}  // namespace rbfnet
