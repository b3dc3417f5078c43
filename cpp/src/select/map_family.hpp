// The input maps among which the search chooses, with the prior that keeps them near the plain one.
#pragma once

#include <vector>

#include "compute/linalg/dense.hpp"
#include "rbfnet/recipe.hpp"

namespace rbfnet {

/// Which parts of a map are free, and the standard deviation of each one's prior. 0 leaves it out.
struct MapPrior {
  double relevance = 0;  ///< Of the log of a feature's scale. It has Student's tails: a few may matter far more.
  double warp = 0;
  double mixing = 0;
};

/// The parts of `full` that a named metric has.
MapPrior prior_for(Metric metric, const MapPrior& full);
Metric metric_of(const MapPrior& prior);

/// Minus the log density of Student's distribution at each value. Adds its derivatives to `gradient`.
double student_prior(const ConstBlock<>& values, Block<> gradient);
/// About how many of these parameters, in units of their priors, the data have moved.
double moved_from_prior(const ConstBlock<>& parameters);

/// Maps z = (I + M)' diag(exp(zoom + relevance)) warp(x) / sqrt(features), where each feature's
/// warp is asinh(bend * u + shift) of its robustly standardised value u, rescaled to variance 1.
///
/// A map's parameters are zoom, then every relevance, log bend, shift and entry of M, each of
/// those in units of its prior. All zeros is the plain map. Parts that are left out are ignored,
/// and M, the last, need not be there. Constant features are left out, or their number would matter.
class MapFamily {
 public:
  /// The unwarped plain map is `scales` (empty for none), up to a common factor. `standard`
  /// says that those are the standard deviations' inverses.
  MapFamily(const DataView& x, const std::vector<double>& scales, bool standard);

  Index features() const { return standardized_.cols(); }
  /// The feature of x that is this one of the family's.
  Index feature_of(Index column) const { return varying_[column]; }
  bool many_valued(Index column) const { return many_valued_[column]; }
  Index n_parameters(const MapPrior& prior) const;
  bool heavy_tailed() const;
  /// The rows' root-mean-square radius through the plain scales.
  double plain_radius() const { return plain_radius_; }
  /// Each feature's deviation through the plain map. Their mean square is 1.
  Vector plain_spreads() const;
  /// Rows x features.
  const Dense<>& standardized() const { return standardized_; }

  /// A map applied to some rows of standardized(), with what its derivatives need.
  struct Image {
    Dense<> coordinates;
    Dense<> unmixed;
    Dense<> warp_slopes;
    Dense<> mixing;
    Vector gains;    ///< What multiplies each asinh, or each u.
    Vector spreads;  ///< exp(zoom + relevance) / sqrt(features)
  };
  Image apply(const Dense<>& rows, const Vector& parameters, const MapPrior& prior) const;
  Vector pull_back(const Dense<>& rows, const Vector& parameters, const MapPrior& prior, const Image& image,
                   const Dense<>& by_coordinates) const;
  /// Minus the log prior. Adds its derivatives to `gradient`.
  double penalty(const Vector& parameters, const MapPrior& prior, Vector& gradient) const;

  /// About how many of the parameters the rows have determined, rather than the prior.
  double fitted_parameters(const Vector& parameters, const MapPrior& prior) const;

  /// The same map in the user's units, for units of this width.
  InputMap input_map(const Vector& parameters, const MapPrior& prior, const Image& image, double width) const;

 private:
  struct Bend {
    double rate;
    double shift;
  };
  bool warps(Index feature, const MapPrior& prior) const { return prior.warp > 0 && many_valued_[feature]; }
  double gain(Index feature, const MapPrior& prior) const;
  Bend bend(Index feature, const Vector& parameters, const MapPrior& prior) const;

  Index all_features_;
  std::vector<Index> varying_;
  Dense<> standardized_;
  Vector medians_;
  Vector deviations_;
  Vector plain_gains_;
  double plain_radius_ = 1;
  bool standard_;
  std::vector<bool> many_valued_;
};

}  // namespace rbfnet
