// The SIMD primitives of the methods that take one row, or one column, at a time.
//
// Here the lanes belong to units or parameters. Every array is aligned as Buffer aligns it, and
// every width and stride is a multiple of kPad, so layouts are the same for all instruction sets.
#pragma once

#include "rbfnet/matrix.hpp"

namespace rbfnet {

inline constexpr Index kPad = 8;

/// Gaussian units side by side.
struct UnitLanes {
  double* centers;          ///< [dims][stride], in the user's units.
  const double* sharpness;  ///< 1 / width^2
  const double* present;    ///< 1, or 0 in a spare lane.
  Index dims;
  Index stride;
  Index width;
};

/// Column j of a packed upper triangle has this many entries, those below the diagonal being 0.
constexpr Index packed_height(Index j) { return (j / kPad + 1) * kPad; }
constexpr Index packed_start(Index j) { return packed_height(j) * (j / kPad * kPad / 2 + j % kPad); }

struct StepwiseKernels {
  /// squares[j] = |scales * (x - center j)|^2, and values[j] = unit j's activation.
  void (*activate)(const UnitLanes& units, const double* x, const double* scales, double* squares, double* values);
  /// center j += f * (x - center j), with f = values[j] * sharpness[j] * (sum over k of
  /// pulls[k] * weights[k][j]), limited to [-1, 1/2], so that no center lands on the row.
  void (*pull_centers)(const UnitLanes& units, const double* x, const double* values, const double* weights,
                       const double* pulls, Index outputs);

  // These three need only a width that is a multiple of Kernels::lanes.
  double (*dot)(const double* a, const double* b, Index width);
  /// to += factor * values
  void (*add_scaled)(double factor, const double* values, Index width, double* to);
  /// to += values^2
  void (*add_squares)(const double* values, Index width, double* to);

  /// Bierman's update of a covariance P = U diag(d) U', U being a packed unit triangle, by a
  /// measurement of slopes'theta with variance `noise`. Sets gain = (the old P) * slopes, and
  /// returns noise + slopes'gain.
  double (*measure)(double* u, double* d, Index width, const double* slopes, double noise, double* gain);

  /// out = factor * values, rounded. Returns out's squared norm.
  double (*narrow)(const double* values, double factor, Index height, float* out);
  /// out[j] = columns[j]'vector, summed in double.
  void (*project_floats)(const float* columns, Index stride, Index count, const double* vector, Index height,
                         double* out);
  void (*project)(const double* columns, Index stride, Index count, const double* vector, Index height, double* out);
  /// vector -= sum over j of factors[j] * columns[j]
  void (*subtract)(const double* columns, Index stride, Index count, const double* factors, Index height,
                   double* vector);
};

/// Those of the instruction set in use.
const StepwiseKernels& stepwise();

}  // namespace rbfnet
