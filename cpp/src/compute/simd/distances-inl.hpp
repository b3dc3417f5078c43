// Squared distances from packed rows to groups of centers.
#if defined(RBFNET_DISTANCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RBFNET_DISTANCES_INL
#undef RBFNET_DISTANCES_INL
#else
#define RBFNET_DISTANCES_INL
#endif

#include "compute/simd/batch-inl.hpp"
#include "compute/simd/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace rbfnet::HWY_NAMESPACE {

/// The operands of a register tile with rows in the lanes and a center for each j.
template <class B, class T>
struct RowsInLanes {
  const T* z;
  Index width;
  const T* group;
  HWY_INLINE RowsInLanes(const PackedRows<T>& rows, Index lane, const PackedCenters<T>& centers, Index first)
      : z(rows.coordinates + lane), width(rows.width), group(centers.coordinates + first * centers.dims) {}
  HWY_INLINE B row(Index k) const { return B::load(z + k * width); }
  HWY_INLINE B center(int j, Index k) const { return B::broadcast(group[k * kGroup + j]); }
};

/// For a single row: a group of centers in the lanes, and a group for each j.
template <class B, class T, int kGroups>
struct CentersInLanes {
  const T* z;
  Index width;
  const T* groups[kGroups];
  HWY_INLINE B row(Index k) const { return B::broadcast(z[k * width]); }
  HWY_INLINE B center(int j, Index k) const { return B::load_unaligned(groups[j] + k * kGroup); }
};

/// sums[j] = |z - c_j|^2
template <class B, class Operands, int kCount>
HWY_INLINE void by_differences(const Operands& operands, Index dims, B (&sums)[kCount]) {
  const B z0 = operands.row(0);
  RBFNET_UNROLLED(j, kCount) {
    const B difference = z0 - operands.center(j, 0);
    sums[j] = difference * difference;
  }
  for (Index k = 1; k < dims; ++k) {
    const B zk = operands.row(k);
    RBFNET_UNROLLED(j, kCount) {
      const B difference = zk - operands.center(j, k);
      sums[j] = mul_add(difference, difference, sums[j]);
    }
  }
}

/// |z|^2 / 2, given as `norms`, and for kPaired the rows' own terms of Winograd's identity.
template <bool kPaired, class B, class Operands>
HWY_INLINE B row_terms(const Operands& operands, Index dims, B norms) {
  for (Index k = 0; kPaired && k + 2 < dims; k += 3) norms = mul_add(operands.row(k), operands.row(k + 1), norms);
  return norms;
}

/// sums[j] = start - z.c_j: half the work of differences, but adding |c_j|^2 / 2 can cancel.
///
/// kPaired takes two dimensions of every three by Winograd's identity,
/// z0 c0 + z1 c1 = (z0 + c1)(z1 + c0) - z0 z1 - c0 c1, leaving out the last two terms.
/// That trades a multiply-add for two additions, which are free if the adders are otherwise idle.
template <bool kPaired, class B, class Operands, int kCount>
HWY_INLINE void by_expansion(const Operands& operands, Index dims, const B& start, B (&sums)[kCount]) {
  RBFNET_UNROLLED(j, kCount) sums[j] = start;
  Index k = 0;
  for (; kPaired && k + 2 < dims; k += 3) {
    const B z0 = operands.row(k);
    const B z1 = operands.row(k + 1);
    const B z2 = operands.row(k + 2);
    RBFNET_UNROLLED(j, kCount) {
      sums[j] = neg_mul_add(z2, operands.center(j, k + 2), sums[j]);
      sums[j] = neg_mul_add(z0 + operands.center(j, k + 1), z1 + operands.center(j, k), sums[j]);
    }
  }
  for (; k < dims; ++k) {
    const B zk = operands.row(k);
    RBFNET_UNROLLED(j, kCount) sums[j] = neg_mul_add(zk, operands.center(j, k), sums[j]);
  }
}

/// Recomputes by differences just those of a group's results in `v` that cancelled.
template <class B, class T>
HWY_NOINLINE void mend_cancelled(const PackedRows<T>& rows, Index lane, const PackedCenters<T>& centers, Index first,
                                 T* v) {
  B sums[kGroup];
  by_differences(RowsInLanes<B, T>(rows, lane, centers, first), centers.dims, sums);
  RBFNET_UNROLLED(j, kGroup) {
    const B expanded = B::load(v + j * rows.width);
    const B exact = sums[j] * B::broadcast(centers.sharpness[first + j]);
    if_less(expanded, B::broadcast(centers.exact_below[first + j]), exact, expanded).store(v + j * rows.width);
  }
}

struct DirectDistances {
  template <class B, class T>
  static HWY_INLINE void run(Index lane, const PackedRows<T> rows, const PackedCenters<T> centers, Index first,
                             Index count, T* v) {
    v += lane;
    for (Index group = first; group < first + count; group += kGroup, v += kGroup * rows.width) {
      B sums[kGroup];
      by_differences(RowsInLanes<B, T>(rows, lane, centers, group), centers.dims, sums);
      RBFNET_UNROLLED(j, kGroup) (sums[j] * B::broadcast(centers.sharpness[group + j])).store(v + j * rows.width);
    }
  }
};

