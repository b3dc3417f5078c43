// The three ways of interpolating a Problem.
#pragma once

#include <memory>

#include "rbfnet/interpolate.hpp"
#include "train/interpolate/problem.hpp"

namespace rbfnet::interpolation {

class Interpolant {
 public:
  Interpolant() = default;
  Interpolant(const Interpolant&) = delete;
  Interpolant& operator=(const Interpolant&) = delete;
  virtual ~Interpolant() = default;

  /// Fills `out`, which has a row for each of the finite queries. Returns any warnings, among them one for
  /// queries that leave a local fit's span where that has fewer dimensions than all the points', `whole_dims`.
  virtual std::vector<std::string> evaluate(const DataView& x, bool gradients, Index whole_dims, double* out) const = 0;
  /// A row for each of the problem's points.
  virtual Matrix leave_one_out() const = 0;
  /// For a problem that differs only in its values.
  virtual std::unique_ptr<Interpolant> with_values(Problem problem, InterpolationReport& report) const = 0;
  virtual std::optional<Network> network() const { return std::nullopt; }
};

// Each fills in its part of the report.

std::unique_ptr<Interpolant> fit_global(Problem problem, InterpolationReport& report);
/// The global interpolant whose network is known.
std::unique_ptr<Interpolant> restore_global(Problem problem, Network network);

/// There must be more than `neighbors` points.
std::unique_ptr<Interpolant> fit_neighbors(const Problem& problem, Index neighbors, InterpolationReport& report);

/// There must be more than `patch_size` points.
std::unique_ptr<Interpolant> fit_patches(const Problem& problem, Index patch_size, InterpolationReport& report);
/// The points in a patch: `asked`, if that is enough, or the default.
Index patch_size(std::optional<Index> asked, Index dims, int degree);

}  // namespace rbfnet::interpolation
