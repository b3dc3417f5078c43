// The forward and backward pass of one block of rows, whose activations stay in cache between them.
#pragma once

#include "compute/linalg/dense.hpp"
#include "compute/simd/descent_kernels.hpp"
#include "compute/tiles/units.hpp"

namespace rbfnet {

/// A network without its bias, ready for the kernels.
template <Real T>
struct PackedNetwork {
  Basis basis;
  bool normalize;
  Units<T> units;
  Dense<T> weights;  ///< Centers x outputs.
};

/// Sums over rows, with a row for each unit and some spare. With p the loss's derivative by the
/// squared distance between the row z and the unit, and g that by v, the columns are:
/// the derivative by each output's weight, p * each coordinate of z, p, and g * v.
template <Real T>
Dense<T> zero_unit_sums(const PackedNetwork<T>& network) {
  return Dense<T>::Zero(round_up(network.units.count(), kernels<T>().lanes),
                        network.weights.cols() + network.units.dims() + 2);
}

/// One thread's workspace. The network must outlive it, and may change between blocks.
template <Real T>
class BlockPass {
 public:
  explicit BlockPass(const PackedNetwork<T>& network);

  /// Returns the panel [outputs][width] of weighted sums, which the caller may overwrite.
  T* forward(const PackedRows<T>& rows, bool for_backward);

  /// Once that panel holds the loss's derivatives by the outputs (0 in spare lanes), adds to the
  /// unit sums. Unless null, by_rows[dims][width] is set to half the derivatives by z.
  void backward(const PackedRows<T>& rows, Dense<T>& unit_sums, T* by_rows);

 private:
  void forward_normalized(const PackedRows<T>& rows, T* slopes);
  void add_outputs(Index first, Index count, const T* values, Index width, T* out) const;

  const PackedNetwork<T>& network_;
  const Kernels<T>& simd_;
  Buffer<T> v_;  // these three are [centers][width]
  Buffer<T> values_;
  Buffer<T> slopes_;
  Buffer<T> outputs_;  // these two are [outputs][width]
  Buffer<T> means_;    // a normalised layer's outputs, kept for the backward pass
  Buffer<T> factors_;  // [width]: 1 / the sum of activations
  Buffer<T> shift_;    // [width]
};

}  // namespace rbfnet
