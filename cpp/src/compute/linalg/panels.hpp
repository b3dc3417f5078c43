// Small matrices stored as the SIMD kernels read them, so that products need no BLAS and no repacking.
#pragma once

#include <functional>

#include "base/buffer.hpp"
#include "compute/linalg/dense.hpp"
#include "compute/simd/cholesky_tiles.hpp"

namespace rbfnet {

/// Each kSide rows are a column-major panel. Zeros pad the rows and the columns to whole tiles.
template <Real T>
class Panels {
 public:
  static constexpr Index kSide = kTileSide<T>;
  using View = Eigen::Map<Eigen::Matrix<T, kSide, Eigen::Dynamic>, Eigen::Aligned16>;

  Panels() = default;
  /// Of zeros.
  Panels(Index rows, Index cols);
  explicit Panels(const ConstBlock<>& values);
  Dense<> dense() const;

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  Index count() const { return ceil_div(rows_, kSide); }
  Index rows_in(Index panel) const { return std::min(kSide, rows_ - panel * kSide); }
  T* tile(Index panel, Index column) { return &values_[start_of(panel, column)]; }
  const T* tile(Index panel, Index column) const { return &values_[start_of(panel, column)]; }
  View panel(Index panel) { return {tile(panel, 0), kSide, cols_}; }

  /// Copies the tiles below the diagonal to their mirror images.
  void mirror();

 private:
  Index start_of(Index panel, Index column) const { return (panel * round_up(cols_, kSide) + column * kSide) * kSide; }

  Index rows_ = 0;
  Index cols_ = 0;
  Buffer<T> values_;
};

/// The tiles that a product can skip.
struct Zeros {
  bool left_is_upper = false;    ///< The left factor is upper triangular.
  bool right_is_lower = false;   ///< The right one is lower triangular, before it is transposed.
  bool result_is_lower = false;  ///< Only the tiles on and below the diagonal are wanted.
};

/// x += a * b'
template <Real T>
void add_outer_product(const Panels<T>& a, const Panels<T>& b, Panels<T>& x, Zeros zeros = {});

/// x += a * b
template <Real T>
void add_product(const Panels<T>& a, const Panels<T>& b, Panels<T>& x);

/// Adds each row's sum of squares over `cols` columns of a panel to sums[row], for the first `rows`.
template <Real T>
void add_row_squares(const T* panel, Index cols, Index rows, double* sums);

/// Runs task(panel) for each of `count`, in parallel if their `work` in multiply-adds is worth that.
void for_each_panel(Index count, Index work, const std::function<void(Index)>& task);

}  // namespace rbfnet
