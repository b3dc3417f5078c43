// Shuffled and held-out parts of a dataset, without a copy of the rows or a list of them.
#pragma once

#include <array>
#include <optional>

#include "base/random.hpp"
#include "data/sample.hpp"

namespace rbfnet {

/// A random permutation of [0, count) that is computed, not stored.
class Shuffle {
 public:
  Shuffle(Index count, Random& random);
  Index operator()(Index position) const;

 private:
  std::uint64_t count_;
  unsigned half_bits_;
  std::uint64_t mask_;
  std::array<std::uint64_t, 4> keys_{};
};

/// Some of a dataset's rows, in some order. The dataset's arrays must outlive it.
class RowSet {
 public:
  explicit RowSet(const Dataset& data);

  Index size() const { return size_; }
  double weight() const { return weight_; }
  bool weighted() const { return !data_.weights.empty(); }

  /// Of a whole dataset: the rest, and a random `fraction` of the rows. Both have some weight.
  std::pair<RowSet, RowSet> split(double fraction, Random& random) const;
  RowSet shuffled(Random& random) const;
  /// At most `count` of the rows, at random. They may have no weight.
  RowSet drawn(Index count, Random& random) const;

  /// Room for `count` rows.
  Sample buffer(Index count) const;
  /// A view of the rows at `count` positions from `first` on, without those of weight 0. What the
  /// dataset does not hold in that form is copied to `buffer`.
  Dataset gather(Index first, Index count, Sample& buffer) const;

 private:
  Index row_at(Index position) const;
  void weigh();

  Dataset data_;
  Index first_ = 0;
  Index size_;
  double weight_ = 0;
  std::optional<Shuffle> split_;
  std::optional<Shuffle> order_;
};

}  // namespace rbfnet
