// The line or plane in which some points lie. They say nothing of the slope across it.
#pragma once

#include <string>
#include <vector>

#include "compute/linalg/dense.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet::interpolation {

class Span {
 public:
  /// `frame` is what fit_axes() gives for the points.
  Span(const Matrix& points, Polynomial frame);

  /// Whether row `row` of x is farther from the span than the points' own scatter and its rounding explain.
  bool excludes(const DataView& x, Index row) const;

 private:
  double departure(const DataView& x, Index row, double rounding) const;

  Polynomial frame_;
  Dense<> directions_;  // orthonormal
  double tolerance_ = 0;
};

/// The number of dimensions that the points of such a frame span.
Index spanned_dims(const Polynomial& frame);

/// The warning for queries that leave a span of `dims` dimensions: that of all the points, or of those nearby.
std::string span_warning(Index dims, bool nearby);

}  // namespace rbfnet::interpolation
