#include "trainers/batch/draft.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/checks.hpp"
#include "stages/hidden/widths.hpp"
#include "trainers/batch/assessment.hpp"
#include "trainers/batch/implied.hpp"
#include "trainers/batch/planner.hpp"
#include "trainers/batch/rare_classes.hpp"

namespace rbfnet {
namespace {

Index count_to_hold_out(const Plan& plan, const Sample& sample, const Survey& survey, const FitOptions& options) {
  if (survey.n_classes > 0 || !all_is_given(options)) return kMostHeldOut;
  // Nothing was searched for, so the error bars must cost little beside the solve.
  return 8 * plan.hidden.centers.rows() < sample.rows() ? 0 : std::clamp<Index>(sample.rows() / 32, 64, kMostHeldOut);
}

Solution solve_plan(Plan& plan, const RowSource& rows, const Sample& sample, const FitOptions& options) {
  // Refinement needs only a start, and the sample gives one.
  if (!sample.complete && refinement_asked(options) != Refine::none) {
    return solve_weights(plan, LocalRows(sample.view()), sample, options);
  }
  Solution solution = solve_weights(plan, rows, sample, options);
  // An alpha near 0 asks for interpolation, which the best-predicting width may be too wide for.
  const bool may_narrow =
      options.alpha && !widths_are_fixed(options) && !options.start && has_smoothness_norm(plan.hidden);
  for (int tries = 0; may_narrow && solution.stop_reason == "ill-conditioned" && tries < 8; ++tries) {
    for (double& width : plan.hidden.widths) width /= 3;
    solution = {};  // Frees its factor first.
    solution = solve_weights(plan, rows, sample, options);
  }
  return solution;
}

// One alpha cannot serve both a clean output and a noisy one.
void resolve_at_own_alphas(Draft& draft, const std::vector<double>& alphas, const Sample& sample, bool intercept) {
  std::set<double> others(alphas.begin(), alphas.end());
  others.erase(draft.plan.alpha);
  if (others.empty()) return;
  HeldOut& held_out = draft.held_out.value();
  for (const double alpha : others) {
    const Solution solution = solve_kernel_system(draft.plan.hidden, sample, alpha, intercept);
    const Matrix outputs = solution.held_out(sample, held_out.rows);
    for (Index k = 0; k < std::ssize(alphas); ++k) {
      if (alphas[k] != alpha) continue;
      transposed(draft.network.weights).row(k) = transposed(solution.weights).row(k);
      draft.network.bias[k] = solution.bias[k];
      transposed(held_out.outputs).row(k) = transposed(outputs).row(k);
    }
  }
  const Matrix fitted = Network(draft.network).predict(sample.x);
  draft.squared_error =
      (transposed(fitted) - transposed(sample.y)).colwise().squaredNorm().dot(as_vector(sample.weights));
}

void note_goal(const Plan& plan, const FitOptions& options, Report& report) {
  const double goal = options.descent.goal;
  if (goal == 0 || refinement_asked(options) != Refine::none) return;
  const double loss = std::pow(report.training_rmse.value(), 2);
  if (loss <= goal) {
    report.stop_reason = "goal";
  } else if (plan.hidden.centers.rows() != options.n_centers) {
    report.warnings.push_back(
        text("The training loss is ", loss, ", short of the goal of ", goal, ", and no further center lowers it."));
  }
}

}  // namespace

Draft solved(const RowSource& rows, const Sample& sample, const FitOptions& options, Random& random) {
  const Survey& survey = rows.survey();
  Draft draft;
  Report& report = draft.report;
  Choice choice = choose_plan(survey, sample, options, random, report);
  draft.plan = std::move(choice.plan);
  Solution solution = solve_plan(draft.plan, rows, sample, options);
  report.penalty = name(draft.plan.penalty);
  report.alpha = draft.plan.alpha;
  report.solver = name(solution.solver);
  if (report.refine == name(Refine::none)) {
    report.iterations = solution.iterations;
    report.loss_curve = std::move(solution.loss_curve);
  }
  // Where the search chose the least alpha that it can, nobody asked for the digits that are lost.
  if (solution.stop_reason != "ill-conditioned" || options.alpha || widths_are_fixed(options)) {
    if (report.refine == name(Refine::none)) report.stop_reason = std::move(solution.stop_reason);
    report.warnings.insert(report.warnings.end(), solution.warnings.begin(), solution.warnings.end());
  }

  if (const Index count = count_to_hold_out(draft.plan, sample, survey, options); count > 0) {
    HeldOut& held_out = draft.held_out.emplace();
    held_out.rows = rows_to_hold_out(sample, count, layout_is_free(options), random);
    add_rare_rows(sample, survey.n_classes, held_out);
    held_out.outputs = solution.held_out(sample, held_out.rows);
  }
  draft.squared_error = solution.squared_error;
  draft.network.hidden = draft.plan.hidden;
  draft.network.weights = std::move(solution.weights);
  draft.network.bias = std::move(solution.bias);
  draft.network.tail = std::move(solution.tail);
  solution = {};  // Frees its factor.
  resolve_at_own_alphas(draft, choice.output_alphas, sample, options.fit_intercept);
  if (draft.held_out) {
    auto outputs = transposed(draft.held_out->outputs);
    outputs += (choice.optimism - 1) * (outputs - transposed(sample.y)(Eigen::placeholders::all, draft.held_out->rows));
  }
  report.training_rmse = std::sqrt(draft.squared_error / survey.weight / static_cast<double>(survey.outputs) +
                                   sample.error_among_repeats());
  if (options.center_rule == CenterRule::ols) note_goal(draft.plan, options, report);
  return draft;
}

}  // namespace rbfnet
