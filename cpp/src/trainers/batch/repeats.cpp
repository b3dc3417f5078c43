#include "trainers/batch/repeats.hpp"

namespace rbfnet {
namespace {

Vector variance_merged_away(const Sample& sample, const Survey& survey) {
  const Vector total = survey.scatter.tail(survey.outputs) / survey.weight;
  const Vector shares = as_vector(sample.weights) / as_vector(sample.weights).sum();
  const Vector between = (transposed(sample.y).colwise() - survey.mean.tail(survey.outputs)).cwiseAbs2() * shares;
  constexpr double kRounding = 1e-12;
  return ((total - between).array() > kRounding * total.array()).select(total - between, 0);
}

}  // namespace

double error_among_repeats(const Sample& sample, const Survey& survey) {
  return sample.complete && survey.rows > sample.rows() ? variance_merged_away(sample, survey).mean() : 0;
}

Vector noise_among_repeats(const Sample& sample, const Survey& survey) {
  if (!sample.complete || survey.rows == sample.rows()) return Vector::Zero(survey.outputs);
  // Each point's mean took one row's share of the noise.
  const double taken = static_cast<double>(sample.rows()) / std::max(survey.weight, static_cast<double>(survey.rows));
  return (variance_merged_away(sample, survey) / (1 - taken)).cwiseSqrt();
}

std::optional<Vector> variance_of_repeats(const Sample& sample, const Survey& survey) {
  constexpr double kLeastRepeats = 4;
  constexpr Index kFewPoints = 32;
  constexpr double kClearShare = 0.05;
  if (survey.weight < kLeastRepeats * static_cast<double>(sample.rows())) return std::nullopt;
  if (!sample.complete && sample.rows() > 4096) return std::nullopt;
  const Vector total = survey.scatter.tail(survey.outputs) / survey.weight;
  Vector within = variance_merged_away(sample, survey);
  // Large weights alone do not make rows repeats; targets that disagree do.
  const bool disagree = (within.array() > kClearShare * total.array()).any();
  if (!disagree && sample.rows() > kFewPoints) return std::nullopt;
  return within;
}

}  // namespace rbfnet
