#include "trainers/batch/assessment.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/buffer.hpp"
#include "stages/calibration.hpp"
#include "stages/error_measurement.hpp"
#include "trainers/batch/repeats.hpp"

namespace rbfnet {
namespace {

Vector target_deviations(const Survey& survey) { return survey.deviation().tail(survey.outputs); }

// Leaving out one copy of a row, rather than all of them, moves its prediction that much less.
Matrix with_one_copy_out(const Matrix& all_out, const Sample& truth, const NetworkParameters& network) {
  Matrix outputs = Network(network).predict(truth.x);
  const Vector shares = as_vector(truth.weights).cwiseMax(1).cwiseInverse();
  // A point that only its own copies explain has a wild prediction without them.
  const double range = transposed(truth.y).maxCoeff() - transposed(truth.y).minCoeff();
  transposed(outputs) +=
      (transposed(all_out) - transposed(outputs)).cwiseMax(-range).cwiseMin(range) * shares.asDiagonal();
  return outputs;
}

// Merging averaged noise away: from a row of weight w, the share 1 - 1 / w of its variance. So the
// errors are drawn again with it, each row's as often as its weight deserves.
void restore_noise(Sample& truth, Dense<>& errors, const Vector& noise, Random& random) {
  constexpr double kLeastDraws = 2048;
  const double total = as_vector(truth.weights).sum();
  std::vector<Index> rows;
  std::vector<double> parts;
  for (Index i = 0; i < truth.rows(); ++i) {
    const double draws = std::ceil(kLeastDraws * truth.weights[i] / total);
    rows.insert(rows.end(), static_cast<std::size_t>(draws), i);
    parts.resize(rows.size(), draws);
  }
  truth = truth.subset(rows);
  errors = errors(rows, Eigen::placeholders::all).eval();
  for (Index i = 0; i < errors.rows(); ++i) {
    const double lost = 1 - 1 / std::max(truth.weights[i], 1.0);
    truth.weights[i] /= parts[i];
    for (Index k = 0; k < errors.cols(); ++k) {
      const double radius = std::sqrt(-2 * lost * std::log1p(-random.uniform()));
      errors(i, k) += noise[k] * radius * std::cos(2 * std::numbers::pi * random.uniform());
    }
  }
}

}  // namespace

std::vector<Index> rows_to_hold_out(const Sample& sample, Index count, bool shuffled, Random& random) {
  std::vector<Index> rows(sample.rows());
  std::iota(rows.begin(), rows.end(), Index{0});
  if (count >= sample.rows()) return rows;
  if (!shuffled) rows = random.permutation(sample.rows());
  return {rows.end() - count, rows.end()};
}

void assess(const HeldOut& held_out, const Sample& sample, const Survey& survey, NetworkParameters& network,
            Report& report, Random& random) {
  Sample truth = sample.subset(held_out.rows);
  for (double& weight : truth.weights) weight /= weight_of_one(survey);
  const std::optional<Vector> repeats = variance_of_repeats(sample, survey);
  // Exact copies say nothing of how far a regression errs between them.
  const bool by_copy = repeats && (survey.n_classes > 0 || repeats->maxCoeff() > 0);
  const Matrix outputs = by_copy ? with_one_copy_out(held_out.outputs, truth, network) : held_out.outputs;
  if (survey.n_classes > 0) {
    double evidence = 1;
    if (!held_out.stands_for.empty()) {
      for (Index i = 0; i < truth.rows(); ++i) truth.weights[i] *= held_out.stands_for[i];
      evidence = as_vector(held_out.stands_for).mean();
    }
    report.validation_error = prediction_error(outputs, truth, survey.n_classes);
    network.link = calibrate(outputs, truth, survey.n_classes, evidence);
    return;
  }
  Dense<> errors = to_dense(truth.y) - to_dense(outputs);
  const Vector noise = noise_among_repeats(sample, survey);
  for (double& weight : truth.weights) weight *= weight_of_one(survey) / weight_of_sighting(sample, survey);
  if (noise.maxCoeff() > 0) restore_noise(truth, errors, noise, random);
  report.validation_error = prediction_error(to_matrix(to_dense(truth.y) - errors), truth, 0);
  network.error_bars = measure_error_bars(network.hidden, truth, errors, noise, target_deviations(survey));
}

// Akaike's final prediction error. Several outputs share the total by their errors on a few rows.
void assess_by_training_error(double squared_error, Index parameters, const Sample& sample, const Survey& survey,
                              NetworkParameters& network, Random& random) {
  std::vector<Index> rows(std::clamp<Index>(survey.rows / 32, 64, 1024));
  for (Index& row : rows) row = random.below(sample.rows());
  const Sample probes = sample.subset(rows);
  // Only a complete sample is what was fitted, and then `squared_error` lacks the scatter among its repeats.
  const Vector repeats = as_vector(sample.unmerged.variances);
  Vector shares = Vector::Ones(survey.outputs);
  if (survey.outputs > 1) {
    shares = (transposed(probes.y) - transposed(Network(network).predict(probes.x))).rowwise().squaredNorm();
    if (!sample.complete) shares += static_cast<double>(probes.rows()) * repeats;
    if (shares.sum() > 0) shares /= shares.sum();
  }
  const double used = std::min(static_cast<double>(parameters) / static_cast<double>(survey.rows), 0.5);
  Vector variances = shares * (squared_error / survey.weight);
  if (sample.complete) variances += repeats;
  const Vector noise = (variances * ((1 + used) / (1 - used))).cwiseSqrt();
  network.error_bars = uniform_error_bars(network.hidden, probes.x, noise, target_deviations(survey));
}

}  // namespace rbfnet
