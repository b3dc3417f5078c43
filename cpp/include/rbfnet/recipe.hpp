// What an automatic fit learned, apart from its weights. docs/mathematics.md gives the model.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rbfnet/layer.hpp"

namespace rbfnet {

enum class Metric {
  automatic,
  euclidean,
  diagonal,     ///< A scale for each feature.
  full,         ///< A linear map of them all.
  warped,       ///< A Warp, then diagonal.
  warped_full,  ///< A Warp, then full.
};
constexpr auto names_of(Metric) { return std::array{"auto", "euclidean", "diagonal", "full", "warped", "warped_full"}; }

/// variance * basis(distance / width), which becomes a unit on every row.
struct RadialKernel {
  InputMap input = {};
  Basis basis = Basis::matern32;
  double width = 1;
  double variance = 1;
};

/// The prior covariance of the network's function: a sum of terms, whose variances add up to about 1.
struct Kernel {
  std::vector<RadialKernel> radial = {};  ///< At least one, the broadest first.
  std::vector<double> origin = {};        ///< Of the linear term: empty, or one a feature.
  std::vector<double> slopes = {};        ///< Each feature's slope has this standard deviation.
  std::vector<Term> curves = {};          ///< On one feature each. Each output of each has a standard normal factor.
  double group_variance = 0;              ///< Of an offset for each group of rows, which is not predicted.
  bool intercept = true;                  ///< Whether there is a bias, which has no prior.
};

enum class Family {
  gaussian,  ///< Squared error. A classifier's targets are then -1 and 1.
  poisson,   ///< A log link, and a variance in proportion to the mean.
  gamma,     ///< A log link, and a variance in proportion to its square.
  softmax,   ///< For two classes, the logistic.
};
constexpr auto names_of(Family) { return std::array{"gaussian", "poisson", "gamma", "softmax"}; }

struct Likelihood {
  Family family = Family::gaussian;
  double level = 1;  ///< Under a log link, the mean at which the noise is alpha.
  /// Curves with one output, whose sum is the log of a factor on the noise's variance.
  std::vector<Term> noise = {};
};

/// The model of some of the outputs.
struct RecipePart {
  std::vector<std::int64_t> outputs = {};
  Kernel kernel = {};
  Likelihood likelihood = {};
  double alpha = 1;  ///< The noise's variance over the kernel's, for a row of ordinary weight.
  Metric metric = Metric::euclidean;
  double optimism = 1;  ///< Errors on new rows over leave-one-out errors on the rows that the search saw.
};

inline constexpr std::int64_t kFeatureRoles = 64;

/// Given as FitOptions::recipe, it fits rows with the same features and outputs without a search.
struct Recipe {
  Index n_features = 0;
  Index n_classes = 0;
  std::vector<RecipePart> parts = {};  ///< Each output is in one. Empty for no recipe.
  /// Empty if the features are the columns. Otherwise how each is made: kFeatureRoles * its column + its role.
  std::vector<std::int64_t> features = {};
  bool ensemble = false;  ///< Whether an ensemble took a share in the outputs.
};

}  // namespace rbfnet
