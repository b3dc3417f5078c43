// The matrix K whose entry (i, j) is unit j's activation at center i.
#pragma once

#include "compute/linalg/packed_cholesky.hpp"
#include "compute/tiles/units.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// Makes K into variance * K + sum over layers of (their variance * their own K) + features * features'.
/// Each layer has a center for each of the points, and every basis decays.
struct KernelSum {
  double variance = 1;
  std::vector<std::pair<HiddenLayer, double>> layers = {};
  Dense<> features = {};
};

/// K, computed afresh wherever it is needed.
class KernelMatrix {
 public:
  explicit KernelMatrix(HiddenLayer hidden, KernelSum sum = {});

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
  const Matrix& centers_of(std::size_t layer) const {
    return (layer == 0 ? hidden_ : sum_.layers[layer - 1].first).centers;
  }
  double variance_of(std::size_t layer) const { return layer == 0 ? sum_.variance : sum_.layers[layer - 1].second; }

  HiddenLayer hidden_;
  KernelSum sum_;
  std::vector<PackedLayer<double>> layers_;  // hidden_'s first
  double size_ = 1;
};

/// All of K.
Dense<> kernel_matrix(const HiddenLayer& hidden);

inline double kernel_size(const HiddenLayer& hidden) { return KernelMatrix(hidden).size(); }

}  // namespace rbfnet
