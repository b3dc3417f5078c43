#include "trainers/batch/repeats.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "model/link.hpp"

namespace rbfnet {
namespace {

Vector variance_merged_away(const Sample& sample, const Survey& survey) {
  if (sample.unmerged.variances.empty()) return Vector::Zero(survey.outputs);
  constexpr double kRounding = 1e-12;
  const auto within = as_vector(sample.unmerged.variances).array();
  return (within > kRounding * survey.scatter.tail(survey.outputs).array() / survey.weight).select(within, 0);
}

struct Table {
  Index most_values = 0;  ///< Of any feature.
  double cells = 1;       ///< All combinations of the features' values.
};

Table table_of(const Sample& sample) {
  Table table;
  const auto features = transposed(sample.x);
  for (Index k = 0; k < features.rows() && table.cells < 1e100; ++k) {
    const Vector feature = features.row(k);
    const Index values = std::ssize(std::set<double>(feature.begin(), feature.end()));
    table.most_values = std::max(table.most_values, values);
    table.cells *= static_cast<double>(values);
  }
  return table;
}

// How often the sample saw each of its points, on average.
double repeats_a_point(const Sample& sample, const Survey& survey) {
  return survey.weight / weight_of_sighting(sample, survey) / static_cast<double>(sample.rows());
}

// The same for the middle point. One common point, or copies of a rare class, do not move it.
double typical_repeats(const Sample& sample, const Survey& survey) {
  std::vector<double> weights = sample.weights;
  const auto middle = weights.begin() + sample.rows() / 2;
  std::ranges::nth_element(weights, middle);
  return *middle / weight_of_sighting(sample, survey);
}

// If every count of one class is a multiple of some number that another's are not, that class was
// weighted or copied so many times, and not seen so often.
double class_copies(const Sample& sample, const Survey& survey) {
  if (!survey.whole_weights || !sample.complete || survey.weight > 1e15) return 1;
  std::vector<std::int64_t> divisors(survey.n_classes);
  for (Index i = 0; i < sample.rows(); ++i) {
    for (Index k = 0; k < survey.n_classes; ++k) {
      const double count = sample.weights[i] * class_share({sample.y.row(i), sample.y.row(i + 1)}, k);
      divisors[k] = std::gcd(divisors[k], std::llround(count));
    }
  }
  std::erase(divisors, 0);
  const auto [least, most] = std::ranges::minmax(divisors);
  return static_cast<double>(most) / static_cast<double>(least);
}

// Each point's mean took one row's share of the noise.
Vector with_means_share(const Vector& variance, double repeats) { return variance / (1 - 1 / repeats); }

}  // namespace

double weight_of_one(const Survey& survey) {
  return survey.whole_weights ? 1 : survey.weight / static_cast<double>(survey.rows);
}

double weight_of_sighting(const Sample& sample, const Survey& survey) {
  return sample.complete ? weight_of_one(survey) : survey.weight / static_cast<double>(sample.unmerged.rows);
}

Vector noise_among_repeats(const Sample& sample, const Survey& survey) {
  if (sample.unmerged.rows <= sample.rows()) return Vector::Zero(survey.outputs);
  return with_means_share(variance_merged_away(sample, survey), repeats_a_point(sample, survey)).cwiseSqrt();
}

std::optional<Vector> variance_of_repeats(const Sample& sample, const Survey& survey) {
  constexpr Index kFewPoints = 32;
  constexpr Index kFewValues = 4;
  constexpr double kClearShare = 0.05;
  const Index points = sample.rows();
  const double repeats = repeats_a_point(sample, survey);
  if (repeats < 2) return std::nullopt;
  const double least_typical = survey.n_classes > 0 ? 3.9 * class_copies(sample, survey) : 1.9;
  if (typical_repeats(sample, survey) < least_typical) return std::nullopt;
  const Vector total = survey.scatter.tail(survey.outputs) / survey.weight;
  const Vector within = variance_merged_away(sample, survey);
  const bool disagree = (within.array() > kClearShare * total.array()).any();
  if (repeats >= 4 && disagree) return with_means_share(within, repeats);
  // Targets that agree may be mere weights, or a file read twice, unless the points look like categories.
  const Table table = table_of(sample);
  const bool coded = table.most_values <= std::max(kFewValues, points / 2);
  const bool full = table.cells <= 2 * static_cast<double>(points);
  const bool few = points <= kFewPoints && (coded || sample.x.cols() == 1);
  // One feature's values always fill their table, so that proves nothing without scatter among repeats.
  const bool scatter = within.maxCoeff() > 0;
  if ((repeats >= 4 && (few || (full && coded))) || (full && (scatter || table.most_values <= kFewValues))) {
    return with_means_share(within, repeats);
  }
  return std::nullopt;
}

double alpha_for_noise(const Vector& noise, const Survey& survey) {
  const Eigen::ArrayXd total = survey.scatter.tail(survey.outputs) / survey.weight;
  const double share = std::min((total > 0).select(noise.array() / total, 0).mean(), 0.99);
  return weight_of_one(survey) * std::max(share / (1 - share), 1e-6);
}

}  // namespace rbfnet
