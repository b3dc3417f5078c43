#include "trainers/batch/planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "stages/hidden/scaling.hpp"
#include "stages/hidden/widths.hpp"
#include "trainers/batch/implied.hpp"
#include "trainers/batch/placement.hpp"
#include "trainers/batch/rare_classes.hpp"
#include "trainers/batch/repeats.hpp"
#include "trainers/tuning/kernel_search.hpp"
#include "trainers/tuning/layer_search.hpp"
#include "trainers/tuning/spline_search.hpp"
#include "trainers/tuning/unit_search.hpp"

namespace rbfnet {
namespace {

constexpr Index kMostRowsAsCenters = 20'000;
constexpr Index kMostCenters = 4096;
constexpr Index kLeastCenters = 1024;
constexpr Index kMostPairs = 2'000'000'000;  // rows x centers

class Planner {
 public:
  Planner(const Survey& survey, const Sample& sample, const FitOptions& options, Random& random, Report& report)
      : survey_(survey), whole_(sample), options_(options), random_(random), report_(report) {
    if (all_is_given(options)) return;
    repeats_ = variance_of_repeats(sample, survey);
    if (sample.complete) return;
    // A drawn row weighs as much as the rows that it stands for, but is as noisy as one of them.
    drawn_ = sample;
    const double share = static_cast<double>(working_rows(survey, options)) / static_cast<double>(survey.rows);
    for (double& weight : drawn_->weights) weight *= share;
  }

  Plan plan() {
    const bool given = !options_.centers.empty() || options_.start;
    report_.centers =
        given ? "given"
              : name(options_.center_rule == CenterRule::automatic ? CenterRule::kmeans : options_.center_rule);
    report_.metric = name(Metric::euclidean);
    if (options_.start) {
      const HiddenLayer& hidden = options_.start->parameters().hidden;
      report_.metric = "given";
      return with_alpha(plan_for(hidden));
    }
    if (!is_textbook(options_)) return learned_plan();
    const InputMap input = metric_is_asked(options_) ? learn(false).input : scaled_input(survey_, options_.scaling);
    return with_alpha(plan_for(place_units(options_, input, whole_, survey_, random_)));
  }

  double optimism() const { return optimism_; }
  const std::vector<double>& output_alphas() const { return output_alphas_; }

 private:
  const Sample& sample() const { return drawn_ ? *drawn_ : whole_; }

  bool is_plain(const InputMap& input) const {
    return input.mixing.empty() && input.warp.reaches.empty() &&
           input.scales == scaled_input(survey_, options_.scaling).scales;
  }

  bool solves_directly() const {
    return whole_.complete && (options_.solver == Solver::automatic || options_.solver == Solver::cholesky);
  }

  // A growing basis takes the smoothness penalty only with a polynomial tail, which only the kernel system fits.
  bool may_have_tail() const {
    return solves_directly() && options_.fit_intercept && refinement_asked(options_) == Refine::none;
  }

  bool every_row_a_center() const {
    if (!options_.centers.empty()) return false;
    if (options_.center_rule != CenterRule::automatic) return options_.center_rule == CenterRule::all;
    if (options_.n_centers) return *options_.n_centers >= whole_.rows();
    if (options_.solver == Solver::cg || options_.normalize || !(basis_decays(options_) || may_have_tail()) ||
        options_.penalty == Penalty::ridge)
      return false;
    return refinement_asked(options_) == Refine::none &&
           whole_.rows() <= (solves_directly() ? kMostRowsAsCenters : kLeastCenters);
  }

  // Whether the network will be the very kernel system that the search judges.
  bool keeps_learned_kernel() const {
    return !is_textbook(options_) && every_row_a_center() && solves_directly() && basis_decays(options_) &&
           options_.penalty != Penalty::ridge && !options_.normalize && options_.width_factor == 1 &&
           refinement_asked(options_) == Refine::none;
  }

