// Several vectors handled as one value, and the elementary functions on them. Working on several
// at once hides the latency of a polynomial's chain of multiply-adds.
#if defined(RBFNET_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RBFNET_BATCH_INL
#undef RBFNET_BATCH_INL
#else
#define RBFNET_BATCH_INL
#endif

#include <array>
#include <bit>
#include <limits>
#include <numbers>

#include "compute/simd/kernels.hpp"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace rbfnet::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vec = hn::Vec<Tag<T>>;
template <class T>
inline constexpr Index kLanes = hn::MaxLanes(Tag<T>());
inline constexpr bool kHas32Registers = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64;

#define RBFNET_UNROLLED(i, count) HWY_UNROLL(32) for (int i = 0; (i) < (count); ++(i))

template <class T, int N>
struct Batch {
  using Scalar = T;
  static constexpr Index kSize = N * kLanes<T>;
  Vec<T> v[N];

  HWY_INLINE Batch() {}
  /// The constant in every lane.
  HWY_INLINE Batch(double constant) {
    RBFNET_UNROLLED(i, N) v[i] = hn::Set(Tag<T>(), static_cast<T>(constant));
  }
  static HWY_INLINE Batch load(const T* from) {
    Batch result;
    RBFNET_UNROLLED(i, N) result.v[i] = hn::Load(Tag<T>(), from + i * kLanes<T>);
    return result;
  }
  static HWY_INLINE Batch load_unaligned(const T* from) {
    Batch result;
    RBFNET_UNROLLED(i, N) result.v[i] = hn::LoadU(Tag<T>(), from + i * kLanes<T>);
    return result;
  }
  static HWY_INLINE Batch broadcast(T value) {
    Batch result;
    RBFNET_UNROLLED(i, N) result.v[i] = hn::Set(Tag<T>(), value);
    return result;
  }
  HWY_INLINE void store(T* to) const {
    RBFNET_UNROLLED(i, N) hn::Store(v[i], Tag<T>(), to + i * kLanes<T>);
  }
  HWY_INLINE void store_unaligned(T* to) const {
    RBFNET_UNROLLED(i, N) hn::StoreU(v[i], Tag<T>(), to + i * kLanes<T>);
  }
};

// Free templates rather than friends, on which GCC drops the instruction-set attribute.
#define RBFNET_LANEWISE(signature, expression)      \
  template <class T, int N>                         \
  HWY_INLINE Batch<T, N> signature {                \
    Batch<T, N> result;                             \
    RBFNET_UNROLLED(i, N) result.v[i] = expression; \
    return result;                                  \
  }
#define RBFNET_FIRST const Batch<T, N>& a
#define RBFNET_NEXT(name) const std::type_identity_t<Batch<T, N>>& name
RBFNET_LANEWISE(operator+(RBFNET_FIRST, RBFNET_NEXT(b)), hn::Add(a.v[i], b.v[i]))
RBFNET_LANEWISE(operator-(RBFNET_FIRST, RBFNET_NEXT(b)), hn::Sub(a.v[i], b.v[i]))
RBFNET_LANEWISE(operator*(RBFNET_FIRST, RBFNET_NEXT(b)), hn::Mul(a.v[i], b.v[i]))
RBFNET_LANEWISE(operator/(RBFNET_FIRST, RBFNET_NEXT(b)), hn::Div(a.v[i], b.v[i]))
RBFNET_LANEWISE(min(RBFNET_FIRST, RBFNET_NEXT(b)), hn::Min(a.v[i], b.v[i]))
RBFNET_LANEWISE(max(RBFNET_FIRST, RBFNET_NEXT(b)), hn::Max(a.v[i], b.v[i]))
RBFNET_LANEWISE(sqrt(RBFNET_FIRST), hn::Sqrt(a.v[i]))
/// a * b + c
RBFNET_LANEWISE(mul_add(RBFNET_FIRST, RBFNET_NEXT(b), RBFNET_NEXT(c)), hn::MulAdd(a.v[i], b.v[i], c.v[i]))
/// c - a * b
RBFNET_LANEWISE(neg_mul_add(RBFNET_FIRST, RBFNET_NEXT(b), RBFNET_NEXT(c)), hn::NegMulAdd(a.v[i], b.v[i], c.v[i]))
/// a < b ? yes : no
RBFNET_LANEWISE(if_less(RBFNET_FIRST, RBFNET_NEXT(b), RBFNET_NEXT(yes), RBFNET_NEXT(no)),
                hn::IfThenElse(hn::Lt(a.v[i], b.v[i]), yes.v[i], no.v[i]))
