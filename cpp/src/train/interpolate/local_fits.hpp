// Interpolants of small subsets of the points, from which `neighbors` and patches are made.
#pragma once

#include <atomic>
#include <optional>

#include "base/buffer.hpp"
#include "compute/simd/small_systems.hpp"
#include "model/monomials.hpp"
#include "train/interpolate/problem.hpp"

namespace rbfnet::interpolation {

/// A problem arranged for local work: its points lie along a space-filling curve, in a tree.
struct LocalProblem {
  explicit LocalProblem(const Problem& original);
  /// Rows for these points, put back in the original order.
  Matrix in_original_order(const Matrix& rows) const;

  std::vector<PointId> order;
  Problem problem;
  PointTree tree;
  Vector spreads;
};

/// Notes, for all the threads of one evaluation, whether a query has left the span of a fit's points.
class SpanWatch {
 public:
  /// Only spans of fewer dimensions than this count.
  explicit SpanWatch(Index whole_dims) : whole_dims_(whole_dims), least_left_(whole_dims) {}

  bool cares_about(Index dims) const { return dims < least_left_; }
  void note(Index dims);
  void add_warning(std::vector<std::string>& warnings) const;

 private:
  Index whole_dims_;
  std::atomic<Index> least_left_;
};

/// One thread's means of fitting and evaluating subsets of `size` points. A fit is a record of
/// doubles: its width, its tail's origin and axes, and for each output the tail's coefficients and
/// the weights.
class LocalFits {
 public:
  LocalFits(const LocalProblem& local, Index size);
  LocalFits(const LocalFits&) = delete;
  LocalFits& operator=(const LocalFits&) = delete;

  Index record_size() const { return header_ + problem_.outputs() * (terms_ + size_); }

  /// Fills a record for each run of `size` members. A record depends on its own members alone.
  /// If `essential` is given, a run need only meet that many of its first members: the others are
  /// smoothed slightly where the fit would otherwise fail.
  void fit(std::span<const PointId> members, double* records, std::span<const Index> essential = {});
  /// For each output, the largest residual of the fits so far.
  const Vector& misses() const { return misses_; }

  /// values[output] at x and, unless null, gradients[output][dimension].
  void evaluate(const PointId* members, const double* record, const double* x, double* values, double* gradients);
  /// After evaluate(), with the same members and the query as the caller gave it.
  void watch_span(const PointId* members, const DataView& x, Index row, SpanWatch& watch) const;

 private:
  void allocate_lanes();
  void pack(const PointId* members, Index lane, double* record);
  bool unpack(const PointId* members, Index lane, double* record);
  void fit_alone(const PointId* members, Index essential, double* record);
  void write_header(double width, const Polynomial& tail, double* record) const;
  double offset(const PointId* members, Index output) const;

  const Problem& problem_;
  const Vector& spreads_;
  Index size_;
  Index terms_;
  Index header_;
  Index lanes_;
  Vector misses_;
  Matrix points_;
  Polynomial tail_;
  Monomials monomials_;
  Buffer<double> responses_;
  Buffer<double> storage_;
  std::optional<SmallSystems> systems_;
};

}  // namespace rbfnet::interpolation
