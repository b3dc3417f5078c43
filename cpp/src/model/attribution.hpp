// Sharing a change in a network's outputs among the columns, by integrated gradients (Sundararajan et al., 2017).
#pragma once

#include "model/table_evaluator.hpp"

namespace rbfnet {

/// A node of a rule for integrating along each of some paths, which run from 0 to 1.
struct PathNode {
  std::vector<double> positions;  ///< One a path.
  double weight;
};

using ShareSink = std::function<void(Index path, Index output, Index column, double share)>;

/// Path i leads from row i of `from`, or from its only row, to row i of `to`. It is straight in the evaluator's
/// inputs, after the main layer's warp, where no tail is heavy. A pair of columns shares equally, if both change.
/// The shares of one path and output come together, and a column's come as one.
void attribute(const TableEvaluator<double>& evaluator, const DataView& from, const DataView& to,
               std::span<const PathNode> nodes, const ShareSink& sink);

/// Network::explain.
Matrix explanations(const TableEvaluator<double>& evaluator, const DataView& x);

}  // namespace rbfnet
