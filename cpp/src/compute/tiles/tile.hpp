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
  /// out[center], unnormalised, for a block of one row. `out` is aligned, with room for whole chunks.
  void lone_activations(T* out);
  /// out[output][lane] = sum over j of weights[j * n_outputs + output] * activation j.
  void outputs(const T* weights, Index n_outputs, T* out);
  /// out[output][feature][lane]: the derivatives of those outputs by the warped features.
  void gradients(const T* weights, Index n_outputs, T* out);

 private:
  template <class Start, class Use>
  void sweep(T* destination, bool with_slopes, Start start, Use use);
  template <class Add>
  void sum_over_chunks(Index size, T* out, Add add);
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

/// Calls use(tile, first row, panel) in parallel with the activations of each block of `x`.
template <Real T, class Use>
void for_each_activation_panel(const PackedLayer<T>& layer, const DataView& x, Use use) {
  const Index centers = layer.units.count();
  const Index step = task_size(x.rows(), layer.cost() + 16 * centers, kBlockRows<T>);
  parallel_ranges(x.rows(), step, [&](Index from, Index count) {
    Tile<T> tile(layer);
    Buffer<T> panel(centers * kBlockRows<T>);
    tile.for_each_block(x, from, count, [&](Index first) {
      tile.activations(panel.data());
      use(tile, first, panel.data());
    });
  });
}

/// Calls use(center, first row, values, rows) in parallel until it has been given every
/// activation of `x`: values[i] belongs to that center and row first + i.
template <Real T, class Use>
void for_each_activation_run(const PackedLayer<T>& layer, const DataView& x, Use use) {
  for_each_activation_panel(layer, x, [&](const Tile<T>& tile, Index first, const T* panel) {
    for (Index j = 0; j < layer.units.count(); ++j) use(j, first, panel + j * tile.width(), tile.rows());
  });
}

/// out[row * stride + center] = the activation.
template <Real T, Real Out>
void write_activation_rows(const PackedLayer<T>& layer, const DataView& x, Out* out, Index stride) {
  const Index centers = layer.units.count();
  if (x.rows() == 1 && !layer.normalize) {
    Tile<T> tile(layer, 1);
    Buffer<T> values(round_up(centers, kChunk));
    tile.for_each_block(x, 0, 1, [&](Index) { tile.lone_activations(values.data()); });
    std::copy_n(values.data(), centers, out);
    return;
  }
  for_each_activation_panel(layer, x, [&](const Tile<T>& tile, Index first, const T* panel) {
    if constexpr (std::same_as<T, Out>) {
      kernels<T>().unpack(panel, centers, tile.width(), tile.rows(), nullptr, out + first * stride, stride);
    } else {
      for (Index lane = 0; lane < tile.rows(); ++lane) {
        for (Index j = 0; j < centers; ++j)
          out[(first + lane) * stride + j] = static_cast<Out>(panel[j * tile.width() + lane]);
      }
    }
  });
}

}  // namespace rbfnet
