// The rows on which a fit makes its choices, gathered by the point at which they lie.
#pragma once

#include <functional>

#include "data/sample.hpp"
#include "model/likelihood.hpp"

namespace rbfnet {

/// Every row stays an observation. A row of weight 0 has been set aside.
struct Table {
  Table() = default;
  /// The points are sorted, so they are the same however the rows were ordered. With `by_group`, rows of
  /// different groups are different points.
  Table(const Sample& rows, Index n_classes, bool by_group);

  /// One row for each point, with the weighted mean of its rows and the sum of their weights.
  Sample points;
  Matrix scatter;                  ///< Points x outputs: the weighted sum of squares about that mean.
  std::vector<Index> appearances;  ///< For each point, its first row's place in the sample.
  std::vector<Index> starts;       ///< Point i has the rows from starts[i] to starts[i + 1] - 1.
  Matrix targets;                  ///< Of the rows, as are the next two.
  std::vector<double> weights;
  std::vector<std::int64_t> groups;  ///< Or empty.
  std::vector<Index> sources;        ///< Each row's place in the sample.
  Index n_classes = 0;

  Index size() const { return points.rows(); }
  Index rows() const { return targets.rows(); }
  Index outputs() const { return targets.cols(); }
  std::vector<Index> point_of_each_row() const;
  /// The points' positions, in the order of their appearance.
  std::vector<Index> original_order() const;
  /// Each point's group, numbered from 0 in order of appearance in the table.
  std::vector<Index> group_numbers() const;

  /// These points in this order. It is complete if this is and they are all there.
  Table subset(std::span<const Index> chosen) const;
  /// At most `count` points from the end, which are a fair draw if the table is shuffled.
  Table last(Index count) const;
  /// The rows for which keep(row) holds, and the points that still have any.
  Table filtered(const std::function<bool(Index)>& keep) const;
  Table columns(std::span<const std::int64_t> chosen) const;
  /// The same rows with other targets and weights.
  Table with(Matrix new_targets, std::vector<double> new_weights) const;
  /// The least-squares problem that a linearization at the points stands for.
  Table linearized(const Linearization& linearization) const;

  /// The mean weight, with the heaviest tenth of the rows brought down to the next.
  double ordinary_weight() const;
  /// With the weights in units of that, and at most `most`.
  Table with_relative_weights(double most) const;

 private:
  Table gathered(std::span<const Index> chosen, const std::function<bool(Index)>& keep) const;
  void summarize();
};

/// 0 to count - 1.
std::vector<Index> first_indices(Index count);

}  // namespace rbfnet
