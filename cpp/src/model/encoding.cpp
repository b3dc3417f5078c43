#include "model/encoding.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "compute/linalg/dense.hpp"
#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

double key_of(double code) { return std::isnan(code) ? 0 : code + 2; }

constexpr Index kAbreast = 8;

// How many knots are at or below each input. Inputs come in no order, so it has no branch to mispredict, and several
// searches at once hide each other's waits.
template <std::size_t kCount>
std::array<Index, kCount> count_up_to(const std::vector<double>& knots, const std::array<double, kCount>& inputs) {
  std::array<Index, kCount> firsts{};
  for (Index length = std::ssize(knots); length > 1; length -= length / 2) {
    for (std::size_t i = 0; i < kCount; ++i)
      firsts[i] += length / 2 * static_cast<Index>(knots[firsts[i] + length / 2] <= inputs[i]);
  }
  for (std::size_t i = 0; i < kCount; ++i) firsts[i] += static_cast<Index>(knots[firsts[i]] <= inputs[i]);
  return firsts;
}

inline Place place_above(const Embedding& embedding, Index below, double input) {
  const std::vector<double>& knots = embedding.knots;
  const Index last = std::ssize(knots);
  if (embedding.lookup == Lookup::levels) return {below >= 0 && knots[below] == input ? below : last};
  if (std::isnan(input)) return {last};
  if (below < 0 || below == last - 1) return {std::max<Index>(below, 0)};
  return {below, (input - knots[below]) / (knots[below + 1] - knots[below])};
}

// out = own * (a row of values) + next * (the row after it)
inline void write_mix(const Matrix& values, Index row, double own, double next, double* out, Index stride) {
  const double* lower = values.row(row);
  const double* upper = values.row(row + static_cast<Index>(next != 0));
  Index t = 0;
  for (; t + kInputCoordinates <= values.cols(); t += kInputCoordinates, out += stride) {
    using Run = Eigen::Array<double, kInputCoordinates, 1>;
    Run::Map(out) = own * Run::Map(lower + t) + next * Run::Map(upper + t);
  }
  for (; t < values.cols(); ++t) *out++ = own * lower[t] + next * upper[t];
}

}  // namespace

Index count_coordinates(const Embedding& embedding) {
  return embedding.lookup == Lookup::wave ? 2 : embedding.values.cols();
}

Index count_features(const Encoder& encoder) {
  if (encoder.is_plain()) return std::ssize(encoder.typical);
  Index features = encoder.projection.empty() ? 0 : encoder.projection.cols();
  for (const Embedding& embedding : encoder.embeddings) features += count_coordinates(embedding);
  return features;
}

Index count_columns(const NetworkParameters& network) {
  return network.encoder.typical.empty() ? network.hidden.centers.cols() : std::ssize(network.encoder.typical);
}

double input_of(const Embedding& embedding, const DataView& x, Index i) {
  const double own = x(i, embedding.column);
  const bool pair = embedding.other != kNoColumn;
  if (embedding.lookup == Lookup::levels) return key_of(own) + (pair ? kKeyBase * key_of(x(i, embedding.other)) : 0);
  const double input = pair ? own - embedding.factor * x(i, embedding.other) : own;
  return embedding.period > 0 ? input - embedding.period * std::floor(input / embedding.period) : input;
}

std::vector<double> inputs_of(const Embedding& embedding, const DataView& x) {
  std::vector<double> inputs(x.rows());
  for (Index i = 0; i < x.rows(); ++i) inputs[i] = input_of(embedding, x, i);
  return inputs;
}

Place locate(const Embedding& embedding, double input) {
  return place_above(embedding, count_up_to(embedding.knots, std::array{input})[0] - 1, input);
}

void embed_column(const Embedding& embedding, const DataView& x, double* out, Index row_stride, Index stride) {
  const bool tabulated = embedding.lookup == Lookup::curve || embedding.lookup == Lookup::levels;
  Index first = 0;
  for (; tabulated && first + kAbreast <= x.rows(); first += kAbreast) {
    std::array<double, kAbreast> inputs{};
    for (Index i = 0; i < kAbreast; ++i) inputs[i] = input_of(embedding, x, first + i);
    const auto counts = count_up_to(embedding.knots, inputs);
    for (Index i = 0; i < kAbreast; ++i) {
      const auto [row, fraction] = place_above(embedding, counts[i] - 1, inputs[i]);
      write_mix(embedding.values, row, 1 - fraction, fraction, out + (first + i) * row_stride, stride);
    }
  }
  for (; first < x.rows(); ++first) embed(embedding, input_of(embedding, x, first), out + first * row_stride, stride);
}

void embed(const Embedding& embedding, double input, double* out, Index stride) {
  if (embedding.lookup == Lookup::identity) {
    out[0] = std::isnan(input) ? embedding.values(0, 0) : input;
  } else if (embedding.lookup == Lookup::wave) {
    const double angle = 2 * std::numbers::pi * (input / embedding.period);
    out[0] = std::isnan(input) ? 0 : std::cos(angle);
    out[1] = std::isnan(input) ? 0 : std::sin(angle);
  } else {
    const auto [row, fraction] = locate(embedding, input);
    write_mix(embedding.values, row, 1 - fraction, fraction, out, stride);
  }
}

void embed_slopes(const Embedding& embedding, double input, double* out, Index stride) {
  if (embedding.lookup == Lookup::identity) {
    out[0] = std::isnan(input) ? 0 : 1;
  } else if (embedding.lookup == Lookup::wave) {
    const double rate = 2 * std::numbers::pi / embedding.period;
    embed(embedding, input, out);
    out[1] = rate * std::exchange(out[0], -rate * out[1]);
  } else {
    const std::vector<double>& knots = embedding.knots;
    const Index row = locate(embedding, input).row;
    const bool sloped = embedding.lookup == Lookup::curve && input >= knots.front() && input < knots.back();
    const double rate = sloped ? 1 / (knots[row + 1] - knots[row]) : 0;
    write_mix(embedding.values, row, -rate, rate, out, stride);
  }
}

void add_product(const DataView& x, std::span<const double> typical, const Matrix& matrix, double* out, Index stride) {
  for (Index i = 0; i < x.rows(); ++i) {
    auto sums = Vector::Map(out + i * stride, matrix.cols());
    x.for_each_entry(i, [&](Index column, double value) {
      sums += (std::isnan(value) ? typical[column] : value) * Vector::Map(matrix.row(column), matrix.cols());
    });
  }
}

void encode(const Encoder& encoder, const DataView& x, double* out, Index stride) {
  if (!encoder.projection.empty()) add_product(x, encoder.typical, encoder.projection, out, stride);
  for (Index i = 0; i < x.rows() && encoder.is_plain(); ++i) {
    x.for_each_entry(i, [&](Index column, double value) {
      out[i * stride + column] = std::isnan(value) ? encoder.typical[column] : value;
    });
  }
  for (const Embedding& embedding : encoder.embeddings) {
    embed_column(embedding, x, out, stride);
    out += count_coordinates(embedding);
  }
}

Matrix encoded(const Encoder& encoder, const DataView& x) {
  if (encoder.typical.empty()) return x.copy();
  Matrix features(x.rows(), count_features(encoder));
  parallel_ranges(x.rows(), task_size(x.rows(), 256 * features.cols()), [&](Index first, Index count) {
    encode(encoder, x.slice(first, count), features.row(first), features.cols());
  });
  return features;
}

}  // namespace rbfnet
