#include "train/online/running_scales.hpp"

namespace rbfnet {
namespace {

// For this many rows the spreads follow every row, up or down.
constexpr Index kFirstRows = 32;
// The growth of a variance that calls for a step.
constexpr double kStep = 1.5;
// A target may count as this many times as far from the mean as was expected.
constexpr double kLeadFactor = 3;

}  // namespace

RunningScales::RunningScales(Index features, Index outputs, bool classifies)
    : features_(features),
      followed_(features + (classifies ? 0 : outputs)),
      moments_(followed_),
      spreads_(features + outputs, 1.0),
      scales_(spreads_) {
  clear();
}

void RunningScales::clear() {
  moments_.clear();
  std::fill_n(spreads_.begin(), followed_, 0.0);
  std::fill_n(scales_.begin(), followed_, 0.0);
}

bool RunningScales::features_vary() const {
  return std::any_of(spreads_.begin(), spreads_.begin() + features_, [](double spread) { return spread > 0; });
}

bool RunningScales::has_remote_target(const double* row) const {
  for (Index k = features_; k < followed_; ++k) {
    if (std::abs(row[k] - moments_.mean[k]) > kOutlier * spreads_[k]) return true;
  }
  return false;
}

double RunningScales::add(const double* row, const double* expected) {
  if (moments_.rows < kFirstRows) {
    moments_.add(row);
    return adopt();
  }
  moments_.add(row, [&](Index k) {
    if (spreads_[k] == 0) return std::numeric_limits<double>::infinity();
    const bool foreseen = k >= features_ && expected != nullptr;
    const double lead = foreseen ? std::abs(expected[k - features_] - moments_.mean[k]) : 0;
    return std::max(kOutlier * spreads_[k], kLeadFactor * lead);
  });
  const double limit = kStep * static_cast<double>(moments_.rows);
  for (Index k = 0; k < followed_; ++k) {
    if (moments_.scatter[k] > limit * spreads_[k] * spreads_[k] && moments_.spread(k) > 0) return adopt();
  }
  return 1;
}

double RunningScales::adopt() {
  double varying = 0;
  for (Index k = 0; k < followed_; ++k) {
    const double spread = moments_.spread(k);
    if (spread > (moments_.rows > kFirstRows ? spreads_[k] : 0)) spreads_[k] = spread;
    if (k < features_ && spreads_[k] > 0) ++varying;
  }
  double log_change = 0;
  double changed = 0;
  for (Index k = 0; k < followed_; ++k) {
    if (spreads_[k] == 0) continue;
    const double scale = 1 / (spreads_[k] * (k < features_ ? std::sqrt(varying) : 1));
    if (k < features_ && scales_[k] > 0) {
      log_change += std::log(scale / scales_[k]);
      ++changed;
    }
    scales_[k] = scale;
  }
  return changed > 0 ? std::exp(log_change / changed) : 1;
}

}  // namespace rbfnet