/// Turns a group's sums from by_expansion into its distances, in `v`.
template <class B, class T>
HWY_INLINE void finish_expansion(const PackedRows<T>& rows, Index lane, const PackedCenters<T>& centers, Index first,
                                 B (&sums)[kGroup], T* v) {
  RBFNET_UNROLLED(j, kGroup) {
    sums[j] = mul_add(sums[j], B::broadcast(centers.gains[first + j]), B::broadcast(centers.offsets[first + j]));
    sums[j].store(v + j * rows.width);
  }
  if (!centers.may_cancel) return;
  B margin = sums[0] - B::broadcast(centers.exact_below[first]);
  RBFNET_UNROLLED(j, kGroup - 1) margin = min(margin, sums[j + 1] - B::broadcast(centers.exact_below[first + j + 1]));
  if (any_negative(margin)) mend_cancelled<B>(rows, lane, centers, first, v);
}

template <bool kPaired>
struct ExpandedDistances {
  template <class B, class T>
  static HWY_INLINE void run(Index lane, const PackedRows<T> rows, const PackedCenters<T> centers, Index first,
                             Index count, T* v) {
    v += lane;
    RowsInLanes<B, T> operands(rows, lane, centers, first);
    const B start = row_terms<kPaired>(operands, centers.dims, B::load(rows.half_norms + lane));
    for (Index group = first; group < first + count; group += kGroup, v += kGroup * rows.width) {
      B sums[kGroup];
      by_expansion<kPaired>(operands, centers.dims, start, sums);
      finish_expansion(rows, lane, centers, group, sums, v);
      operands.group += kGroup * centers.dims;
    }
  }
};

enum class Form { differences, expansion, paired };

/// v[j] = center j's sum in this form, for one row. A vector of zeros follows the last group.
template <Form kForm, class T>
void lone_sums(const PackedRows<T>& row, const PackedCenters<T>& centers, Index first, Index count, T* v) {
  constexpr int kGroups = 4;
  constexpr bool kPaired = kForm == Form::paired;
  const Index end = first + count;
  CentersInLanes<Group<T>, T, kGroups> operands{row.coordinates, row.width, {}};
  const Group<T> start = row_terms<kPaired>(operands, centers.dims, Group<T>::broadcast(row.half_norms[0]));
  for (; first < end; first += kGroups * kGroup) {
    RBFNET_UNROLLED(j, kGroups) {
      const Index group = first + j * kGroup;
      operands.groups[j] = centers.coordinates + (group < end ? group : first) * centers.dims;
    }
    Group<T> sums[kGroups];
    if constexpr (kForm == Form::differences) {
      by_differences(operands, centers.dims, sums);
    } else {
      by_expansion<kPaired>(operands, centers.dims, start, sums);
    }
    RBFNET_UNROLLED(j, kGroups) {
      if (first + j * kGroup >= end) break;
      sums[j].store_unaligned(v);
      v += kGroup;
    }
  }
  Batch<T, 1>(0).store_unaligned(v);
}

/// The same arithmetic as for a block of rows, and so the same result.
template <class T>
void lone_distances(const PackedRows<T>& row, const PackedCenters<T>& centers, Index first, Index count, T* v) {
  using B = Batch<T, 1>;
  const bool expand = row.expandable && centers.gains != nullptr;
  if (expand) {
    (centers.paired ? lone_sums<Form::paired, T> : lone_sums<Form::expansion, T>)(row, centers, first, count, v);
    B margin = 0;
    for (Index j = 0; j < count; j += B::kSize) {
      const B expanded = mul_add(B::load(v + j), B::load_unaligned(centers.gains + first + j),
                                 B::load_unaligned(centers.offsets + first + j));
      expanded.store(v + j);
      margin = min(margin, expanded - B::load_unaligned(centers.exact_below + first + j));
    }
    if (!any_negative(margin)) return;
  }
  alignas(64) T squares[kChunk + kOverread];
  lone_sums<Form::differences>(row, centers, first, count, squares);
  for (Index j = 0; j < count; j += B::kSize) {
    B found = B::load(squares + j) * B::load_unaligned(centers.sharpness + first + j);
    if (expand)
      found = if_less(B::load(v + j), B::load_unaligned(centers.exact_below + first + j), found, B::load(v + j));
    found.store(v + j);
  }
}

template <class T>
void distances(const PackedRows<T>& rows, const PackedCenters<T>& centers, Index first, Index count, T* v) {
  if (rows.single && count <= kChunk) {
    alignas(64) T found[kChunk + kOverread];
    lone_distances(rows, centers, first, count, found);
    for (Index j = 0; j < count; ++j) Batch<T, 1>::broadcast(found[j]).store(v + j * rows.width);
  } else if (!rows.expandable || centers.gains == nullptr) {
    in_batches<T, kTileVectors, DirectDistances>(rows.width, rows, centers, first, count, v);
  } else if (centers.paired) {
    // Pairing needs registers for three coordinates at once.
    in_batches<T, 2, ExpandedDistances<true>>(rows.width, rows, centers, first, count, v);
  } else {
    in_batches<T, kTileVectors, ExpandedDistances<false>>(rows.width, rows, centers, first, count, v);
  }
}

}  // namespace rbfnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
