// The steps of a Cholesky factorisation, and of its solves, on square tiles.
//
// A panel is an array [column][kTileSide] of that many rows, and a tile is kTileSide of its columns.
// Only the first `rows` rows of the tile `x` are sure to be computed.
#pragma once

#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// Four AVX-512 vectors.
template <Real T>
inline constexpr Index kTileSide = 256 / sizeof(T);

template <Real T>
struct CholeskyTiles {
  /// x -= a * b', for panels of `depth` columns. If a is b, only the lower triangle is sure to be computed.
  void (*subtract)(const T* a, const T* b, Index depth, Index rows, T* x);
  /// x -= a * b, for tiles.
  void (*subtract_back)(const T* a, const T* b, Index rows, T* x);
  /// Replaces x by the part of its factor L below the diagonal, with zeros elsewhere, and gives the
  /// reciprocals of L's diagonal. False if x is not numerically positive definite.
  bool (*factorize)(T* x, T* reciprocals);
  /// x = x * L'^-1
  void (*solve)(const T* lower, const T* reciprocals, Index rows, T* x);
  /// x = x * L^-1
  void (*solve_back)(const T* lower, const T* reciprocals, Index rows, T* x);
};

/// Those of the instruction set in use.
template <Real T>
const CholeskyTiles<T>& cholesky_tiles();

}  // namespace rbfnet
