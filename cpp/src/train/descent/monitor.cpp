#include "train/descent/monitor.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "compute/parallel.hpp"

namespace rbfnet {

Monitor::Monitor(Objective& objective, const std::optional<RowSet>& validation, const StoppingRules& rules,
                 LossUnits units, std::string_view stage)
    : objective_(objective), validation_(validation), rules_(rules), units_(units), stage_(stage) {}

void Monitor::record(const Vector& parameters, const Value& value) {
  const bool is_start = least_objectives_.empty();
  least_objectives_.push_back(is_start ? value.objective : std::min(value.objective, least_objective()));
  const double loss = units_(value.loss);
  const double score = score_of(parameters, value);
  if (!is_start) loss_curve_.push_back(loss);
  if (!is_start && validation_) validation_curve_.push_back(score);
  if (is_start || score < best_score_ || (loss <= rules_.goal && !validation_)) keep(parameters, value, score);
  stop_reason_ = reason_to_stop(loss);
  report_progress({.stage = stage_, .done = epochs(), .total = rules_.max_epochs, .loss = loss});
}

bool Monitor::offer(const Vector& parameters, const Value& value) {
  const double score = score_of(parameters, value);
  if (!(score < best_score_) || (stop_reason_ == "goal" && units_(value.loss) > rules_.goal)) return false;
  keep(parameters, value, score);
  return true;
}

double Monitor::score_of(const Vector& parameters, const Value& value) const {
  return validation_ ? units_(objective_.evaluate(parameters, *validation_, nullptr).loss) : value.objective;
}

void Monitor::keep(const Vector& parameters, const Value& value, double score) {
  best_ = parameters;
  best_epoch_ = epochs();
  best_score_ = score;
  best_loss_ = units_(value.loss);
}

std::string_view Monitor::reason_to_stop(double loss) const {
  // One epoch's gain is noisy, so progress is judged over several.
  constexpr Index kWindow = 10;
  constexpr Index kLeastPatience = 15;
  if (loss <= rules_.goal) return "goal";
  if (epochs() >= rules_.max_epochs) return "max_epochs";
  if (validation_ && epochs() - best_epoch_ >= std::max(kLeastPatience, best_epoch_ / 2)) return "early_stopping";
  if (epochs() < 2 * kWindow) return {};
  const double gain = least_objectives_[epochs() - kWindow] - least_objective();
  return gain < kWindow * rules_.tol * least_objective() ? "tol" : "";
}

void Monitor::stop_converged() {
  if (running()) stop_reason_ = "converged";
}

void Monitor::describe(Report& report) const {
  report.iterations = epochs();
  report.loss_curve = loss_curve_;
  report.validation_curve = validation_curve_;
  report.stop_reason = stop_reason_;
  if (rules_.goal > 0 && best_loss_ > rules_.goal) {
    report.warnings.push_back(text("The training loss is ", best_loss_, ", short of the goal of ", rules_.goal,
                                   ", after ", epochs(), " epochs (stopped by ", stop_reason_, ")."));
  }
}

}  // namespace rbfnet
