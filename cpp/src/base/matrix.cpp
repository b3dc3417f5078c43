#include "rbfnet/matrix.hpp"

#include <algorithm>

#include "base/buffer.hpp"
#include "base/checks.hpp"

namespace rbfnet {

Matrix::Matrix(Index rows, Index cols, double fill) : rows_(rows), cols_(cols) {
  require_memory(sizeof(double) * static_cast<double>(rows) * static_cast<double>(cols), "One of the matrices",
                 "Use fewer rows, centers or outputs at a time.");
  values_ = large_vector(rows * cols, fill);
}

DataView::DataView(const SparseRows& sparse)
    : data_(sparse.values),
      rows_(sparse.rows),
      cols_(sparse.cols),
      type_(std::tuple_size_v<ElementTypes>),
      columns_(sparse.columns),
      starts_(sparse.starts) {
  require(starts_[0] >= 0 && std::is_sorted(starts_, starts_ + rows_ + 1),
          "the starts of sparse rows must not decrease");
  for (Index i = 0; i < rows_; ++i) {
    const std::span row(columns_ + starts_[i], columns_ + starts_[i + 1]);
    const bool ordered = std::ranges::adjacent_find(row, std::greater_equal()) == row.end();
    require(row.empty() || (ordered && row.front() >= 0 && row.back() < cols_), "the columns of sparse row ", i,
            " must increase, from 0 to at most ", cols_ - 1);
  }
}

Matrix DataView::copy() const {
  Matrix result(rows_, cols_);
  for (Index i = 0; i < rows_; ++i) {
    if (is_sparse()) for_each_entry(i, [&](Index j, double value) { result(i, j) = value; });
    for (Index j = 0; j < cols_ && !is_sparse(); ++j) result(i, j) = (*this)(i, j);
  }
  return result;
}

double DataView::sparse_at(Index i, Index j) const {
  const std::int32_t* end = columns_ + starts_[i + 1];
  const std::int32_t* found = std::lower_bound(columns_ + starts_[i], end, j);
  return found != end && *found == j ? static_cast<const double*>(data_)[found - columns_] : 0;
}

DataView DataView::slice(Index first, Index count) const {
  if (is_sparse()) {
    DataView part = *this;
    part.starts_ += first;
    part.rows_ = count;
    return part;
  }
  return visit(
      [&](const auto* data) { return DataView(data + first * row_stride_, count, cols_, row_stride_, col_stride_); });
}

double DataView::integer_at(Index at) const {
  return visit([&](const auto* data) { return static_cast<double>(data[at]); });
}

}  // namespace rbfnet
