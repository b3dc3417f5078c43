#include "train/online/ran.hpp"

#include <numbers>

#include "model/link.hpp"
#include "solve/lms.hpp"
#include "train/online/center_grid.hpp"

namespace rbfnet {
namespace {

constexpr Index kReviewRows = 128;

// In max_distances: a row this far from every center is in new territory.
constexpr double kRemote = 2;

}  // namespace

Ran::Ran(Index features, Index outputs, const RanOptions& options)
    : options_(options),
      scales_(features, outputs, classifies()),
      units_(features, outputs, options.max_centers),
      past_(*options.rehearsal, features + outputs),
      ones_(features, 1.0),
      errors_(outputs),
      scaled_errors_(outputs),
      class_units_(count_labels(options.classes)),
      shrinkage_(std::exp(-1 / *options.decay)) {
  if (options.update != RanUpdate::platt) {
    filter_.emplace(features, outputs, options.max_centers, options.update == RanUpdate::kalman, classifies());
  }
  clear();
}

void Ran::clear() {
  scales_.clear();
  units_.clear();
  past_.clear();
  if (filter_) filter_->clear();
  delta_ = *options_.max_distance;
  unreviewed_ = 0;
}

void Ran::predict(const double* x, double* y) {
  units_.activate(x, feature_scales());
  for (Index k = 0; k < units_.outputs(); ++k) y[k] = units_.output(k);
}

void Ran::learn(const double* row, bool repeats, double* predicted) {
  const double* targets = row + units_.features();
  if (scales_.moments().rows == 0) {
    for (Index k = 0; k < units_.outputs(); ++k) {
      // Where it has seen nothing, a classifier favours no class.
      const double no_class = units_.outputs() == 1 ? 0 : -1;
      units_.weights(k)[0] = classifies() ? no_class : targets[k];
    }
    repeats = false;
  }
  if (!repeats) follow_scales(row);
  predict(row, predicted);
  const bool grew =
      measure_errors(targets, predicted) > options_.error_threshold * options_.error_threshold && grow(row, predicted);
  if (filter_) {
    if (grew) measure_errors(targets, nullptr);
    filter_step(row);
  } else if (grew) {
    measure_errors(targets, nullptr);
    for (Index k = 0; k < units_.outputs(); ++k) units_.weights(k)[units_.count()] = errors_[k];
    if (options_.standardize) {  // A rounded center leaves a part of the error.
      measure_errors(targets, nullptr);
      platt_step(row);
    }
  } else {
    platt_step(row);
  }

  if (!repeats || !options_.standardize) delta_ = std::max(delta_ * shrinkage_, *options_.min_distance);
  if (repeats) return;
  stepwise().add_squares(units_.values(), units_.width(), units_.activity());
  if (++unreviewed_ >= kReviewRows) review();
  if (*options_.rehearsal == 0 || options_.forgetting < 1) {
    past_.clear();
  } else {
    past_.add(row);
    rehearse();
  }
}

// A step on a past row. New and moving units disturb what was learned elsewhere in ways that the
// update rules cannot see, most of all when the rows come sorted.
void Ran::rehearse() {
  const double* row = past_.draw();
  units_.activate(row, feature_scales());
  measure_errors(row + units_.features(), nullptr);
  if (filter_) {
    filter_step(row);
  } else {
    platt_step(row);
  }
}

// What to rehearse in place of the past rows: each center, with the class that the network gives it.
// A regressor has none, since its own outputs would hold it to its present errors.
Reservoir Ran::stand_ins() const {
  Reservoir result(*options_.rehearsal, units_.features() + units_.outputs());
  if (!classifies() || past_.size() == 0) return result;
  const Network now(network());
  const Matrix& centers = now.parameters().hidden.centers;
  const Matrix outputs = now.predict(centers);
  for (Index j = 0; j < units_.count(); ++j) {
    std::vector<double> row(centers.row(j), centers.row(j) + centers.cols());
    const auto label = static_cast<std::int32_t>(best_class({outputs.row(j), outputs.row(j) + outputs.cols()}));
    const Dataset labelled{.labels = {&label, 1}, .n_classes = count_labels(options_.classes)};
    for (Index k = 0; k < outputs.cols(); ++k) row.push_back(labelled.target(0, k));
    result.add(row.data());
  }
  return result;
}

// The widths follow the scales, so that the units keep their size in the user's units.
void Ran::follow_scales(const double* row) {
  // A narrow peak's rows are as rare as outliers, but the network comes to expect them.
  const bool remote = options_.standardize && scales_.has_remote_target(row);
  if (remote) predict(row, errors_.data());
  const double change = scales_.add(row, remote ? errors_.data() : nullptr);
  if (change == 1 || !options_.standardize) return;
  for (Index lane = 1; lane <= units_.count(); ++lane) units_.widen(lane, change);
}

// Returns their scaled squared norm. Without `predicted`, it uses the units as they are now.
double Ran::measure_errors(const double* targets, const double* predicted) {
  double squares = 0;
  for (Index k = 0; k < units_.outputs(); ++k) {
    errors_[k] = targets[k] - (predicted != nullptr ? predicted[k] : units_.output(k));
    if (options_.standardize) {
      const double limit = kOutlier * scales_.spreads()[units_.features() + k];
      errors_[k] = std::clamp(errors_[k], -limit, limit);
    }
    const double scaled = errors_[k] * error_scale(k);
    squares += scaled * scaled;
  }
  return squares;
}

// Adds a unit of weight 0 at the row, if that is far enough from the others. At the budget, only a
// remote row or one of a neglected class gets one, in place of the least important.
bool Ran::grow(const double* x, const double* predicted) {
  const bool full = units_.count() == options_.max_centers;
  if (options_.standardize ? !scales_.features_vary() : full) return false;
  const double remote = kRemote * *options_.max_distance;
  const std::optional<Index> donor =
      full && classifies() ? donor_class(x + units_.features(), predicted) : std::nullopt;
  const double needed = full && !donor ? remote : delta_;
  const std::span<const double> squares(units_.squares() + 1, units_.count());
  if (std::ranges::any_of(squares, [&](double square) { return square <= needed * needed; })) return false;

  double distance = squares.empty() ? delta_ : std::sqrt(std::ranges::min(squares));
  if (options_.standardize) distance = std::min(distance, remote);
  if (full) {
    Index least = 0;
    for (Index lane = 1; lane <= units_.count(); ++lane) {
      if (donor && class_of(lane) != *donor) continue;
      if (least == 0 || importance(lane) < importance(least)) least = lane;
    }
    remove(least);
  }
  const Index lane = units_.add(x, *options_.overlap * distance / std::numbers::sqrt2);
  units_.age()[lane] = -static_cast<double>(unreviewed_);
  if (filter_) filter_->add_unit();
  if (options_.standardize) {
    round_center(lane, distance);
    units_.activate(x, feature_scales());
  }
  return true;
}

// Distances are in root-mean-square radii, so a feature's share of one is its spread.
void Ran::round_center(Index lane, double distance) {
  for (Index k = 0; k < units_.features(); ++k) {
    double& value = units_.centers(k)[lane];
    value = on_center_grid(value, scales_.moments().mean[k], distance * scales_.spreads()[k]);
  }
}

// The class that a unit's weights favour.
Index Ran::class_of(Index lane) {
  for (Index k = 0; k < units_.outputs(); ++k) scaled_errors_[k] = units_.weights(k)[lane];
  return best_class(scaled_errors_);
}

// The class with the most units, if this row was misclassified and its own class has far fewer.
// Otherwise the classes that come first in a stream would keep the whole budget.
std::optional<Index> Ran::donor_class(const double* targets, const double* predicted) {
  const Index own = best_class({targets, targets + units_.outputs()});
  if (own == best_class({predicted, predicted + units_.outputs()})) return std::nullopt;
  std::ranges::fill(class_units_, 0);
  for (Index lane = 1; lane <= units_.count(); ++lane) ++class_units_[class_of(lane)];
  const auto most = std::ranges::max_element(class_units_);
  if (*most <= 2 * class_units_[own] + 1) return std::nullopt;
  return most - class_units_.begin();
}

void Ran::platt_step(const double* x) {
  const StepwiseKernels& simd = stepwise();
  const double* values = units_.values();
  const double rate = stable_rate(options_.learning_rate, simd.dot(values, values, units_.width()));
  for (Index k = 0; k < units_.outputs(); ++k) scaled_errors_[k] = rate * errors_[k] * error_scale(k) * error_scale(k);
  units_.pull_centers(x, scaled_errors_.data());
  for (Index k = 0; k < units_.outputs(); ++k)
    simd.add_scaled(rate * errors_[k], values, units_.width(), units_.weights(k));
}

void Ran::filter_step(const double* x) {
  const Index features = units_.features();
  for (Index k = 0; k < units_.outputs(); ++k) {
    scaled_errors_[k] = std::clamp(errors_[k] * scales_.scales()[features + k], -kOutlier, kOutlier);
  }
  filter_->step(units_, x, feature_scales(), scaled_errors_.data(), scales_.spreads() + features, options_.forgetting);
}

// The mean square of the unit's scaled outputs, over the rows since it was added.
double Ran::importance(Index lane) {
  double squares = 0;
  for (Index k = 0; k < units_.outputs(); ++k) {
    const double weight = units_.weights(k)[lane] * error_scale(k);
    squares += weight * weight;
  }
  return squares * units_.activity()[lane] / std::max(units_.age()[lane] + static_cast<double>(unreviewed_), 1.0);
}

void Ran::remove(Index lane) {
  units_.remove(lane);
  if (filter_) filter_->remove_unit(lane);
}

// Prunes, sparing the units added since the last review, and lets old activity fade.
void Ran::review() {
  const double threshold = *options_.prune_threshold;
  const double fading = std::pow(options_.forgetting, kReviewRows);
  for (Index lane = units_.count(); lane >= 1; --lane) {
    if (units_.age()[lane] > 0 && importance(lane) < threshold * threshold) {
      remove(lane);
      continue;
    }
    units_.activity()[lane] *= fading;
    units_.age()[lane] = std::max((units_.age()[lane] + kReviewRows) * fading, 1.0);
  }
  unreviewed_ = 0;
}

NetworkParameters Ran::network() const {
  NetworkParameters network = units_.network();
  if (options_.standardize) network.hidden.input.scales.assign(feature_scales(), feature_scales() + units_.features());
  return network;
}

void Ran::write(const StateWriter& out, const SaveOptions& options) const {
  out("delta", delta_);
  out("unreviewed", unreviewed_);
  RunningScales::for_each_record(scales_, out);
  if (options.rows) {
    Reservoir::for_each_record(past_, out.within("past"));
  } else {
    const Reservoir past = stand_ins();
    Reservoir::for_each_record(past, out.within("past"));
  }
  units_.write(out);
  if (filter_) filter_->write(out);
}

void Ran::read(const StateReader& in) {
  in("delta", delta_);
  in("unreviewed", unreviewed_);
  RunningScales::for_each_record(scales_, in);
  for (Index k = 0; k < units_.features() + units_.outputs(); ++k)
    require_non_negative(scales_.spreads()[k], "a spread");
  Reservoir::for_each_record(past_, in.within("past"));
  units_.read(in);
  if (filter_) filter_->read(in, units_.count());
}

}  // namespace rbfnet
