// What a batch fit can be told. Whatever is left empty or `automatic` is chosen from the data.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "rbfnet/descent_options.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

enum class CenterRule {
  automatic,
  all,          ///< Every distinct row.
  sample,       ///< Rows drawn at random, in proportion to their weights.
  grid,         ///< A regular grid over the rows' bounding box, of at most n_centers points.
  kmeans,       ///< Cluster means.
  ols,          ///< Rows added one by one, each lowering the error most.
  random,       ///< Uniform in the rows' bounding box.
  autoencoder,  ///< The units of an RBF network trained to reproduce its input.
  inducing,     ///< The automatic model on means of clusters, which keeps no row.
  cells,        ///< The automatic model on every distinct row, in overlapping cells.
};
constexpr auto names_of(CenterRule) {
  return std::array{"auto", "all", "sample", "grid", "kmeans", "ols", "random", "autoencoder", "inducing", "cells"};
}

enum class WidthRule {
  automatic,
  max_distance,  ///< (The largest distance between centers) / sqrt(2 * centers), for all.
  nearest,       ///< Each center's distance to the nearest other.
  random,        ///< Uniform from 0.5 to 1.5 times the rows' root-mean-square radius.
};
constexpr auto names_of(WidthRule) { return std::array{"auto", "max_distance", "nearest", "random"}; }

/// How a regression's outputs follow from the sum of its terms.
enum class LinkRule { automatic, identity, log };
constexpr auto names_of(LinkRule) { return std::array{"auto", "identity", "log"}; }

enum class Scaling {
  standard,  ///< Divide each feature by its standard deviation.
  minmax,    ///< Divide each feature by its range.
  none,
  automatic,  ///< Standard, unless there are over 100 features and another predicts clearly better.
};
constexpr auto names_of(Scaling) { return std::array{"standard", "minmax", "none", "auto"}; }

enum class Penalty {
  automatic,
  ridge,       ///< |w|^2
  smoothness,  ///< w'Kw, K being the units' activations at the centers.
};
constexpr auto names_of(Penalty) { return std::array{"auto", "ridge", "smoothness"}; }

enum class Solver { automatic, cholesky, qr, svd, cg, lms };
constexpr auto names_of(Solver) { return std::array{"auto", "cholesky", "qr", "svd", "cg", "lms"}; }

enum class Refine { automatic, none, gd, adam, lbfgs };
constexpr auto names_of(Refine) { return std::array{"auto", "none", "gd", "adam", "lbfgs"}; }

/// Once widths or a width rule are given, the other automatic choices mean the textbook network:
/// Gaussian, Euclidean, a ridge penalty (smoothness for CenterRule::all) and no refinement.
struct FitOptions {
  std::optional<Index> n_centers = {};  ///< Rules that use rows stop at the distinct rows.
  CenterRule center_rule = CenterRule::automatic;
  Matrix centers = {};  ///< Given centers, in the user's units. They replace the rule.
  std::optional<Basis> basis = {};
  WidthRule width_rule = WidthRule::automatic;
  std::vector<double> widths = {};  ///< Given widths in scaled units: one, or one a center.
  double width_factor = 1;          ///< Multiplies what a width rule gives.
  Metric metric = Metric::automatic;
  Scaling scaling = Scaling::automatic;
  bool normalize = false;
  bool fit_intercept = true;  ///< The bias is never penalised.
  /// Minimise (weighted sum of squared errors) + alpha * penalty.
  std::optional<double> alpha = {};
  Penalty penalty = Penalty::automatic;
  LinkRule link = LinkRule::automatic;
  Recipe recipe = {};  ///< From an earlier fit's network. It replaces the search.
  Solver solver = Solver::automatic;
  Refine refine = Refine::automatic;  ///< Train centers, widths and weights together.
  DescentOptions descent = {};
  std::optional<Network> start = {};  ///< Go on from this network instead of placing new units.
  DataView unlabelled = {};           ///< Extra rows for CenterRule::autoencoder.
  Labels classes = {};                ///< What the labels 0, 1, ... stand for. Empty is themselves.
  std::vector<std::string> feature_names = {};
  std::vector<Column> columns = {};  ///< Empty if all are plain numbers.
  bool multilabel = false;           ///< Whether each column of y is a label of its own, 0 or 1.
  std::uint64_t seed = 0;
  Execution execution = {};
};

}  // namespace rbfnet
