// Each basis once: phi and d(phi)/dv in v = kRate * (distance / width)^2.
// A basis gets its exponential factor 2^-t by calling `falloff(t)`.
#if defined(RBFNET_BASES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RBFNET_BASES_INL
#undef RBFNET_BASES_INL
#else
#define RBFNET_BASES_INL
#endif

#include "compute/simd/batch-inl.hpp"
#include "compute/simd/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace rbfnet::HWY_NAMESPACE {

inline constexpr double kLn2 = std::numbers::ln2;
/// Caps v where a power of it multiplies a falloff of 0, which infinity would turn into NaN.
template <class B>
inline constexpr double kFar = static_cast<double>(std::numeric_limits<typename B::Scalar>::max()) * 1e-8;

template <class B>
struct Response {
  B value;
  B slope;
};

/// a / r, or 0 at r = 0.
template <class B>
HWY_INLINE B over_radius(const B& a, const B& r) {
  return if_less(B(0), r, a / r, 0);
}

struct Gaussian {
  static constexpr double kRate = 0.5 / kLn2;
  static constexpr bool kSmooth = true;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff& falloff) {
    const B e = falloff(v);
    return {e, e * -kLn2};
  }
};

struct Laplace {
  static constexpr double kRate = 1 / (kLn2 * kLn2);
  static constexpr bool kSmooth = false;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff& falloff) {
    const B r = sqrt(v);
    const B e = falloff(r);
    return {e, over_radius(e * (-kLn2 / 2), r)};
  }
};

struct Matern32 {
  static constexpr double kRate = 3 / (kLn2 * kLn2);
  static constexpr bool kSmooth = true;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff& falloff) {
    const B r = sqrt(min(max(v, 0), kFar<B>));
    const B e = falloff(r);
    return {mul_add(r, kLn2, 1) * e, e * (-kLn2 * kLn2 / 2)};
  }
};

struct Matern52 {
  static constexpr double kRate = 5 / (kLn2 * kLn2);
  static constexpr bool kSmooth = true;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff& falloff) {
    const B r = sqrt(min(max(v, 0), kFar<B>));
    const B e = falloff(r);
    return {polynomial(r, kLn2 * kLn2 / 3, kLn2, 1.0) * e, mul_add(r, kLn2, 1) * e * (-kLn2 * kLn2 / 6)};
  }
};

struct InverseMultiquadric {
  static constexpr double kRate = 1;
  static constexpr bool kSmooth = true;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff&) {
    const B value = B(1) / sqrt(v + 1);
    return {value, value * value * value * -0.5};
  }
};

struct InverseQuadratic {
  static constexpr double kRate = 1;
  static constexpr bool kSmooth = true;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff&) {
    const B value = B(1) / (v + 1);
    return {value, neg_mul_add(value, value, 0)};
  }
};

struct Multiquadric {
  static constexpr double kRate = 1;
  static constexpr bool kSmooth = true;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff&) {
    const B value = sqrt(v + 1);
    return {value, B(0.5) / value};
  }
};

struct Linear {
  static constexpr double kRate = 1;
  static constexpr bool kSmooth = false;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff&) {
    const B r = sqrt(v);
    return {r, over_radius(B(0.5), r)};
  }
};

struct Cubic {
  static constexpr double kRate = 1;
  static constexpr bool kSmooth = false;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff&) {
    const B r = sqrt(v);
    return {v * r, r * 1.5};
  }
};

struct Quintic {
  static constexpr double kRate = 1;
  static constexpr bool kSmooth = false;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff&) {
    const B cube = v * sqrt(v);
    return {v * cube, cube * 2.5};
  }
};

struct ThinPlateSpline {
  static constexpr double kRate = 1;
  static constexpr bool kSmooth = false;
  template <class B, class Falloff>
  static HWY_INLINE Response<B> at(const B& v, Falloff&) {
    const B log_r = log(max(v, std::numeric_limits<typename B::Scalar>::min())) * 0.5;
    return {v * log_r, log_r + 0.5};
  }
};

struct PlainFalloff {
  template <class B>
  HWY_INLINE B operator()(const B& t) const {
    return decay(t);
  }
};

/// Notes the exponent that a basis asks for.
template <class B>
struct ExponentProbe {
  B exponent;
  HWY_INLINE B operator()(const B& t) { return exponent = t; }
};

template <class B>
struct RelativeFalloff {
  B least_exponent;
  HWY_INLINE B operator()(const B& t) const { return decay(t - least_exponent); }
};

template <class Phi, bool kWithSlopes>
struct Respond {
  template <class B, class T>
  static HWY_INLINE void run(Index offset, const T* v, T* values, T* slopes) {
    PlainFalloff falloff;
    const Response<B> response = Phi::at(B::load(v + offset), falloff);
    response.value.store(values + offset);
    if constexpr (kWithSlopes) response.slope.store(slopes + offset);
  }
};

template <class Phi, class T>
void respond(const T* v, Index size, T* values, T* slopes) {
  if (slopes == nullptr) {
    // Vector after vector, so that the processor overlaps one's additions with another's multiply-adds.
    HWY_UNROLL(4)
    for (Index at = 0; at < size; at += kLanes<T>)
      Respond<Phi, false>::template run<Batch<T, 1>>(at, v, values, slopes);
  } else {
    in_batches<T, kTileVectors, Respond<Phi, true>>(size, v, values, slopes);
  }
}

template <class Phi, class T>
void respond_relative(const T* v, Index count, Index width, const T* least, T* values, T* slopes) {
  using B = Batch<T, 1>;
  for (Index lane = 0; lane < width; lane += B::kSize) {
    ExponentProbe<B> probe{B(0)};
    Phi::at(min(B::load(least + lane), kFar<B>), probe);
    RelativeFalloff<B> falloff{probe.exponent};
    for (Index at = lane; at < count * width; at += width) {
      const Response<B> response = Phi::at(min(B::load(v + at), kFar<B>), falloff);
      response.value.store(values + at);
      if (slopes != nullptr) response.slope.store(slopes + at);
    }
  }
}

template <class Phi>
struct RespondAndSum {
  template <class B, class T>
  static HWY_INLINE void run(Index lane, const T* v, Index count, Index width, const T* weights, T* out) {
    PlainFalloff falloff;
    B sums = 0;
    for (Index j = 0; j < count; ++j)
      sums = mul_add(Phi::at(B::load(v + j * width + lane), falloff).value, B::broadcast(weights[j]), sums);
    (B::load(out + lane) + sums).store(out + lane);
  }
};

template <class Phi, class T>
void respond_and_sum(const T* v, Index count, Index width, const T* weights, T* out) {
  in_batches<T, kTileVectors, RespondAndSum<Phi>>(width, v, count, width, weights, out);
}

template <class T, class... Phi>
constexpr std::array<BasisKernels<T>, sizeof...(Phi)> kKernelsOf{BasisKernels<T>{
    Phi::kRate, Phi::kSmooth, &respond<Phi, T>, &respond_relative<Phi, T>, &respond_and_sum<Phi, T>}...};

/// In the order of the enum Basis.
template <class T>
constexpr auto kBases = kKernelsOf<T, Gaussian, Laplace, Matern32, Matern52, InverseMultiquadric, InverseQuadratic,
                                   Multiquadric, Linear, Cubic, Quintic, ThinPlateSpline>;

}  // namespace rbfnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
