#include "train/descent/row_set.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/checks.hpp"
#include "hwy/cache_control.h"

namespace rbfnet {
namespace {

void copy_rows(const DataView& from, std::span<const Index> rows, double* to) {
  const Index cols = from.cols();
  const Index col_stride = from.col_stride();
  from.visit([&](const auto* data) {
    // Shuffled rows miss the cache. Asking for all of them first lets the misses overlap.
    for (const Index row : rows) {
      for (const Index k : {Index{0}, cols / 2, cols - 1})
        hwy::Prefetch(data + row * from.row_stride() + k * col_stride);
    }
    for (const Index row : rows) {
      const auto* values = data + row * from.row_stride();
      if (col_stride == 1) {
        for (Index k = 0; k < cols; ++k) to[k] = values[k];
      } else {
        for (Index k = 0; k < cols; ++k) to[k] = values[k * col_stride];
      }
      to += cols;
    }
  });
}

}  // namespace

Shuffle::Shuffle(Index count, Random& random)
    : count_(count),
      half_bits_(static_cast<unsigned>(std::bit_width(count_) + 1) / 2),
      mask_(std::bit_ceil(count_) - 1) {
  for (std::uint64_t& key : keys_) key = random.next();
}

// Each round permutes the integers below a power of two. Repeating them until the result is in
// range ("cycle walking") permutes the range.
Index Shuffle::operator()(Index position) const {
  auto value = static_cast<std::uint64_t>(position);
  do {
    for (const std::uint64_t key : keys_) {
      value = (value * (key | 1U) + std::rotr(key, 32)) & mask_;
      value ^= value >> half_bits_;
    }
  } while (value >= count_);
  return static_cast<Index>(value);
}

RowSet::RowSet(const Dataset& data) : data_(data), size_(data.rows()) { weigh(); }

void RowSet::weigh() {
  weight_ = data_.weights.empty() ? static_cast<double>(size_) : 0;
  for (Index i = 0; i < size_ && !data_.weights.empty(); ++i) weight_ += data_.weights[row_at(i)];
}

Index RowSet::row_at(Index position) const {
  position = first_ + (order_ ? (*order_)(position) : position);
  return split_ ? (*split_)(position) : position;
}

std::pair<RowSet, RowSet> RowSet::split(double fraction, Random& random) const {
  RowSet rest = *this;
  RowSet held = *this;
  held.size_ = std::min(size_ - 1, static_cast<Index>(std::ceil(fraction * static_cast<double>(size_))));
  rest.size_ = size_ - held.size_;
  rest.first_ = held.size_;
  rest.split_ = held.split_ = Shuffle(size_, random);
  rest.weigh();
  held.weigh();
  require(rest.weight_ > 0 && held.weight_ > 0,
          "early_stopping needs more samples: there are too few distinct rows of positive weight to hold some out");
  return {rest, held};
}

RowSet RowSet::shuffled(Random& random) const {
  RowSet result = *this;
  result.order_ = Shuffle(size_, random);
  return result;
}

RowSet RowSet::drawn(Index count, Random& random) const {
  if (count >= size_) return *this;
  RowSet result = shuffled(random);
  result.size_ = count;
  result.weigh();
  return result;
}

Sample RowSet::buffer(Index count) const {
  Sample sample;
  sample.x = Matrix(count, data_.x.cols());
  sample.y = Matrix(count, data_.n_outputs());
  sample.weights.resize(count);
  return sample;
}

Dataset RowSet::gather(Index first, Index count, Sample& buffer) const {
  if (!split_ && !order_ && data_.n_classes == 0) {
    const auto weights = std::span(buffer.weights).first(count);
    for (Index i = 0; i < count; ++i) weights[i] = data_.weight(first + i);
    if (std::ranges::find(weights, 0.0) == weights.end()) {
      return {.x = data_.x.slice(first, count), .y = data_.y.slice(first, count), .weights = weights};
    }
  }
  std::array<Index, 64> found{};
  const Index outputs = data_.n_outputs();
  Index kept = 0;
  for (const Index end = first + count; first < end;) {
    std::size_t size = 0;
    for (; first < end && size < found.size(); ++first) {
      found[size] = row_at(first);
      if (data_.weight(found[size]) > 0) ++size;
    }
    const std::span rows(found.data(), size);
    copy_rows(data_.x, rows, buffer.x.row(kept));
    if (data_.n_classes == 0) copy_rows(data_.y, rows, buffer.y.row(kept));
    for (const Index row : rows) {
      for (Index k = 0; k < outputs && data_.n_classes > 0; ++k) buffer.y(kept, k) = data_.target(row, k);
      buffer.weights[kept++] = data_.weight(row);
    }
  }
  return {.x = DataView(buffer.x).slice(0, kept),
          .y = DataView(buffer.y).slice(0, kept),
          .weights = std::span(buffer.weights).first(kept)};
}

}  // namespace rbfnet
