// How much each column matters to a network.
#pragma once

#include "base/random.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

struct Importances {
  /// Each column's share of the change in the outputs, all of which count equally. They sum to 1, or are all 0.
  std::vector<double> shares;
  Matrix variances;  ///< Columns x outputs: half the mean square of its change, which is the variance that it causes.
};

/// From derivative * step at one point of each of `paths` paths between pairs of the `chosen` rows of `x`.
Importances importances(const NetworkParameters& network, const DataView& x, std::span<const Index> chosen, Index paths,
                        Random& random);

}  // namespace rbfnet