/// The lanes' bits, moved by the width of the mantissa.
RBFNET_LANEWISE(bits_to_exponent(RBFNET_FIRST),
                hn::BitCast(Tag<T>(),
                            hn::ShiftLeft<hwy::MantissaBits<T>()>(hn::BitCast(hn::RebindToUnsigned<Tag<T>>(), a.v[i]))))
RBFNET_LANEWISE(exponent_to_bits(RBFNET_FIRST),
                hn::BitCast(Tag<T>(), hn::ShiftRight<hwy::MantissaBits<T>()>(hn::BitCast(hn::RebindToUnsigned<Tag<T>>(),
                                                                                         a.v[i]))))
RBFNET_LANEWISE(bit_or(RBFNET_FIRST, RBFNET_NEXT(b)), hn::Or(a.v[i], b.v[i]))
#undef RBFNET_LANEWISE
#undef RBFNET_FIRST
#undef RBFNET_NEXT

/// The sum of all lanes.
template <class T, int N>
HWY_INLINE T total(const Batch<T, N>& a) {
  Vec<T> sum = a.v[0];
  RBFNET_UNROLLED(i, N - 1) sum = hn::Add(sum, a.v[i + 1]);
  return hn::ReduceSum(Tag<T>(), sum);
}

template <class T, int N>
HWY_INLINE bool any_negative(const Batch<T, N>& a) {
  Vec<T> least = a.v[0];
  RBFNET_UNROLLED(i, N - 1) least = hn::Min(least, a.v[i + 1]);
  return !hn::AllFalse(Tag<T>(), hn::Lt(least, hn::Zero(Tag<T>())));
}

/// Horner's rule, the highest power first.
template <class B, class... Rest>
HWY_INLINE B polynomial(const B& x, double leading, Rest... rest) {
  B sum = leading;
  ((sum = mul_add(sum, x, rest)), ...);
  return sum;
}

template <class T>
inline constexpr double kExponentBias = std::numeric_limits<T>::max_exponent - 1;
/// From here to twice this, T holds exactly the integers, in the low bits of its mantissa.
template <class T>
inline constexpr double kIntegerRange = 1 / static_cast<double>(std::numeric_limits<T>::epsilon());

#if HWY_TARGET <= HWY_AVX3
/// The steps that a power of two is cut into: AVX-512 can look up sixteen values in registers.
inline constexpr int kPowerSteps = 16;

/// The bits of 2^(i / 16), less those of 1 and less i in the top four bits of the mantissa.
template <class T>
alignas(64) inline constexpr auto kSixteenths = [] {
  using Bits = hwy::MakeUnsigned<T>;
  constexpr std::array kPowers{0x1.0000000000000p+0, 0x1.0b5586cf9890fp+0, 0x1.172b83c7d517bp+0, 0x1.2387a6e756238p+0,
                               0x1.306fe0a31b715p+0, 0x1.3dea64c123422p+0, 0x1.4bfdad5362a27p+0, 0x1.5ab07dd485429p+0,
                               0x1.6a09e667f3bcdp+0, 0x1.7a11473eb0187p+0, 0x1.8ace5422aa0dbp+0, 0x1.9c49182a3f090p+0,
                               0x1.ae89f995ad3adp+0, 0x1.c199bdd85529cp+0, 0x1.d5818dcfba487p+0, 0x1.ea4afa2a490dap+0};
  std::array<Bits, 16> table{};
  for (Bits i = 0; i < 16; ++i) {
    table[i] = std::bit_cast<Bits>(static_cast<T>(kPowers[i])) - std::bit_cast<Bits>(T{1}) -
               (i << (hwy::MantissaBits<T>() - 4));
  }
  return table;
}();

/// 2^(k / kPowerSteps - bias) for the integer k in each lane's low bits, or 0 for k = 0.
template <class T, int N>
HWY_INLINE Batch<T, N> power_from_steps(const Batch<T, N>& k) {
  const hn::RebindToUnsigned<Tag<T>> bits;
  const auto low = hn::Load(bits, kSixteenths<T>.data());
  const auto high = hn::Load(bits, kSixteenths<T>.data() + 16 - kLanes<T>);
  Batch<T, N> result;
  RBFNET_UNROLLED(i, N) {
    const auto steps = hn::BitCast(bits, k.v[i]);
    // The instruction reads only the low bits of an index.
    const auto fraction = hn::TwoTablesLookupLanes(low, high, hn::Indices512<hwy::MakeUnsigned<T>>{steps.raw});
    result.v[i] = hn::BitCast(Tag<T>(), hn::Add(hn::ShiftLeft<hwy::MantissaBits<T>() - 4>(steps), fraction));
  }
  return result;
}
#else
inline constexpr int kPowerSteps = 1;

