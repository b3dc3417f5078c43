#include "train/fit/layer_fit.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"
#include "calibrate/error_measurement.hpp"
#include "place/widths.hpp"
#include "select/blunders.hpp"
#include "select/select.hpp"
#include "train/descent/refine.hpp"
#include "train/fit/assessment.hpp"
#include "train/fit/planner.hpp"

namespace rbfnet {
namespace {

class LayerFit {
 public:
  LayerFit(const RowSource& rows, const Table& table, const Settings& settings, Random& random, Report& report)
      : rows_(rows), survey_(rows.survey()), table_(table), settings_(settings), random_(random), report_(report) {}

  NetworkParameters run(const RecipePart* learned) {
    const Choice choice = choose_plan(survey_, table_, settings_, learned, random_, report_);
    plan_ = choice.plan;
    const Solution solution = solve();
    network_ = {.hidden = plan_.hidden, .weights = solution.weights, .bias = solution.bias, .tail = solution.tail};
    describe(solution);
    if (const Index count = points_to_hold_out(); count > 0) {
      assess(solution, count, choice.optimism);
    } else {
      size_error_bars(solution.squared_error, network_.weights.rows());
    }
    if (settings_.refines()) refine();
    return std::move(network_);
  }

 private:
  const Sample& sample() const { return table_.points; }
  Vector deviations() const { return survey_.deviation().tail(survey_.outputs); }

  Solution solve() {
    // Refinement needs only a start, and the sample gives one.
    if (!sample().complete && settings_.refines()) {
      return solve_weights(plan_, LocalRows(sample().view()), sample(), settings_);
    }
    Solution solution = solve_weights(plan_, rows_, sample(), settings_);
    // An alpha near 0 asks for interpolation, which the best-predicting width may be too wide for.
    const bool may_narrow =
        settings_.alpha && !widths_are_fixed(settings_) && !settings_.start && has_smoothness_norm(plan_.hidden);
    for (int tries = 0; may_narrow && solution.stop_reason == "ill-conditioned" && tries < 8; ++tries) {
      for (double& width : plan_.hidden.widths) width /= 3;
      solution = {};  // Frees its factor first.
      solution = solve_weights(plan_, rows_, sample(), settings_);
    }
    return solution;
  }

  void describe(const Solution& solution) {
    report_.penalty = name(plan_.penalty);
    report_.alpha = plan_.alpha;
    report_.solver = name(solution.solver);
    const bool trained = report_.refine != name(Refine::none);
    if (!trained) {
      report_.iterations = solution.iterations;
      report_.loss_curve = solution.loss_curve;
    }
    // Where the search chose the least alpha that it can, nobody asked for the digits that are lost.
    if (solution.stop_reason != "ill-conditioned" || settings_.alpha || widths_are_fixed(settings_)) {
      if (!trained) report_.stop_reason = solution.stop_reason;
      report_.warnings.insert(report_.warnings.end(), solution.warnings.begin(), solution.warnings.end());
    }
    const double loss =
        solution.squared_error / survey_.weight / static_cast<double>(survey_.outputs) + sample().error_among_repeats();
    report_.training_rmse = std::sqrt(loss);

    const double goal = settings_.descent.goal;
    if (settings_.center_rule != CenterRule::ols || goal == 0 || settings_.refines()) return;
    if (loss <= goal) {
      report_.stop_reason = "goal";
    } else if (plan_.hidden.centers.rows() != settings_.n_centers) {
      report_.warnings.push_back(
          text("The training loss is ", loss, ", short of the goal of ", goal, ", and no further center lowers it."));
    }
  }

  // Where nothing was searched for, the error bars must cost little beside the solve.
  Index points_to_hold_out() const {
    if (survey_.n_classes > 0 || !settings_.all_given || !table_.groups.empty()) return kMostHeldOut;
    return 8 * plan_.hidden.centers.rows() < table_.size() ? 0
                                                           : std::clamp<Index>(table_.size() / 32, 64, kMostHeldOut);
  }

  void assess(const Solution& solution, Index count, double optimism) {
    // Only a shuffled table's last points are a fair draw.
    std::vector<Index> order = first_indices(table_.size());
    if (!settings_.free_layout && count < table_.size()) order = random_.permutation(table_.size());
    const Table table = table_.subset(order);
    const Predictor predictor{
        .left_out =
            [&](std::span<const Index> points) {
              std::vector<Index> own;
              for (const Index point : points) own.push_back(order[point]);
              return solution.left_out(sample(), own);
            },
        .refit = [&](const Table& training,
                     const Matrix& x) { return HeldOut{.sums = to_dense(refitted(training).predict(x))}; }};
    Validation validation = validate(table, table, predictor, count);
    for (HeldOut* held_out : {&validation.reported, &validation.calibrating}) {
      held_out->sums += (optimism - 1) * (held_out->sums - to_dense(held_out->truth(table).y));
    }
    if (survey_.n_classes > 0) {
      assess_classifier(validation, table.with_relative_weights(kInfinity), Family::gaussian, network_, report_);
    } else {
      const Sample truth = validation.reported.truth(table);
      report_.validation_error = prediction_error(to_matrix(validation.reported.sums), truth, 0);
      const double repeats = 1 - static_cast<double>(table.size()) / static_cast<double>(table.rows());
      const Vector noise = (as_vector(sample().scatter) / std::max(repeats, 1e-9)).cwiseSqrt();
      network_.error_bars =
          measure_error_bars(network_.hidden, truth, to_dense(truth.y) - validation.reported.sums, noise, deviations());
    }
    // LMS has no closed form for leaving a row out.
    if (settings_.solver == Solver::lms && table_.groups.empty()) forget_validation();
  }

