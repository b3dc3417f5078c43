#include "trainers/batch/wide.hpp"

#include <algorithm>
#include <cmath>

#include "model/link.hpp"
#include "stages/calibration.hpp"
#include "trainers/batch/implied.hpp"

namespace rbfnet {
namespace {

constexpr Index kFolds = 4;
constexpr Index kLeastRows = 20;
constexpr Index kSafeRowsPerFeature = 6;

// Merged rows as a classifier's data: one row for each class that a point has.
class LabelledRows {
 public:
  LabelledRows(const Sample& sample, Index n_classes) : n_classes_(n_classes) {
    std::vector<Index> rows;
    for (Index i = 0; i < sample.rows(); ++i) {
      for (Index k = 0; k < n_classes; ++k) {
        const double share = class_share({sample.y.row(i), sample.y.row(i + 1)}, k);
        if (share <= 0) continue;
        rows.push_back(i);
        labels_.push_back(static_cast<std::int32_t>(k));
        weights_.push_back(share * sample.weights[i]);
      }
    }
    x_ = sample.subset(rows).x;
  }
  Dataset view() const { return {.x = x_, .labels = labels_, .n_classes = n_classes_, .weights = weights_}; }

 private:
  Matrix x_;
  std::vector<std::int32_t> labels_;
  std::vector<double> weights_;
  Index n_classes_;
};

Draft solved_on(Sample sample, Index n_classes, const FitOptions& options, Random& random) {
  sample.complete = true;
  const LabelledRows rows(sample, n_classes);
  return solved(LocalRows(rows.view()), sample, options, random);
}

Matrix cross_validated(const Sample& sample, Index n_classes, const FitOptions& options, Random& random) {
  // Dealing out the rows class by class keeps the classes' shares in each fold.
  std::vector<Index> order(sample.rows());
  std::iota(order.begin(), order.end(), Index{0});
  std::ranges::stable_sort(order, {}, [&](Index i) { return best_class({sample.y.row(i), sample.y.row(i + 1)}); });
  Matrix outputs = sample.y;
  for (Index fold = 0; fold < kFolds; ++fold) {
    std::vector<Index> seen;
    std::vector<Index> unseen;
    for (Index i = 0; i < sample.rows(); ++i) (i % kFolds == fold ? unseen : seen).push_back(order[i]);
    std::ranges::sort(seen);
    const Network network(solved_on(sample.subset(seen), n_classes, options, random).network);
    const Matrix predictions = network.predict(sample.subset(unseen).x);
    transposed(outputs)(Eigen::placeholders::all, unseen) = transposed(predictions);
  }
  return outputs;
}

double calibrated_log_loss(const Matrix& outputs, const Sample& truth, Index n_classes) {
  const Link link = calibrate(outputs, truth, n_classes);
  std::vector<double> probabilities(n_classes);
  double loss = 0;
  for (Index i = 0; i < truth.rows(); ++i) {
    class_probabilities(link, {outputs.row(i), outputs.row(i + 1)}, probabilities);
    for (Index k = 0; k < n_classes; ++k) {
      loss -=
          truth.weights[i] * class_share({truth.y.row(i), truth.y.row(i + 1)}, k) * std::log(probabilities[k] + 1e-300);
    }
  }
  return loss;
}

}  // namespace

void cross_check_metric(Draft& draft, const Sample& sample, const Survey& survey, const FitOptions& options,
                        Random& random) {
  const Index varying = (survey.low.array() < survey.high.array()).head(survey.features).count();
  const bool wide =
      sample.rows() >= kLeastRows && sample.rows() <= std::min(kMostHeldOut, kSafeRowsPerFeature * varying);
  if (survey.n_classes == 0 || !wide || !sample.complete || draft.report.metric == name(Metric::euclidean) ||
      !layout_is_free(options) || refinement_asked(options) != Refine::none) {
    return;
  }
  Matrix& outputs = draft.held_out.value().outputs;
  outputs = cross_validated(sample, survey.n_classes, options, random);
  if (options.metric != Metric::automatic) return;
  FitOptions euclidean = options;
  euclidean.metric = Metric::euclidean;
  Draft plain = solved_on(sample, survey.n_classes, euclidean, random);
  if (calibrated_log_loss(plain.held_out.value().outputs, sample, survey.n_classes) <
      calibrated_log_loss(outputs, sample, survey.n_classes)) {
    draft = std::move(plain);
  }
}

}  // namespace rbfnet