template <class T, int N>
HWY_INLINE Batch<T, N> power_from_steps(const Batch<T, N>& k) {
  return bits_to_exponent(k);
}
#endif

/// 2^-f within half a step of 0, by Chebyshev fits.
template <class T, int N>
HWY_INLINE Batch<T, N> decay_within_step(const Batch<T, N>& f) {
  if constexpr (kPowerSteps == 16) {
    if constexpr (sizeof(T) == sizeof(float))
      return polynomial(f, -0.05550508525196963, 0.2402335515698872, -0.6931471805599453, 1.0);
    else
      return polynomial(f, 0.00015403723980749256, -0.0013333781576784268, 0.009618129106919537, -0.0555041086566393,
                        0.24022650695910075, -0.6931471805599457, 1.0);
  } else if constexpr (sizeof(T) == sizeof(float)) {
    return polynomial(f, -0.0013381302537320797, 0.009666368515385448, -0.05550381013796457, 0.2402234903802036,
                      -0.6931471805599453, 1.0);
  } else {
    return polynomial(f, 7.070977866508138e-09, -1.0205905413765595e-07, 1.3215451633221434e-06,
                      -1.5252672924850737e-05, 0.00015403530424776529, -0.0013333558200794592, 0.009618129107618665,
                      -0.05550410866465167, 0.24022650695910075, -0.6931471805599462, 1.0);
  }
}

/// 2^-t for t > -1, within 4 ulp. It is exactly 1 at 0, and falls to 0 at the least normal number.
template <class T, int N>
HWY_INLINE Batch<T, N> decay(const Batch<T, N>& t) {
  using B = Batch<T, N>;
  constexpr double kRounder = kIntegerRange<T> / kPowerSteps + kExponentBias<T>;
  const B capped = min(t, kExponentBias<T>);
  const B steps = B(kRounder) - capped;  // rounds to a step, and leaves their count in the low bits
  const B power = power_from_steps(steps);
  return decay_within_step(capped + (steps - kRounder)) * power;
}

/// The natural logarithm of a positive, normal x, within 2 ulp.
template <class T, int N>
HWY_INLINE Batch<T, N> log(const Batch<T, N>& x) {
  using B = Batch<T, N>;
  // x = 2^e m with m in [1/sqrt(2), sqrt(2)), and log m = 2 atanh(s) with s = (m - 1) / (m + 1).
  const B biased = bit_or(exponent_to_bits(x * std::numbers::sqrt2), kIntegerRange<T>);
  const B power = bits_to_exponent(biased);
  const B e = biased - (kIntegerRange<T> + kExponentBias<T>);
  const B s = (x - power) / (x + power);
  if constexpr (sizeof(T) == sizeof(double)) {
    return mul_add(
        e, std::numbers::ln2,
        s * polynomial(s * s, 0.14616576421644387, 0.15331711346672997, 0.18182889433757515, 0.22222211130560726,
                       0.28571428626001427, 0.3999999999989945, 0.666666666666667, 2.0));
  } else {
    return mul_add(e, std::numbers::ln2,
                   s * polynomial(s * s, 0.29580046168312196, 0.3998877843365144, 0.6666668504478588, 2.0));
  }
}

/// Covers `size` lanes by calls of Step::run<vectors>(offset, arguments...): N vectors at a time,
/// then one at a time.
template <class T, int N, class Step, class... Arguments>
HWY_INLINE void in_batches(Index size, const Arguments&... arguments) {
  Index offset = 0;
  for (; offset + N * kLanes<T> <= size; offset += N * kLanes<T>) Step::template run<Batch<T, N>>(offset, arguments...);
  for (; offset < size; offset += kLanes<T>) Step::template run<Batch<T, 1>>(offset, arguments...);
}

/// Enough vectors for a group of centers side by side.
template <class T>
using Group = Batch<T, (kGroup + kLanes<T> - 1) / kLanes<T>>;

/// Vectors a row of a register tile holds.
inline constexpr int kTileVectors = kHas32Registers ? 4 : 2;

}  // namespace rbfnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
