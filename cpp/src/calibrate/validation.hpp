// The one source of held-out rows for what a fit says of itself.
#pragma once

#include <map>

#include "data/clusters.hpp"
#include "solve/layout.hpp"

namespace rbfnet {

/// Predicts `x` from a fit to `training`. Only the sums and variances of the result count.
using Refit = std::function<HeldOut(const Table& training, const Matrix& x)>;

/// A fitted model's two ways of predicting rows without them.
struct Predictor {
  std::function<LeftOut(std::span<const Index> points)> left_out;  ///< Empty if there is no closed form.
  Refit refit;
};

struct Validation {
  HeldOut reported;     ///< For new groups or clusters, if there are any.
  HeldOut calibrating;  ///< Every kind of row that may be asked about.
};

/// At most `count` points, the last, and for a classifier some more of its rare classes. `working` is the
/// least-squares problem for `table`. If that has groups, they are held out instead.
Validation validate(const Table& table, const Table& working, const Predictor& predictor, Index count);

/// Rows predicted without their groups, of which there is one for each row. Groups are dealt to five folds, and
/// folds are refitted until `count` rows and a few dozen groups have been held out.
HeldOut by_folds(const Table& table, const std::vector<std::int64_t>& groups, const Refit& refit, Index count);

/// Each kind counts for half.
HeldOut pooled(HeldOut first, const HeldOut& second);

/// The points that validate() leaves out in closed form.
std::vector<Index> points_to_hold_out(const Table& table, Index count);

/// Refits a part, and remembers each fold's rough fit for other layouts. The part must outlive it and its refits.
class Refitter {
 public:
  explicit Refitter(const RecipePart& part) : part_(part) {}
  /// Inducing points give variances of 0.
  Refit with(Layout layout) const;

 private:
  const RecipePart& part_;
  std::shared_ptr<std::map<std::vector<Index>, RoughFit>> rough_fits_ =  // by the training rows
      std::make_shared<std::map<std::vector<Index>, RoughFit>>();
};

/// With a unit on every point.
inline Refit exact_refit(const RecipePart& part) { return Refitter(part).with({}); }

/// Whether the closed form holds. With one curvature for several classes, a row's label stays in its neighbours' sums.
inline bool can_leave_out(const RecipePart& part) {
  return part.likelihood.family != Family::softmax || part.outputs.size() == 1;
}

/// The variance of each point's noise, in the kernel's units.
std::vector<double> noise_of(const Table& working, const RecipePart& part);

/// What the variances of a LeftOut are in units of.
inline double noise_unit(const RecipePart& part) { return std::max(part.alpha, 1e-15); }

/// The first separate_clusters() that any radial term of some weight sees among the points.
Clusters clusters_of(const Matrix& points, const Kernel& kernel);

}  // namespace rbfnet
