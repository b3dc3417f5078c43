#include "encode/sparse_matrix.hpp"

#include <cmath>

#include "compute/parallel.hpp"
#include "model/encoding.hpp"

namespace rbfnet {

SparseMatrix::SparseMatrix(const DataView& x, std::span<const Index> rows, std::span<const double> typical) {
  std::vector<Index> counts(x.cols());
  for (const Index i : rows) {
    x.for_each_entry(i, [&](Index column, double value) {
      if (std::isnan(value)) value = typical[column];
      if (value == 0) return;
      by_rows_.columns.push_back(static_cast<std::int32_t>(column));
      by_rows_.values.push_back(value);
      ++counts[column];
    });
    by_rows_.starts.push_back(std::ssize(by_rows_.values));
  }
  std::vector<std::int32_t> numbers(x.cols());
  for (Index column = 0; column < x.cols(); ++column) {
    if (counts[column] == 0) continue;
    numbers[column] = static_cast<std::int32_t>(places_.size());
    places_.push_back(column);
    by_columns_.starts.push_back(by_columns_.starts.back() + counts[column]);
  }
  by_columns_.columns.resize(by_rows_.values.size());
  by_columns_.values.resize(by_rows_.values.size());
  std::vector<std::int64_t> next = by_columns_.starts;
  for (Index i = 0; i < this->rows(); ++i) {
    for (Index at = by_rows_.starts[i]; at < by_rows_.starts[i + 1]; ++at) {
      by_rows_.columns[at] = numbers[by_rows_.columns[at]];
      const Index to = next[by_rows_.columns[at]]++;
      by_columns_.columns[to] = static_cast<std::int32_t>(i);
      by_columns_.values[to] = by_rows_.values[at];
    }
  }
  for (const auto& [own, width] : {std::pair(&by_rows_, cols()), std::pair(&by_columns_, this->rows())})
    own->view = SparseRows{own->values.data(), own->columns.data(), own->starts.data(), own->rows(), width};
}

Vector SparseMatrix::largest() const {
  return Vector::NullaryExpr(cols(), [&](Index j) { return by_columns_.row(j).cwiseAbs().maxCoeff(); });
}

Vector SparseMatrix::squares() const {
  return Vector::NullaryExpr(cols(), [&](Index j) { return by_columns_.row(j).squaredNorm(); });
}

Matrix SparseMatrix::Compressed::times(const Matrix& right) const {
  Matrix result(rows(), right.cols());
  const Index cost = 8 * (std::ssize(values) / std::max<Index>(rows(), 1) + 1) * right.cols();
  parallel_ranges(rows(), task_size(rows(), cost), [&](Index first, Index count) {
    add_product(view.slice(first, count), {}, right, result.row(first), right.cols());
  });
  return result;
}

}  // namespace rbfnet
