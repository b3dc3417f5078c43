#include "stages/weights/kernel_matrix.hpp"

#include <cmath>

#include "compute/tiles/tile.hpp"

namespace rbfnet {
namespace {

constexpr Index kRows = kBlockRows<double>;

// values[j][lane] for `count` units from `first`. Returns where they start in `room`, a panel of kChunk.
double* activations(const PackedLayer<double>& layer, const RowBlock<double>& block, Index first, Index count,
                    double* room) {
  const Index unwanted = first % kGroup;
  double* values = room + unwanted * block.width();
  kernels<double>().distances(block.packed(), layer.units.packed(), first - unwanted, unwanted + count, room);
  kernels<double>().of(layer.basis).respond(values, count * block.width(), values, nullptr);
  return values;
}

}  // namespace

KernelMatrix::KernelMatrix(HiddenLayer hidden) : hidden_(std::move(hidden)), layer_(hidden_) {
  if (definiteness(hidden_.basis).degree < 0) return;
  RowBlock<double> row(layer_.frame, 1);
  row.load(hidden_.centers, 0, 1);
  Buffer<double> room(kChunk * row.width());
  double largest = 0;
  for (Index first = 0; first < layer_.units.count(); first += kChunk) {
    const Index count = std::min(kChunk, layer_.units.count() - first);
    const double* values = activations(layer_, row, first, count, room.data());
    for (Index j = 0; j < count; ++j) largest = std::max(largest, std::abs(values[j * row.width()]));
  }
  if (largest > 0) size_ = largest;
}

Dense<> KernelMatrix::times(const Dense<>& columns) const {
  const Index n = columns.rows();
  const Index outputs = columns.cols();
  const Dense<> weights = columns.transpose();
  Dense<> result(n, outputs);
  if (outputs == 0) return result;
  const Index step = task_size(n, layer_.cost() + n * outputs, kRows);
  parallel_ranges(n, n > step ? kRows : n, [&](Index from, Index count) {
    Tile<double> tile(layer_);
    Buffer<double> panel(outputs * kRows);
    tile.for_each_block(hidden_.centers, from, count, [&](Index first) {
      tile.outputs(weights.data(), outputs, panel.data());
      for (Index k = 0; k < outputs; ++k) std::copy_n(&panel[k * tile.width()], tile.rows(), &result(first, k));
    });
  });
  return result;
}

template <Real T>
std::optional<PackedCholesky<T>> KernelMatrix::factorize(const Update& update) const {
  constexpr Index kSide = PackedCholesky<T>::kSide;
  static_assert(kSide % kRows == 0 && kRows + kGroup <= kChunk);
  const Index n = layer_.units.count();
  const Index rank = update.left.cols();

  // Many tiles meet the same rows, so they are packed once.
  std::vector<RowBlock<double>> blocks;
  blocks.reserve(ceil_div(n, kRows));
  Buffer<double> left(rank * round_up(n, kRows));
  for (Index top = 0; top < n; top += kRows) {
    RowBlock<double>& block = blocks.emplace_back(layer_.frame);
    block.load(hidden_.centers, top, std::min(kRows, n - top));
    for (Index k = 0; k < rank; ++k) {
      double* end = std::copy_n(&update.left(top, k), block.rows(), &left[top * rank + k * block.width()]);
      std::fill_n(end, block.width() - block.rows(), 0.0);
    }
  }

  // A square of up to kRows, at `out`.
  const auto fill = [&](Index top, Index first, T* out) {
    alignas(64) std::array<double, kChunk * kRows> room;
    const RowBlock<double>& block = blocks[top / kRows];
    const Index count = std::min(kRows, n - first);
    const Index rows = block.rows();
    const double* scales = &update.scales[top];
    double* values = activations(layer_, block, first, count, room.data());
    if (rank > 0) {
      kernels<double>().combine({&update.right(first, 0), 1, n}, count, rank, &left[top * rank], block.width(), values);
    }
    for (Index j = 0; j < count; ++j, values += block.width(), out += kSide) {
      const double scale = update.sign * update.scales[first + j];
      for (Index i = 0; i < rows; ++i) out[i] = static_cast<T>(values[i] * scales[i] * scale);
      if (top == first) out[j] += static_cast<T>(update.diagonal[first + j]);
    }
  };
  return PackedCholesky<T>::of(n, [&](Index top, Index first, T* tile) {
    for (Index i = 0; i < std::min(kSide, n - top); i += kRows) {
      for (Index j = 0; j < kSide && first + j <= top + i; j += kRows) fill(top + i, first + j, tile + j * kSide + i);
    }
  });
}

template std::optional<PackedCholesky<float>> KernelMatrix::factorize(const Update&) const;
template std::optional<PackedCholesky<double>> KernelMatrix::factorize(const Update&) const;

Dense<> kernel_matrix(const HiddenLayer& hidden) {
  Dense<> kernel(hidden.centers.rows(), hidden.centers.rows());
  for_each_activation_run(
      PackedLayer<double>(hidden), hidden.centers,
      [&](Index j, Index first, const double* values, Index count) { std::copy_n(values, count, &kernel(first, j)); });
  return kernel;
}

}  // namespace rbfnet
