// Finding the rows that are the same point.
#pragma once

#include <vector>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

/// Group g is the rows order[starts[g]] to order[starts[g + 1] - 1].
struct RowGroups {
  std::vector<Index> order;
  std::vector<Index> starts;

  Index count() const { return std::ssize(starts) - 1; }
};

/// Groups the rows that agree in every column to about 1e-12 of its typical spread. The groups are in
/// lexicographic order. They depend on neither the rows' order nor their units, and a far row does not widen them.
RowGroups group_duplicates(const DataView& x);

}  // namespace rbfnet
