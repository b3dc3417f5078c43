// Turning blocks of rows into the least-squares problem of one Newton step, as they pass.
#pragma once

#include <optional>

#include "rbfnet/dataset.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

struct Adjustment {
  std::vector<std::int64_t> outputs = {};  ///< Those to keep.
  /// Empty, or for each of them the bounds beyond which a row is set aside.
  std::vector<double> low = {};
  std::vector<double> high = {};
  Likelihood likelihood = {};
  std::optional<Network> pilot = {};  ///< The likelihood is linearized about its outputs, unless it is Gaussian.
};

/// Calls `visit` on the adjusted rows, a bounded number at a time.
void for_each_adjusted(const Adjustment& adjustment, const Dataset& block,
                       const std::function<void(const Dataset&)>& visit);

}  // namespace rbfnet
