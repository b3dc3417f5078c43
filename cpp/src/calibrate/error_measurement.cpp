#include "calibrate/error_measurement.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/error_bars.hpp"
#include "model/link.hpp"

namespace rbfnet {
namespace {

constexpr Index kMostLevels = 199;

// A held-out row is not a center, so it is measured to the others.
Vector held_out_distances(HiddenLayer hidden, const Matrix& rows) {
  hidden.basis = Basis::linear;
  return as_vector(nearest_units(PackedLayer<double>(hidden), rows, OwnCenter::ignored).distances);
}

ErrorBars far_field(Vector distances, const Vector& deviations) {
  const auto nearly_all = distances.begin() + distances.size() * 99 / 100;
  std::nth_element(distances.begin(), nearly_all, distances.end());
  ErrorBars bars;
  bars.reach = *nearly_all > 0 ? *nearly_all : 1;
  bars.ignorance = to_vector(deviations / 2);
  bars.noise.resize(deviations.size());
  bars.growth.resize(deviations.size());
  return bars;
}

// The g for which errors of size hypot(1, g * distance) are most likely. Laplace's distribution
// keeps one wild row from deciding.
double relative_growth(const Eigen::ArrayXd& misses, const Eigen::ArrayXd& distances, const Eigen::ArrayXd& shares) {
  const double typical = (shares * distances).sum();
  const auto loss = [&](double growth) {
    const Eigen::ArrayXd sizes = (1 + (growth * distances).square()).sqrt();
    return std::log((shares * misses / sizes).sum()) + (shares * sizes.log()).sum();
  };
  double best = 0;
  double least = loss(0) - 1 / static_cast<double>(misses.size());
  for (const double ratio : {0.3, 0.5, 0.8, 1.3, 2.0, 4.0, 10.0}) {
    const double value = typical > 0 ? loss(ratio / typical) : least;
    if (value < least) std::tie(least, best) = std::pair(value, ratio / typical);
  }
  return best;
}

}  // namespace

Vector weighted_quantiles(const Eigen::ArrayXd& scores, const Eigen::ArrayXd& shares, Index levels) {
  std::vector<std::pair<double, double>> sorted;
  for (Index i = 0; i < scores.size(); ++i) sorted.emplace_back(scores[i], shares[i]);
  std::ranges::sort(sorted);
  const auto count = static_cast<double>(scores.size());
  Vector quantiles(levels);
  auto next = sorted.begin();
  double below = next->second;
  for (Index level = 0; level < levels; ++level) {
    const double rank = static_cast<double>(level + 1) / static_cast<double>(levels + 1) * (count + 1);
    while (below * count < rank - 1e-6 && next + 1 != sorted.end()) below += (++next)->second;
    quantiles[level] = next->first;
  }
  return quantiles;
}

ErrorBars measure_error_bars(const HiddenLayer& hidden, const Sample& rows, const Dense<>& errors,
                             const Vector& least_noise, const Vector& deviations) {
  const Eigen::ArrayXd distances = held_out_distances(hidden, rows.x);
  const Eigen::ArrayXd shares = as_vector(rows.weights) / as_vector(rows.weights).sum();
  ErrorBars bars = far_field(distances, deviations);
  bars.quantiles = Matrix(std::min(rows.rows(), kMostLevels), errors.cols());
  for (Index k = 0; k < errors.cols(); ++k) {
    const Eigen::ArrayXd misses = errors.col(k).cwiseAbs();
    const auto noise_with = [&](double growth) {
      return (shares.sqrt() * misses / (1 + (growth * distances).square()).sqrt()).matrix().stableNorm();
    };
    // A new row on a center misses it by its own noise and by some of that center's.
    const double floor = 1.2 * least_noise[k];
    double growth = relative_growth(misses, distances, shares);
    for (int step = 0; step < 30 && noise_with(growth) < floor; ++step) growth *= 0.7;
    bars.noise[k] = noise_with(growth);
    bars.growth[k] = growth * bars.noise[k];
    const Eigen::ArrayXd sizes =
        distances.unaryExpr([&](double distance) { return error_deviation(bars, k, distance); });
    transposed(bars.quantiles).row(k) =
        weighted_quantiles((sizes > 0).select(misses / sizes, 1), shares, bars.quantiles.rows());
  }
  return bars;
}

ErrorBars uniform_error_bars(const HiddenLayer& hidden, const Matrix& rows, const Vector& noise,
                             const Vector& deviations) {
  ErrorBars bars = far_field(held_out_distances(hidden, rows), deviations);
  bars.noise = to_vector(noise);
  return bars;
}

double prediction_error(const Matrix& outputs, const Sample& truth, Index n_classes) {
  const Vector shares = as_vector(truth.weights) / as_vector(truth.weights).sum();
  if (n_classes == 0) {
    const Dense<> errors = (transposed(truth.y) - transposed(outputs)) * shares.cwiseSqrt().asDiagonal();
    return errors.reshaped().stableNorm() / std::sqrt(static_cast<double>(outputs.cols()));
  }
  double rate = 0;
  for (Index i = 0; i < outputs.rows(); ++i) {
    const Index chosen = best_class({outputs.row(i), outputs.row(i + 1)});
    rate += shares[i] * (1 - class_share({truth.y.row(i), truth.y.row(i + 1)}, chosen));
  }
  return rate;
}

}  // namespace rbfnet
