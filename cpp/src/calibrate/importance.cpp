#include "calibrate/importance.hpp"

#include "compute/linalg/dense.hpp"
#include "compute/tiles/warp.hpp"

namespace rbfnet {

std::vector<double> feature_importances(const Network& network, const Sample& sample, Index paths, Random& random) {
  const Index features = network.n_features();
  const Index outputs = network.n_outputs();
  const Warp& warp = network.parameters().hidden.input.warp;
  const auto draw_ends = [&] {
    std::vector<Index> rows(paths);
    for (Index& row : rows) row = random.below(sample.rows());
    return warped(warp, sample.subset(rows).x);
  };
  // Paths are straight in the warped features, where no tail is heavy.
  Matrix points = draw_ends();
  const Dense<> steps = transposed(draw_ends()) - transposed(points);
  for (Index i = 0; i < paths; ++i) transposed(points).col(i) += random.uniform() * steps.col(i);
  points = unwarped(warp, std::move(points));

  Dense<> slopes(features, outputs * paths);
  network.gradient(points, slopes.data());
  Dense<> changes = Dense<>::Zero(features, outputs);
  for (Index i = 0; i < paths; ++i) {
    const Vector step =
        Vector::NullaryExpr(features, [&](Index k) { return steps(k, i) / warp_slope(warp, k, points(i, k)); });
    changes += (step.asDiagonal() * slopes.middleCols(i * outputs, outputs)).cwiseAbs();
  }
  Vector shares = Vector::Zero(features);
  for (const auto column : changes.colwise()) {
    if (column.allFinite() && column.sum() > 0) shares += column / column.sum();
  }
  return to_vector(shares.sum() > 0 ? Vector(shares / shares.sum()) : shares);
}

}  // namespace rbfnet
