#include "train/fit/part_fit.hpp"

#include <algorithm>
#include <cmath>

#include "calibrate/error_measurement.hpp"
#include "calibrate/uncertainty.hpp"
#include "model/link.hpp"
#include "solve/inducing_posterior.hpp"
#include "solve/seeds.hpp"
#include "solve/solve.hpp"
#include "train/fit/assessment.hpp"
#include "train/fit/size_choice.hpp"

namespace rbfnet {
namespace {

constexpr double kKneeMargin = 0.5;  // above the largest fitted log mean

// Gives an estimate its ensemble, its link and its uncertainty, and reports its errors.
class Finisher {
 public:
  Finisher(const PartProblem& problem, Blender& blender, double optimism, const Settings& settings)
      : problem_(problem),
        table_(problem.table),
        part_(problem.part),
        blender_(blender),
        settings_(settings),
        optimism_(optimism) {}

  void finish(Estimate& estimate, Report& report) {
    if (blender_.loss() == OutputLoss::classes) return finish_classifier(estimate, report);
    blender_.loss() == OutputLoss::labels ? finish_labels(estimate, report) : finish_regression(estimate, report);
  }

 private:
  double blend(Estimate& estimate, double optimism) {
    return blender_.blend({estimate.network, estimate.validation, estimate.fitted}, optimism);
  }

  // Without the rows, many small clusters stand for them: each as one observation, at its mean.
  std::pair<Matrix, std::vector<double>> anchors_and_noise(const Estimate& estimate) const {
    constexpr Index kLeastAnchors = 256;
    const Table working = problem_.linearized(estimate.belief);
    if (estimate.rule != CenterRule::inducing) return {working.points.x, noise_of(working, part_)};
    Matrix anchors = estimate.network.hidden.centers;
    if (anchors.rows() < kLeastAnchors && has_units(part_.kernel))
      anchors = inducing_points(table_, part_.kernel, kLeastAnchors);
    std::vector<double> noise;
    for (const auto& cluster : clusters_around(JointSpace(part_.kernel, anchors), anchors, working.points.x)) {
      const double weight = estimate.rows_per_sampled * as_vector(working.points.weights)(std::span(cluster)).sum();
      noise.push_back(noise_at(part_.alpha, weight) +
                      part_.kernel.group_variance / static_cast<double>(cluster.size() + 1));
    }
    return {std::move(anchors), std::move(noise)};
  }

  void finish_labels(Estimate& estimate, Report& report) {
    const Sample truth = estimate.validation.reported.truth(table_);
    if (blend(estimate, 1) == 0) {
      rescale(as_logits(OutputLoss::labels, estimate.validation.reported.sums, truth),
              {estimate.network, estimate.validation, estimate.fitted});
    }
    const Dense<> wrong =
        ((estimate.validation.reported.sums.array() > 0).cast<double>() - to_dense(truth.y).array()).abs();
    report.validation_error = as_vector(truth.weights).dot(wrong.rowwise().mean()) / as_vector(truth.weights).sum();
    report.training_rmse = training_rmse((estimate.fitted.array().tanh() + 1) / 2);
  }

  // To first order, the search has moved each held-out output toward its own label by this much.
  void finish_classifier(Estimate& estimate, Report& report) {
    const Linearization linearization = linearize(part_.likelihood, table_.points.x, estimate.belief);
    const Vector& curvatures = linearization.curvatures;
    const Table working = table_.linearized(linearization);
    for (HeldOut* held_out : {&estimate.validation.reported, &estimate.validation.calibrating}) {
      const Vector pulls = curvatures(std::span<const Index>(held_out->points)) / curvatures.mean();
      held_out->sums += (optimism_ - 1) * pulls.asDiagonal() * (held_out->sums - to_dense(held_out->truth(working).y));
    }
    const bool blended = blend(estimate, 1) > 0;
    const Family family = blended ? Family::softmax : part_.likelihood.family;
    assess_classifier(estimate.validation, table_, family, estimate.network, report);
    Dense<> scores = estimate.fitted;
    if (family == Family::softmax) {
      // Against targets of -1, the loss's derivatives are the probabilities.
      Dense<> chances;
      softmax_loss(scores / (scores.cols() == 1 ? 2 : 1), -Dense<>::Ones(scores.rows(), scores.cols()),
                   Vector::Ones(scores.rows()), chances);
      scores = (scores.cols() == 1 ? 1 : 2) * chances.array() - 1;
    }
    report.training_rmse = training_rmse(scores);
  }

