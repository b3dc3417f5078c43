// A uniform sample, of fixed size, of a stream's rows.
#pragma once

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "train/online/state_records.hpp"

namespace rbfnet {

/// Its random choices depend only on how many rows it has seen.
class Reservoir {
 public:
  Reservoir(Index capacity, Index columns) : capacity_(capacity), columns_(columns) {
    require_memory(sizeof(double) * static_cast<double>(capacity) * static_cast<double>(columns),
                   text("Keeping ", capacity, " rows"), "Use a smaller rehearsal.");
    rows_ = Buffer<double>(capacity * columns);
  }

  void clear() { seen_ = 0; }
  void add(const double* row) {
    const Index slot = seen_ < capacity_ ? seen_ : Random(0, seen_).below(seen_ + 1);
    if (slot < capacity_) std::copy_n(row, columns_, &rows_[slot * columns_]);
    ++seen_;
  }
  /// It must not be empty.
  const double* draw() const { return &rows_[Random(1, seen_).below(size()) * columns_]; }

  Index size() const { return std::min(seen_, capacity_); }

  template <class Self, class Visit>
  static void for_each_record(Self& self, const Visit& visit) {
    visit("seen", self.seen_);
    visit("rows", Runs{self.rows_.data(), self.columns_, self.size(), self.columns_});
  }

 private:
  Index capacity_;
  Index columns_;
  Buffer<double> rows_;
  Index seen_ = 0;
};

}  // namespace rbfnet
