// What the programs share: random data, and the least time of several runs.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <random>
#include <rbfnet/matrix.hpp>

inline rbfnet::Matrix normal(rbfnet::Index rows, rbfnet::Index cols) {
  static std::mt19937_64 generator(0);
  std::normal_distribution<double> draw;
  rbfnet::Matrix values(rows, cols);
  std::generate_n(values.data(), values.size(), [&] { return draw(generator); });
  return values;
}

template <class Work>
double least_seconds(int runs, Work work) {
  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return least;
}
