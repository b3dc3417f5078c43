// A network's passes over rows, in one precision.
#pragma once

#include <functional>
#include <optional>

#include "compute/tiles/weight_slabs.hpp"

namespace rbfnet {

/// Receives, from any thread, `count` rows of results, row-major, that start at row `first`.
template <Real T>
using RowSink = std::function<void(Index first, Index count, const T* values)>;

/// The parameters must outlive it.
template <Real T>
class Evaluator {
 public:
  explicit Evaluator(const NetworkParameters& parameters);
  Evaluator(Evaluator&&) = delete;

  const PackedLayer<T>& layer() const { return layer_; }
  /// Rows x outputs.
  void outputs(const DataView& x, const RowSink<T>& sink) const;
  /// Rows x outputs x features.
  void gradients(const DataView& x, const RowSink<T>& sink) const;

 private:
  const NetworkParameters& parameters_;
  PackedLayer<T> layer_;
  std::vector<T> rounded_;  // the weights, if T is not theirs
  const T* weights_;
  std::vector<T> bias_;
  std::optional<WeightSlabs<T>> slabs_;  // if the outputs are many
};

}  // namespace rbfnet
