#include "train/online/shuffled_rows.hpp"

#include <algorithm>

namespace rbfnet {

ShuffledRows::ShuffledRows(const Dataset& rows, std::uint64_t seed) : rows_(rows), random_(seed), order_(rows.rows()) {
  std::iota(order_.begin(), order_.end(), Index{0});
  std::erase_if(order_, [&](Index row) { return rows.weight(row) == 0; });
}

void ShuffledRows::begin_pass() {
  random_.shuffle(order_);
  taken_ = 0;
}

Dataset ShuffledRows::take(Index most) {
  const Index count = std::min(most, size() - taken_);
  const Index features = rows_.x.cols();
  const Index outputs = rows_.n_outputs();
  x_.resize(count * features);
  y_.resize(count * outputs);
  weights_.resize(count);
  for (Index i = 0; i < count; ++i) {
    const Index row = order_[taken_ + i];
    for (Index k = 0; k < features; ++k) x_[i * features + k] = rows_.x(row, k);
    for (Index k = 0; k < outputs; ++k) y_[i * outputs + k] = rows_.target(row, k);
    weights_[i] = rows_.weight(row);
  }
  taken_ += count;
  return {.x = {x_.data(), count, features}, .y = {y_.data(), count, outputs}, .weights = weights_};
}

}  // namespace rbfnet
