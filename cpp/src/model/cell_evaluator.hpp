// The sums of Cells, and their derivatives.
#pragma once

#include <functional>

#include "model/router.hpp"

namespace rbfnet {

inline const Matrix& centers_of(const Cells& cells, const NetworkParameters& network) {
  return cells.centers.empty() ? network.hidden.centers : cells.centers;
}

inline std::span<const std::int64_t> members_of(const Cells& cells, Index cell) {
  const Index size = std::ssize(cells.members) / cells.seeds.rows();
  return std::span(cells.members).subspan(cell * size, size);
}

/// Rows are gathered by cell, so many at a time cost least. Thread-safe. The arguments must outlive it.
class CellEvaluator {
 public:
  CellEvaluator(const Cells& cells, const Matrix& centers);
  ~CellEvaluator();
  CellEvaluator(CellEvaluator&&) = delete;

  /// Multiply-adds a row, roughly.
  Index cost() const;
  /// `sums` is rows x the network's `outputs`. The rows are finite.
  void add_sums(const DataView& x, Index outputs, double* sums) const;
  /// `slopes` is rows x the network's outputs x features.
  void add_slopes(const DataView& x, Index outputs, double* slopes) const;

 private:
  struct Packed;
  const Packed& packed(Index cell) const;
  Matrix in_cells(const DataView& x, const Shares& shares, bool gradients) const;

  const Cells& cells_;
  const Matrix& centers_;
  Router router_;
  std::unique_ptr<Packed[]> packed_;  // each made when it is first used
};

}  // namespace rbfnet
