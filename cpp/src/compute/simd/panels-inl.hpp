// Products and reductions of panels.
#if defined(RBFNET_PANELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RBFNET_PANELS_INL
#undef RBFNET_PANELS_INL
#else
#define RBFNET_PANELS_INL
#endif

#include "compute/simd/batch-inl.hpp"
#include "compute/simd/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace rbfnet::HWY_NAMESPACE {

/// kOutputs rows of `combine`, each taking its terms in turn into kChains sums.
template <int kOutputs, int kChains = 1>
struct Combine {
  template <class B, class T>
  static HWY_INLINE void run(Index lane, const Coefficients<T> a, Index depth, const T* panel, Index width, T* out) {
    B sums[kChains][kOutputs];
    RBFNET_UNROLLED(chain, kChains)
      RBFNET_UNROLLED(i, kOutputs) sums[chain][i] = 0;
    for (Index k = 0; k < depth; k += kChains) {
      RBFNET_UNROLLED(chain, kChains) {
        if (k + chain >= depth) break;
        const B values = B::load(panel + (k + chain) * width + lane);
        const T* column = a.data + (k + chain) * a.col_stride;
        RBFNET_UNROLLED(i, kOutputs) {
          sums[chain][i] = mul_add(values, B::broadcast(column[i * a.row_stride]), sums[chain][i]);
        }
      }
    }
    RBFNET_UNROLLED(i, kOutputs) {
      if constexpr (kChains == 2) sums[0][i] = sums[0][i] + sums[1][i];
      (B::load(out + i * width + lane) + sums[0][i]).store(out + i * width + lane);
    }
  }
};

template <class T, int kOutputs>
void combine_rows(const Coefficients<T>& a, Index count, Index depth, const T* panel, Index width, T* out) {
  Coefficients<T> rest = a;
  for (; count >= kOutputs; count -= kOutputs, rest.data += kOutputs * a.row_stride, out += kOutputs * width) {
    in_batches<T, kTileVectors, Combine<kOutputs>>(width, rest, depth, panel, width, out);
  }
  if constexpr (kOutputs > 1) {
    if (count > 0) combine_rows<T, kOutputs == kGroup ? 4 : kOutputs / 2>(rest, count, depth, panel, width, out);
  }
}

template <class T>
void combine(const Coefficients<T>& a, Index count, Index depth, const T* panel, Index width, T* out) {
  if (count == 1 && depth > kChunk) {
    in_batches<T, kTileVectors, Combine<1, 2>>(width, a, depth, panel, width, out);  // two sums hide the latency
  } else {
    combine_rows<T, kGroup>(a, count, depth, panel, width, out);
  }
}

/// Adds the sums of kChunks chunks of `count` terms. Several at once hide the latency.
template <int kChunks, class T>
HWY_INLINE void add_lone_chunks(const T* values, Index count, const T* weights, Index n_outputs, T* out) {
  const Tag<T> tag;
  for (Index i = 0; i < n_outputs; i += kLanes<T>) {
    const std::size_t used = n_outputs - i;
    Vec<T> sums[kChunks];
    RBFNET_UNROLLED(c, kChunks) sums[c] = hn::Zero(tag);
    for (Index j = 0; j < count; ++j) {
      RBFNET_UNROLLED(c, kChunks) {
        const Index at = c * kChunk + j;
        sums[c] = hn::MulAdd(hn::Set(tag, values[at]), hn::LoadN(tag, weights + at * n_outputs + i, used), sums[c]);
      }
    }
    Vec<T> sum = hn::LoadN(tag, out + i, used);
    RBFNET_UNROLLED(c, kChunks) sum = hn::Add(sum, sums[c]);
    hn::StoreN(sum, tag, out + i, used);
  }
}

