// What is to be interpolated, and its translation into a kernel system.
#pragma once

#include <span>

#include "compute/point_tree.hpp"
#include "solve/kernel_system.hpp"

namespace rbfnet::interpolation {

struct Kernel {
  Basis basis = Basis::thin_plate_spline;
  double epsilon = 1;
  int degree = 1;
};

/// Distinct points.
struct Problem {
  Matrix points = {};
  Matrix values = {};
  Vector smoothing = {};
  Kernel kernel = {};
  std::vector<std::string> feature_names = {};

  Index size() const { return points.rows(); }
  Index dims() const { return points.cols(); }
  Index outputs() const { return values.cols(); }
  Problem subset(std::span<const PointId> ids) const;
};

/// One point for each group of repeated rows, in order of appearance, and the point of each row.
/// The rows are weighted by 1 / smoothing, which leaves a smoothed interpolant as it was.
struct Merged {
  Problem problem;
  std::vector<Index> point_of_row;
};
Merged merge_rows(const Matrix& points, const Matrix& values, std::span<const double> smoothing);

/// A basis's width, and the factor that carries smoothing over to it.
struct Scale {
  double width;
  double smoothing_factor;

  double carry(double smoothing) const;
};

/// The scale at which to solve for points that span `extent`. A scale-invariant kernel gives the
/// same interpolant at any width, and takes the one at which its values are about 1.
Scale scale_for(const Kernel& kernel, double extent);

/// A unit on each point.
HiddenLayer layer_of(const Problem& problem);
KernelSystem system_of(const Problem& problem, Precision precision = Precision::float64);

/// The leave-one-out residuals of the first `count` points.
Matrix leave_one_out(const KernelSystem& system, const Matrix& weights, Index count);

/// Throws TooLarge unless a system of this many points fits in memory.
void require_memory_for_system(Index points);

/// Nothing, or a warning that says by how much the data is missed.
std::vector<std::string> warnings_for(const Vector& misses, const Vector& spreads, const Kernel& kernel);

}  // namespace rbfnet::interpolation
