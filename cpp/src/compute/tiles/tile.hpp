// The tile engine: one block of rows against a hidden layer, a cache-sized chunk at a time.
#pragma once

#include "compute/parallel.hpp"
#include "compute/tiles/units.hpp"

namespace rbfnet {

/// One thread's workspace. Results are panels [..][width()], whose first rows() lanes count.
template <Real T>
class Tile {
 public:
  explicit Tile(const PackedLayer<T>& layer, Index capacity = kBlockRows<T>);

  /// Loads rows [first, first + count) of `x` block by block, calling use(the block's first row).
  template <class Use>
  void for_each_block(const DataView& x, Index first, Index count, Use use) {
    for (const Index end = first + count; first < end; first += kBlockRows<T>) {
      block_.load(x, first, std::min(kBlockRows<T>, end - first));
      use(first);
    }
  }
  Index rows() const { return block_.rows(); }
  Index width() const { return block_.width(); }

  /// out[center][lane].
  void activations(T* out);
  /// For a block of one row, out[center], unnormalised, in whole vectors. This wastes no lanes.
  void lone_activations(T* out);
  /// The activations as rows x centers, laid out in `panel` in whichever way is quickest.
  Coefficients<T> activation_matrix(T* panel);
  /// out[output][lane] = sum over j of weights[j * n_outputs + output] * activation j.
  void outputs(const T* weights, Index n_outputs, T* out);
  /// out[output][feature][lane]: the derivatives of those outputs by the warped features.
  void gradients(const T* weights, Index n_outputs, T* out);

  /// out[row][k] = panel[k][row's lane] + shifts[k], for k < count. `shifts` may be null.
  void unpack(const T* panel, Index count, const T* shifts, T* out) const {
    simd_.unpack(panel, count, width(), rows(), shifts, out, count);
  }

 private:
  template <class Start, class Use>
  void sweep(T* destination, bool with_slopes, Start start, Use use);
  template <class Add>
  void sum_over_chunks(Index size, T* out, Add add);
  void gradients_in_frame(const T* weights, Index n_outputs, T* out);
  void normalize(T* panel, Index count);

  const PackedLayer<T>& layer_;
  const Kernels<T>& simd_;
  RowBlock<T> block_;
  Buffer<T> storage_;
  T* values_;   // [kChunk][width]
  T* slopes_;   // [kChunk][width]
  T* factors_;  // [width]: 1 / the sum of activations
  T* least_;    // [width]
};

/// Calls use(tile, first row, panel) in parallel for each block of `x`, with room for its activations.
template <Real T, class Use>
void for_each_tile(const PackedLayer<T>& layer, const DataView& x, Use use) {
  const Index centers = layer.units.count();
  const Index step = task_size(x.rows(), layer.cost() + 16 * centers, kBlockRows<T>);
  parallel_ranges(x.rows(), step, [&](Index from, Index count) {
    const Index capacity = std::min(count, kBlockRows<T>);
    Tile<T> tile(layer, capacity);
    Buffer<T> panel(centers * round_up(capacity, kernels<T>().lanes));
    tile.for_each_block(x, from, count, [&](Index first) { use(tile, first, panel.data()); });
  });
}

/// Calls use(center, first row, values, rows) in parallel until it has been given every
/// activation of `x`: values[i] belongs to that center and row first + i.
template <Real T, class Use>
void for_each_activation_run(const PackedLayer<T>& layer, const DataView& x, Use use) {
  for_each_tile(layer, x, [&](Tile<T>& tile, Index first, T* panel) {
    tile.activations(panel);
    for (Index j = 0; j < layer.units.count(); ++j) use(j, first, panel + j * tile.width(), tile.rows());
  });
}

/// out[row * stride + center] = the activation.
template <Real T, Real Out>
void write_activation_rows(const PackedLayer<T>& layer, const DataView& x, Out* out, Index stride) {
  const Index centers = layer.units.count();
  for_each_tile(layer, x, [&](Tile<T>& tile, Index first, T* panel) {
    const Index step = tile.activation_matrix(panel).col_stride;
    if constexpr (std::same_as<T, Out>) {
      if (step > 1)
        return kernels<T>().unpack(panel, centers, step, tile.rows(), nullptr, out + first * stride, stride);
    }
    for (Index row = 0; row < tile.rows(); ++row) {
      for (Index j = 0; j < centers; ++j) out[(first + row) * stride + j] = static_cast<Out>(panel[j * step + row]);
    }
  });
}

}  // namespace rbfnet
