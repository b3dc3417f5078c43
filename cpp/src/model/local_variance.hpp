// The variance of a Gaussian process given its anchors, at a cost that is linear in their number.
#pragma once

#include <atomic>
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
  /// Its terms and their gains, with no cell yet.
  const Cells& metric() const { return metric_; }

 private:
  Cells metric_;
  Matrix origin_;
};

/// The anchors are cut into neighbourhoods. A query is conditioned on that of its nearest anchor and on
/// the anchors around it, so few anchors give the exact variance, and many give a bound from above.
/// Thread-safe. The arguments must outlive it.
class LocalVariance {
 public:
  /// `noise` is each anchor's variance. Given `cells` on the anchors, a query is conditioned on its nearest one.
  LocalVariance(const Kernel& kernel, const Matrix& anchors, const std::vector<double>& noise,
                const Cells* cells = nullptr);
  ~LocalVariance();
  LocalVariance(LocalVariance&&) = delete;

  Vector at(const DataView& x) const;
  /// At these anchors, each without itself. Not for given cells.
  Vector left_out(std::span<const Index> anchors) const;

 private:
  class Cell;
  struct Slot;
  class Neighborhoods;
  std::shared_ptr<const Cell> cell(Index number) const;
  template <class Variances>
  Vector by_cell(std::span<const Index> numbers, Variances variances) const;

  const Kernel& kernel_;
  const Matrix& anchors_;
  const std::vector<double>& noise_;
  const Cells* given_;
  std::unique_ptr<const Neighborhoods> neighborhoods_;  // unless cells are given
  Index count_;
  std::unique_ptr<Slot[]> cells_;  // each made when it is first used
  mutable std::atomic<Index> kept_ = 0;
};

}  // namespace rbfnet
