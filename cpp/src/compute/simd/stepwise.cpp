#include "compute/simd/stepwise.hpp"

#include "compute/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/simd/stepwise.cpp"
#include "hwy/foreach_target.h"
// This must follow foreach_target.h.
#include "compute/simd/bases-inl.hpp"
#include "hwy/cache_control.h"

HWY_BEFORE_NAMESPACE();
namespace rbfnet::HWY_NAMESPACE {
namespace {

using One = Batch<double, 1>;
/// Columns that share each load of a vector.
constexpr int kColumns = 4;

struct Activate {
  template <class B>
  static HWY_INLINE void run(Index lane, const UnitLanes units, const double* x, const double* scales, double* squares,
                             double* values) {
    B sum = 0;
    for (Index k = 0; k < units.dims; ++k) {
      const B offset = (B::load(units.centers + k * units.stride + lane) - x[k]) * scales[k];
      sum = mul_add(offset, offset, sum);
    }
    sum = min(sum, kFar<B>);
    sum.store(squares + lane);
    PlainFalloff falloff;
    const B v = sum * (B::load(units.sharpness + lane) * Gaussian::kRate);
    (Gaussian::at(v, falloff).value * B::load(units.present + lane)).store(values + lane);
  }
};

void activate(const UnitLanes& units, const double* x, const double* scales, double* squares, double* values) {
  in_batches<double, kTileVectors, Activate>(units.width, units, x, scales, squares, values);
}

struct PullCenters {
  template <class B>
  static HWY_INLINE void run(Index lane, const UnitLanes units, const double* x, const double* values,
                             const double* weights, const double* pulls, Index outputs) {
    B share = 0;
    for (Index k = 0; k < outputs; ++k) share = mul_add(B::load(weights + k * units.stride + lane), pulls[k], share);
    share = max(min(share * (B::load(values + lane) * B::load(units.sharpness + lane)), 0.5), -1);
    for (Index k = 0; k < units.dims; ++k) {
      double* at = units.centers + k * units.stride + lane;
      const B center = B::load(at);
      neg_mul_add(share, center - x[k], center).store(at);
    }
  }
};

void pull_centers(const UnitLanes& units, const double* x, const double* values, const double* weights,
                  const double* pulls, Index outputs) {
  in_batches<double, kTileVectors, PullCenters>(units.width, units, x, values, weights, pulls, outputs);
}

double dot(const double* a, const double* b, Index width) {
  using B = Batch<double, 4>;
  B sums = 0;
  One rest = 0;
  Index i = 0;
  for (; i + B::kSize <= width; i += B::kSize) sums = mul_add(B::load(a + i), B::load(b + i), sums);
  for (; i < width; i += One::kSize) rest = mul_add(One::load(a + i), One::load(b + i), rest);
  sums.v[0] = hn::Add(sums.v[0], rest.v[0]);
  return total(sums);
}

void add_scaled(double factor, const double* values, Index width, double* to) {
  for (Index i = 0; i < width; i += One::kSize) mul_add(One::load(values + i), factor, One::load(to + i)).store(to + i);
}

void add_squares(const double* values, Index width, double* to) {
  for (Index i = 0; i < width; i += One::kSize) {
    const One value = One::load(values + i);
    mul_add(value, value, One::load(to + i)).store(to + i);
  }
}

HWY_INLINE One load_as_doubles(const double* from) { return One::load(from); }
HWY_INLINE One load_as_doubles(const float* from) {
  One values;
  values.v[0] = hn::PromoteTo(Tag<double>(), hn::Load(hn::Rebind<float, Tag<double>>(), from));
  return values;
}

double narrow(const double* values, double factor, Index height, float* out) {
  const hn::Rebind<float, Tag<double>> floats;
  One sum = 0;
  for (Index i = 0; i < height; i += One::kSize) {
    hn::Store(hn::DemoteTo(floats, (One::load(values + i) * factor).v[0]), floats, out + i);
    const One rounded = load_as_doubles(out + i);
    sum = mul_add(rounded, rounded, sum);
  }
  return total(sum);
}

template <int kCount, class T>
HWY_INLINE void project_some(const T* columns, Index stride, const double* vector, Index height, double* out) {
  One sums[kCount];
  RBFNET_UNROLLED(j, kCount) sums[j] = 0;
  for (Index i = 0; i < height; i += One::kSize) {
    const One values = One::load(vector + i);
    RBFNET_UNROLLED(j, kCount) sums[j] = mul_add(load_as_doubles(columns + j * stride + i), values, sums[j]);
  }
  RBFNET_UNROLLED(j, kCount) out[j] = total(sums[j]);
}

template <class T>
void project(const T* columns, Index stride, Index count, const double* vector, Index height, double* out) {
  Index j = 0;
  for (; j + kPad <= count; j += kPad) project_some<kPad>(columns + j * stride, stride, vector, height, out + j);
  for (; j < count; ++j) project_some<1>(columns + j * stride, stride, vector, height, out + j);
}

template <int kCount>
HWY_INLINE void subtract_some(const double* columns, Index stride, const double* factors, Index height,
                              double* HWY_RESTRICT vector) {
  for (Index i = 0; i < height; i += One::kSize) {
    One rest = One::load(vector + i);
    RBFNET_UNROLLED(j, kCount) rest = neg_mul_add(One::load(columns + j * stride + i), factors[j], rest);
    rest.store(vector + i);
  }
}

void subtract(const double* columns, Index stride, Index count, const double* factors, Index height, double* vector) {
  Index j = 0;
  for (; j + kPad <= count; j += kPad) subtract_some<kPad>(columns + j * stride, stride, factors + j, height, vector);
  for (; j < count; ++j) subtract_some<1>(columns + j * stride, stride, factors + j, height, vector);
}

// One sweep over U: a few columns are projected, then updated while the next few are fetched.
double measure(double* u, double* d, Index width, const double* slopes, double noise, double* HWY_RESTRICT gain) {
  for (Index i = 0; i < width; i += One::kSize) One(0).store(gain + i);
  double variance = noise;
  double inverse = 1 / noise;
  for (Index first = 0; first < width; first += kColumns) {
    const Index height = packed_height(first);
    double* columns = u + packed_start(first);
    double f[kColumns];
    project_some<kColumns>(columns, height, slopes, height, f);
    One into_gain[kColumns];
    One into_column[kColumns];
    RBFNET_UNROLLED(j, kColumns) {
      const double v = d[first + j] * f[j];
      const double before = variance;
      into_gain[j] = v;
      into_column[j] = f[j] * inverse;
      variance += v * f[j];
      inverse = 1 / variance;
      d[first + j] *= before * inverse;
    }
    for (Index i = 0; i < height; i += One::kSize) {
      One sum = One::load(gain + i);
      RBFNET_UNROLLED(j, kColumns) {
        hwy::Prefetch(columns + kColumns * (height + i) + j * One::kSize);
        const One old = One::load(columns + j * height + i);
        neg_mul_add(sum, into_column[j], old).store(columns + j * height + i);
        sum = mul_add(old, into_gain[j], sum);
      }
      sum.store(gain + i);
    }
  }
  return variance;
}

constexpr StepwiseKernels kStepwise{
    .activate = &activate,
    .pull_centers = &pull_centers,
    .dot = &dot,
    .add_scaled = &add_scaled,
    .add_squares = &add_squares,
    .measure = &measure,
    .narrow = &narrow,
    .project_floats = &project<float>,
    .project = &project<double>,
    .subtract = &subtract,
};

}  // namespace
}  // namespace rbfnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rbfnet {

const StepwiseKernels& stepwise() { return *RBFNET_DISPATCH(kStepwise); }

}  // namespace rbfnet
#endif
