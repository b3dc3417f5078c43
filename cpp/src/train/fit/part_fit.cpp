#include "train/fit/part_fit.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"
#include "calibrate/calibration.hpp"
#include "calibrate/error_measurement.hpp"
#include "calibrate/uncertainty.hpp"
#include "model/link.hpp"
#include "model/local_variance.hpp"
#include "select/blunders.hpp"
#include "select/select.hpp"
#include "solve/posterior.hpp"
#include "train/fit/assessment.hpp"
#include "train/fit/planner.hpp"

namespace rbfnet {
namespace {

constexpr Index kPilotPoints = 4096;
constexpr double kMostlyNoise = 0.87;  // 1 - leverage
constexpr double kClearlyLess = 0.99;
constexpr double kKneeMargin = 0.5;  // above the largest fitted log mean

// A solved network, and its predictions without the table's last points.
struct Estimate {
  NetworkParameters network;
  Index first_anchor = 0;  // The points from here on condition its variance.
  Dense<> fitted = {};     // its sums at every point, or empty
  Validation validation = {};
  bool clustered = false;
  Report report = {};
};

Table last_points(const Table& table, Index first) {
  return table.subset(std::span<const Index>(first_indices(table.size())).subspan(first));
}

class PartFitter {
 public:
  PartFitter(const RowSource& rows, const Table& table, const RawRows* raw, RecipePart& part, bool screens,
             const Settings& settings, Random& random)
      : rows_(rows), given_(table), raw_(raw), part_(part), settings_(settings), random_(random) {
    table_ = table.with_relative_weights(kInfinity);
    if (screens) table_ = without_blunders(table_, [&](const Table&) { return part; });
    if (has_log_link(part.likelihood.family)) {
      const auto targets = transposed(table_.targets);
      require(targets.minCoeff() >= 0 && targets.maxCoeff() > 0,
              "a log link needs targets of 0 or more, not all 0, but column ", part.outputs[0], " of y has ",
              targets.minCoeff());
    }
    // Near-copies share the weight of one observation.
    together_ = near_copies(table_);
    const Vector own = together_.sizes().cwiseInverse();
    for (Index i = 0; i < table_.size(); ++i) {
      const Index rows = transposed(table_.scatter).col(i).isZero(0) ? 1 : table_.starts[i + 1] - table_.starts[i];
      independent_ += own[i] * static_cast<double>(rows) / static_cast<double>(table_.rows());
    }
    if (!table_.groups.empty()) note_groups(std::ranges::max(table_.group_numbers()) + 1, table_);
    const Vector shares = own(table_.point_of_each_row());
    table_ = table_.with(table_.targets, to_vector(as_vector(table_.weights).cwiseProduct(shares)));
    rough_ = rough_fit(table_, part);
    linearize_table();
    set_aside_ = std::ranges::count(table_.weights, 0.0);
  }

  PartFit run(Report& report) {
    Estimate best = given_.points.complete && settings_.every_point_a_center(given_) ? exact(0) : for_many_points();
    report = std::move(best.report);
    report.outliers = set_aside_;
    NetworkParameters& network = best.network;
    if (best.fitted.size() == 0) best.fitted = to_dense(Network(network).predict(table_.points.x));
    if (table_.n_classes > 0) {
      finish_classifier(best, report);
    } else {
      settings_.multilabel ? finish_labels(best, report) : finish_regression(best, report);
    }
    return {.network = std::move(network), .clustered = best.clustered};
  }

 private:
  // The errors within a group are mostly one error.
  void note_groups(Index count, const Table& table) {
    independent_ = std::min(independent_, static_cast<double>(count) / static_cast<double>(table.rows()));
  }

  void linearize_table() {
    linearization_ = linearize(part_.likelihood, table_.points.x, rough_.belief);
    working_ = table_.linearized(linearization_);
  }

  // The rows of a level lie together by construction, and the level will come again.
  Matrix without_categories(Matrix x) const {
    for (Index f = 0; f < std::ssize(settings_.features) && !settings_.columns.empty(); ++f) {
      if (settings_.columns[settings_.features[f] / kFeatureRoles].is_category()) transposed(x).row(f).setZero();
    }
    return x;
  }

