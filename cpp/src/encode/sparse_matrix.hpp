// The entries of a matrix that is mostly zeros, for products with it and with its transpose.
#pragma once

#include <span>

#include "compute/linalg/dense.hpp"

namespace rbfnet {

class SparseMatrix {
 public:
  /// These rows of `x`, with the `typical` values in their gaps, and without the columns that have no entry.
  SparseMatrix(const DataView& x, std::span<const Index> rows, std::span<const double> typical);

  SparseMatrix(SparseMatrix&&) = delete;

  Index rows() const { return by_rows_.rows(); }
  Index cols() const { return by_columns_.rows(); }
  /// Each column's place in `x`.
  const std::vector<Index>& places() const { return places_; }
  /// For each column, the largest size of an entry.
  Vector largest() const;
  /// For each column, the sum of the squares.
  Vector squares() const;

  Matrix times(const Matrix& right) const { return by_rows_.times(right); }
  Matrix transposed_times(const Matrix& right) const { return by_columns_.times(right); }

 private:
  struct Compressed {
    std::vector<std::int64_t> starts = {0};
    std::vector<std::int32_t> columns;
    std::vector<double> values;
    DataView view;

    Index rows() const { return std::ssize(starts) - 1; }
    Eigen::Map<const Vector> row(Index i) const { return {values.data() + starts[i], starts[i + 1] - starts[i]}; }
    Matrix times(const Matrix& right) const;
  };

  Compressed by_rows_;
  Compressed by_columns_;
  std::vector<Index> places_;
};

}  // namespace rbfnet
