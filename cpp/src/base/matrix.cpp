#include "rbfnet/matrix.hpp"

#include "base/buffer.hpp"
#include "base/checks.hpp"

namespace rbfnet {

Matrix::Matrix(Index rows, Index cols, double fill) : rows_(rows), cols_(cols) {
  require_memory(sizeof(double) * static_cast<double>(rows) * static_cast<double>(cols), "One of the matrices",
                 "Use fewer rows, centers or outputs at a time.");
  values_ = large_vector(rows * cols, fill);
}

DataView DataView::slice(Index first, Index count) const {
  return visit(
      [&](const auto* data) { return DataView(data + first * row_stride_, count, cols_, row_stride_, col_stride_); });
}

double DataView::integer_at(Index at) const {
  return visit([&](const auto* data) { return static_cast<double>(data[at]); });
}

}  // namespace rbfnet