  // Rows are predicted too well by their near-copies, and by the rest of their cluster. Small clusters are taken for
  // subjects, so the report is for new ones. Large ones, such as lines, matter only where there is no noise.
  void hold_out_clusters(const Table& table, Estimate& estimate) {
    constexpr double kEvenSizes = 0.1;  // their relative variance
    constexpr double kMostVisits = 30;
    constexpr double kLeastSubjects = 20;
    Clusters clusters = near_copies(table);
    const bool copied = (clusters.sizes().array() > 1).cast<double>().mean() > kManyCopies;
    if (!copied) clusters = clusters_of(without_categories(table.points.x), part_.kernel);
    if (clusters.empty()) return;
    const double size = clusters.sizes().mean();
    const bool subjects = size <= std::min(kMostVisits, static_cast<double>(table.size()) / kLeastSubjects);
    if (!copied && !subjects && !(table.n_classes == 0 && part_.alpha < kNoiseFree)) return;
    note_groups(std::llround(clusters.sizes().cwiseInverse().sum()), table);
    Validation& validation = estimate.validation;
    HeldOut apart = by_folds(table, clusters.by_row(table), exact_refit(part_), kMostHeldOut);
    const double added = noise_unit(part_) * (apart.variances.mean() - validation.reported.variances.mean());
    // Clusters of one size are a design, which further rows can only extend. Uneven ones may just recur.
    const bool designed = (clusters.sizes().array() / size - 1).square().mean() < kEvenSizes;
    estimate.clustered = copied || (subjects && designed && added > part_.alpha / 4 + kNoiseFree);
    validation.calibrating = copied ? apart : pooled(validation.calibrating, apart);
    if (estimate.clustered) validation.reported = std::move(apart);
    if (copied || !(added > part_.alpha / 4 + kNoiseFree)) return;
    // Queries may be of known clusters or of new ones, and no one share for an ensemble suits both.
    if (raw_ != nullptr && !raw_->many_levels) raw_ = nullptr;
    if (table.size() == table_.size()) together_ = std::move(clusters);
  }

  // With few points a feature, the search itself can learn the targets by heart. So it is repeated on folds.
  void hold_out_search(const Table& table, Validation& validation) {
    Request request = settings_.request(given_, rows_.survey());
    request.may_set_rows_aside = false;
    request.link = has_log_link(part_.likelihood.family) ? LinkRule::log : LinkRule::identity;
    request.loss = part_.likelihood.family == Family::softmax ? Loss::cross_entropy : Loss::squared_error;
    const Refit refit = [&](const Table& training, const Matrix& x) {
      HeldOut held_out{.sums = Dense<>(x.rows(), table.outputs()), .variances = Vector(x.rows())};
      for (const RecipePart& part : select_recipe(training, request).recipe.parts) {
        const HeldOut own = exact_refit(part)(training.columns(part.outputs), x);
        held_out.sums(Eigen::placeholders::all, std::span(part.outputs)) = own.sums;
        held_out.variances = own.variances;
      }
      return held_out;
    };
    std::vector<std::int64_t> groups = table.groups.empty() ? near_copies(table).by_row(table) : table.groups;
    const HeldOut unseen = by_folds(table, groups, refit, table.rows());
    const auto error = [&](const HeldOut& held_out) {
      return prediction_error(to_matrix(means(held_out.sums)), held_out.truth(table), 0);
    };
    const double before = error(validation.reported);
    part_.optimism = table.n_classes == 0 && before > 0 ? std::max(error(unseen) / before, 1.0) : 1;
    optimism_ = 1;
    if (table.n_classes > 0) validation = {.reported = unseen, .calibrating = unseen};
    // A regression keeps its own variances, since those of the folds are in other units.
    Dense<> sums(table.rows(), table.outputs());
    sums(std::span(unseen.rows), Eigen::placeholders::all) = unseen.sums;
    for (HeldOut* held_out : {&validation.reported, &validation.calibrating}) {
      held_out->sums = sums(std::span<const Index>(held_out->rows), Eigen::placeholders::all);
    }
  }

