// Learning the input map, the basis, its width and alpha from the rows.
#pragma once

#include "rbfnet/options.hpp"
#include "stages/rows/sample.hpp"

namespace rbfnet {

struct KernelRequest {
  InputMap plain = {};                  ///< The scales to start from, and to shrink toward.
  Scaling scaling = Scaling::standard;  ///< What gave them.
  Metric metric = Metric::automatic;
  bool may_warp = true;
  std::optional<Basis> basis = {};  ///< It must be positive definite.
  std::optional<double> alpha = {};
  bool alpha_by_output = false;  ///< Whether several outputs may each have their own.
  bool noise_is_known = false;   ///< Whether `alpha` is the noise's measured variance over the targets'.
  bool intercept = true;
  bool classifies = false;
  /// Whether the network will have about as many units as rows. If not, it cannot follow the
  /// detail between neighbouring rows, and the search does not look for any.
  bool dense = true;
  std::uint64_t seed = 0;
};

/// What suits a network with a unit on every row and the smoothness penalty.
struct LearnedKernel {
  InputMap input;  ///< The rows have about the same radius through it as through the plain map.
  Metric metric = Metric::euclidean;
  Basis basis = Basis::matern32;
  double width = 1;
  double alpha = 1;
  std::vector<double> output_alphas;  ///< Each output's own, if there are several. Most are `alpha`.
  double optimism = 1;  ///< About how much larger errors are on new rows than on rows left out afterwards.
};

/// `sample` is merged. The search sees at most 7,200 of its rows at a time.
LearnedKernel learn_kernel(const Sample& sample, const KernelRequest& request);

}  // namespace rbfnet
