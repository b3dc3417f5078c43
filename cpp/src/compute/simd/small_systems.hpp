// Many small kernel systems of one shape, solved one a vector lane. The system and the method are
// those of solve/kernel_system.hpp, without its remedies for hard cases.
#pragma once

#include "rbfnet/basis.hpp"
#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// Each array is a panel whose width is kernels<double>().lanes.
struct SmallSystems {
  Basis basis;
  Index points;
  Index dims;
  Index terms;  ///< The tail's. They must include those that the basis needs.
  Index outputs;
  double dependent_term;  ///< A term this close to the span of the earlier ones gets no coefficient.

  double* coordinates;    ///< [points][dims]
  double* inverse_width;  ///< [1]
  double* smoothing;      ///< [points]
  double* polynomials;    ///< [terms][points]. Overwritten.
  double* values;         ///< [outputs][points]. Replaced by the residuals, which are NaN if Cholesky failed.
  double* solution;       ///< [outputs][terms + points]: the tail's coefficients, then the weights.
  double* workspace;      ///< [small_systems_workspace(points, terms)]
};

Index small_systems_workspace(Index points, Index terms);

void solve_small_systems(const SmallSystems& systems);

}  // namespace rbfnet
