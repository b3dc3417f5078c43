#include "calibrate/uncertainty.hpp"

#include <cmath>

#include "base/statistics.hpp"
#include "calibrate/error_measurement.hpp"
#include "model/uncertainty.hpp"
#include "solve/curves.hpp"

namespace rbfnet {
namespace {

using Eigen::ArrayXd;

// What each prior is worth, in held-out rows.
constexpr double kRowsForScale = 3;
constexpr double kRowsForNormality = 30;
constexpr double kRatioPrior = 1;  // the deviation of the log of gain / noise
constexpr double kMostWeight = 4;  // over the mean, so that a few heavy rows do not decide
constexpr Index kLeastLevels = 39;
constexpr Index kMostLevels = 199;

// The r for which errors of the variance noise + r * doubt are most likely. Laplace's distribution keeps one
// wild row from deciding. A row of `sizes` has its errors in every output.
double doubt_ratio(const ArrayXd& sizes, const ArrayXd& noise, const ArrayXd& doubt, const ArrayXd& weights) {
  double best = 0;
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](double log_ratio) {
    const ArrayXd deviations = (noise + std::exp(log_ratio) * doubt).sqrt();
    const double loss = weights.sum() * std::log((weights * sizes / deviations).sum() + 1e-300) +
                        (weights * deviations.log()).sum() + std::pow(log_ratio / kRatioPrior, 2) / 2;
    if (loss < least) std::tie(least, best) = std::pair(loss, log_ratio);
  };
  for (int step = -8; step <= 8; ++step) consider(step / 2.0);
  // Where some rows have only noise and others only doubt, an error in r goes whole into their intervals.
  for (const double step : {0.25, 0.125}) {
    const double middle = best;
    consider(middle - step);
    consider(middle + step);
  }
  return std::exp(best);
}

}  // namespace

Uncertainty measure_uncertainty(const RecipePart& part, const HeldOut& held_out, const Dense<>& means,
                                const Sample& truth, const Vector& scales, double independent, double optimism) {
  const Index outputs = means.cols();
  ArrayXd weights = as_vector(truth.weights).array() / as_vector(truth.weights).mean();
  weights = weights.min(kMostWeight);
  const auto rows = independent * static_cast<double>((weights > 0).count());
  // Rows set aside have no errors.
  const Eigen::ArrayXXd errors =
      optimism * ((to_dense(truth.y) - means).array().colwise() * (weights > 0).cast<double>());
  const double flat_noise = noise_unit(part) + part.kernel.group_variance;
  ArrayXd noise = ArrayXd::Constant(means.rows(), flat_noise);
  ArrayXd doubt = noise_unit(part) * held_out.variances;
  if (has_log_link(part.likelihood.family)) {
    noise *= (means.col(0).array() / part.likelihood.level).pow(variance_power(part.likelihood.family)).max(1e-30);
    noise *= part.likelihood.level * part.likelihood.level;
    doubt *= means.col(0).array().square();
  }
  const ArrayXd units = errors.abs().colwise().mean().max(1e-300);
  const ArrayXd sizes = (errors.rowwise() / units.transpose()).square().rowwise().sum().sqrt();
  const double ratio = doubt_ratio(sizes, noise, doubt, weights);
  ArrayXd variances = noise + ratio * doubt;

  Uncertainty uncertainty;
  // A held-out prediction moves a little against its own target, so its fine detail would give the error away.
  Vector sums;
  if (outputs == 1) {
    const double median = robust_spread(to_vector(held_out.sums)).median;
    const double step = has_log_link(part.likelihood.family)
                            ? 0.1
                            : std::max(units[0], 1e-3 * (held_out.sums.array() - median).abs().maxCoeff()) / 3;
    sums = median + step * ((held_out.sums.array() - median) / step).round();
  }
  uncertainty.spread = variance_curves(truth.x, sums, sizes / variances.sqrt(), independent);
  variances *= variance_factors(uncertainty.spread, truth.x, sums).array();

  const Index levels = std::clamp(means.rows(), kLeastLevels, kMostLevels);
  const Vector normal = Vector::LinSpaced(levels, 1, static_cast<double>(levels)).unaryExpr([&](double rank) {
    // Student's, to first order, for a scale that is measured on so many rows.
    const double z = normal_quantile(rank / static_cast<double>(levels + 1));
    return z * (1 + (z * z + 1) / (4 * (rows + kRowsForScale)));
  });
  const ArrayXd shares = weights / weights.sum();
  uncertainty.quantiles = Matrix(levels, outputs);
  for (Index k = 0; k < outputs; ++k) {
    const ArrayXd standardized = errors.col(k) / variances.sqrt();
    const double measured = (shares * standardized.square()).sum();
    const double scale = measured > 0 ? std::lerp(measured, scales[k], kRowsForScale / (rows + kRowsForScale)) : 0;
    const double level = has_log_link(part.likelihood.family) ? part.likelihood.level : 1;
    uncertainty.noise.push_back(scale * flat_noise * level * level);
    uncertainty.gain.push_back(scale * ratio);
    const double trust = scale > 0 ? rows / (rows + kRowsForNormality) : 0;
    transposed(uncertainty.quantiles).row(k) =
        (1 - trust) * normal + trust * weighted_quantiles(standardized, shares, levels) / std::sqrt(scale + 1e-300);
  }
  return uncertainty;
}

}  // namespace rbfnet
