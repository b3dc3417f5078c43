// A network's passes over rows, in one precision.
#pragma once

#include <functional>

#include "compute/tiles/units.hpp"

namespace rbfnet {

/// Receives, from any thread, `count` rows of results, row-major, that start at row `first`.
template <Real T>
using RowSink = std::function<void(Index first, Index count, const T* values)>;

/// The parameters must outlive it.
template <Real T>
class Evaluator {
 public:
  explicit Evaluator(const NetworkParameters& parameters);

  const PackedLayer<T>& layer() const { return layer_; }
  /// Rows x outputs.
  void outputs(const DataView& x, const RowSink<T>& sink) const;
  /// Rows x outputs x features.
  void gradients(const DataView& x, const RowSink<T>& sink) const;

 private:
  const NetworkParameters& parameters_;
  PackedLayer<T> layer_;
  std::vector<T> weights_;
  std::vector<T> bias_;
};

}  // namespace rbfnet