  Plan plan_for(HiddenLayer hidden, bool every_row = false) const {
    Plan plan{.hidden = std::move(hidden), .alpha = options_.alpha.value_or(0), .penalty = options_.penalty};
    if (plan.penalty == Penalty::automatic) {
      const bool smooth = (every_row || options_.center_rule == CenterRule::all) &&
                          (has_smoothness_norm(plan.hidden) || (has_kernel_system(plan.hidden) && may_have_tail()));
      plan.penalty = smooth ? Penalty::smoothness : Penalty::ridge;
    }
    return plan;
  }

  std::optional<double> known_alpha() const {
    if (options_.alpha) return options_.alpha;
    if (options_.center_rule == CenterRule::ols && options_.descent.goal > 0) return 0;  // or it could miss the goal
    return repeats_ ? std::optional(alpha_for_noise(*repeats_, survey_)) : std::nullopt;
  }

  LearnedKernel learn(bool dense) {
    const CenterRule rule = options_.center_rule;
    const bool on_the_data = rule == CenterRule::automatic || rule == CenterRule::all || rule == CenterRule::sample ||
                             rule == CenterRule::kmeans;
    KernelRequest request;
    request.plain = scaled_input(survey_, options_.scaling);
    request.scaling = options_.scaling;
    request.metric = options_.metric;
    request.may_warp = options_.metric == Metric::automatic && options_.scaling == Scaling::standard && on_the_data &&
                       basis_decays(options_);
    // Refinement would need a warped copy of every row.
    if (!whole_.complete && refinement_asked(options_) != Refine::none) request.may_warp = false;
    if (basis_decays(options_)) request.basis = options_.basis;
    // The user's alpha belongs to another problem unless every row is a center.
    if ((!options_.alpha && known_alpha() != 0.0) || every_row_a_center()) request.alpha = known_alpha();
    request.alpha_by_output = !request.alpha && survey_.n_classes == 0 && keeps_learned_kernel();
    request.intercept = options_.fit_intercept;
    request.classifies = survey_.n_classes > 0 && !repeats_;
    request.noise_is_known = request.alpha && !options_.alpha && repeats_ && repeats_->maxCoeff() > 0;
    request.dense = dense;
    request.seed = options_.seed;
    const std::optional<Sample> balanced =
        request.classifies ? balanced_if_lopsided(sample(), survey_.n_classes) : std::nullopt;
    LearnedKernel kernel = learn_kernel(balanced ? *balanced : sample(), request);
    report_.metric = name(kernel.metric);
    optimism_ = kernel.optimism;
    output_alphas_ = kernel.output_alphas;
    return kernel;
  }

  double tune(Plan& plan, bool free_width) {
    LayerRequest request{.free_width = free_width, .alpha = known_alpha(), .intercept = options_.fit_intercept};
    const auto centers = static_cast<double>(plan.hidden.centers.rows());
    if (refinement_asked(options_) != Refine::none || options_.solver == Solver::lms || may_train_units(options_)) {
      request.most_condition = 1e8;  // Huge weights that cancel would stall a descent.
    } else if (options_.solver == Solver::cg || options_.solver == Solver::cholesky ||
               static_cast<double>(survey_.rows) * centers * centers > 1e11) {
      request.most_condition = 1e11;  // Beyond this the fast solvers give way to QR.
      request.total_weight = survey_.weight;
    }
    // Every trial sees the same rows.
    return tune_layer(plan, sample(), request, Random(options_.seed + 1));
  }

  Plan with_alpha(Plan plan) {
    if (const std::optional<double> alpha = known_alpha()) {
      plan.alpha = *alpha;
    } else if (plan.penalty == Penalty::smoothness && !has_smoothness_norm(plan.hidden) && may_have_tail() &&
               has_kernel_system(plan.hidden) && plan.hidden.centers == whole_.x) {
      plan.alpha = spline_alpha(plan.hidden, whole_, Random(options_.seed + 1));
    } else {
      tune(plan, false);
    }
    return plan;
  }

