// Rows on their way into the vector lanes.
#pragma once

#include <limits>
#include <vector>

#include "base/buffer.hpp"
#include "compute/simd/kernels.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// The rows in a full block: four AVX-512 vectors.
template <Real T>
inline constexpr Index kBlockRows = 256 / sizeof(T);

/// The coordinates in which kernels measure distance: z = mixing * (scales * (warp(x) - origin)).
template <Real T>
struct Frame {
  /// The identity.
  explicit Frame(Index features);
  /// The layer's input map, moved to where subtraction from its centers is exact, and multiplied
  /// by `unit` so that their squares stay within the range of T.
  explicit Frame(const HiddenLayer& layer);

  Index features() const { return std::ssize(origin); }

  Warp warp;
  std::vector<double> origin;
  std::vector<double> scales;
  std::vector<T> mixing;  ///< Dims x features, or empty.
  Index dims;
  double unit = 1;  ///< A power of two.
};

/// Up to `capacity` rows in the coordinates of a frame, which must outlive it.
template <Real T>
class RowBlock {
 public:
  explicit RowBlock(const Frame<T>& frame, Index capacity = kBlockRows<T>);

  /// Takes `count` rows of `x` from `first` on. Throws if they hold NaN or infinity.
  void load(const DataView& x, Index first, Index count);

  Index rows() const { return rows_; }
  Index width() const { return packed_.width; }
  const PackedRows<T>& packed() const { return packed_; }

 private:
  const Frame<T>* frame_;
  Buffer<T> storage_;
  Buffer<double> warped_;
  Index rows_ = 0;
  PackedRows<T> packed_{};
};

/// Norms beyond this could overflow when they are added.
template <Real T>
inline constexpr T kLargestNorm = std::numeric_limits<T>::max() / 16;

}  // namespace rbfnet
