#include "trainers/batch/repeats.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "model/link.hpp"

namespace rbfnet {
namespace {

Vector variance_merged_away(const Sample& sample, const Survey& survey) {
  const Vector total = survey.scatter.tail(survey.outputs) / survey.weight;
  const Vector shares = as_vector(sample.weights) / as_vector(sample.weights).sum();
  const Vector between = (transposed(sample.y).colwise() - survey.mean.tail(survey.outputs)).cwiseAbs2() * shares;
  constexpr double kRounding = 1e-12;
  return ((total - between).array() > kRounding * total.array()).select(total - between, 0);
}

// Whether the points are at least half of all the combinations of their features' values, and no
// feature has more than `most_values`.
bool fills_a_table(const Sample& sample, Index most_values) {
  Index cells = 1;
  const auto features = transposed(sample.x);
  for (Index k = 0; k < features.rows(); ++k) {
    const Vector feature = features.row(k);
    const Index values = std::ssize(std::set<double>(feature.begin(), feature.end()));
    cells *= values;
    if (values > most_values || cells > 2 * sample.rows()) return false;
  }
  return true;
}

// A contingency table has just one row for each class that a point has, and counts of any size.
bool is_tally(const Sample& sample, const Survey& survey) {
  if (survey.n_classes == 0 || !sample.complete || survey.rows == sample.rows()) return false;
  Index cells = 0;
  for (Index i = 0; i < sample.rows(); ++i) {
    for (Index k = 0; k < survey.n_classes; ++k)
      cells += class_share({sample.y.row(i), sample.y.row(i + 1)}, k) > 1e-12 ? 1 : 0;
  }
  return cells == survey.rows;
}

double repeats_a_point(const Sample& sample, const Survey& survey) {
  return survey.weight / weight_of_one(sample, survey) / static_cast<double>(sample.rows());
}

// Each point's mean took one row's share of the noise.
Vector with_means_share(const Vector& variance, double repeats) { return variance / (1 - 1 / repeats); }

}  // namespace

double weight_of_one(const Sample& sample, const Survey& survey) {
  constexpr double kMostCopies = 16;
  const double mean = survey.weight / static_cast<double>(survey.rows);
  return survey.weight == std::floor(survey.weight) && mean >= 1 && (mean <= kMostCopies || is_tally(sample, survey))
             ? 1
             : mean;
}

double error_among_repeats(const Sample& sample, const Survey& survey) {
  return sample.complete && survey.rows > sample.rows() ? variance_merged_away(sample, survey).mean() : 0;
}

Vector noise_among_repeats(const Sample& sample, const Survey& survey) {
  if (!sample.complete || survey.rows == sample.rows()) return Vector::Zero(survey.outputs);
  return with_means_share(variance_merged_away(sample, survey), repeats_a_point(sample, survey)).cwiseSqrt();
}

std::optional<Vector> variance_of_repeats(const Sample& sample, const Survey& survey) {
  constexpr Index kFewPoints = 32;
  constexpr Index kFewValues = 4;
  constexpr double kClearShare = 0.05;
  const Index points = sample.rows();
  const double repeats = repeats_a_point(sample, survey);
  if (repeats < 2 || (!sample.complete && points > 4096)) return std::nullopt;
  const Vector total = survey.scatter.tail(survey.outputs) / survey.weight;
  const Vector within = variance_merged_away(sample, survey);
  const bool disagree = (within.array() > kClearShare * total.array()).any();
  // Targets that agree may be mere weights, or a file read twice, unless the points are all there can be.
  const bool many = repeats >= 4 && (disagree || points <= kFewPoints || fills_a_table(sample, kFewValues));
  // One feature's values always fill their table, so that proves nothing without scatter among repeats.
  const Index most_values = within.maxCoeff() > 0 ? points : survey.rows >= 4 * points ? points / 2 : kFewValues;
  if (!many && !(survey.rows >= 2 * points && fills_a_table(sample, most_values))) return std::nullopt;
  return with_means_share(within, repeats);
}

double alpha_for_noise(const Vector& noise, const Sample& sample, const Survey& survey) {
  const Eigen::ArrayXd total = survey.scatter.tail(survey.outputs) / survey.weight;
  const double share = std::min((total > 0).select(noise.array() / total, 0).mean(), 0.99);
  return weight_of_one(sample, survey) * std::max(share / (1 - share), 1e-6);
}

}  // namespace rbfnet