  Plan placed(const LearnedKernel& kernel, std::optional<Index> count, bool every_row) {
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
    if (!options_.basis && refinement_asked(options_) != Refine::none) plan.hidden.basis = Basis::gaussian;
    Plan gaussian = plan;
    gaussian.hidden.basis = Basis::gaussian;
    const bool may_change = !options_.basis && plan.hidden.basis != Basis::gaussian;
    const double error = tune(plan, true);
    const double other = may_change ? tune(gaussian, true) : error;
    return other < error ? std::pair(other, gaussian) : std::pair(error, plan);
  }

  // Three times the units, for as long as that gains 2%.
  Plan grown(const LearnedKernel& kernel) {
    const Index most = refinement_asked(options_) != Refine::none ? 144 : 1296;
    std::pair<double, Plan> best = tuned(placed(kernel, 16, false));
    for (Index count = 48; count <= std::min(most, 2 * whole_.rows()); count *= 3) {
      std::pair<double, Plan> next = tuned(placed(kernel, count, false));
      if (!(next.first < 0.98 * best.first)) break;
      best = std::move(next);
    }
    return best.second;
  }

  // Selection needs the width and alpha beforehand, so they are tuned on centers drawn at random.
  Plan selected(const LearnedKernel& kernel) {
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

  Plan learned_plan() {
    const bool every_row = every_row_a_center();
    std::optional<Index> count = options_.n_centers;
    if (!options_.centers.empty()) count = options_.centers.rows();
    if (!count && !every_row && options_.center_rule == CenterRule::automatic && whole_.rows() > kMostRowsAsCenters &&
        refinement_asked(options_) == Refine::none) {
      count = std::clamp(kMostPairs / survey_.rows, kLeastCenters, kMostCenters);
    }
    const LearnedKernel kernel = learn(every_row || count.value_or(0) >= kLeastCenters);

    Plan plan;
    if (every_row) {
      report_.centers = name(CenterRule::all);
      plan = placed(kernel, std::nullopt, true);
      plan.alpha = kernel.alpha;
      if (plan.penalty != Penalty::smoothness) {
        tune(plan, true);
      } else if (!basis_decays(options_)) {
        plan = with_alpha(std::move(plan));
      }
    } else if (options_.center_rule == CenterRule::ols) {
      return selected(kernel);
    } else if (count) {
      auto [error, fixed_size] = tuned(placed(kernel, count, false));
      plan = may_train_units(options_) ? trained(std::move(fixed_size), error) : std::move(fixed_size);
    } else {
      plan = grown(kernel);
    }
    if (options_.metric == Metric::automatic && is_plain(plan.hidden.input)) report_.metric = name(Metric::euclidean);
    if (options_.width_factor == 1) return plan;
    for (double& width : plan.hidden.widths) width *= options_.width_factor;
    return with_alpha(std::move(plan));
  }

  const Survey& survey_;
  const Sample& whole_;
  std::optional<Sample> drawn_;
  std::optional<Vector> repeats_;
  const FitOptions& options_;
  Random& random_;
  Report& report_;
  double optimism_ = 1;
  std::vector<double> output_alphas_;
};

}  // namespace

Choice choose_plan(const Survey& survey, const Sample& sample, const FitOptions& options, Random& random,
                   Report& report) {
  Planner planner(survey, sample, options, random, report);
  Plan plan = planner.plan();
  // Wide units make K singular, and then no alpha lets these solvers factorise the normal equations.
  if (!options.alpha && (options.solver == Solver::cg || options.solver == Solver::cholesky))
    plan.least_ridge = 1e-14 * survey.weight * static_cast<double>(plan.hidden.centers.rows());
  return {.plan = std::move(plan), .optimism = planner.optimism(), .output_alphas = planner.output_alphas()};
}

}  // namespace rbfnet
