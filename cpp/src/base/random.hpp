// Random numbers that are the same with every standard library, whose distributions differ.
#pragma once

#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// SplitMix64. Its state is a counter, so any position in a stream can be reached at once.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t position = 0) : state_(mix(seed) + position * kStep) {}

  std::uint64_t next() { return mix(state_ += kStep); }
  /// In [0, 1).
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  /// Uniform, with mean 0 and variance 1.
  double standardized() { return (uniform() - 0.5) * std::sqrt(12.0); }
  /// In [0, count).
  Index below(Index count) { return static_cast<Index>(uniform() * static_cast<double>(count)); }

  void shuffle(std::vector<Index>& order) {
    for (Index i = std::ssize(order); i > 1; --i) std::swap(order[i - 1], order[below(i)]);
  }
  std::vector<Index> permutation(Index count) {
    std::vector<Index> order(count);
    std::iota(order.begin(), order.end(), Index{0});
    shuffle(order);
    return order;
  }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
    return z ^ (z >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace rbfnet
