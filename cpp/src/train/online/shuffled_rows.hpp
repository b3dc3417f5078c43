// Passes over a data set in random orders, a block at a time.
#pragma once

#include "base/random.hpp"
#include "rbfnet/dataset.hpp"

namespace rbfnet {

/// It holds an index a row and one block, never the whole data. Rows of weight 0 are left out, so
/// the order is the same as if they had been dropped.
class ShuffledRows {
 public:
  /// The values that `rows` views must outlive it.
  ShuffledRows(const Dataset& rows, std::uint64_t seed);

  Index size() const { return std::ssize(order_); }
  /// How many this pass has given.
  Index taken() const { return taken_; }

  void begin_pass();
  /// Up to `most` more rows, with any labels as targets. They are valid until the next call.
  Dataset take(Index most);

 private:
  Dataset rows_;
  Random random_;
  std::vector<Index> order_;
  Index taken_ = 0;
  std::vector<double> x_;
  std::vector<double> y_;
  std::vector<double> weights_;
};

}  // namespace rbfnet
