// Small groups of inverse quadratic units, one group in each of kEnsembleGroups lanes.
#pragma once

#include "rbfnet/encoder.hpp"

namespace rbfnet {

/// Every array is aligned as Buffer aligns it, and has the groups as its last axis.
template <Real T>
struct UnitGroups {
  const T* centers;  ///< [units][dims]
  Index units;
  Index dims;
};

template <Real T>
struct GroupKernels {
  /// From points [rows][dims], the responses [rows][units + dims]: each unit's, then the point itself.
  void (*respond)(const UnitGroups<T>& groups, const T* points, Index rows, T* responses);
  /// Given the derivatives by those responses, sets those by the points and adds to those by the centers.
  void (*pull_back)(const UnitGroups<T>& groups, const T* responses, const T* by_responses, Index rows, T* by_points,
                    T* by_centers);
};

/// Those of the instruction set in use.
template <Real T>
const GroupKernels<T>& group_kernels();

}  // namespace rbfnet
