#include "train/online/jump_watch.hpp"

#include <utility>

namespace rbfnet {
namespace {

constexpr Index kWindowRows = 128;
constexpr Index kTrialWindows = 8;
// A jump multiplies or divides a column's spread by this, or moves its mean by as many spreads.
constexpr double kJump = 4;
// The share of the targets' variance that a failing network leaves unexplained.
constexpr double kFailing = 0.05;
// A winner leaves at most half of the variance, and this share of what the old network leaves.
constexpr double kMargin = 0.25;

}  // namespace

JumpWatch::JumpWatch(Index features, Index outputs)
    : features_(features),
      window_(features + outputs),
      previous_(features + outputs),
      errors_(outputs),
      challenger_errors_(outputs) {}

JumpWatch::Advice JumpWatch::add(const double* row, const double* predicted, const double* challenger) {
  window_.add(row);
  for (Index k = 0; k < std::ssize(errors_); ++k) {
    const double target = row[features_ + k];
    errors_[k] += (target - predicted[k]) * (target - predicted[k]);
    if (has_challenger()) challenger_errors_[k] += (target - challenger[k]) * (target - challenger[k]);
  }
  if (window_.rows < kWindowRows) return Advice::carry_on;
  const Advice advice = judge();
  std::swap(window_, previous_);
  clear_window();
  return advice;
}

void JumpWatch::drop_rows() {
  if (window_.reveals_rows()) clear_window();
}

void JumpWatch::clear_window() {
  window_.clear();
  std::ranges::fill(errors_, 0.0);
  std::ranges::fill(challenger_errors_, 0.0);
}

JumpWatch::Advice JumpWatch::judge() {
  const double left = unexplained(errors_);
  if (left > kFailing && differs(kJump, kJump)) {
    trial_windows_ = kTrialWindows;
    return Advice::start_challenger;
  }
  if (!has_challenger()) return Advice::carry_on;
  --trial_windows_;
  // A new network follows a trend well merely because its gain is still high, so the rows must have settled.
  const bool wins =
      left > kFailing && unexplained(challenger_errors_) < std::min(kMargin * left, 0.5) && !differs(kJump, 1);
  if (wins) trial_windows_ = 0;
  return wins ? Advice::take_challenger : Advice::carry_on;
}

bool JumpWatch::differs(double spread_ratio, double shift) const {
  for (Index k = 0; k < std::ssize(window_.mean); ++k) {
    const double least = std::min(window_.spread(k), previous_.spread(k));
    const double most = std::max(window_.spread(k), previous_.spread(k));
    if (least == 0) continue;
    if (most > spread_ratio * least || std::abs(window_.mean[k] - previous_.mean[k]) > shift * most) return true;
  }
  return false;
}

// The mean, over the outputs that vary, of their squared error over their variance.
double JumpWatch::unexplained(const std::vector<double>& errors) const {
  double sum = 0;
  double varying = 0;
  for (Index k = 0; k < std::ssize(errors); ++k) {
    if (window_.spread(features_ + k) == 0) continue;
    sum += errors[k] / window_.scatter[features_ + k];
    ++varying;
  }
  return varying > 0 ? sum / varying : 0;
}

}  // namespace rbfnet