  // With a unit on each point from `first` on.
  Estimate exact(Index first) {
    const Table table = last_points(table_, first);
    require_memory_for_solve(table.size(), true);
    Belief belief{rough_.belief.means.bottomRows(table.size()), rough_.belief.variances.tail(table.size())};
    Posterior posterior = solve_likelihood(table, part_, belief);
    rough_.belief.means.bottomRows(table.size()) = belief.means;
    linearize_table();
    const Table working = last_points(working_, first);
    // An alpha near 0 asks for interpolation, which the best-predicting width may be too wide for.
    for (int tries = 0; settings_.alpha == 0.0 && posterior.miss > 0 && tries < 8; ++tries) {
      for (RadialKernel& radial : part_.kernel.radial) radial.width /= 3;
      posterior = {};  // Frees its factor first.
      posterior = solve_exactly(working, part_);
    }
    Estimate estimate{.network = std::move(posterior.network), .first_anchor = first};
    if (first == 0) estimate.fitted = to_dense(working.points.y) - posterior.residuals;
    estimate.report.centers = name(first == 0 && given_.points.complete ? CenterRule::all : CenterRule::sample);
    estimate.report.penalty = name(Penalty::smoothness);
    estimate.report.solver = name(Solver::cholesky);
    estimate.report.alpha = part_.alpha * settings_.weight_unit(given_, rows_.survey());
    if (settings_.alpha == 0.0 && posterior.miss > 0) {
      estimate.report.stop_reason = "ill-conditioned";
      estimate.report.warnings.push_back(ill_conditioned_warning(posterior.miss));
    }

    const std::vector<double> noise = noise_of(working, part_);
    const auto left_out = [&](std::span<const Index> points) {
      LeftOut result = posterior.left_out(points);
      posterior.left_out = {};  // Frees the factor before any fold needs another.
      result.variances = LocalVariance(part_.kernel, working.points.x, noise).left_out(points) / noise_unit(part_);
      return result;
    };
    Predictor predictor{.left_out = left_out, .refit = exact_refit(part_)};
    if (!can_leave_out(part_) || !table.groups.empty()) posterior.left_out = predictor.left_out = {};
    estimate.validation = validate(table, working, predictor, kMostHeldOut);
    if (table.groups.empty()) hold_out_clusters(table, estimate);
    if (settings_.recipe.parts.empty() && is_wide(table)) hold_out_search(table, estimate.validation);
    for (HeldOut* held_out : {&estimate.validation.reported, &estimate.validation.calibrating}) {
      for (Index& row : held_out->rows) row += table_.starts[first];
      for (Index& point : held_out->points) point += first;
    }
    return estimate;
  }

