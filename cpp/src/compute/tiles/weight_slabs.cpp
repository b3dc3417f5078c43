#include "compute/tiles/weight_slabs.hpp"

#include <array>

namespace rbfnet {

template <Real T>
WeightSlabs<T>::WeightSlabs(const Matrix& weights)
    : centers_(weights.rows()), outputs_(weights.cols()), slabs_(centers_ * round_up(outputs_, kWidth)) {
  T* to = slabs_.data();
  for (Index output = 0; output < outputs_; output += kWidth) {
    for (Index j = 0; j < centers_; ++j) {
      for (Index k = output; k < output + width_at(output); ++k)
        *to++ = k < outputs_ ? static_cast<T>(weights(j, k)) : 0;
    }
  }
}

template <Real T>
void WeightSlabs<T>::multiply(const Coefficients<T>& activations, Index rows, const T* shifts, T* out) const {
  constexpr Index kWorthSharing = 1'000'000;  // multiply-adds, counting 8 rows for reading the weights
  const auto combine = kernels<T>().combine;
  const int threads = centers_ * outputs_ * (rows + 8) < kWorthSharing ? 1 : thread_count();
  parallel_ranges(outputs_, round_up(ceil_div(outputs_, threads), kWidth), [&](Index begin, Index total) {
    alignas(64) std::array<T, kBlockRows<T> * kWidth> sums;
    for (Index output = begin; output < begin + total; output += kWidth) {
      const Index width = width_at(output);
      std::fill_n(sums.data(), rows * width, T{0});
      for (Index first = 0; first < centers_; first += kChunk) {
        Coefficients<T> chunk = activations;
        chunk.data += first * chunk.col_stride;
        combine(chunk, rows, std::min(kChunk, centers_ - first), &slabs_[output * centers_ + first * width], width,
                sums.data());
      }
      const Index count = std::min(kWidth, outputs_ - output);
      for (Index row = 0; row < rows; ++row) {
        T* to = out + row * outputs_ + output;
        for (Index k = 0; k < count; ++k) to[k] = sums[row * width + k] + (shifts != nullptr ? shifts[output + k] : 0);
      }
    }
  });
}

template class WeightSlabs<float>;
template class WeightSlabs<double>;

}  // namespace rbfnet
