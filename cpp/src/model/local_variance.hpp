// The variance of a Gaussian process given its anchors, at a cost that is linear in their number.
#pragma once

#include <memory>
#include <span>

#include "compute/tiles/units.hpp"
#include "model/kernel.hpp"

namespace rbfnet {

/// Side by side, the coordinates of each radial term that has any variance, with the rows of `anchors` at radius 1.
/// Rows that are neighbours there are neighbours for every term.
class JointSpace {
 public:
  JointSpace(const Kernel& kernel, const Matrix& anchors);
  /// Rows x dimensions.
  Dense<> coordinates(const DataView& x) const;

 private:
  std::vector<RadialKernel> terms_;
  Matrix origin_;
};

/// The anchors are cut into neighbourhoods. A query is conditioned on that of its nearest anchor and on
/// the anchors around it, so few anchors give the exact variance, and many give a bound from above.
/// Thread-safe. The arguments must outlive it.
class LocalVariance {
 public:
  /// `noise` is each anchor's variance.
  LocalVariance(const Kernel& kernel, const Matrix& anchors, const std::vector<double>& noise);
  ~LocalVariance();
  LocalVariance(LocalVariance&&) = delete;

  Vector at(const DataView& x) const;
  /// At these anchors, each without itself.
  Vector left_out(std::span<const Index> anchors) const;

 private:
  class Cell;
  struct Slot;
  const Cell& cell(Index number) const;
  template <class Variances>
  Vector by_cell(std::span<const Index> nearest, Variances variances) const;

  const Kernel& kernel_;
  const Matrix& anchors_;
  const std::vector<double>& noise_;
  JointSpace space_;
  Matrix places_;  // of the anchors in that space
  PackedLayer<double> finder_;
  std::vector<std::vector<Index>> neighborhoods_;
  std::vector<Index> cell_of_;
  std::unique_ptr<Slot[]> cells_;  // each made when it is first used
};

}  // namespace rbfnet
