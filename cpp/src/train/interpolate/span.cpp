#include "train/interpolate/span.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/checks.hpp"
#include "solve/tail.hpp"

namespace rbfnet::interpolation {

Span::Span(const Matrix& points, Polynomial frame)
    : frame_(std::move(frame)), directions_(transposed(frame_.axes).leftCols(spanned_dims(frame_))) {
  constexpr double kShareOfRadius = 1e-5;
  constexpr double kScatters = 4;
  orthonormalize(directions_, 0);
  for (Index i = 0; i < points.rows(); ++i) {
    const double radius = (transposed(points).col(i) - as_vector(frame_.origin)).norm();
    tolerance_ = std::max({tolerance_, kShareOfRadius * radius, kScatters * departure(points, i, 0)});
  }
}

bool Span::excludes(const DataView& x, Index row) const {
  const bool single = x.precision() == Precision::float32;
  const double epsilon = single ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon();
  return departure(x, row, 2 * epsilon) > tolerance_;
}

// The distance from the span, less `rounding` times the row's size. The span's tilt is known only as well
// as the points give it, so beyond one standard deviation along it, the distance is per deviation.
double Span::departure(const DataView& x, Index row, double rounding) const {
  thread_local Vector offset;
  offset = Vector::NullaryExpr(x.cols(), [&](Index k) { return x(row, k); });
  const double explained = rounding * offset.norm();
  offset -= as_vector(frame_.origin);
  double squared_deviations = 0;
  for (Index j = 0; j < directions_.cols(); ++j) {
    squared_deviations += std::pow(transposed(frame_.axes).col(j).dot(offset), 2);
  }
  for (const auto& direction : directions_.colwise()) offset -= direction.dot(offset) * direction;
  return (offset.norm() - explained) / std::sqrt(std::max(squared_deviations, 1.0));
}

Index spanned_dims(const Polynomial& frame) {
  Index dims = frame.axes.rows();
  while (dims > 0 && transposed(frame.axes).col(dims - 1).isZero(0)) --dims;
  return dims;
}

std::string span_warning(Index dims, bool nearby) {
  constexpr std::array kNames{"a point", "a line", "a plane"};
  return text("The points ", nearby ? "near some queries " : "", "span only ",
              dims < std::ssize(kNames) ? kNames[dims] : text("a subspace of ", dims, " dimensions"), ", and ",
              nearby ? "those" : "some", " queries lie off it. The slope across it is unknown, and was taken as 0. ",
              nearby ? "Use more `neighbors`, or add" : "Add", " points off it.");
}

}  // namespace rbfnet::interpolation
