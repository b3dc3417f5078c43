// The record of a descent: its curves, its best parameters and when it stops.
#pragma once

#include <string_view>

#include "rbfnet/report.hpp"
#include "train/descent/objective.hpp"

namespace rbfnet {

struct StoppingRules {
  Index max_epochs;
  double goal;  ///< In the units of the curves.
  double tol;
};

/// From the objective's losses to those of the curves.
struct LossUnits {
  double factor;
  double floor;
  double operator()(double loss) const { return factor * loss + floor; }
};

class Monitor {
 public:
  /// `stage` is a literal for the progress callback.
  /// With `validation` rows, the best parameters are those with the least loss on them.
  Monitor(Objective& objective, const std::optional<RowSet>& validation, const StoppingRules& rules, LossUnits units,
          std::string_view stage);

  /// Takes the start, and then the result of each epoch.
  void record(const Vector& parameters, const Value& value);
  /// Lets parameters from outside the descent compete to be the best. Returns whether they now are.
  bool offer(const Vector& parameters, const Value& value);
  /// For a method that can lower the objective no further.
  void stop_converged();

  bool running() const { return stop_reason_.empty(); }
  Index epochs() const { return std::ssize(least_objectives_) - 1; }
  Index max_epochs() const { return rules_.max_epochs; }
  double least_objective() const { return least_objectives_.back(); }
  const Vector& best() const { return best_; }
  /// Its training loss, in the units of the curves.
  double best_loss() const { return best_loss_; }

  /// Sets the iterations, curves and stop reason, and warns of a goal that was missed.
  void describe(Report& report) const;

 private:
  double score_of(const Vector& parameters, const Value& value) const;
  void keep(const Vector& parameters, const Value& value, double score);
  std::string_view reason_to_stop(double loss) const;

  Objective& objective_;
  std::optional<RowSet> validation_;
  StoppingRules rules_;
  LossUnits units_;
  std::string_view stage_;
  std::string_view stop_reason_;
  std::vector<double> least_objectives_;  // so far, at the start and after each epoch
  std::vector<double> loss_curve_;
  std::vector<double> validation_curve_;
  Vector best_;
  Index best_epoch_ = 0;
  double best_score_ = 0;
  double best_loss_ = 0;
};

}  // namespace rbfnet
