// Moving rows into the lanes, and out again.
#if defined(RBFNET_PACKING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RBFNET_PACKING_INL
#undef RBFNET_PACKING_INL
#else
#define RBFNET_PACKING_INL
#endif

#include "compute/simd/batch-inl.hpp"
#include "compute/simd/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace rbfnet::HWY_NAMESPACE {

template <class T, class Source>
void pack_from(const Source* data, const DataView& x, const double* origin, const double* scales, Index width,
               T* HWY_RESTRICT coordinates) {
  const Index rows = x.rows();
  const Index row_stride = x.row_stride();
  for (Index k = 0; k < x.cols(); ++k, coordinates += width) {
    const Source* column = data + k * x.col_stride();
    const double from = origin[k];
    const double scale = scales[k];
    for (Index lane = 0; lane < rows; ++lane) {
      coordinates[lane] = static_cast<T>((column[lane * row_stride] - from) * scale);
    }
    for (Index lane = rows; lane < width; ++lane) coordinates[lane] = coordinates[rows - 1];
  }
}

template <class T>
void pack(const DataView& x, const double* origin, const double* scales, Index width, T* coordinates) {
  x.visit([&](const auto* data) { pack_from(data, x, origin, scales, width, coordinates); });
}

/// Transposes a square of vectors, by perfect shuffles.
template <class T, int N>
HWY_INLINE void transpose(Batch<T, N>& square) {
  constexpr int kRounds = std::countr_zero(unsigned{N});
  RBFNET_UNROLLED(round, kRounds) {
    const Batch<T, N> before = square;
    RBFNET_UNROLLED(i, N / 2) {
      square.v[2 * i] = hn::InterleaveWholeLower(Tag<T>(), before.v[i], before.v[i + N / 2]);
      square.v[2 * i + 1] = hn::InterleaveWholeUpper(Tag<T>(), before.v[i], before.v[i + N / 2]);
    }
  }
}

template <class T>
void unpack(const T* panel, Index count, Index width, Index rows, const T* shifts, T* out, Index stride) {
  constexpr int kSide = kLanes<T>;
  const Tag<T> tag;
  const Index whole = count / kSide * kSide;
  for (Index lane = 0; lane < rows; lane += kSide) {
    for (Index k = 0; k < whole; k += kSide) {
      Batch<T, kSide> square;
      RBFNET_UNROLLED(i, kSide) square.v[i] = hn::Load(tag, panel + (k + i) * width + lane);
      transpose(square);
      const Vec<T> shift = shifts != nullptr ? hn::LoadU(tag, shifts + k) : hn::Zero(tag);
      RBFNET_UNROLLED(i, kSide) {
        if (lane + i < rows) hn::StoreU(hn::Add(square.v[i], shift), tag, out + (lane + i) * stride + k);
      }
    }
  }
  for (Index k = whole; k < count; ++k) {
    const T shift = shifts != nullptr ? shifts[k] : 0;
    for (Index lane = 0; lane < rows; ++lane) out[lane * stride + k] = panel[k * width + lane] + shift;
  }
}

struct HalfNorms {
  template <class B, class T>
  static HWY_INLINE void run(Index lane, const T* coordinates, Index dims, Index width, T* out) {
    B sum = 0;
    for (Index k = 0; k < dims; ++k) {
      const B z = B::load(coordinates + k * width + lane);
      sum = mul_add(z, z, sum);
    }
    (sum * 0.5).store(out + lane);
  }
};

template <class T>
void half_norms(const T* coordinates, Index dims, Index width, T* out) {
  in_batches<T, kTileVectors, HalfNorms>(width, coordinates, dims, width, out);
}

}  // namespace rbfnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
