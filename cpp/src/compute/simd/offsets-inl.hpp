// Weighted sums of the offsets from centers to rows, which make up gradients.
#if defined(RBFNET_OFFSETS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RBFNET_OFFSETS_INL
#undef RBFNET_OFFSETS_INL
#else
#define RBFNET_OFFSETS_INL
#endif

#include "compute/simd/batch-inl.hpp"
#include "compute/simd/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace rbfnet::HWY_NAMESPACE {

/// Each place in a group has its own sum, so that a single row can keep them in its lanes.
template <class Sum>
HWY_INLINE Sum add_places(const Sum* sums) {
  static_assert(kGroup == 6);
  return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + (sums[4] + sums[5]);
}

struct SumOffsets {
  template <class B, class T>
  static HWY_INLINE void run(Index lane, const PackedRows<T> rows, const PackedCenters<T> centers, Index first,
                             Index count, const T* factors, T* out) {
    for (Index k = 0; k < centers.dims; ++k) {
      const B z = B::load(rows.coordinates + k * rows.width + lane);
      B sums[kGroup];
      RBFNET_UNROLLED(j, kGroup) sums[j] = 0;
      for (Index group = 0; group < count; group += kGroup) {
        const T* c = centers.coordinates + (first + group) * centers.dims + k * kGroup;
        RBFNET_UNROLLED(j, kGroup) {
          if (group + j >= count) break;
          sums[j] = mul_add(B::load(factors + (group + j) * rows.width + lane), z - B::broadcast(c[j]), sums[j]);
        }
      }
      T* to = out + k * rows.width + lane;
      (B::load(to) + add_places(sums)).store(to);
    }
  }
};

/// The same arithmetic for a single row and a whole chunk.
template <class T>
void lone_offsets(const PackedRows<T>& row, const PackedCenters<T>& centers, Index first, const T* factors, T* out) {
  constexpr int kGroups = kChunk / kGroup;
  alignas(64) T side_by_side[kChunk + kOverread] = {};
  for (Index j = 0; j < kChunk; ++j) side_by_side[j] = factors[j * row.width];
  const T* c = centers.coordinates + first * centers.dims;
  for (Index k = 0; k < centers.dims; ++k, c += kGroup, out += row.width) {
    const auto z = Group<T>::broadcast(row.coordinates[k * row.width]);
    Group<T> sums = 0;
    RBFNET_UNROLLED(g, kGroups) {
      const Group<T> offsets = z - Group<T>::load_unaligned(c + g * kGroup * centers.dims);
      sums = mul_add(Group<T>::load_unaligned(side_by_side + g * kGroup), offsets, sums);
    }
    alignas(64) T places[Group<T>::kSize];
    sums.store(places);
    (Batch<T, 1>::load(out) + Batch<T, 1>::broadcast(add_places(places))).store(out);
  }
}

template <class T>
void sum_offsets(const PackedRows<T>& rows, const PackedCenters<T>& centers, Index first, Index count, const T* factors,
                 T* out) {
  if (rows.single && count == kChunk) {
    lone_offsets(rows, centers, first, factors, out);
  } else {
    in_batches<T, kTileVectors, SumOffsets>(rows.width, rows, centers, first, count, factors, out);
  }
}

}  // namespace rbfnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
