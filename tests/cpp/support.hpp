// Random data, and the long-double direct sums that the tests trust.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet::test {

/// Calls check() under each instruction set that this processor runs.
template <class Check>
void for_each_instruction_set(Check check) {
  struct Restore {
    std::string before = instruction_set();
    ~Restore() { use_instruction_set(before); }
  } const restore;
  for (const std::string& set : instruction_sets()) {
    CAPTURE(set);
    use_instruction_set(set);
    check();
  }
}

inline Matrix uniform(Random& random, Index rows, Index cols, double low = 0, double high = 1) {
  Matrix values(rows, cols);
  std::generate_n(values.data(), values.size(), [&] { return low + (high - low) * random.uniform(); });
  return values;
}

/// sin(3 x0) cos(2 x1), as one column.
inline Matrix wave(const Matrix& x) {
  Matrix y(x.rows(), 1);
  for (Index i = 0; i < x.rows(); ++i) y(i, 0) = std::sin(3 * x(i, 0)) * std::cos(2 * x(i, 1));
  return y;
}

/// NaN if any difference is.
inline double largest_difference(const Matrix& a, const Matrix& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) return NAN;
  double largest = 0;
  for (Index i = 0; i < a.size(); ++i) {
    const double difference = std::abs(a.data()[i] - b.data()[i]);
    if (std::isnan(difference)) return difference;
    largest = std::max(largest, difference);
  }
  return largest;
}

inline long double direct_basis(Basis basis, long double r) {
  switch (basis) {
    case Basis::gaussian:
      return std::exp(-r * r / 2);
    case Basis::laplace:
      return std::exp(-r);
    case Basis::matern32:
      return (1 + std::sqrt(3.0L) * r) * std::exp(-std::sqrt(3.0L) * r);
    case Basis::matern52:
      return (1 + std::sqrt(5.0L) * r + 5 * r * r / 3) * std::exp(-std::sqrt(5.0L) * r);
    case Basis::inverse_multiquadric:
      return 1 / std::sqrt(1 + r * r);
    case Basis::inverse_quadratic:
      return 1 / (1 + r * r);
    case Basis::multiquadric:
      return std::sqrt(1 + r * r);
    case Basis::linear:
      return r;
    case Basis::cubic:
      return r * r * r;
    case Basis::quintic:
      return r * r * r * r * r;
    case Basis::thin_plate_spline:
      return r > 0 ? r * r * std::log(r) : 0;
  }
  return NAN;
}

inline long double direct_warp(const Warp& warp, Index k, long double x) {
  if (warp.reaches.empty() || warp.reaches[k] == 0) return x;
  return warp.reaches[k] * std::asinh((x - warp.origins[k]) / warp.reaches[k]);
}

inline std::vector<long double> direct_activations(const HiddenLayer& hidden, const DataView& x, Index row) {
  const InputMap& input = hidden.input;
  std::vector<long double> values(hidden.centers.rows());
  long double sum = 0;
  for (Index j = 0; j < hidden.centers.rows(); ++j) {
    const auto offset = [&](Index k) {
      return (direct_warp(input.warp, k, x(row, k)) - direct_warp(input.warp, k, hidden.centers(j, k))) *
             (input.scales.empty() ? 1 : input.scales[k]);
    };
    long double squares = 0;
    for (Index i = 0; i < (input.mixing.empty() ? x.cols() : input.mixing.rows()); ++i) {
      long double z = input.mixing.empty() ? offset(i) : 0;
      for (Index k = 0; k < input.mixing.cols(); ++k) z += input.mixing(i, k) * offset(k);
      squares += z * z;
    }
    sum += values[j] = direct_basis(hidden.basis, std::sqrt(squares) / hidden.widths[j]);
  }
  for (long double& value : values) value /= hidden.normalize ? sum : 1;
  return values;
}

/// Of the main layer and the bias.
inline Matrix direct_outputs(const NetworkParameters& network, const DataView& x) {
  Matrix outputs(x.rows(), network.weights.cols());
  for (Index i = 0; i < x.rows(); ++i) {
    const std::vector<long double> values = direct_activations(network.hidden, x, i);
    for (Index k = 0; k < outputs.cols(); ++k) {
      long double sum = network.bias.empty() ? 0 : network.bias[k];
      for (Index j = 0; j < network.weights.rows(); ++j) sum += values[j] * network.weights(j, k);
      outputs(i, k) = static_cast<double>(sum);
    }
  }
  return outputs;
}

}  // namespace rbfnet::test
