// The first pass over the data: its checks and its column statistics.
#pragma once

#include <string>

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
  bool gaps = false;  ///< Whether X has NaN, which the statistics below count as 0.
  // Each has the features, then the targets.
  Vector mean = {};
  Vector scatter = {};  ///< The sum of squared deviations.
  Vector low = {};
  Vector high = {};

  Vector deviation() const { return (scatter / weight).cwiseSqrt(); }
  /// Becomes the survey of both sets of rows.
  void add(const Survey& other);
};

/// How to read X.
struct Reading {
  bool gaps_allowed = false;
  std::vector<std::string> names = {};  ///< Of its columns, for messages.
};

/// Throws unless the arrays have the same rows.
void check_shapes(const Dataset& data);

/// Throws on bad data, counting rows from `first_row`.
Survey survey(const Dataset& data, Index first_row = 0, const Reading& reading = {});

}  // namespace rbfnet
