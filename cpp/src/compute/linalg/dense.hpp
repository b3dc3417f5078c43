// The core's working matrices: Eigen's, column-major. Eigen is compiled for the baseline
// instruction set only, so it does the element-wise work and linalg.hpp does the products.
#pragma once

#include <Eigen/Core>
#include <cmath>
#include <limits>
#include <span>
#include <type_traits>
#include <vector>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <Real T = double>
using Dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;
using Vector = Eigen::VectorXd;

// As parameters these take no part in deduction, so any matrix or block converts to them.
template <Real T = double>
using Block = std::type_identity_t<Eigen::Ref<Dense<T>>>;
template <Real T = double>
using ConstBlock = std::type_identity_t<Eigen::Ref<const Dense<T>>>;

/// Rounds to 24 binary places. Standardised data in other units then becomes the same numbers, bit for
/// bit, so that a search takes the same path and ties break the same way.
inline double snap(double value) { return std::abs(value) < 0x1p28 ? std::nearbyint(value * 0x1p24) * 0x1p-24 : value; }

/// A row-major Matrix read as column-major, which is its transpose.
inline Eigen::Map<const Dense<>> transposed(const Matrix& matrix) {
  return {matrix.data(), matrix.cols(), matrix.rows()};
}
inline Eigen::Map<Dense<>> transposed(Matrix& matrix) { return {matrix.data(), matrix.cols(), matrix.rows()}; }
inline Eigen::Map<const Vector> as_vector(const std::vector<double>& values) {
  return {values.data(), std::ssize(values)};
}

inline Dense<> to_dense(const Matrix& matrix) { return transposed(matrix).transpose(); }
inline Matrix to_matrix(const ConstBlock<>& dense) {
  Matrix matrix(dense.rows(), dense.cols());
  transposed(matrix) = dense.transpose();
  return matrix;
}
inline Matrix rows_of(const DataView& x, std::span<const Index> rows) {
  Matrix chosen(std::ssize(rows), x.cols());
  for (Index i = 0; i < chosen.rows(); ++i) {
    if (x.is_sparse()) x.for_each_entry(rows[i], [&](Index k, double value) { chosen(i, k) = value; });
    for (Index k = 0; k < x.cols() && !x.is_sparse(); ++k) chosen(i, k) = x(rows[i], k);
  }
  return chosen;
}
inline std::vector<double> to_vector(const Vector& values) { return {values.begin(), values.end()}; }

}  // namespace rbfnet
