#include "compute/simd/cholesky_tiles.hpp"

#include <cmath>
#include <cstdint>

#include "compute/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/simd/cholesky_tiles.cpp"
#include "hwy/foreach_target.h"
// This must follow foreach_target.h.
#include "compute/simd/batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rbfnet::HWY_NAMESPACE {
namespace {

/// Where an elimination finds its operands. Going back is going forward through the transposed
/// factor with every index reversed, so there each pointer starts at its last column or entry.
template <class T, bool kBack>
struct Steps {
  static constexpr Index kEntry = kBack ? -1 : 1;
  static constexpr Index kColumn = kEntry * kTileSide<T>;
  /// Of the coefficient by which column k is taken from column j.
  static constexpr Index at(Index j, Index k) { return kBack ? j * kColumn - k : j + k * kColumn; }
};

/// Asks for the cache line `bytes` from `base`, which need not exist, to be brought to the second level.
HWY_INLINE void prefetch([[maybe_unused]] const void* base, [[maybe_unused]] Index bytes) {
#if HWY_COMPILER_GCC || HWY_COMPILER_CLANG
  // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave the array
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(base) + bytes), 0, 2);
#endif
}

/// Takes `depth` columns of `a` from kColumns of x. Given reciprocals, it then solves among those.
template <int kColumns, bool kBack>
struct Eliminate {
  template <class B, class T>
  static HWY_INLINE void run(Index row, const T* a, const T* b, Index depth, Index ahead, const T* reciprocals, T* x) {
    using S = Steps<T, kBack>;
    B sums[kColumns];
    RBFNET_UNROLLED(j, kColumns) sums[j] = B::load(x + j * S::kColumn + row);
    for (Index k = 0; k < depth; ++k) {
      const B column = B::load(a + k * S::kColumn + row);
      prefetch(b + k * S::kColumn, ahead);
      RBFNET_UNROLLED(j, kColumns) sums[j] = neg_mul_add(column, B::broadcast(b[S::at(j, k)]), sums[j]);
    }
    if (reciprocals != nullptr) {
      RBFNET_UNROLLED(k, kColumns) {
        sums[k] = sums[k] * B::broadcast(reciprocals[k * S::kEntry]);
        RBFNET_UNROLLED(j, kColumns) {
          if (j > k) sums[j] = neg_mul_add(sums[k], B::broadcast(b[S::at(j, depth + k)]), sums[j]);
        }
      }
    }
    RBFNET_UNROLLED(j, kColumns) sums[j].store(x + j * S::kColumn + row);
  }
};

/// A whole tile, in as many columns at a time as the registers hold. With reciprocals, `a` is x.
template <class T, bool kBack>
HWY_NOINLINE void eliminate(const T* a, const T* b, Index depth, const T* reciprocals, Index rows, T* x) {
  using S = Steps<T, kBack>;
  const bool symmetric = a == b;
  const Index end = (rows + kLanes<T> - 1) / kLanes<T> * kLanes<T>;
  for (Index j = 0; j < kTileSide<T>;) {
    const Index top = symmetric ? j / kLanes<T> * kLanes<T> : 0;
    const T* from = a + top;
    const T* coefficients = b + S::at(j, 0);
    const T* pivots = reciprocals != nullptr ? reciprocals + j * S::kEntry : nullptr;
    const Index terms = reciprocals != nullptr ? j : depth;
    // Panels are used in order, so each pass fetches one line of every column that comes next.
    const Index ahead = (b - coefficients + depth * S::kColumn) * Index{sizeof(T)} + j / 6 % 4 * 64;
    T* to = x + j * S::kColumn + top;
    if (j + 8 < kTileSide<T>) {
      in_batches<T, kTileVectors, Eliminate<6, kBack>>(end - top, from, coefficients, terms, ahead, pivots, to);
      j += 6;
    } else {
      in_batches<T, kTileVectors, Eliminate<4, kBack>>(end - top, from, coefficients, terms, ahead, pivots, to);
      j += 4;
    }
  }
}

template <class T>
constexpr Index kLastColumn = (kTileSide<T> - 1) * kTileSide<T>;
template <class T>
constexpr Index kLastEntry = kTileSide<T> * kTileSide<T> - 1;

template <class T>
void subtract(const T* a, const T* b, Index depth, Index rows, T* x) {
  eliminate<T, false>(a, b, depth, nullptr, rows, x);
}

template <class T>
void subtract_back(const T* a, const T* b, Index rows, T* x) {
  eliminate<T, true>(a + kLastColumn<T>, b + kLastEntry<T>, kTileSide<T>, nullptr, rows, x + kLastColumn<T>);
}

template <class T>
void solve(const T* lower, const T* reciprocals, Index rows, T* x) {
  eliminate<T, false>(x, lower, 0, reciprocals, rows, x);
}

template <class T>
void solve_back(const T* lower, const T* reciprocals, Index rows, T* x) {
  T* last = x + kLastColumn<T>;
  eliminate<T, true>(last, lower + kLastEntry<T>, 0, reciprocals + kTileSide<T> - 1, rows, last);
}

template <class T>
bool factorize(T* x, T* reciprocals) {
  const Tag<T> tag;
  constexpr const T* kNoPivots = nullptr;
  for (Index j = 0; j < kTileSide<T>; ++j) {
    T* column = x + j * kTileSide<T>;
    in_batches<T, kTileVectors, Eliminate<1, false>>(kTileSide<T>, x, x + j, j, Index{0}, kNoPivots, column);
    if (!(column[j] > 0 && column[j] <= std::numeric_limits<T>::max())) return false;
    reciprocals[j] = 1 / std::sqrt(column[j]);
    for (Index i = 0; i < kTileSide<T>; i += kLanes<T>) {
      const auto below = hn::Gt(hn::Iota(tag, i), hn::Set(tag, static_cast<T>(j)));
      const Vec<T> scaled = hn::Mul(hn::Load(tag, column + i), hn::Set(tag, reciprocals[j]));
      hn::Store(hn::IfThenElseZero(below, scaled), tag, column + i);
    }
  }
  return true;
}

template <class T>
constexpr CholeskyTiles<T> kTiles{&subtract<T>, &subtract_back<T>, &factorize<T>, &solve<T>, &solve_back<T>};

}  // namespace
}  // namespace rbfnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rbfnet {

template <Real T>
const CholeskyTiles<T>& cholesky_tiles() {
  return *RBFNET_DISPATCH(kTiles<T>);
}

template const CholeskyTiles<float>& cholesky_tiles();
template const CholeskyTiles<double>& cholesky_tiles();

}  // namespace rbfnet
#endif