  // The pilot's linear term and curves, and a layer of fewer units than points that is fitted to all rows.
  Estimate low_rank(const Estimate& pilot) {
    const NetworkParameters offsets = explicit_part(pilot.network);
    const Dense<> at_points = to_dense(Network(offsets).predict(table_.points.x));
    Linearization step = linearization_;
    step.offsets -= at_points;
    step.curvatures *= given_.ordinary_weight();
    Table residual = table_.linearized(step);
    residual.n_classes = 0;
    // A point that was set aside keeps its place.
    const double slight = 1e-30 * given_.ordinary_weight();
    residual = residual.with(residual.targets, to_vector(as_vector(residual.weights).cwiseMax(slight)));

    std::unique_ptr<RowSource> rows = std::make_unique<LocalRows>(residual.points.view());
    if (!given_.points.complete) {
      Adjustment adjustment = fenced(given_, table_, part_.outputs);
      if (!settings_.request(given_, rows_.survey()).may_set_rows_aside) adjustment.low = adjustment.high = {};
      adjustment.family = part_.likelihood.family;
      adjustment.level = part_.likelihood.level;
      adjustment.pilot = Network(adjustment.family == Family::gaussian ? offsets : pilot.network);
      if (adjustment.family == Family::softmax) adjustment.variance = pilot.validation.reported.variances.mean();
      rows = rows_.adjusted(adjustment);
      set_aside_ = std::max(set_aside_, rows_.survey().rows - rows->survey().rows);
    }
    Settings layer = settings_;
    layer.n_centers = settings_.size_of_layer(given_, rows_.survey());
    layer.width_factor = 1;
    Estimate estimate{.network = offsets,
                      .first_anchor = pilot.first_anchor,
                      .validation = pilot.validation,
                      .clustered = pilot.clustered};
    const Plan plan = choose_plan(rows->survey(), residual, layer, &part_, random_, estimate.report).plan;
    const Solution solution = solve_weights(plan, *rows, residual.points, layer);
    estimate.network.hidden = plan.hidden;
    estimate.network.weights = solution.weights;
    estimate.network.bias = to_vector(as_vector(offsets.bias) + as_vector(solution.bias));
    estimate.report.penalty = name(plan.penalty);
    estimate.report.solver = name(solution.solver);
    estimate.report.alpha = plan.alpha;
    estimate.report.iterations = solution.iterations;
    estimate.report.warnings = solution.warnings;

    // Leaving out a point does not leave out its group, so for new groups the pilot's errors stand.
    if (!table_.groups.empty() || pilot.clustered || !can_leave_out(part_)) return estimate;
    const Table table = last_points(table_, pilot.first_anchor);
    const auto left_out = [&](std::span<const Index> points) {
      std::vector<Index> own(points.begin(), points.end());
      for (Index& point : own) point += pilot.first_anchor;
      return solution.left_out(residual.points, own);
    };
    const Validation own = validate(table, last_points(residual, pilot.first_anchor), {left_out, {}}, kMostHeldOut);
    for (const auto kind : {&Validation::reported, &Validation::calibrating}) {
      HeldOut& held_out = estimate.validation.*kind;
      held_out.sums = (own.*kind).sums + at_points(std::span<const Index>(held_out.points), Eigen::placeholders::all);
    }
    return estimate;
  }

  Dense<> means(const Dense<>& sums) const {
    if (!has_log_link(part_.likelihood.family)) return sums;
    const LogLink link{.knee = std::log(transposed(table_.targets).maxCoeff())};
    return sums.unaryExpr([&](double sum) { return linked(link, sum); });
  }

  // A mean squared error, or a log loss.
  double held_out_loss(const Estimate& estimate) const {
    const HeldOut& held_out = estimate.validation.reported;
    const Sample truth = held_out.truth(table_);
    if (table_.n_classes == 0) return std::pow(prediction_error(to_matrix(means(held_out.sums)), truth, 0), 2);
    return log_loss(calibrate(held_out, truth, table_.n_classes, part_.likelihood.family), held_out.sums, truth,
                    table_.n_classes);
  }

  // Fewer units on all rows, or a unit on each of as many points as can have one: whichever predicts better.
  Estimate for_many_points() {
    const auto first_of = [&](Index count) { return std::max<Index>(table_.size() - count, 0); };
    // Without a radial term, the exact solve is linear in the points.
    const bool radial = part_.kernel.radial[0].variance > 0;
    Estimate pilot = exact(first_of(radial ? kPilotPoints : kMostPointsAsCenters));
    Estimate few = low_rank(pilot);
    if (settings_.alpha || (settings_.solver != Solver::automatic && settings_.solver != Solver::cholesky)) return few;
    const double loss = held_out_loss(few);
    // Where a few thousand points leave little but noise, fewer units than points lose nothing.
    const bool detailed = rough_.left_out.freedom.mean() < kMostlyNoise || part_.kernel.radial.size() > 1;
    if (radial && detailed && pilot.first_anchor > 0) pilot = exact(first_of(kMostPointsAsCenters));
    return held_out_loss(pilot) < kClearlyLess * loss ? std::move(pilot) : std::move(few);
  }