  void finish_regression(Estimate& estimate, Report& report) {
    const bool logged = has_log_link(part_.likelihood.family);
    auto [anchors, anchor_noise] = anchors_and_noise(estimate);
    Vector scales = problem_.rough.scales;
    if (estimate.rule == CenterRule::inducing) {
      HeldOut& held_out = estimate.validation.calibrating;
      const LocalVariance variance(part_.kernel, anchors, anchor_noise);
      held_out.variances = variance.at(rows_of(table_.points.x, held_out.points)) / noise_unit(part_);
      // The likelihood's scales belong to the far smaller variances given every row.
      scales /= 1 + held_out.variances.mean();
    }
    const double share = blend(estimate, optimism_);
    optimism_ = std::lerp(optimism_, 1, share);
    // Unlike the layers, an ensemble is no surer on a training row than beside it. So its doubt counts as noise.
    RecipePart blended = part_;
    blended.kernel.group_variance += share * noise_unit(part_) * estimate.validation.calibrating.variances.mean();
    NetworkParameters& network = estimate.network;
    Validation& validation = estimate.validation;
    if (logged) {
      // The bias makes the fitted total the actual one, which only Poisson's likelihood does of itself.
      const auto weights = as_vector(table_.points.weights);
      const double actual = weights.dot(transposed(table_.points.y).row(0));
      const double shift =
          settings_.fit_intercept ? std::log(actual / weights.dot(estimate.fitted.col(0).array().exp().matrix())) : 0;
      network.bias[0] += shift;
      for (Dense<>* sums : {&estimate.fitted, &validation.reported.sums, &validation.calibrating.sums})
        sums->array() += shift;
      network.log_links = {{.knee = estimate.fitted.maxCoeff() + kKneeMargin}};
    }
    const auto through_link = [&](const Dense<>& sums) -> Dense<> {
      if (network.log_links.empty()) return sums;
      return sums.unaryExpr([&](double sum) { return linked(network.log_links[0], sum); });
    };
    report.training_rmse = training_rmse(through_link(estimate.fitted));
    report.validation_error = optimism_ * prediction_error(to_matrix(through_link(validation.reported.sums)),
                                                           validation.reported.truth(table_), 0);
    Uncertainty& uncertainty = network.uncertainties.emplace_back(
        measure_uncertainty(blended, validation.calibrating, through_link(validation.calibrating.sums),
                            validation.calibrating.truth(table_), scales, problem_.independent, optimism_));
    uncertainty.anchors = std::move(anchors);
    const auto targets = transposed(table_.targets);
    uncertainty.non_negative =
        targets.minCoeff() >= 0 && targets.rowwise().minCoeff().maxCoeff() < *report.validation_error;
    uncertainty.anchor_noise = std::move(anchor_noise);
  }

  double training_rmse(const Dense<>& predictions) const {
    return std::hypot(prediction_error(to_matrix(predictions), table_.points, 0),
                      std::sqrt(as_vector(table_.points.scatter).mean()));
  }

  const PartProblem& problem_;
  const Table& table_;
  const RecipePart& part_;
  Blender& blender_;
  const Settings& settings_;
  double optimism_;  // of the held-out rows at hand
};

}  // namespace

std::optional<PartFit> fit_part(const RowSource& rows, const Table& table, const RawRows* raw, RecipePart& part,
                                bool screens, const Settings& settings, Report& report) {
  PartProblem problem(table, part, screens);
  Estimator estimator(rows, problem, settings);
  Estimate full = estimator.on_every_point();
  // No one share for an ensemble suits both kinds.
  if (estimator.has_two_kinds_of_query() && raw != nullptr && !raw->many_levels) raw = nullptr;
  Blender blender(problem, raw, settings);
  std::optional<Estimate> chosen = choose_size(std::move(full), problem, estimator, blender, settings);
  if (!chosen) return std::nullopt;

  const bool repeats_search = settings.recipe.parts.empty() && is_wide(problem.table);
  if (repeats_search) estimator.hold_out_search(chosen->validation);
  report.centers = name(chosen->rule);
  report.penalty = name(Penalty::smoothness);
  report.solver = name(Solver::cholesky);
  report.alpha = part.alpha * settings.weight_unit(table, rows.survey());
  report.outliers = problem.set_aside;
  if (settings.alpha == 0.0 && chosen->miss > 0) {
    report.stop_reason = "ill-conditioned";
    report.warnings.push_back(ill_conditioned_warning(chosen->miss));
  }
  Finisher(problem, blender, repeats_search ? 1 : part.optimism, settings).finish(*chosen, report);
  return PartFit{std::move(chosen->network), estimator.clustered(), chosen->rule != CenterRule::inducing};
}

}  // namespace rbfnet
