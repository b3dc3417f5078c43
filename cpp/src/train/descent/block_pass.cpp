#include "train/descent/block_pass.hpp"

#include <algorithm>
#include <limits>

namespace rbfnet {
namespace {

template <Real T>
Buffer<T> zero_panel(Index count) {
  Buffer<T> panel(count * kBlockRows<T>);
  std::fill_n(panel.data(), count * kBlockRows<T>, T{0});
  return panel;
}

}  // namespace

template <Real T>
BlockPass<T>::BlockPass(const PackedNetwork<T>& network)
    : network_(network),
      simd_(kernels<T>()),
      v_(zero_panel<T>(round_up(network.units.count(), kChunk))),
      values_(zero_panel<T>(round_up(network.units.count(), kChunk))),
      slopes_(zero_panel<T>(round_up(network.units.count(), kChunk))),
      outputs_(zero_panel<T>(network.weights.cols())),
      means_(zero_panel<T>(network.weights.cols())),
      factors_(zero_panel<T>(1)),
      shift_(zero_panel<T>(1)) {}

template <Real T>
void BlockPass<T>::add_outputs(Index first, Index count, const T* values, Index width, T* out) const {
  const Dense<T>& weights = network_.weights;
  simd_.combine({weights.data() + first, weights.rows(), 1}, weights.cols(), count, values, width, out);
}

template <Real T>
T* BlockPass<T>::forward(const PackedRows<T>& rows, bool for_backward) {
  const Index width = rows.width;
  std::fill_n(outputs_.data(), network_.weights.cols() * width, T{0});
  if (network_.normalize) {
    forward_normalized(rows, for_backward ? slopes_.data() : nullptr);
    return outputs_.data();
  }
  const PackedCenters<T> centers = network_.units.packed();
  for (Index first = 0; first < network_.units.count(); first += kChunk) {
    const Index count = std::min(kChunk, network_.units.count() - first);
    const Index at = for_backward ? first * width : 0;
    simd_.distances(rows, centers, first, count, &v_[at]);
    simd_.of(network_.basis).respond(&v_[at], count * width, &values_[at], for_backward ? &slopes_[at] : nullptr);
    add_outputs(first, count, &values_[at], width, outputs_.data());
  }
  return outputs_.data();
}

// Activations are taken relative to each row's largest, so that their sum cannot underflow.
template <Real T>
void BlockPass<T>::forward_normalized(const PackedRows<T>& rows, T* slopes) {
  const Index width = rows.width;
  const Index count = network_.units.count();
  T* least = shift_.data();
  T* sums = factors_.data();
  std::fill_n(least, width, std::numeric_limits<T>::infinity());
  simd_.distances(rows, network_.units.packed(), 0, count, v_.data());
  simd_.track_nearest(v_.data(), 0, count, width, least, /*unused index=*/sums);
  simd_.of(network_.basis).respond_relative(v_.data(), count, width, least, values_.data(), slopes);

  const T one = 1;
  std::fill_n(sums, width, T{0});
  simd_.combine({&one, 0, 0}, 1, count, values_.data(), width, sums);
  for (Index lane = 0; lane < width; ++lane) factors_[lane] = sums[lane] != 0 ? 1 / sums[lane] : 0;
  add_outputs(0, count, values_.data(), width, outputs_.data());
  simd_.scale_lanes(outputs_.data(), network_.weights.cols(), width, factors_.data());
  std::copy_n(outputs_.data(), network_.weights.cols() * width, means_.data());
}

// The derivative by activation j is the sum over outputs of error * w_j, or in a normalised layer
// of error * (w_j - output) / (the sum of activations).
template <Real T>
void BlockPass<T>::backward(const PackedRows<T>& rows, Dense<T>& unit_sums, T* by_rows) {
  const DescentKernels<T>& descent = descent_kernels<T>();
  const PackedCenters<T> centers = network_.units.packed();
  const Dense<T>& weights = network_.weights;
  const Index width = rows.width;
  const Index outputs = weights.cols();
  T* errors = outputs_.data();
  if (network_.normalize) {
    simd_.scale_lanes(errors, outputs, width, factors_.data());
    std::fill_n(shift_.data(), width, T{0});
    for (Index at = 0; at < outputs * width; at += width) {
      for (Index lane = 0; lane < width; ++lane) shift_[lane] += errors[at + lane] * means_[at + lane];
    }
  }
  if (by_rows != nullptr) std::fill_n(by_rows, centers.dims * width, T{0});

  const Feedback<T> feedback{.errors = errors, .shift = shift_.data(), .outputs = outputs, .width = width};
  const Index stride = unit_sums.rows();
  for (Index first = 0; first < weights.rows(); first += kChunk) {
    const Index count = std::min(kChunk, weights.rows() - first);
    T* pulls = &slopes_[first * width];
    descent.correlate_units(&values_[first * width], count, errors, outputs, width, &unit_sums(first, 0), stride);
    descent.chain(feedback, {weights.data() + first, 1, weights.rows()}, centers.sharpness + first, &v_[first * width],
                  count, pulls, &unit_sums(first, outputs + centers.dims),
                  &unit_sums(first, outputs + centers.dims + 1));
    descent.correlate_units(pulls, count, rows.coordinates, centers.dims, width, &unit_sums(first, outputs), stride);
    if (by_rows != nullptr) simd_.sum_offsets(rows, centers, first, count, pulls, by_rows);
  }
}

template class BlockPass<float>;
template class BlockPass<double>;

}  // namespace rbfnet
