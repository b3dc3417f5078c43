#include "solve/tail.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "compute/parallel.hpp"
#include "model/monomials.hpp"

namespace rbfnet {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
// Points lie on a line or plane if they leave it by less than this share of their spread.
constexpr double kFlat = 1e-6;
// Distances cannot see a feature whose range is below this share of the widest.
constexpr double kUnseen = 1e-13;

constexpr double kFloatEpsilon = std::numeric_limits<float>::epsilon();
constexpr double kMostFloatRounding = 5e-4;

bool is_float(double value) {
  return std::abs(value) <= std::numeric_limits<float>::max() && static_cast<float>(value) == value;
}

// Pivoted Cholesky: G with G G' = covariance, and a column for each variance above `negligible`.
Dense<> spanning_directions(Dense<> covariance, double negligible) {
  const Index features = covariance.rows();
  Dense<> directions = Dense<>::Zero(features, features);
  for (Index j = 0; j < features; ++j) {
    Index pivot = 0;
    const double variance = covariance.diagonal().maxCoeff(&pivot);
    if (variance <= negligible) break;
    directions.col(j) = covariance.col(pivot) / std::sqrt(variance);
    for (Index k = 0; k < features; ++k) covariance.col(k) -= directions(k, j) * directions.col(j);
    covariance.row(pivot).setZero();
    covariance.col(pivot).setZero();
  }
  return directions;
}

}  // namespace

double count_terms(Index variables, int degree) { return degree < 0 ? 0 : 1 + count_monomials(variables, degree); }

void fit_axes(const Matrix& points, const std::vector<double>& scales, Polynomial& tail) {
  const Index features = points.cols();
  const auto count = static_cast<double>(points.rows());
  const auto scale = [&](Index k) { return scales.empty() ? 1 : scales[k]; };
  tail.origin.resize(features);

  // The rank is judged with each feature in units of its own range.
  Dense<> z = to_dense(points);
  Vector ranges(features);
  double rounding = 0;
  for (Index k = 0; k < features; ++k) {
    const double first = z(0, k);
    const bool in_float = std::all_of(&z(0, k), &z(0, k) + z.rows(), is_float);
    z.col(k).array() -= first;
    const double mean = z.col(k).mean();
    z.col(k).array() -= mean;
    tail.origin[k] = first + mean;
    const double range = z.col(k).cwiseAbs().maxCoeff();
    const double last_digit = kEpsilon * std::abs(first);
    ranges[k] = range > 2 * last_digit ? range * scale(k) : 0;
    z.col(k) *= ranges[k] != 0 ? 1 / range : 0;
    if (ranges[k] == 0) continue;
    rounding = std::max(rounding, last_digit / range);
    // Values that float32 holds exactly may have been rounded to it, or may be whole numbers.
    if (in_float) rounding = std::max(rounding, std::min(kFloatEpsilon * std::abs(first) / range, kMostFloatRounding));
  }
  const double widest = ranges.cwiseAbs().maxCoeff();
  Dense<> covariance(features, features);
  for (Index k = 0; k < features; ++k) {
    if (std::abs(ranges[k]) < kUnseen * widest) z.col(k).setZero();
    for (Index j = 0; j <= k; ++j) covariance(k, j) = covariance(j, k) = z.col(k).dot(z.col(j)) / count;
  }
  const double flat = std::clamp(2 * rounding, kFlat, 0.01);
  const double negligible = flat * flat * covariance.diagonal().maxCoeff();
  Dense<> directions = spanning_directions(std::move(covariance), negligible);

  // x - origin = directions * t, so the axes are the pseudo-inverse of the directions.
  const double unit = widest > 0 ? widest : 1;
  for (Index k = 0; k < features; ++k) directions.row(k) *= ranges[k] / unit;
  const Dense<> r = orthonormalize(directions, 0);
  directions.transposeInPlace();
  back_substitute(r, directions);
  for (Index k = 0; k < features; ++k) directions.col(k) *= scale(k) / unit;
  tail.axes = to_matrix(directions);
}

Dense<> tail_terms(const Matrix& points, Polynomial tail, int degree) {
  tail.degree = std::max(degree, 0);
  Monomials monomials(tail);
  Dense<> terms = Dense<>::Ones(points.rows(), degree < 0 ? 0 : 1 + monomials.count());
  for (Index i = 0; i < points.rows(); ++i) {
    const double* values = monomials.at(points, i);
    for (Index j = 0; j < monomials.count(); ++j) terms(i, 1 + j) = values[j];
  }
  return terms;
}

Dense<> orthonormalize(Dense<>& columns, double tolerance) {
  constexpr Index kPollEvery = 16;
  Dense<> r = Dense<>::Zero(columns.cols(), columns.cols());
  Vector shares(columns.cols());
  for (Index j = 0; j < columns.cols(); ++j) {
    auto column = columns.col(j);
    const double whole = column.norm();
    // Where much of the column cancels, a second pass removes what rounding left in the first.
    double rest = whole;
    for (int pass = 0; j > 0 && pass < (rest < 0.7 * whole ? 2 : 1); ++pass) {
      shares.head(j).noalias() = columns.leftCols(j).transpose() * column;
      column.noalias() -= columns.leftCols(j) * shares.head(j);
      r.col(j).head(j) += shares.head(j);
      rest = column.norm();
    }
    r(j, j) = rest > tolerance * whole ? rest : 0;
    column *= r(j, j) > 0 ? 1 / rest : 0;
    if ((j + 1) % kPollEvery == 0) poll();
  }
  return r;
}

Dense<> combinations(const ConstBlock<>& a, const ConstBlock<>& b) {
  Dense<> result(a.rows(), b.cols());
  parallel_ranges(b.cols(), task_size(0, a.size()), [&](Index first, Index count) {
    for (Index j = first; j < first + count; ++j) result.col(j).noalias() = a * b.col(j);
  });
  return result;
}

Dense<> inner_products(const ConstBlock<>& a, const ConstBlock<>& b) {
  Dense<> result(a.cols(), b.cols());
  parallel_ranges(b.cols(), task_size(0, a.size()), [&](Index first, Index count) {
    for (Index j = first; j < first + count; ++j) result.col(j).noalias() = a.transpose() * b.col(j);
  });
  return result;
}

void back_substitute(const Dense<>& r, Dense<>& b) {
  for (Index column = 0; column < b.cols(); ++column) {
    for (Index j = b.rows() - 1; j >= 0; --j) {
      const double solved = b(j, column) = r(j, j) > 0 ? b(j, column) / r(j, j) : 0;
      for (Index k = 0; k < j; ++k) b(k, column) -= solved * r(k, j);
    }
  }
}

}  // namespace rbfnet
