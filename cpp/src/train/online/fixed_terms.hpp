// The parts of a starting network that a learner evaluates but does not change. Only ensembles and cells allocate later
// on.
#pragma once

#include <deque>

#include "base/buffer.hpp"
#include "compute/tiles/tile.hpp"
#include "model/cell_evaluator.hpp"
#include "model/ensemble_evaluator.hpp"

namespace rbfnet {

/// What a learner takes over. The error bars, the recipe and the uncertainties, which hold training rows, describe the
/// starting weights and so are left out. Unless it keeps the weights, so are the tail, the terms, the cells, the
/// ensembles and the log links.
NetworkParameters function_of(NetworkParameters network, bool keep_weights);

/// A layer's activations, row by row. They are the same bits in a block of any size.
class RowActivations {
 public:
  explicit RowActivations(const HiddenLayer& hidden);
  RowActivations(RowActivations&&) = delete;

  Index cost() const { return layer_.cost(); }
  bool grows() const { return definiteness(layer_.basis).degree >= 0; }
  /// out[row * stride + center], for at most kBlockRows rows of `x` from `first` on.
  void fill(const DataView& x, Index first, Index count, double* out, Index stride);

 private:
  PackedLayer<double> layer_;
  Tile<double> tile_;
  Buffer<double> panel_;  // [centers][rows]
};

/// The sum of a network's further terms, cells and ensembles. The network must outlive it.
class FixedTerms {
 public:
  explicit FixedTerms(const NetworkParameters& network);

  /// Multiply-adds a row, roughly.
  Index cost() const { return cost_; }
  /// Whether some of it grows without bound, away from the centers.
  bool grows() const { return grows_; }
  /// Rows x outputs, for at most kBlockRows rows of `x` from `first` on. They are valid until the next call.
  const double* sums(const DataView& x, Index first, Index count, bool only_growing = false);

 private:
  const NetworkParameters& network_;
  std::deque<RowActivations> layers_;
  std::deque<EnsembleEvaluator> ensembles_;
  std::deque<CellEvaluator> cells_;
  std::vector<Buffer<double>> weights_;  // each [outputs][padded centers]
  Buffer<double> activations_;           // [rows][padded centers]
  std::vector<double> sums_;
  Index cost_ = 0;
  bool grows_ = false;
};

}  // namespace rbfnet
