// Solving a part in each layout of its units, and predicting the same held-out rows from each.
#pragma once

#include "calibrate/validation.hpp"
#include "train/fit/part_problem.hpp"
#include "train/fit/settings.hpp"

namespace rbfnet {

struct Estimate {
  CenterRule rule = CenterRule::all;
  NetworkParameters network;
  Belief belief;   ///< What its least-squares problem was linearized about.
  Dense<> fitted;  ///< Its sums at the table's points.
  Validation validation;
  double miss = 0;  ///< As Posterior's.
  /// Whether it predicts known clusters clearly better than new ones, which its variance cannot tell apart.
  bool confuses_clusters = false;
  double rows_per_sampled = 1;  ///< How many rows it has seen for each of the table's.
};

/// The arguments must outlive it.
class Estimator {
 public:
  Estimator(const RowSource& rows, PartProblem& problem, const Settings& settings);

  /// With a unit on each of the table's points. This comes first, since it shows how the rows are to be held out.
  Estimate on_every_point();
  Estimate on_inducing_points(Index count) const;
  /// Likewise, but fitted to all rows of which the table is a sample. `pilot` is where Newton's method starts.
  Estimate on_all_rows(Index count, const Estimate& pilot);

  /// Whether on_all_rows() holds out rows as the others do.
  bool leaves_out_points() const;
  /// Whether the validation is for new clusters of points, which it found.
  bool clustered() const { return clustered_; }
  /// Whether queries may be of known clusters or of new ones, which are predicted unequally well.
  bool has_two_kinds_of_query() const { return two_kinds_; }
  /// With few points a feature, the search itself can learn the targets by heart. This repeats it on folds, and
  /// measures the part's optimism.
  void hold_out_search(Validation& validation);

 private:
  double error_of(const HeldOut& held_out) const;
  Estimate solved(const Layout& layout) const;
  void look_for_clusters(const Layout& layout, Estimate& estimate);
  void add_clusters(HeldOut apart, Validation& validation) const;

  const RowSource& rows_;
  PartProblem& problem_;
  const Table& table_;
  RecipePart& part_;
  const Settings& settings_;
  Refitter refitter_;
  std::vector<std::int64_t> clusters_;  // of the rows, if they are held out by those too
  bool copied_ = false;
  bool clustered_ = false;
  bool two_kinds_ = false;
};

}  // namespace rbfnet
