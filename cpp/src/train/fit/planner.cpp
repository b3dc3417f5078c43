#include "train/fit/planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "place/scaling.hpp"
#include "place/widths.hpp"
#include "select/layer_search.hpp"
#include "select/spline_search.hpp"
#include "train/fit/placement.hpp"
#include "train/fit/unit_search.hpp"

namespace rbfnet {
namespace {

class Planner {
 public:
  Planner(const Survey& survey, const Table& table, const Settings& options, const RecipePart* learned, Random& random,
          Report& report)
      : survey_(survey),
        table_(table),
        whole_(table.points),
        options_(options),
        learned_(learned),
        random_(random),
        report_(report) {
    if (learned != nullptr) optimism_ = learned->optimism;
    if (options.all_given || whole_.complete) return;
    const double share = options.weight_unit(table, survey) / table.ordinary_weight();
    drawn_ = table.with(table.targets, to_vector(share * as_vector(table.weights)));
  }

  Plan plan() {
    const bool given = !options_.centers.empty() || options_.start;
    report_.centers =
        given ? "given"
              : name(options_.center_rule == CenterRule::automatic ? CenterRule::kmeans : options_.center_rule);
    report_.metric = name(learned_ != nullptr ? learned_->metric : Metric::euclidean);
    if (options_.start) {
      const HiddenLayer& hidden = options_.start->parameters().hidden;
      report_.metric = "given";
      return with_alpha(plan_for(hidden));
    }
    if (!options_.textbook) return learned_plan(learned_->kernel.radial[0]);
    const InputMap input =
        learned_ != nullptr ? learned_->kernel.radial[0].input : scaled_input(survey_, options_.scaling);
    return with_alpha(plan_for(place_units(options_, input, whole_, survey_, random_)));
  }

  double optimism() const { return optimism_; }

 private:
  // With the weights of single rows.
  const Table& judged() const { return drawn_ ? *drawn_ : table_; }
  const Sample& sample() const { return judged().points; }

  Plan plan_for(HiddenLayer hidden, bool every_row = false) const {
    Plan plan{.hidden = std::move(hidden), .alpha = options_.alpha.value_or(0), .penalty = options_.penalty};
    if (plan.penalty == Penalty::automatic) {
      const bool smooth =
          (every_row || options_.center_rule == CenterRule::all) &&
          (has_smoothness_norm(plan.hidden) || (has_kernel_system(plan.hidden) && options_.may_have_tail(table_)));
      plan.penalty = smooth ? Penalty::smoothness : Penalty::ridge;
    }
    return plan;
  }

  std::optional<double> known_alpha() const {
    if (options_.alpha) return options_.alpha;
    if (options_.center_rule == CenterRule::ols && options_.descent.goal > 0) return 0;  // or it could miss the goal
    return std::nullopt;
  }

  double tune(Plan& plan, bool free_width) {
    LayerRequest request{.free_width = free_width, .alpha = known_alpha(), .intercept = options_.fit_intercept};
    const auto centers = static_cast<double>(plan.hidden.centers.rows());
    if (options_.refines() || options_.solver == Solver::lms || options_.trains_units) {
      request.most_condition = 1e8;  // Huge weights that cancel would stall a descent.
    } else if (options_.solver == Solver::cg || options_.solver == Solver::cholesky ||
               static_cast<double>(survey_.rows) * centers * centers > 1e11) {
      request.most_condition = 1e11;  // Beyond this the fast solvers give way to QR.
      request.total_weight = survey_.weight;
    }
    // Every trial sees the same rows.
    return tune_layer(plan, judged(), request, Random(options_.seed + 1));
  }

  Plan with_alpha(Plan plan) {
    if (const std::optional<double> alpha = known_alpha()) {
      plan.alpha = *alpha;
    } else if (plan.penalty == Penalty::smoothness && !has_smoothness_norm(plan.hidden) &&
               options_.may_have_tail(table_) && has_kernel_system(plan.hidden) && plan.hidden.centers == whole_.x) {
      plan.alpha = spline_alpha(plan.hidden, whole_, Random(options_.seed + 1));
    } else {
      tune(plan, false);
    }
    return plan;
  }

  Plan placed(const RadialKernel& kernel, std::optional<Index> count, bool every_row) {
    FitOptions fixed = options_;
    fixed.n_centers = count;
    fixed.widths = {kernel.width};
    fixed.basis = options_.basis.value_or(kernel.basis);
    if (every_row) fixed.center_rule = CenterRule::all;
    return plan_for(place_units(fixed, kernel.input, whole_, survey_, random_), every_row);
  }

  // Few units often do best as Gaussians, whichever basis suits a unit on every row, and nearly
  // always once they are refined.
  std::pair<double, Plan> tuned(Plan plan) {
    if (!options_.basis && options_.refines()) plan.hidden.basis = Basis::gaussian;
    Plan gaussian = plan;
    gaussian.hidden.basis = Basis::gaussian;
    const bool may_change = !options_.basis && plan.hidden.basis != Basis::gaussian;
    const double error = tune(plan, true);
    const double other = may_change ? tune(gaussian, true) : error;
    return other < error ? std::pair(other, gaussian) : std::pair(error, plan);
  }

