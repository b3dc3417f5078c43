// Ridge regressions on sparse rows, each without one fold.
#pragma once

#include "encode/sparse_matrix.hpp"

namespace rbfnet {

struct SparseRidge {
  Vector scales;         ///< Of the columns: all equal, or each by its largest entry, whichever predicts better.
  Dense<> coefficients;  ///< Columns x outputs: the mean of the folds', for the columns as they are.
  Dense<> held_out;      ///< Rows x outputs: each row's product with the coefficients that never saw it.
};

inline constexpr Index kRidgeFolds = 5;

/// `targets` are rows x outputs and centered. The scales and the penalty are chosen on the first fold.
SparseRidge sparse_ridge(const SparseMatrix& x, const Dense<>& targets, const Vector& weights,
                         const std::vector<Index>& folds);

}  // namespace rbfnet
