// The matrix K whose entry (i, j) is unit j's activation at center i.
#pragma once

#include "compute/linalg/packed_cholesky.hpp"
#include "compute/tiles/units.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// K, computed afresh wherever it is needed.
class KernelMatrix {
 public:
  explicit KernelMatrix(HiddenLayer hidden);

  const HiddenLayer& hidden() const { return hidden_; }
  /// The size of the entries: the largest in the first row, or 1 if they are all 0.
  double size() const { return size_; }
  /// K * columns, rounded as a network with those weights rounds its outputs.
  Dense<> times(const Dense<>& columns) const;

  /// Stands for sign * D (K + left * right') D + diag(diagonal), with D = diag(scales). That must be symmetric.
  struct Update {
    double sign;
    const Vector& scales;
    Dense<> left;
    Dense<> right;
    Vector diagonal;
  };
  /// Nothing if that is not numerically positive definite. Entries are rounded to T only once complete.
  template <Real T>
  std::optional<PackedCholesky<T>> factorize(const Update& update) const;

 private:
  HiddenLayer hidden_;
  PackedLayer<double> layer_;
  double size_ = 1;
};

/// All of K.
Dense<> kernel_matrix(const HiddenLayer& hidden);

inline double kernel_size(const HiddenLayer& hidden) { return KernelMatrix(hidden).size(); }

}  // namespace rbfnet
