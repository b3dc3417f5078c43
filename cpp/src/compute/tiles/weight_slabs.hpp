// The weights of a layer with many outputs, packed so that the outputs fill the lanes.
#pragma once

#include "compute/tiles/tile.hpp"

namespace rbfnet {

/// Unlike Tile::outputs, it wastes no lanes on a few rows, and reads the weights in order.
template <Real T>
class WeightSlabs {
 public:
  /// Outputs in a slab.
  static constexpr Index kWidth = kBlockRows<T>;

  /// Centers x outputs.
  explicit WeightSlabs(const Matrix& weights);

  /// out[row][output] = sum over j of activations(row, j) * weights(j, output) + shifts[output].
  /// `shifts` may be null.
  void multiply(const Coefficients<T>& activations, Index rows, const T* shifts, T* out) const;

 private:
  Index width_at(Index output) const { return std::min(kWidth, round_up(outputs_ - output, 64 / sizeof(T))); }

  Index centers_;
  Index outputs_;
  Buffer<T> slabs_;  // [slab][center][lane]
};

}  // namespace rbfnet
