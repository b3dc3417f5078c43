// The posterior with units on a few inducing points (Quinonero-Candela and Rasmussen, 2005), from sums over the rows.
#pragma once

#include "data/row_source.hpp"
#include "solve/posterior.hpp"

namespace rbfnet {

/// The means of `count` clusters of the table's points, or of fewer if the points are few.
Matrix inducing_points(const Table& table, const Kernel& kernel, Index count);

/// Rows of which a table is a sample, as the same least-squares problem. They have no groups.
struct AllRows {
  const RowSource& rows;
  double weight_unit;  ///< What a weight of 1 in the table is in theirs.
};

/// Fitted to `all` the rows if they are given. The residuals are still those of `working`.
Posterior solve_on_inducing_points(const Table& working, const RecipePart& part, const Matrix& centers,
                                   const AllRows* all = nullptr);

}  // namespace rbfnet
