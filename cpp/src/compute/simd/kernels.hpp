// The SIMD primitives from which every pass over the data is composed.
//
// They work on panels: arrays [count][width] whose `width` lanes each belong to one data row.
// The width is a multiple of `lanes`, and panels are aligned as Buffer aligns them. Each lane's
// result depends on that lane alone, and not on the width.
#pragma once

#include "rbfnet/basis.hpp"
#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// Centers are packed, and their distances computed, in groups of this many.
inline constexpr Index kGroup = 6;
/// Centers whose distances to a block fill a quarter of a 48 kB cache.
inline constexpr Index kChunk = 8 * kGroup;
/// How far a whole vector can reach past the last group.
inline constexpr Index kOverread = 16;

template <Real T>
struct PackedRows {
  const T* coordinates;  ///< [dims][width]
  const T* half_norms;   ///< [width]: |z|^2 / 2
  Index width;
  bool expandable;      ///< False if the norms are so large that they may overflow.
  bool single = false;  ///< Whether it is one vector whose lanes all hold the same row.
};

/// Each array has whole groups, then kOverread zeros. The expansion is
/// sharpness * |z - c|^2 = gain * (|z|^2 / 2 - z.c) + offset.
template <Real T>
struct PackedCenters {
  const T* coordinates;  ///< [groups][dims][kGroup]
  const T* sharpness;    ///< What a squared distance is multiplied by.
  const T* gains;        ///< Null if only differences are to be used.
  const T* offsets;
  const T* exact_below;  ///< An expansion below this has cancelled too much.
  Index dims;
  bool may_cancel;
  /// Whether offsets include gain * c[k] c[k + 1] for k = 0, 3, 6 ... below dims - 2, for Winograd's identity.
  bool paired;
};

/// A matrix of scalars: element (i, k) is data[i * row_stride + k * col_stride].
template <Real T>
struct Coefficients {
  const T* data;
  Index row_stride;
  Index col_stride;
};

/// A basis as a function of v = rate * (distance / width)^2. The rate saves it a multiplication.
template <Real T>
struct BasisKernels {
  double rate;
  bool smooth;  ///< Whether d(phi)/dv is bounded near 0, relative to phi.
  /// phi(v) and, unless `slopes` is null, d(phi)/dv, for `size` values (a multiple of `lanes`).
  /// `values` may be `v`. An unbounded slope is given as 0 or some finite value at v = 0.
  void (*respond)(const T* v, Index size, T* values, T* slopes);
  /// The same for a panel, each lane divided by the basis's exponential factor at least[lane],
  /// so that the nearest unit does not underflow.
  void (*respond_relative)(const T* v, Index count, Index width, const T* least, T* values, T* slopes);
  /// out[lane] += sum over j of weights[j] * phi(v[j][lane]): `respond` and `combine` in one, for one output.
  void (*respond_and_sum)(const T* v, Index count, Index width, const T* weights, T* out);
};

template <Real T>
struct Kernels {
  Index lanes;

  /// coordinates[k][lane] = (x(lane, k) - origin[k]) * scales[k]. Spare lanes repeat the last row.
  void (*pack)(const DataView& x, const double* origin, const double* scales, Index width, T* coordinates);
  /// out[lane * stride + k] = panel[k][lane] + shifts[k], for the first `rows` lanes. `shifts` may be null.
  void (*unpack)(const T* panel, Index count, Index width, Index rows, const T* shifts, T* out, Index stride);
  /// half_norms[lane] = sum over k of coordinates[k][lane]^2 / 2.
  void (*half_norms)(const T* coordinates, Index dims, Index width, T* half_norms);
  /// v[j][lane] = sharpness[first + j] * |z - c|^2. `first` is a multiple of kGroup, and `v` has
  /// room for whole groups.
  void (*distances)(const PackedRows<T>& rows, const PackedCenters<T>& centers, Index first, Index count, T* v);
  /// The same values for a `single` row, side by side: v[j], for up to kChunk centers. `v` has room
  /// for kOverread more.
  void (*lone_distances)(const PackedRows<T>& row, const PackedCenters<T>& centers, Index first, Index count, T* v);
  /// out[k][lane] += sum over j of factors[j][lane] * (z[k][lane] - c[first + j][k]).
  void (*sum_offsets)(const PackedRows<T>& rows, const PackedCenters<T>& centers, Index first, Index count,
                      const T* factors, T* out);

  /// out[i][lane] += sum over k < depth of a(i, k) * panel[k][lane], for i < count.
  void (*combine)(const Coefficients<T>& a, Index count, Index depth, const T* panel, Index width, T* out);
  /// out[i] += sum over j of weights[j * n_outputs + i] * values[j], rounded as a lane is by a call
  /// for each chunk: of `respond_and_sum` for one output, and of `combine` for more.
  void (*lone_outputs)(const T* values, Index count, const T* weights, Index n_outputs, T* out);
  /// out[i * other_count + k] += sum over lanes of panel[i][lane] * other[k][lane].
  void (*correlate)(const T* panel, Index count, const T* other, Index other_count, Index width, T* out);
  /// out[j][lane] = (w - means[lane]) * slopes[j][lane] * 2 sharpness[j]. w is weights[j * stride]
  /// or, for the first `abreast` lanes of a single vector, weights[j * stride + lane].
  void (*pulls)(const T* weights, Index stride, Index abreast, const T* means, const T* slopes, const T* sharpness,
                Index count, Index width, T* out);
  /// panel[j][lane] *= factors[lane].
  void (*scale_lanes)(T* panel, Index count, Index width, const T* factors);

  /// Lowers least[lane] to the panel's minimum; where it does, index[lane] = first + j.
  /// Indices are exact up to 2^24 in float32.
  void (*track_nearest)(const T* panel, Index first, Index count, Index width, T* least, T* index);
  /// sums[j] = sum over lanes of weights[lane] * min(panel[j][lane], caps[lane]).
  void (*sum_capped)(const T* panel, Index count, Index width, const T* caps, const T* weights, T* sums);

  std::array<BasisKernels<T>, names_of(Basis{}).size()> bases;

  const BasisKernels<T>& of(Basis basis) const { return bases[static_cast<std::size_t>(basis)]; }
};

/// Those of the instruction set in use.
template <Real T>
const Kernels<T>& kernels();

}  // namespace rbfnet
