#include "trainers/batch/repeats.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace rbfnet {
namespace {

Vector variance_merged_away(const Sample& sample, const Survey& survey) {
  const Vector total = survey.scatter.tail(survey.outputs) / survey.weight;
  const Vector shares = as_vector(sample.weights) / as_vector(sample.weights).sum();
  const Vector between = (transposed(sample.y).colwise() - survey.mean.tail(survey.outputs)).cwiseAbs2() * shares;
  constexpr double kRounding = 1e-12;
  return ((total - between).array() > kRounding * total.array()).select(total - between, 0);
}

// Whether the points are at least half of all the combinations of their features' few values.
bool fills_a_table(const Sample& sample) {
  constexpr Index kFewValues = 4;
  Index cells = 1;
  const auto features = transposed(sample.x);
  for (Index k = 0; k < features.rows(); ++k) {
    const Vector feature = features.row(k);
    const Index values = std::ssize(std::set<double>(feature.begin(), feature.end()));
    cells *= values;
    if (values > kFewValues || cells > 2 * sample.rows()) return false;
  }
  return true;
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
  if ((within.array() > kClearShare * total.array()).any()) return within;
  // Targets that agree may be mere weights, or a file read twice, unless the points are all there can be.
  const bool copies = std::ranges::all_of(sample.weights, [](double weight) { return weight == std::floor(weight); });
  if ((sample.complete && !copies) || !(sample.rows() <= kFewPoints || fills_a_table(sample))) return std::nullopt;
  return within;
}

}  // namespace rbfnet
