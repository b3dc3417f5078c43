// Centers and widths, packed for the distance kernel.
#pragma once

#include "compute/tiles/row_block.hpp"

namespace rbfnet {

template <Real T>
class Units {
 public:
  /// `count` units, each of which must then be placed. Unless `smooth`, distances keep their
  /// relative accuracy all the way to zero.
  Units(Index count, Index dims, bool smooth);

  /// Puts unit j at coordinates[k * stride]. Its squared distances are multiplied by `sharpness`.
  void place(Index j, const T* coordinates, Index stride, double sharpness);

  Index count() const { return count_; }
  Index dims() const { return dims_; }
  PackedCenters<T> packed() const;

  /// Calls use(first, count) for each chunk of units, with their distances to `rows` in `v`,
  /// which has room for kChunk x width.
  template <class Use>
  void for_each_chunk(const PackedRows<T>& rows, T* v, Use use) const {
    const auto distances = kernels<T>().distances;
    const PackedCenters<T> centers = packed();
    for (Index first = 0; first < count_; first += kChunk) {
      const Index count = std::min(kChunk, count_ - first);
      distances(rows, centers, first, count, v);
      use(first, count);
    }
  }

  /// For each lane, the least of those distances and its unit.
  void find_nearest(const PackedRows<T>& rows, T* v, T* least, T* index) const;

 private:
  Index count_;
  Index dims_;
  bool smooth_;
  bool paired_;
  bool expandable_;
  bool may_cancel_ = false;
  std::vector<T> coordinates_;
  std::vector<T> sharpness_;
  std::vector<T> gains_;
  std::vector<T> offsets_;
  std::vector<T> exact_below_;
};

/// A hidden layer ready for the kernels.
template <Real T>
struct PackedLayer {
  explicit PackedLayer(const HiddenLayer& layer);

  Basis basis;
  bool normalize;
  Frame<T> frame;
  Units<T> units;

  /// Multiply-adds a row, roughly.
  Index cost() const { return units.count() * (frame.dims + 16) + std::ssize(frame.mixing) + 16 * frame.features(); }
};

}  // namespace rbfnet