  // Three times the units, for as long as that gains 2%.
  Plan grown(const RadialKernel& kernel) {
    const Index most = options_.refines() ? 144 : 1296;
    std::pair<double, Plan> best = tuned(placed(kernel, 16, false));
    for (Index count = 48; count <= std::min(most, 2 * whole_.rows()); count *= 3) {
      std::pair<double, Plan> next = tuned(placed(kernel, count, false));
      if (!(next.first < 0.98 * best.first)) break;
      best = std::move(next);
    }
    return best.second;
  }

  // Selection needs the width and alpha beforehand, so they are tuned on centers drawn at random.
  Plan selected(const RadialKernel& kernel) {
    FitOptions fixed = options_;
    fixed.center_rule = CenterRule::sample;
    fixed.n_centers = std::min<Index>(2 * options_.n_centers.value_or(100), 512);
    fixed.widths = {kernel.width};
    fixed.basis = options_.basis.value_or(kernel.basis);
    const Plan trial = tuned(plan_for(place_units(fixed, kernel.input, whole_, survey_, random_))).second;
    fixed = options_;
    fixed.widths = {options_.width_factor * trial.hidden.widths[0]};
    fixed.basis = trial.hidden.basis;
    fixed.alpha = known_alpha().value_or(trial.alpha);
    Plan plan = plan_for(place_units(fixed, kernel.input, whole_, survey_, random_));
    plan.alpha = *fixed.alpha;
    return plan;
  }

  // The rows that stopped the training say how much of its gain is real, give or take their own
  // scatter. `error` is the leave-one-out squared error afterwards, relative to the targets' size.
  double most_optimism(const Report& training, double error) const {
    Vector sizes = survey_.deviation().tail(survey_.outputs);
    if (!options_.fit_intercept)
      sizes = (sizes.cwiseAbs2() + survey_.mean.tail(survey_.outputs).cwiseAbs2()).cwiseSqrt();
    const double rmse = sizes.stableNorm() * std::sqrt(error / static_cast<double>(survey_.outputs));
    if (survey_.n_classes > 0 || !training.validation_error || !(rmse > 0))
      return std::numeric_limits<double>::infinity();
    const double rows = options_.descent.validation_fraction * static_cast<double>(sample().rows());
    return std::max((1 + 2 / std::sqrt(rows)) * *training.validation_error / rmse, 1.0);
  }

  Plan trained(Plan plan, double error) {
    if (!worth_training(plan.hidden, sample())) return plan;
    Plan moved = plan;
    Report report = report_;
    moved.hidden = trained_units(plan, sample(), survey_, options_, report);
    const double moved_error = tune(moved, false);
    const double gain = std::min(std::sqrt(error / moved_error), 1e3);
    if (!(gain > 1.02)) return plan;
    // The fewer rows there are for each coordinate, the more of the gain is on these rows alone.
    const double illusory = static_cast<double>(plan.hidden.centers.size()) / static_cast<double>(sample().rows());
    optimism_ *= std::min(std::pow(gain, std::min(std::sqrt(illusory), 0.8)), most_optimism(report, moved_error));
    report_ = std::move(report);
    return moved;
  }

  Plan learned_plan(const RadialKernel& kernel) {
    const bool every_row = options_.every_point_a_center(table_);
    const std::optional<Index> count = options_.size_of_layer(table_, survey_);
    Plan plan;
    if (every_row) {
      report_.centers = name(CenterRule::all);
      plan = placed(kernel, std::nullopt, true);
      plan.alpha = learned_->alpha * options_.weight_unit(table_, survey_);
      if (plan.penalty != Penalty::smoothness) {
        tune(plan, true);
      } else if (!options_.basis_decays) {
        plan = with_alpha(std::move(plan));
      }
    } else if (options_.center_rule == CenterRule::ols) {
      return selected(kernel);
    } else if (count) {
      auto [error, fixed_size] = tuned(placed(kernel, count, false));
      plan = options_.trains_units ? trained(std::move(fixed_size), error) : std::move(fixed_size);
    } else {
      plan = grown(kernel);
    }
    if (options_.width_factor == 1) return plan;
    for (double& width : plan.hidden.widths) width *= options_.width_factor;
    return with_alpha(std::move(plan));
  }

  const Survey& survey_;
  const Table& table_;
  const Sample& whole_;
  std::optional<Table> drawn_;
  const Settings& options_;
  const RecipePart* learned_;
  Random& random_;
  Report& report_;
  double optimism_ = 1;
};

}  // namespace

Choice choose_plan(const Survey& survey, const Table& table, const Settings& options, const RecipePart* learned,
                   Random& random, Report& report) {
  Planner planner(survey, table, options, learned, random, report);
  Plan plan = planner.plan();
  // Wide units make K singular, and then no alpha lets these solvers factorise the normal equations.
  if (!options.alpha && (options.solver == Solver::cg || options.solver == Solver::cholesky))
    plan.least_ridge = 1e-14 * survey.weight * static_cast<double>(plan.hidden.centers.rows());
  return {.plan = std::move(plan), .optimism = planner.optimism()};
}

}  // namespace rbfnet
