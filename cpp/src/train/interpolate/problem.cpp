#include "train/interpolate/problem.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/checks.hpp"
#include "data/duplicates.hpp"
#include "rbfnet/interpolate.hpp"

namespace rbfnet::interpolation {
namespace {

// The power of distance by which a scale-invariant basis grows.
int growth_of(Basis basis) {
  if (basis == Basis::thin_plate_spline) return 2;
  return 2 * definiteness(basis).degree + 1;
}

Scale scale_of(const Problem& problem) { return scale_for(problem.kernel, Bounds(problem.points).longest_side()); }

}  // namespace

Problem Problem::subset(std::span<const PointId> ids) const {
  const Index count = std::ssize(ids);
  Problem part{Matrix(count, dims()), Matrix(count, outputs()), Vector(count), kernel};
  for (Index i = 0; i < count; ++i) {
    std::copy_n(points.row(ids[i]), dims(), part.points.row(i));
    std::copy_n(values.row(ids[i]), outputs(), part.values.row(i));
    part.smoothing[i] = smoothing[ids[i]];
  }
  return part;
}

Merged merge_rows(const Matrix& points, const Matrix& values, std::span<const double> smoothing) {
  const RowGroups groups = group_duplicates(points);
  std::vector<Index> first_row(points.rows());
  for (Index g = 0; g < groups.count(); ++g) {
    const std::span rows(&groups.order[groups.starts[g]], groups.starts[g + 1] - groups.starts[g]);
    const Index first = std::ranges::min(rows);
    for (const Index row : rows) first_row[row] = first;
  }

  Merged merged{
      .problem = {Matrix(groups.count(), points.cols()), Matrix(groups.count(), values.cols()), Vector(groups.count())},
      .point_of_row = std::vector<Index>(points.rows())};
  Problem& problem = merged.problem;
  const auto smoothing_of = [&](Index row) { return smoothing[smoothing.size() == 1 ? 0 : row]; };
  for (Index row = 0, count = 0; row < points.rows(); ++row) {
    const bool repeat = first_row[row] < row;
    const Index point = merged.point_of_row[row] = repeat ? merged.point_of_row[first_row[row]] : count++;
    if (!repeat) std::copy_n(points.row(row), points.cols(), problem.points.row(point));
    problem.smoothing[point] = repeat ? std::min(problem.smoothing[point], smoothing_of(row)) : smoothing_of(row);
  }
  // Weights are relative to the point's least smoothed row, so rows with none share the whole weight.
  Vector totals = Vector::Zero(problem.size());
  for (Index row = 0; row < points.rows(); ++row) {
    const Index point = merged.point_of_row[row];
    const double weight = smoothing_of(row) == 0 ? 1 : problem.smoothing[point] / smoothing_of(row);
    if (weight == 0) continue;
    totals[point] += weight;
    auto mean = transposed(problem.values).col(point);
    mean += weight / totals[point] * (transposed(values).col(row) - mean);
  }
  problem.smoothing.array() /= totals.array();
  return merged;
}

double Scale::carry(double smoothing) const {
  constexpr double kAsGoodAsInfinite = 1e100;
  return smoothing > 0 ? std::min(smoothing * smoothing_factor, kAsGoodAsInfinite) : 0;
}

Scale scale_for(const Kernel& kernel, double extent) {
  // Rescaling r^2 log r adds a multiple of r^2, which only a linear tail absorbs.
  const bool free =
      is_scale_invariant(kernel.basis) && (kernel.basis != Basis::thin_plate_spline || kernel.degree >= 1);
  if (free && extent > 0) {
    double factor = 1;
    for (int power = 0; power < growth_of(kernel.basis); ++power) factor /= kernel.epsilon * extent;
    return {.width = extent, .smoothing_factor = factor};
  }
  const double width = kernel.basis == Basis::gaussian ? 1 / std::numbers::sqrt2 : 1;
  return {.width = width / kernel.epsilon, .smoothing_factor = 1};
}

HiddenLayer layer_of(const Problem& problem) {
  std::vector<double> widths(problem.size(), scale_of(problem).width);
  return {.centers = problem.points, .widths = std::move(widths), .basis = problem.kernel.basis};
}

KernelSystem system_of(const Problem& problem, Precision precision) {
  const Scale scale = scale_of(problem);
  return {layer_of(problem), problem.smoothing.unaryExpr([&](double smoothing) { return scale.carry(smoothing); }),
          problem.kernel.degree, precision};
}

Matrix leave_one_out(const KernelSystem& system, const Matrix& weights, Index count) {
  std::vector<Index> rows(count);
  std::iota(rows.begin(), rows.end(), Index{0});
  return system.leave_one_out(weights, rows);
}

// Twice the packed factor, since the machine has other things to hold.
void require_memory_for_system(Index points) {
  require_memory(sizeof(double) * static_cast<double>(points) * static_cast<double>(points),
                 text("Interpolating ", points, " points in one system"),
                 "Use method='patches' (in 1 to 3 dimensions) or neighbors=50.");
}

std::vector<std::string> warnings_for(const Vector& misses, const Vector& spreads, const Kernel& kernel) {
  const double miss = shortfall(misses, spreads);
  if (miss == 0) return {};
  return {text("The system is too ill-conditioned to solve exactly: the interpolant misses its data by up to ", miss,
               ". Use ", is_scale_invariant(kernel.basis) ? "kernel='linear'" : "a larger epsilon",
               " or some smoothing.")};
}

}  // namespace rbfnet::interpolation
