// Matrix products, tile by tile.
#include "compute/linalg/calls.hpp"
#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

// Products with fewer multiply-adds than this are not worth waking a thread for.
constexpr double kParallelWork = 4e6;

// Rows first to first + count of op(a).
ConstBlock<> band_of(const ConstBlock<>& a, Op op, Index first, Index count) {
  return op == Op::none ? a.block(first, 0, count, a.cols()) : a.block(0, first, a.rows(), count);
}

Op flipped(Op op) { return op == Op::none ? Op::transpose : Op::none; }

// About `parts` equal tiles, of at most 1,024: BLAS repacks its operands for each tile.
Index tile_size(Index size, Index parts) {
  constexpr Index kLargest = 1024;
  constexpr Index kSmallest = 48;
  return round_up(ceil_div(size, std::max(parts, ceil_div(size, kLargest))), kSmallest);
}

bool worth_splitting(Index rows, Index cols, Index depth) {
  // Thin products wait on memory, as if they were 8 wide.
  const auto at_least_8 = [](Index size) { return static_cast<double>(std::max(size, Index{8})); };
  return !inside_parallel_loop() && at_least_8(rows) * at_least_8(cols) * at_least_8(depth) > kParallelWork;
}

}  // namespace

void multiply(double alpha, const ConstBlock<>& a, Op op_a, const ConstBlock<>& b, Op op_b, double beta, Block<> c) {
  if (c.size() == 0) return;
  if (!worth_splitting(c.rows(), c.cols(), op_a == Op::none ? a.cols() : a.rows())) {
    call::gemm(alpha, a, op_a, b, op_b, beta, c);
    return;
  }
  const bool tall = c.rows() >= c.cols();
  const Index height = tile_size(c.rows(), tall ? 4 : 1);
  const Index width = tile_size(c.cols(), tall ? 1 : 4);
  const Index down = ceil_div(c.rows(), height);
  parallel_for(down * ceil_div(c.cols(), width), [&](Index tile) {
    const Index i = tile % down * height;
    const Index j = tile / down * width;
    const Index rows = std::min(height, c.rows() - i);
    const Index cols = std::min(width, c.cols() - j);
    call::gemm(alpha, band_of(a, op_a, i, rows), op_a, band_of(b, flipped(op_b), j, cols), op_b, beta,
               c.block(i, j, rows, cols));
  });
}

void add_gram(double alpha, const ConstBlock<>& a, Op op, Block<> c) {
  const Index n = c.rows();
  if (a.size() == 0) return;
  if (!worth_splitting(n, n / 2, op == Op::none ? a.cols() : a.rows())) {
    call::syrk(alpha, a, op, c);
    return;
  }
  const Index size = tile_size(n, 4);
  // The diagonal tiles, which are half the work, go last to even out the threads.
  std::vector<std::pair<Index, Index>> tiles;
  for (Index j = 0; j < n; j += size) {
    for (Index i = j + size; i < n; i += size) tiles.emplace_back(i, j);
  }
  for (Index j = 0; j < n; j += size) tiles.emplace_back(j, j);
  parallel_for(std::ssize(tiles), [&](Index tile) {
    const auto [i, j] = tiles[tile];
    const Index rows = std::min(size, n - i);
    if (i == j) {
      call::syrk(alpha, band_of(a, op, i, rows), op, c.block(i, i, rows, rows));
    } else {
      call::gemm(alpha, band_of(a, op, i, rows), op, band_of(a, op, j, size), flipped(op), 1,
                 c.block(i, j, rows, size));
    }
  });
}

}  // namespace rbfnet