  void forget_validation() {
    report_.validation_error.reset();
    report_.validation_log_loss.reset();
  }

  Network refitted(const Table& training) const {
    Plan plan = plan_;
    if (plan.hidden.centers == sample().x) {
      plan.hidden.centers = training.points.x;
      plan.hidden.widths.resize(training.size());
    }
    const Solution solution = solve_weights(plan, LocalRows(training.points.view()), training.points, settings_);
    return Network({.hidden = plan.hidden, .weights = solution.weights, .bias = solution.bias, .tail = solution.tail});
  }

  // By Akaike's final prediction error. Several outputs share the total by their errors on a few rows.
  void size_error_bars(double squared_error, Index parameters) {
    std::vector<Index> rows(std::clamp<Index>(survey_.rows / 32, 64, 1024));
    for (Index& row : rows) row = random_.below(table_.size());
    const Sample probes = sample().subset(rows);
    // Only a complete sample is what was fitted, and then `squared_error` lacks the scatter among its repeats.
    const auto repeats = as_vector(sample().scatter);
    Vector shares = Vector::Ones(survey_.outputs);
    if (survey_.outputs > 1) {
      shares = (transposed(probes.y) - transposed(Network(network_).predict(probes.x))).rowwise().squaredNorm();
      if (!sample().complete) shares += static_cast<double>(probes.rows()) * repeats;
      if (shares.sum() > 0) shares /= shares.sum();
    }
    const double used = std::min(static_cast<double>(parameters) / static_cast<double>(survey_.rows), 0.5);
    Vector variances = shares * (squared_error / survey_.weight);
    if (sample().complete) variances += repeats;
    const Vector noise = (variances * ((1 + used) / (1 - used))).cwiseSqrt();
    network_.error_bars = uniform_error_bars(network_.hidden, probes.x, noise, deviations());
  }

  void refine() {
    const ErrorBars before = network_.error_bars;
    const Report by_groups = report_;
    forget_validation();
    // Of a whole model, only the main layer goes on, with weights of its own.
    const bool resumes = settings_.start && settings_.start->parameters().recipe.parts.empty();
    NetworkParameters start = resumes ? settings_.start->parameters() : network_;
    start.encoder = {};  // The rows are its features already.
    start.columns = {};
    start.feature_names = {};
    const double hidden = sample().error_among_repeats();
    network_ = refine_network(std::move(start), plan_, sample().complete ? sample().view() : rows_.in_memory().value(),
                              hidden, survey_, settings_, report_);
    // Refinement knows no groups, so what the start measured on new groups stands.
    if (!table_.groups.empty()) {
      report_.validation_error = by_groups.validation_error;
      network_.error_bars = before;
      return;
    }
    if (survey_.n_classes > 0) return;

    std::optional<double>& validation_error = report_.validation_error;
    const bool validated = validation_error.has_value();
    if (validated) validation_error = std::hypot(*validation_error, std::sqrt(hidden));
    const double rmse = validation_error.value_or(report_.training_rmse.value_or(0));
    const Index parameters = network_.weights.rows() * (survey_.features + 2);
    size_error_bars(std::max(rmse * rmse - hidden, 0.0) * survey_.weight * static_cast<double>(survey_.outputs),
                    validated ? 0 : parameters);
    // With a parameter for every few rows, the training error says little: keep the start's error bars.
    for (Index k = 0; !validated && 2 * parameters >= survey_.rows && k < survey_.outputs; ++k) {
      double& noise = network_.error_bars.noise[k];
      noise = std::max(noise, std::hypot(before.noise[k], before.growth[k] * before.reach / 2));
    }
  }

  const RowSource& rows_;
  const Survey& survey_;
  const Table& table_;
  const Settings& settings_;
  Random& random_;
  Report& report_;
  Plan plan_;
  NetworkParameters network_;
};

}  // namespace

NetworkParameters fit_layer(const RowSource& rows, const Table& table, const Settings& settings, Random& random,
                            Report& report) {
  require(settings.link != LinkRule::log, "link='log' needs the automatic model: leave ", kWholeModelOptions);
  require(settings.recipe.parts.empty(), "a recipe describes the automatic model: leave ", kWholeModelOptions);
  require(settings.descent.loss != Loss::cross_entropy || settings.refines(),
          "loss='cross_entropy' is minimised by refinement in a network like this, so refine cannot be None");
  if (settings.start || (settings.textbook && !settings.asks_for_metric())) {
    return LayerFit(rows, table, settings, random, report).run(nullptr);
  }
  const Request request = settings.request(table, rows.survey());
  const Table shuffled =
      settings.free_layout ? table : table.subset(Random(settings.seed + 2).permutation(table.size()));
  const Selection selection = select_recipe(shuffled, request);
  const RecipePart& learned = selection.recipe.parts[0];
  const Table relative = table.with_relative_weights(1);
  const Table cleaned =
      selection.blunders ? without_blunders(relative, [&](const Table&) { return learned; }) : relative;
  const Table kept = table.filtered([&](Index row) { return cleaned.weights[row] > 0; });
  if (kept.rows() == table.rows()) return LayerFit(rows, table, settings, random, report).run(&learned);

  const std::unique_ptr<RowSource> sound = table.points.complete
                                               ? std::make_unique<LocalRows>(kept.points.view())
                                               : rows.adjusted(fenced(table, cleaned, learned.outputs));
  note_rows_set_aside(table.points.complete ? table.rows() - kept.rows() : rows.survey().rows - sound->survey().rows,
                      report);
  return LayerFit(*sound, kept, settings, random, report).run(&learned);
}

}  // namespace rbfnet
