// The matrix types of the public API. None involves Eigen, so an embedder's own Eigen version
// and -march flags cannot change their layout.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <tuple>
#include <vector>

namespace rbfnet {

using Index = std::ptrdiff_t;

template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

enum class Precision { float64, float32 };
constexpr auto names_of(Precision) { return std::array{"float64", "float32"}; }

template <Real T>
inline constexpr Precision kPrecisionOf = std::same_as<T, float> ? Precision::float32 : Precision::float64;

/// An owning, row-major matrix of doubles.
class Matrix {
 public:
  Matrix() = default;
  Matrix(Index rows, Index cols, double fill = 0);
  Matrix(std::initializer_list<std::initializer_list<double>> rows) : rows_(std::ssize(rows)) {
    cols_ = rows_ > 0 ? std::ssize(*rows.begin()) : 0;
    for (const auto& row : rows) {
      if (std::ssize(row) != cols_) throw std::invalid_argument("the rows of a Matrix differ in length");
      values_.insert(values_.end(), row);
    }
  }

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  Index size() const { return rows_ * cols_; }
  bool empty() const { return values_.empty(); }
  double* data() { return values_.data(); }
  const double* data() const { return values_.data(); }
  double* row(Index i) { return data() + i * cols_; }
  const double* row(Index i) const { return data() + i * cols_; }
  double& operator()(Index i, Index j) { return row(i)[j]; }
  double operator()(Index i, Index j) const { return row(i)[j]; }
  bool operator==(const Matrix&) const = default;

 private:
  Index rows_ = 0;
  Index cols_ = 0;
  std::vector<double> values_;
};

/// What a DataView can read. Integers count as float64.
using ElementTypes = std::tuple<double, float, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                                std::uint32_t, std::int64_t>;

/// The position of T in ElementTypes, or their count.
template <class T>
inline constexpr std::size_t kElementIndex = []<class... Type>(std::tuple<Type...>) {
  std::size_t index = 0;
  static_cast<void>(((std::same_as<T, Type> || (++index, false)) || ...));
  return index;
}(ElementTypes{});

template <class T>
concept Element = (kElementIndex<T> < std::tuple_size_v<ElementTypes>);

/// Compressed sparse rows: row i has the entries from starts[i] to starts[i + 1] - 1, in increasing order of column.
struct SparseRows {
  const double* values;
  const std::int32_t* columns;
  const std::int64_t* starts;
  Index rows;
  Index cols;
};

/// A read-only view of the caller's numbers, one sample a row. Strides count elements and may be
/// negative. The values must outlive the view.
class DataView {
 public:
  DataView() = default;
  template <Element T>
  DataView(const T* data, Index rows, Index cols, Index row_stride, Index col_stride)
      : data_(data),
        rows_(rows),
        cols_(cols),
        row_stride_(row_stride),
        col_stride_(col_stride),
        type_(kElementIndex<T>) {}
  /// Contiguous and row-major.
  template <Element T>
  DataView(const T* data, Index rows, Index cols) : DataView(data, rows, cols, cols, 1) {}
  DataView(const Matrix& matrix) : DataView(matrix.data(), matrix.rows(), matrix.cols()) {}
  /// One column.
  template <Element T>
  DataView(const std::vector<T>& column) : DataView(column.data(), std::ssize(column), 1) {}
  /// Only fit() and the networks that it gives take sparse rows. Throws unless the columns are in order and in range.
  DataView(const SparseRows& sparse);

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  Index row_stride() const { return row_stride_; }
  Index col_stride() const { return col_stride_; }
  Precision precision() const { return type_ == kElementIndex<float> ? Precision::float32 : Precision::float64; }
  bool empty() const { return rows_ == 0 || cols_ == 0; }
  bool is_sparse() const { return starts_ != nullptr; }

  /// Calls `use` with the first element's address, as a pointer to its own type. Throws for sparse rows.
  template <std::size_t kFrom = 0, class Use>
  auto visit(Use use) const {
    if constexpr (kFrom + 1 < std::tuple_size_v<ElementTypes>) {
      if (type_ != kFrom) return visit<kFrom + 1>(use);
    } else if (is_sparse()) {
      throw std::invalid_argument("X is sparse, and dense data is required");
    }
    return use(static_cast<const std::tuple_element_t<kFrom, ElementTypes>*>(data_));
  }
  double operator()(Index i, Index j) const {
    const Index at = i * row_stride_ + j * col_stride_;
    if (type_ == kElementIndex<double>) return static_cast<const double*>(data_)[at];
    if (type_ == kElementIndex<float>) return static_cast<const float*>(data_)[at];
    return is_sparse() ? sparse_at(i, j) : integer_at(at);
  }
  /// Calls use(column, value) on each entry of row i that is not 0.
  template <class Use>
  void for_each_entry(Index i, Use use) const {
    for (Index at = is_sparse() ? starts_[i] : 0; at < (is_sparse() ? starts_[i + 1] : cols_); ++at) {
      const double value = is_sparse() ? static_cast<const double*>(data_)[at] : (*this)(i, at);
      if (value != 0) use(is_sparse() ? columns_[at] : at, value);
    }
  }
  /// `count` rows from `first` on.
  DataView slice(Index first, Index count) const;
  Matrix copy() const;

 private:
  double integer_at(Index at) const;
  double sparse_at(Index i, Index j) const;

  const void* data_ = nullptr;
  Index rows_ = 0;
  Index cols_ = 0;
  Index row_stride_ = 0;
  Index col_stride_ = 0;
  std::size_t type_ = kElementIndex<double>;
  const std::int32_t* columns_ = nullptr;
  const std::int64_t* starts_ = nullptr;
};

}  // namespace rbfnet
