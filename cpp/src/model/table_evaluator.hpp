// A whole network on the rows of a table: its encoder, its layers and its ensembles.
#pragma once

#include "model/ensemble_evaluator.hpp"
#include "model/evaluator.hpp"

namespace rbfnet {

/// An embedding, and where its coordinates lie in a row of inputs: as embed() writes them, from `first` on.
struct Slot {
  const Embedding* embedding;
  Index first;
  Index stride;

  /// The sum over those coordinates of a * b.
  double dot(const double* a, const double* b) const;
};

/// A row's "inputs" are its features, then each ensemble's coordinates. The arguments must outlive it.
template <Real T>
class TableEvaluator {
 public:
  TableEvaluator(const NetworkParameters& parameters, const Evaluator<T>& layers);

  const NetworkParameters& parameters() const { return parameters_; }
  const Evaluator<T>& layers() const { return layers_; }
  const std::vector<Slot>& slots() const { return slots_; }

  /// Throws on infinity, counting rows from `first_row`.
  Matrix inputs(const DataView& x, Index first_row = 0) const;
  DataView features(const Matrix& inputs) const { return columns_of(inputs, 0, parameters_.hidden.centers.cols()); }
  /// Calls `use` on blocks of rows and their inputs, in parallel. It costs about as much as `passes` predictions.
  void for_each_block(const DataView& x,
                      const std::function<void(Index first, const DataView& rows, const Matrix& inputs)>& use,
                      Index passes = 1) const;

  /// Rows x outputs.
  Matrix outputs_at(const Matrix& inputs) const;
  /// Rows x (outputs * inputs).
  Matrix slopes_at(const Matrix& inputs) const;

  // As Evaluator's, but by the columns.
  void outputs(const DataView& x, const RowSink<double>& sink) const;
  void gradients(const DataView& x, const RowSink<double>& sink) const;

 private:
  Matrix ensemble_sums(const Matrix& inputs) const;
  void outputs_by_slabs(const DataView& x, const RowSink<double>& sink) const;

  const NetworkParameters& parameters_;
  const Evaluator<T>& layers_;
  std::deque<EnsembleEvaluator> ensembles_;
  std::vector<Index> firsts_;  // of their coordinates
  std::vector<Slot> slots_;
  Index width_;
  Index cost_;
};

/// The derivative by a column of a network without embeddings, given those by its features.
double slope_by_column(const Encoder& encoder, Index column, const double* by_features);

}  // namespace rbfnet
