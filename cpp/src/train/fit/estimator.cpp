#include "train/fit/estimator.hpp"

#include <cmath>

#include "calibrate/error_measurement.hpp"
#include "model/local_variance.hpp"
#include "select/blunders.hpp"
#include "select/select.hpp"
#include "solve/inducing_posterior.hpp"
#include "solve/solve.hpp"
#include "train/fit/assessment.hpp"

namespace rbfnet {
namespace {

// In closed form, points cost little to hold out, and sizes are chosen by differences of a per cent.
constexpr Index kMostLeftOut = 2 * kMostHeldOut;
constexpr double kClearlyMore = 1.25;  // of a root mean square

// The rows of a level lie together by construction, and the level will come again.
Matrix without_categories(Matrix x, const Settings& settings) {
  for (Index f = 0; f < std::ssize(settings.features) && !settings.columns.empty(); ++f) {
    if (settings.columns[settings.features[f] / kFeatureRoles].is_category()) transposed(x).row(f).setZero();
  }
  return x;
}

}  // namespace

Estimator::Estimator(const RowSource& rows, PartProblem& problem, const Settings& settings)
    : rows_(rows),
      problem_(problem),
      table_(problem.table),
      part_(problem.part),
      settings_(settings),
      refitter_(part_) {}

double Estimator::error_of(const HeldOut& held_out) const {
  return prediction_error(to_matrix(problem_.means(held_out.sums)), held_out.truth(table_), 0);
}

Estimate Estimator::solved(const Layout& layout) const {
  Estimate estimate;
  estimate.rule = layout.rule_for(table_, part_.kernel);
  estimate.belief = problem_.rough.belief;
  const bool dense = estimate.rule == CenterRule::all;
  const bool closed_form = can_leave_out(part_) && table_.groups.empty();
  const Index count = closed_form && !settings_.solves_densely(problem_.given) ? kMostLeftOut : kMostHeldOut;
  if (dense) require_memory_for_solve(table_.size(), true);
  Posterior posterior =
      solve_likelihood(table_, part_, estimate.belief,
                       solver_for(layout, table_, part_, problem_.rough, points_to_hold_out(table_, count)));
  const Table working = problem_.linearized(estimate.belief);
  // An alpha near 0 asks for interpolation, which the best-predicting width may be too wide for.
  for (int tries = 0; settings_.alpha == 0.0 && posterior.miss > 0 && tries < 8; ++tries) {
    for (RadialKernel& radial : part_.kernel.radial) radial.width /= 3;
    posterior = {};  // Frees its factor first.
    posterior = solve_exactly(working, part_);
  }
  estimate.network = std::move(posterior.network);
  estimate.fitted = to_dense(working.points.y) - posterior.residuals;
  estimate.miss = posterior.miss;

  const auto left_out = [&](std::span<const Index> points) {
    LeftOut result = posterior.left_out(points);
    posterior.left_out = {};  // Frees the factor before any fold needs another.
    if (!dense) return result;
    const std::vector<double> noise = noise_of(working, part_);
    result.variances = LocalVariance(part_.kernel, working.points.x, noise).left_out(points) / noise_unit(part_);
    return result;
  };
  Predictor predictor{.left_out = left_out, .refit = refitter_.with(layout)};
  if (!closed_form) posterior.left_out = predictor.left_out = {};
  estimate.validation = validate(table_, working, predictor, count);
  if (clusters_.empty()) return estimate;
  HeldOut apart = by_folds(table_, clusters_, predictor.refit, kMostHeldOut);
  estimate.confuses_clusters =
      two_kinds_ && table_.n_classes == 0 && error_of(apart) > kClearlyMore * error_of(estimate.validation.reported);
  add_clusters(std::move(apart), estimate.validation);
  return estimate;
}

Estimate Estimator::on_every_point() {
  Layout layout;
  if (settings_.solves_densely(problem_.given)) layout.rule = CenterRule::all;
  if (problem_.given.points.complete) layout.workers = settings_.workers;
  Estimate estimate = solved(layout);
  if (table_.groups.empty()) look_for_clusters(layout, estimate);
  return estimate;
}

Estimate Estimator::on_inducing_points(Index count) const {
  return solved({.rule = CenterRule::inducing, .centers = count});
}

// Rows are predicted too well by their near-copies, and by the rest of their cluster. Small clusters are taken for
// subjects, so the report is for new ones. Large ones, such as lines, matter only where there is no noise.
void Estimator::look_for_clusters(const Layout& layout, Estimate& estimate) {
  constexpr double kEvenSizes = 0.1;  // their relative variance
  constexpr double kMostVisits = 30;
  constexpr double kLeastSubjects = 20;
  Clusters clusters = problem_.together;
  copied_ = (clusters.sizes().array() > 1).cast<double>().mean() > kManyCopies;
  if (!copied_) clusters = clusters_of(without_categories(table_.points.x, settings_), part_.kernel);
  if (clusters.empty()) return;
  const double size = clusters.sizes().mean();
  const bool subjects = size <= std::min(kMostVisits, static_cast<double>(table_.size()) / kLeastSubjects);
  if (!copied_ && !subjects && !(table_.n_classes == 0 && part_.alpha < kNoiseFree)) return;
  problem_.note_groups(std::llround(clusters.sizes().cwiseInverse().sum()));
  clusters_ = clusters.by_row(table_);
  HeldOut apart = by_folds(table_, clusters_, refitter_.with(layout), kMostHeldOut);
  const double added = noise_unit(part_) * (apart.variances.mean() - estimate.validation.reported.variances.mean());
  // Clusters of one size are a design, which further rows can only extend. Uneven ones may just recur.
  const bool designed = (clusters.sizes().array() / size - 1).square().mean() < kEvenSizes;
  two_kinds_ = !copied_ && added > part_.alpha / 4 + kNoiseFree;
  clustered_ = copied_ || (subjects && designed && two_kinds_);
  add_clusters(std::move(apart), estimate.validation);
  if (two_kinds_) problem_.together = std::move(clusters);
}

void Estimator::add_clusters(HeldOut apart, Validation& validation) const {
  validation.calibrating = copied_ ? apart : pooled(validation.calibrating, apart);
  if (clustered_) validation.reported = std::move(apart);
}

bool Estimator::leaves_out_points() const { return can_leave_out(part_) && !clustered_ && !two_kinds_; }

Estimate Estimator::on_all_rows(Index count, const Estimate& pilot) {
  const Table& given = problem_.given;
  const Survey& survey = rows_.survey();
  Estimate estimate;
  estimate.rule = CenterRule::inducing;
  estimate.rows_per_sampled = static_cast<double>(survey.rows) / static_cast<double>(table_.rows());
  Adjustment adjustment = fenced(given, table_, part_.outputs);
  if (!settings_.request(given, survey).may_set_rows_aside) adjustment.low = adjustment.high = {};
  adjustment.likelihood = part_.likelihood;
  if (part_.likelihood.family != Family::gaussian) adjustment.pilot = Network(pilot.network);
  estimate.belief = {pilot.fitted, Vector::Zero(table_.size())};
  const std::unique_ptr<RowSource> rows = rows_.adjusted(adjustment);
  problem_.set_aside = std::max(problem_.set_aside, survey.rows - rows->survey().rows);

  const Table working = problem_.linearized(estimate.belief);
  const AllRows all{*rows, settings_.weight_unit(given, survey)};
  Posterior posterior = solve_on_inducing_points(working, part_, inducing_points(table_, part_.kernel, count), &all);
  estimate.network = std::move(posterior.network);
  estimate.fitted = to_dense(working.points.y) - posterior.residuals;
  estimate.validation = validate(table_, working, {posterior.left_out, {}}, kMostLeftOut);
  return estimate;
}

void Estimator::hold_out_search(Validation& validation) {
  Request request = settings_.request(problem_.given, rows_.survey());
  request.may_set_rows_aside = false;
  request.link = has_log_link(part_.likelihood.family) ? LinkRule::log : LinkRule::identity;
  request.loss = part_.likelihood.family == Family::softmax ? Loss::cross_entropy : Loss::squared_error;
  const Refit refit = [&](const Table& training, const Matrix& x) {
    HeldOut held_out{.sums = Dense<>(x.rows(), table_.outputs()), .variances = Vector(x.rows())};
    for (const RecipePart& part : select_recipe(training, request).recipe.parts) {
      const HeldOut own = exact_refit(part)(training.columns(part.outputs), x);
      held_out.sums(Eigen::placeholders::all, std::span(part.outputs)) = own.sums;
      held_out.variances = own.variances;
    }
    return held_out;
  };
  const std::vector<std::int64_t> groups = table_.groups.empty() ? near_copies(table_).by_row(table_) : table_.groups;
  const HeldOut unseen = by_folds(table_, groups, refit, table_.rows());
  const double before = error_of(validation.reported);
  part_.optimism = table_.n_classes == 0 && before > 0 ? std::max(error_of(unseen) / before, 1.0) : 1;
  if (table_.n_classes > 0) validation = {.reported = unseen, .calibrating = unseen};
  // A regression keeps its own variances, since those of the folds are in other units.
  Dense<> sums(table_.rows(), table_.outputs());
  sums(std::span(unseen.rows), Eigen::placeholders::all) = unseen.sums;
  for (HeldOut* held_out : {&validation.reported, &validation.calibrating})
    held_out->sums = sums(std::span<const Index>(held_out->rows), Eigen::placeholders::all);
}

}  // namespace rbfnet
