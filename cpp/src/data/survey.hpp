// The first pass over the data: its checks and its column statistics.
#pragma once

#include "compute/linalg/dense.hpp"
#include "rbfnet/dataset.hpp"

namespace rbfnet {

/// Weighted statistics of the rows whose weight is above 0.
struct Survey {
  Index rows = 0;
  double weight = 0;
  Index features = 0;
  Index outputs = 0;
  Index n_classes = 0;
  Precision precision = Precision::float64;
  // Each has the features, then the targets.
  Vector mean = {};
  Vector scatter = {};  ///< The sum of squared deviations.
  Vector low = {};
  Vector high = {};

  Vector deviation() const { return (scatter / weight).cwiseSqrt(); }
  /// Becomes the survey of both sets of rows.
  void add(const Survey& other);
};

/// Throws on bad data, counting rows from `first_row`.
Survey survey(const Dataset& data, Index first_row = 0);

}  // namespace rbfnet
