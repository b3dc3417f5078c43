#include "trainers/tuning/kernel_objective.hpp"

#include <algorithm>
#include <cmath>

#include "compute/lbfgs.hpp"
#include "compute/parallel.hpp"
#include "stages/calibration.hpp"
#include "trainers/tuning/neighborhoods.hpp"
#include "trainers/tuning/residual_tests.hpp"

namespace rbfnet {
namespace {

constexpr Index kBlockSize = 400;
constexpr Index kLargestLoneBlock = 512;  // The evidence costs half of what the log loss does.
constexpr double kSmallAlpha = 1e-3;
constexpr double kNatsPerLogAlpha = 0.15;

}  // namespace

KernelObjective::KernelObjective(const Sample& sample, const KernelRequest& request)
    : request_(request),
      family_(sample.x, request.plain.scales, request.scaling == Scaling::standard),
      targets_(to_dense(sample.y)),
      mean_weight_(as_vector(sample.weights).mean()),
      weights_((as_vector(sample.weights) / mean_weight_).unaryExpr(&snap).cwiseMax(0x1p-24)),
      random_(request.seed) {
  for (auto column : targets_.colwise()) {
    if (!request.classifies) {
      if (request.intercept) column.array() -= double{column[0]};
      if (const double size = column.cwiseAbs().maxCoeff(); size > 0) column /= size / 16;
    }
    column = column.unaryExpr(&snap);
    // Outputs count equally, whatever their units.
    const double spread = (column.array() - (request.intercept ? column.mean() : 0)).matrix().norm();
    if (!request.classifies && spread > 0) column /= spread;
  }
}

bool KernelObjective::in_blocks() const {
  return targets_.rows() > (request_.classifies ? kBlockSize : kLargestLoneBlock);
}

double KernelObjective::alpha(const Candidate& candidate) const {
  // Below this, rounding errors in the kernel matrix outweigh alpha.
  const double least = request_.classifies ? 1e-7 : 1e-14 * static_cast<double>(targets_.rows());
  return least + (request_.alpha ? static_cast<float>(std::min(*request_.alpha / mean_weight_, 1e30))
                                 : std::exp(candidate.log_alpha));
}

// Evenly spread among the `count` blocks of neighbours that cover the rows.
std::vector<std::vector<Index>> KernelObjective::local_blocks(const Candidate& candidate, Index count) {
  auto blocks = neighborhoods(family_.apply(family_.standardized(), candidate.map, candidate.prior).coordinates, count);
  // A block with one target throughout has nothing to teach.
  std::erase_if(blocks, [&](const auto& block) {
    return std::ranges::all_of(block, [&](Index row) { return targets_.row(row) == targets_.row(block[0]); });
  });
  const Index kept = std::min<Index>(std::ssize(blocks), request_.classifies ? 10 : 16);
  const Index offset = random_.below(std::ssize(blocks));
  std::vector<std::vector<Index>> chosen;
  for (Index b = 0; b < kept; ++b) chosen.push_back(std::move(blocks[(b * std::ssize(blocks) + offset) / kept]));
  return chosen;
}

// Blocks of neighbours are as dense as the whole sample, so the width and alpha that suit them
// suit it. Random blocks keep the long range in view, and the features that were cut along.
void KernelObjective::choose_blocks(const Candidate& candidate) {
  const Index n = targets_.rows();
  const Index count = in_blocks() ? 2 * ceil_div(n, 2 * kBlockSize) : 1;
  std::vector<Index> rows;
  std::vector<Index> ends;
  if (in_blocks() && request_.dense) {
    for (const auto& block : local_blocks(candidate, count)) {
      rows.insert(rows.end(), block.begin(), block.end());
      ends.push_back(std::ssize(rows));
    }
  }
  const std::vector<Index> order = random_.permutation(n);
  const Index size = n / count;
  for (Index b = 0; b < std::min<Index>(count, request_.dense ? 2 : 6); ++b) {
    rows.insert(rows.end(), order.begin() + b * size, order.begin() + (b + 1) * size);
    ends.push_back(std::ssize(rows));
  }
  rows_ = family_.standardized()(rows, Eigen::placeholders::all);
  copies_ = std::max(static_cast<double>(rows.size()) / static_cast<double>(n), 1.0);
  if (request_.classifies) copies_ *= design_effect(weights_);
  scorer_.emplace(targets_(rows, Eigen::placeholders::all), weights_(rows), ends, request_.intercept);
}

double KernelObjective::evaluate(Candidate& candidate, ScoreKind criterion, Vector& gradient) {
  report_progress({.stage = "tuning", .done = evaluations_++});
  const MapFamily::Image image = family_.apply(rows_, candidate.map, candidate.prior);
  ScoreSettings settings{.criterion = criterion,
                         .basis = candidate.basis,
                         .alpha = alpha(candidate),
                         .sharpness = std::exp(candidate.log_sharpness)};
  // The noise is alpha times the process's variance, so it is held only if that stays near the targets'.
  if (request_.noise_is_known) settings.most_variance = 1 / static_cast<double>(targets_.rows());
  const std::optional<Score> score = (*scorer_)(image.coordinates, settings);
  if (!score) return candidate.value = std::numeric_limits<double>::infinity();

  Vector by_map = family_.pull_back(rows_, candidate.map, candidate.prior, image, score->by_coordinates) / copies_;
  const double penalty = family_.penalty(candidate.map, by_map);
  const double excess = candidate.log_sharpness - Candidate().log_sharpness;
  gradient.resize(2 + by_map.size());
  // A smaller alpha must earn its keep: it means larger weights, which cancel and lose digits.
  const double reluctance = request_.alpha ? 0 : kNatsPerLogAlpha * std::log1p(kSmallAlpha / settings.alpha);
  const double by_alpha =
      score->by_alpha / copies_ - kNatsPerLogAlpha / (settings.alpha * (1 + settings.alpha / kSmallAlpha));
  gradient << (request_.alpha ? 0 : by_alpha * std::exp(candidate.log_alpha)),
      score->by_sharpness * settings.sharpness / copies_ + excess, by_map;
  candidate.held_out = score->held_out / copies_;
  candidate.residuals = score->residuals;
  return candidate.value = score->value / copies_ + penalty + reluctance + excess * excess / 2;
}

Candidate KernelObjective::improved(Candidate candidate, ScoreKind criterion, Index evaluations) {
  // These units even out the curvatures, which L-BFGS would take many steps to learn.
  Vector units = Vector::Ones(2 + candidate.map.size());
  units.head(3) << 1, 0.3, 0.5;
  Vector start(units.size());
  start << candidate.log_alpha, candidate.log_sharpness, candidate.map;

  candidate.value = std::numeric_limits<double>::infinity();
  Candidate lowest = candidate;
  const auto function = [&](const Vector& at, Vector& gradient) {
    const Vector values = at.cwiseProduct(units);
    candidate.log_alpha = values[0];
    candidate.log_sharpness = values[1];
    candidate.map = values.tail(candidate.map.size());
    if (std::isfinite(evaluate(candidate, criterion, gradient))) gradient.array() *= units.array();
    if (candidate.value < lowest.value) lowest = candidate;
    return candidate.value;
  };
  // Few rows are cheap, and as often as not free of noise, which makes the valleys long.
  const auto n = static_cast<double>(rows_.rows());
  const auto budget = static_cast<Index>(static_cast<double>(evaluations) * std::clamp(160 / n, 1.0, 3.0));
  minimize_within(function, start.cwiseQuotient(units), budget, 0.2 + 5e-4 * n);
  return lowest;
}

double KernelObjective::fitted_parameters(const Candidate& candidate) const {
  return family_.fitted_parameters(candidate.map, candidate.prior,
                                   family_.apply(rows_, candidate.map, candidate.prior));
}

// The leave-one-out errors did not leave out the map's parameters. As in a linear regression, a
// parameter for every 1 / u rows makes errors on new rows 1 / (1 - u) times those on the fitted ones.
// Rows count for less where a few of them hold most of the error.
double KernelObjective::optimism(const Candidate& candidate) const {
  const double rows =
      static_cast<double>(targets_.rows()) / std::sqrt(std::max(kurtosis(candidate.residuals) / 4, 1.0));
  return 1 / (1 - std::min(fitted_parameters(candidate) / rows, 0.6));
}

// The steps are long, since each distinct alpha costs the fit another factorisation.
std::vector<double> KernelObjective::output_alphas(const Candidate& candidate) {
  constexpr double kStep = 20;
  const double worthwhile = 0.98 - 4 / static_cast<double>(targets_.rows());
  Eigen::ArrayXd least = candidate.residuals.colwise().squaredNorm();
  Eigen::ArrayXd alphas = Eigen::ArrayXd::Constant(least.size(), alpha(candidate));
  for (const double step : {kStep, 1 / kStep}) {
    Candidate trial = candidate;
    Vector gradient;
    for (bool onward = true; onward;) {
      trial.log_alpha = std::log(step * alpha(trial));
      if (!std::isfinite(evaluate(trial, ScoreKind::evidence, gradient))) break;
      const Eigen::ArrayXd errors = trial.residuals.colwise().squaredNorm();
      const Eigen::ArrayX<bool> gains = errors < worthwhile * least;
      alphas = gains.select(alpha(trial), alphas);
      least = gains.select(errors, least);
      // Far from 1, the errors level off, so a step toward it need not gain.
      const bool inward = step > 1 ? alpha(trial) < 1e-3 : alpha(trial) > 1;
      onward = inward || (gains.any() && alpha(trial) > 1e-8);
    }
  }
  return to_vector(alphas * mean_weight_);
}

LearnedKernel KernelObjective::kernel(const Candidate& candidate) const {
  const MapFamily::Image image = family_.apply(rows_, candidate.map, candidate.prior);
  const Metric unmixed = candidate.prior.relevance > 0 ? Metric::diagonal : Metric::euclidean;
  LearnedKernel kernel;
  kernel.width = family_.plain_radius() / image.spreads.norm();
  kernel.input = family_.input_map(candidate.map, candidate.prior, image, kernel.width);
  if (unmixed == Metric::euclidean) kernel.input = request_.plain;
  kernel.metric = candidate.prior.mixing > 0 ? Metric::full : unmixed;
  kernel.basis = candidate.basis;
  kernel.alpha = request_.alpha.value_or(alpha(candidate) * mean_weight_);
  if (!request_.classifies) kernel.optimism = optimism(candidate);
  return kernel;
}

}  // namespace rbfnet
