#include "compute/linalg/panels.hpp"

#include "compute/parallel.hpp"
#include "compute/simd/kernels.hpp"

namespace rbfnet {

template <Real T>
Panels<T>::Panels(Index rows, Index cols) : rows_(rows), cols_(cols), values_(start_of(count(), 0)) {
  std::fill_n(values_.data(), start_of(count(), 0), T{0});
}

template <Real T>
Panels<T>::Panels(const ConstBlock<>& values) : Panels(values.rows(), values.cols()) {
  for (Index p = 0; p < count(); ++p) {
    for (Index j = 0; j < cols_; ++j) {
      const double* column = values.col(j).data() + p * kSide;
      std::transform(column, column + rows_in(p), tile(p, 0) + j * kSide, [](double v) { return static_cast<T>(v); });
    }
  }
}

template <Real T>
Dense<> Panels<T>::dense() const {
  Dense<> values(rows_, cols_);
  for (Index p = 0; p < count(); ++p) {
    for (Index j = 0; j < cols_; ++j) std::copy_n(tile(p, 0) + j * kSide, rows_in(p), &values(p * kSide, j));
  }
  return values;
}

template <Real T>
void Panels<T>::mirror() {
  for (Index i = 0; i < count(); ++i) {
    for (Index j = 0; j < i; ++j) kernels<T>().unpack(tile(i, j), kSide, kSide, kSide, nullptr, tile(j, i), kSide);
  }
}

void for_each_panel(Index count, Index work, const std::function<void(Index)>& task) {
  constexpr Index kWorthSharing = 3'000'000;
  parallel_ranges(count, work < kWorthSharing || inside_parallel_loop() ? count : 1, [&](Index first, Index some) {
    for (Index panel = first; panel < first + some; ++panel) task(panel);
  });
}

template <Real T>
void add_outer_product(const Panels<T>& a, const Panels<T>& b, Panels<T>& x, Zeros zeros) {
  constexpr Index kSide = Panels<T>::kSide;
  constexpr Index kDepth = 128;  // columns of `a` that stay in the first-level cache
  const auto combine = kernels<T>().combine;
  for_each_panel(a.count(), a.rows() * b.rows() * a.cols() / 2, [&](Index i) {
    for (Index from = zeros.left_is_upper ? i * kSide : 0; from < a.cols(); from += kDepth) {
      for (Index j = 0; j < (zeros.result_is_lower ? i + 1 : b.count()); ++j) {
        const Index end = std::min({from + kDepth, a.cols(), zeros.right_is_lower ? (j + 1) * kSide : a.cols()});
        if (end <= from) continue;
        combine({b.tile(j, 0) + from * kSide, 1, kSide}, b.rows_in(j), end - from, a.tile(i, 0) + from * kSide, kSide,
                x.tile(i, j));
      }
    }
  });
}

template <Real T>
void add_product(const Panels<T>& a, const Panels<T>& b, Panels<T>& x) {
  constexpr Index kSide = Panels<T>::kSide;
  for (Index i = 0; i < a.count(); ++i) {
    for (Index k = 0; k < b.count(); ++k)
      kernels<T>().combine({b.tile(k, 0), kSide, 1}, b.cols(), b.rows_in(k), a.tile(i, k), kSide, x.tile(i, 0));
  }
}

template <Real T>
void add_row_squares(const T* panel, Index cols, Index rows, double* sums) {
  constexpr Index kSide = kTileSide<T>;
  alignas(64) std::array<T, kSide> halves;
  kernels<T>().half_norms(panel, cols, kSide, halves.data());
  for (Index i = 0; i < rows; ++i) sums[i] += 2.0 * halves[i];
}

template class Panels<float>;
template class Panels<double>;
template void add_outer_product(const Panels<float>&, const Panels<float>&, Panels<float>&, Zeros);
template void add_outer_product(const Panels<double>&, const Panels<double>&, Panels<double>&, Zeros);
template void add_product(const Panels<float>&, const Panels<float>&, Panels<float>&);
template void add_product(const Panels<double>&, const Panels<double>&, Panels<double>&);
template void add_row_squares(const float*, Index, Index, double*);
template void add_row_squares(const double*, Index, Index, double*);

}  // namespace rbfnet