  // Returns the share that an ensemble took.
  double blend(Estimate& estimate, OutputLoss loss) const {
    if (raw_ == nullptr) return 0;
    const HeldOut rough = held_out_rows(working_, first_indices(working_.size()), rough_.left_out, Unseen::row);
    Dense<> scores = as_vector(working_.weights).asDiagonal() * (to_dense(working_.targets) - rough.sums);
    // The likelihood's curvature, over that of the ensemble's loss.
    Vector precisions = loss == OutputLoss::classes ? Vector::Ones(table_.size()) : linearization_.curvatures;
    if (loss == OutputLoss::poisson)
      precisions.array() *= part_.likelihood.level * (-rough_.belief.means.array()).exp();
    const Vector of_rows = precisions(table_.point_of_each_row());
    const Table table = table_.with(table_.targets, to_vector(as_vector(table_.weights).cwiseProduct(of_rows)));
    const BlendTask task{.raw = *raw_,
                         .table = table,
                         .given = given_,
                         .outputs = part_.outputs,
                         .together = together_,
                         .scores = std::move(scores),
                         .loss = loss,
                         .optimism = loss == OutputLoss::squares || loss == OutputLoss::poisson ? optimism_ : 1,
                         .settings = settings_};
    return blend_with_ensemble(task, {estimate.network, estimate.validation, estimate.fitted});
  }

  void finish_labels(Estimate& estimate, Report& report) const {
    const Sample truth = estimate.validation.reported.truth(table_);
    if (blend(estimate, OutputLoss::labels) == 0) {
      rescale(as_logits(OutputLoss::labels, estimate.validation.reported.sums, truth),
              {estimate.network, estimate.validation, estimate.fitted});
    }
    const Dense<> wrong =
        ((estimate.validation.reported.sums.array() > 0).cast<double>() - to_dense(truth.y).array()).abs();
    report.validation_error = as_vector(truth.weights).dot(wrong.rowwise().mean()) / as_vector(truth.weights).sum();
    report.training_rmse = training_rmse((estimate.fitted.array().tanh() + 1) / 2);
  }

  // To first order, the search has moved each held-out output toward its own label by this much.
  void finish_classifier(Estimate& estimate, Report& report) const {
    const Vector& curvatures = linearization_.curvatures;
    for (HeldOut* held_out : {&estimate.validation.reported, &estimate.validation.calibrating}) {
      const Vector pulls = curvatures(std::span<const Index>(held_out->points)) / curvatures.mean();
      held_out->sums += (optimism_ - 1) * pulls.asDiagonal() * (held_out->sums - to_dense(held_out->truth(working_).y));
    }
    const bool blended = blend(estimate, OutputLoss::classes) > 0;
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
    const double share = blend(estimate, logged ? OutputLoss::poisson : OutputLoss::squares);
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
                            validation.calibrating.truth(table_), rough_.scales, independent_, optimism_));
    const Table anchors = last_points(working_, estimate.first_anchor);
    uncertainty.anchors = anchors.points.x;
    const auto targets = transposed(table_.targets);
    uncertainty.non_negative =
        targets.minCoeff() >= 0 && targets.rowwise().minCoeff().maxCoeff() < *report.validation_error;
    uncertainty.anchor_noise = noise_of(anchors, part_);
  }

  double training_rmse(const Dense<>& predictions) const {
    return std::hypot(prediction_error(to_matrix(predictions), table_.points, 0),
                      std::sqrt(as_vector(table_.points.scatter).mean()));
  }

  const RowSource& rows_;
  const Table& given_;
  const RawRows* raw_;
  RecipePart& part_;
  const Settings& settings_;
  Random& random_;
  Table table_;        // with relative weights, and without blunders
  Clusters together_;  // points that are held out as one
  RoughFit rough_;
  Linearization linearization_;
  Table working_;                     // its least-squares problem
  double optimism_ = part_.optimism;  // of the held-out rows at hand
  Index set_aside_ = 0;
  double independent_ = 0;  // the share of the rows that are no copies
};

}  // namespace

PartFit fit_part(const RowSource& rows, const Table& table, const RawRows* raw, RecipePart& part, bool screens,
                 const Settings& settings, Random& random, Report& report) {
  return PartFitter(rows, table, raw, part, screens, settings, random).run(report);
}

}  // namespace rbfnet
