// A network's passes over rows, in one precision.
#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <optional>

#include "compute/tiles/weight_slabs.hpp"
#include "model/cell_evaluator.hpp"

namespace rbfnet {

/// Receives, from any thread, `count` rows of results, row-major, that start at row `first`.
template <Real T>
using RowSink = std::function<void(Index first, Index count, const T* values)>;

/// `count` columns from `first` on.
DataView columns_of(const DataView& x, Index first, Index count);
/// The columns of `x` that a term sees.
DataView columns_of(const Term& term, const DataView& x);

/// The sums of one group of units. The layer is copied, and the weights must outlive it.
template <Real T>
class GroupEvaluator {
 public:
  GroupEvaluator(const HiddenLayer& hidden, const Matrix& weights);
  GroupEvaluator(GroupEvaluator&&) = delete;

  /// Adds what a block of results still needs, in float64. It costs about `cost` multiply-adds a row.
  struct Finish {
    std::function<void(Index first, Index count, double* values)> apply = {};
    Index cost = 0;
  };

  const PackedLayer<T>& layer() const { return layer_; }
  /// Rows x outputs, plus any `shifts`.
  void outputs(const DataView& x, const T* shifts, const Finish& finish, const RowSink<T>& sink) const;
  /// Rows x outputs x features.
  void gradients(const DataView& x, const Finish& finish, const RowSink<T>& sink) const;

 private:
  PackedLayer<T> layer_;
  Index outputs_;
  std::vector<T> rounded_;  // the weights, if T is not theirs
  const T* weights_;
  std::optional<WeightSlabs<T>> slabs_;  // if the outputs are many
};

/// A network's layers, cells, tail and links, on its features. The parameters must outlive it.
template <Real T>
class Evaluator {
 public:
  explicit Evaluator(const NetworkParameters& parameters);

  /// The main layer.
  const PackedLayer<T>& layer() const { return main().layer(); }
  const std::deque<GroupEvaluator<T>>& terms() const { return terms_; }
  /// Multiply-adds a row, roughly.
  Index cost() const;
  /// How many rows are best given at once, if the network has cells.
  Index rows_at_once() const;
  /// Rows x outputs. Any `offsets`, of that shape, are added before the link.
  void outputs(const DataView& x, const RowSink<T>& sink, const double* offsets = nullptr) const;
  /// Rows x outputs x features.
  void gradients(const DataView& x, const RowSink<T>& sink, const double* offsets = nullptr) const;

 private:
  const GroupEvaluator<T>& main() const;
  using Finish = typename GroupEvaluator<T>::Finish;
  void run_main(const DataView& x, bool gradients, const Finish& finish, const RowSink<T>& sink) const;
  void with_cells(const DataView& x, bool gradients, const RowSink<T>& sink, const double* offsets) const;
  void outputs_given(const DataView& x, const RowSink<T>& sink, const double* offsets) const;
  void finish_outputs(const DataView& rows, const double* offsets, double* values) const;
  void finish_gradients(const DataView& rows, const double* offsets, double* values) const;
  const double* from_row(const double* offsets, Index row) const {
    return offsets == nullptr ? nullptr : offsets + row * parameters_.weights.cols();
  }

  const NetworkParameters& parameters_;
  bool idle_;  // whether the main layer only holds the centers of cells, and so is packed only on demand
  mutable std::once_flag packed_;
  mutable std::optional<GroupEvaluator<T>> main_;
  std::deque<CellEvaluator> cells_;
  std::deque<GroupEvaluator<T>> terms_;
  Index terms_cost_ = 0;
  Dense<> slopes_;  // features x outputs, of a linear tail on many features
  std::vector<T> bias_;
};

/// Rows x outputs, for a network on its features. Unlike a Network, it needs no copy of the parameters.
Dense<> sums_at(const NetworkParameters& network, const DataView& x);

}  // namespace rbfnet