template <class T>
void lone_outputs(const T* values, Index count, const T* weights, Index n_outputs, T* out) {
  constexpr int kChunks = 5;
  Index j = 0;
  for (; j + kChunks * kChunk <= count; j += kChunks * kChunk) {
    add_lone_chunks<kChunks>(values + j, kChunk, weights + j * n_outputs, n_outputs, out);
  }
  for (; j < count; j += kChunk) {
    add_lone_chunks<1>(values + j, HWY_MIN(kChunk, count - j), weights + j * n_outputs, n_outputs, out);
  }
}

template <class T, int kRows>
HWY_INLINE void correlate_rows(const T* panel, const T* other, Index other_count, Index width, T* out) {
  using B = Batch<T, 1>;
  for (Index k = 0; k < other_count; ++k, other += width) {
    B sums[kRows];
    RBFNET_UNROLLED(i, kRows) sums[i] = 0;
    for (Index lane = 0; lane < width; lane += B::kSize) {
      const B values = B::load(other + lane);
      RBFNET_UNROLLED(i, kRows) sums[i] = mul_add(B::load(panel + i * width + lane), values, sums[i]);
    }
    RBFNET_UNROLLED(i, kRows) out[i * other_count + k] += total(sums[i]);
  }
}

template <class T>
void correlate(const T* panel, Index count, const T* other, Index other_count, Index width, T* out) {
  constexpr int kRows = 4;
  Index i = 0;
  for (; i + kRows <= count; i += kRows) {
    correlate_rows<T, kRows>(panel + i * width, other, other_count, width, out + i * other_count);
  }
  for (; i < count; ++i) correlate_rows<T, 1>(panel + i * width, other, other_count, width, out + i * other_count);
}

template <class T>
void pulls(const T* weights, Index stride, Index abreast, const T* means, const T* slopes, const T* sharpness,
           Index count, Index width, T* out) {
  using B = Batch<T, 1>;
  for (Index lane = 0; lane < width; lane += B::kSize) {
    const B mean = B::load(means + lane);
    for (Index j = 0, at = lane; j < count; ++j, at += width) {
      B weight = B::broadcast(weights[j * stride]);
      if (abreast > 0) weight.v[0] = hn::LoadN(Tag<T>(), weights + j * stride, abreast);
      ((weight - mean) * B::load(slopes + at) * B::broadcast(2 * sharpness[j])).store(out + at);
    }
  }
}

struct ScaleLanes {
  template <class B, class T>
  static HWY_INLINE void run(Index lane, T* panel, Index count, Index width, const T* factors) {
    const B factor = B::load(factors + lane);
    for (Index at = lane; at < count * width; at += width) (B::load(panel + at) * factor).store(panel + at);
  }
};

template <class T>
void scale_lanes(T* panel, Index count, Index width, const T* factors) {
  in_batches<T, kTileVectors, ScaleLanes>(width, panel, count, width, factors);
}

struct TrackNearest {
  template <class B, class T>
  static HWY_INLINE void run(Index lane, const T* panel, Index first, Index count, Index width, T* least, T* index) {
    B best = B::load(least + lane);
    B best_index = B::load(index + lane);
    for (Index j = 0; j < count; ++j) {
      const B values = B::load(panel + j * width + lane);
      best_index = if_less(values, best, B::broadcast(static_cast<T>(first + j)), best_index);
      best = min(values, best);
    }
    best.store(least + lane);
    best_index.store(index + lane);
  }
};

template <class T>
void track_nearest(const T* panel, Index first, Index count, Index width, T* least, T* index) {
  in_batches<T, kTileVectors, TrackNearest>(width, panel, first, count, width, least, index);
}

template <class T>
void sum_capped(const T* panel, Index count, Index width, const T* caps, const T* weights, T* sums) {
  using B = Batch<T, 1>;
  for (Index j = 0; j < count; ++j, panel += width) {
    B sum = 0;
    for (Index lane = 0; lane < width; lane += B::kSize) {
      sum = mul_add(min(B::load(panel + lane), B::load(caps + lane)), B::load(weights + lane), sum);
    }
    sums[j] = total(sum);
  }
}

}  // namespace rbfnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
