// The polynomial tail of a kernel system, cut down to the terms that its points determine.
#pragma once

#include "compute/linalg/dense.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// A monomial counts as a combination of the earlier ones if it is this close to one, relatively.
inline constexpr double kDependentTerm = 1e-7;

/// Monomials of degrees 0 to `degree`: none for degree -1.
double count_terms(Index variables, int degree);

/// Sets the tail's origin and its square matrix of axes so that the points have mean 0 and unit
/// covariance. Points on a line or plane leave the last axes 0, and the others lie within that line
/// or plane, so the tail is constant across it. Right angles are those of `scales`, if given.
void fit_axes(const Matrix& points, const std::vector<double>& scales, Polynomial& tail);

/// Points x terms: 1, then the tail's monomials. No columns for degree -1.
Dense<> tail_terms(const Matrix& points, Polynomial tail, int degree);

/// Gram-Schmidt: replaces `columns` by Q and returns the upper triangular R. A column within
/// `tolerance` of the span of the earlier ones becomes 0, as does its entry on R's diagonal.
Dense<> orthonormalize(Dense<>& columns, double tolerance);

/// a * b and a' * b, where `a` has a column for each of a few terms. Unlike product(), they need no BLAS.
Dense<> combinations(const ConstBlock<>& a, const ConstBlock<>& b);
Dense<> inner_products(const ConstBlock<>& a, const ConstBlock<>& b);

/// b = R^-1 * b for the leading block of such an R, with 0 for the dependent columns.
void back_substitute(const Dense<>& r, Dense<>& b);

}  // namespace rbfnet
