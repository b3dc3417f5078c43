#include "train/online/unit_filter.hpp"

namespace rbfnet {
namespace {

// Starting variances. These constants come from a search on Mackey-Glass and nine other small problems.
constexpr double kWeightVariance = 0.7;
constexpr double kCenterVariance = 0.05;
constexpr double kWidthVariance = 0.02;
// How far forgetting may raise a center's variance: enough to follow a drift. A width's is never
// raised, or on a noisy stream it would wander until wide units cancel in large weights.
constexpr double kCenterDrift = 1e-3;
// A class that comes first must claim its ground with units, and not through the bias.
constexpr double kClassBiasVariance = 1e-4;
// The measurement noise is a share of the recent squared error, so the rows met while the network
// was poor count for little.
constexpr double kNoiseShare = 0.5;
constexpr double kErrorMemory = 128;
constexpr double kLeastNoise = 1e-5;

// The linearisation does not hold for longer moves, in widths.
constexpr double kLongestMove = 0.5;

}  // namespace

Index UnitFilter::parameters(Index features, Index outputs, Index centers, bool moves_units) {
  return moves_units ? outputs + centers * (outputs + features + 1) : 1 + centers;
}

UnitFilter::UnitFilter(Index features, Index outputs, Index max_centers, bool moves_units, bool classifies)
    : features_(features),
      outputs_(outputs),
      moves_units_(moves_units),
      bias_variance_(classifies ? kClassBiasVariance : kWeightVariance),
      covariance_(size_with(max_centers)),
      slopes_(size_with(max_centers) + kPad),
      change_(size_with(max_centers) + kPad) {
  clear();
}

void UnitFilter::clear() { reset(0); }

void UnitFilter::reset(Index centers) {
  recent_error_ = 1;
  centers_ = centers;
  covariance_.clear();
  while (size() < weights_of(1)) covariance_.append(bias_variance_, bias_variance_);
  while (size() < weights_of(centers + 1)) covariance_.append(kWeightVariance, kWeightVariance);
  if (!moves_units_) return;
  while (size() < width_of(1)) covariance_.append(kCenterVariance, kCenterDrift);
  while (size() < width_of(centers + 1)) covariance_.append(kWidthVariance, 0);
}

void UnitFilter::add_unit() {
  const Index lane = ++centers_;
  for (Index i = weights_of(lane); i < weights_of(lane + 1); ++i)
    covariance_.insert(i, kWeightVariance, kWeightVariance);
  if (!moves_units_) return;
  for (Index i = center_of(lane); i < center_of(lane + 1); ++i) covariance_.insert(i, kCenterVariance, kCenterDrift);
  covariance_.append(kWidthVariance, 0);
}

void UnitFilter::remove_unit(Index lane) {
  if (moves_units_) {
    covariance_.remove(width_of(lane));
    for (Index i = center_of(lane + 1) - 1; i >= center_of(lane); --i) covariance_.remove(i);
  }
  for (Index i = weights_of(lane + 1) - 1; i >= weights_of(lane); --i) covariance_.remove(i);
  --centers_;
}

void UnitFilter::step(GrowingUnits& units, const double* x, const double* scales, const double* errors,
                      const double* spreads, double forgetting) {
  const StepwiseKernels& simd = stepwise();
  double squares = 0;
  for (Index k = 0; k < outputs_; ++k) squares += errors[k] * errors[k];
  recent_error_ += (squares / static_cast<double>(outputs_) - recent_error_) / kErrorMemory;
  const double noise = std::max(kNoiseShare * recent_error_, kLeastNoise);
  covariance_.forget(forgetting);

  if (!moves_units_) {
    const double* gain = covariance_.measure(units.values(), noise);
    for (Index k = 0; k < outputs_; ++k) simd.add_scaled(errors[k] * spreads[k], gain, units.width(), units.weights(k));
    return;
  }
  // The outputs are measured in turn, all about the same linearisation.
  const Index width = round_up(size(), kPad);
  std::fill_n(change_.data(), width, 0.0);
  for (Index k = 0; k < outputs_; ++k) {
    if (spreads[k] == 0) continue;
    std::fill_n(slopes_.data(), width, 0.0);
    fill_slopes(units, x, scales, k, spreads[k]);
    const double error = errors[k] - simd.dot(slopes_.data(), change_.data(), width);
    simd.add_scaled(error, covariance_.measure(slopes_.data(), noise), width, change_.data());
  }
  apply_change(units, scales, spreads);
}

// With z = scales * (x - center) / width, the slopes are phi, w phi z and w phi |z|^2.
void UnitFilter::fill_slopes(GrowingUnits& units, const double* x, const double* scales, Index output, double spread) {
  slopes_[output] = 1;
  for (Index lane = 1; lane <= units.count(); ++lane) {
    const double value = units.values()[lane];
    if (value == 0) continue;
    double* by_center = &slopes_[center_of(lane)];
    const double height = value * units.weights(output)[lane] / spread;
    const double per_offset = height * std::sqrt(units.sharpness()[lane]);
    slopes_[weights_of(lane) + output] = value;
    for (Index k = 0; k < features_; ++k) by_center[k] = (x[k] - units.centers(k)[lane]) * scales[k] * per_offset;
    slopes_[width_of(lane)] = height * (units.squares()[lane] * units.sharpness()[lane]);
  }
}

void UnitFilter::apply_change(GrowingUnits& units, const double* scales, const double* spreads) {
  const auto limited = [](double step) { return std::clamp(step, -kLongestMove, kLongestMove); };
  for (Index k = 0; k < outputs_; ++k) units.weights(k)[0] += change_[k] * spreads[k];
  for (Index lane = 1; lane <= units.count(); ++lane) {
    const double* move = &change_[center_of(lane)];
    const double width = 1 / std::sqrt(units.sharpness()[lane]);
    for (Index k = 0; k < outputs_; ++k) units.weights(k)[lane] += change_[weights_of(lane) + k] * spreads[k];
    for (Index k = 0; k < features_; ++k) {
      if (scales[k] > 0) units.centers(k)[lane] += limited(move[k]) * width / scales[k];
    }
    units.widen(lane, std::exp(limited(change_[width_of(lane)])));
  }
}

void UnitFilter::write(const StateWriter& out) const {
  out("recent_error", recent_error_);
  covariance_.write(out.within("covariance"));
}

// Release 0.1 saved its covariance unit by unit, each one's weights, center and width.
std::vector<Index> UnitFilter::positions_by_unit() const {
  std::vector<Index> positions;
  for (Index lane = 0; lane <= centers_; ++lane) {
    for (Index k = 0; k < weights_per_unit(); ++k) positions.push_back(weights_of(lane) + k);
    if (lane == 0) continue;  // the biases
    for (Index k = 0; k < features_; ++k) positions.push_back(center_of(lane) + k);
    positions.push_back(width_of(lane));
  }
  return positions;
}

void UnitFilter::read(const StateReader& in, Index centers) {
  const bool by_unit = in.file.contains(in.prefix + "u");
  const StateReader stored = by_unit ? in : in.within("covariance");
  Covariance::require_stored(stored, size_with(centers));
  reset(centers);
  in("recent_error", recent_error_);
  if (by_unit && moves_units_) {
    covariance_.read_reordered(stored, positions_by_unit());
  } else {
    covariance_.read(stored);
  }
}

}  // namespace rbfnet
