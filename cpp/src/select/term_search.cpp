#include "select/term_search.hpp"

#include <algorithm>
#include <cmath>

#include "select/residuals.hpp"
#include "select/search_constants.hpp"

namespace rbfnet {
namespace {

// A label says less than a number does, so a classifier's map stays nearer the plain one.
constexpr MapPrior kClassifierPrior{.relevance = 0.3, .warp = 0.6, .mixing = 0.3};
constexpr MapPrior kRegressorPrior{.relevance = 0.7, .warp = 1, .mixing = 0.35};

}  // namespace

Pool pool_of(std::vector<Index> features, double variance, double spread) {
  const auto count = std::ssize(features);
  return {.features = std::move(features),
          .log_variance = std::log(variance / static_cast<double>(std::max<Index>(count, 1))),
          .spread = spread,
          .relevances = Vector::Zero(count)};
}

std::vector<Index> best_features(const MapFamily& family, const Vector& merits, Index most) {
  std::vector<Index> columns = first_indices(merits.size());
  std::erase_if(columns, [&](Index k) { return !(merits[k] >= 0); });
  std::ranges::stable_sort(columns, {}, [&](Index k) { return -merits[k]; });
  columns.resize(std::min(std::ssize(columns), most));
  std::ranges::sort(columns);
  for (Index& column : columns) column = family.feature_of(column);
  return columns;
}

TermSearch::TermSearch(const Table& table, const Request& request)
    : table_(table),
      request_(request),
      objective_(table, request),
      prior_(table.n_classes > 0 ? kClassifierPrior : kRegressorPrior),
      best_(start()),
      spare_(best_.radial[0]) {
  objective_.choose_blocks(best_, kFirstBlocks);
  if (table.size() < kLeastPointsToSearch && table.rows() < 2 * kLeastPointsToSearch) {
    best_.log_alpha = -7;
    return;
  }
  best_ = objective_.improved(best_, objective_.in_blocks() ? kEvaluations : 2 * kEvaluations);
  try_even_scales();
  try_few_features();
}

RadialGuess TermSearch::plain_term() const {
  const MapPrior asked = prior_for(request_.metric, prior_);
  RadialGuess term{.basis = request_.basis.value_or(Basis::matern32), .prior = {asked.relevance, asked.warp}};
  if (request_.metric == Metric::automatic) {
    term.prior.relevance = prior_.relevance;
    if (request_.may_warp && (table_.n_classes > 0 || objective_.family().heavy_tailed()))
      term.prior.warp = prior_.warp;
  }
  term.map = Vector::Zero(objective_.family().n_parameters(term.prior));
  term.map[0] = kUsualZoom;
  return term;
}

// With very many features, a wide radial term stands in for the slopes.
Pool TermSearch::all_slopes() const {
  const Index features = objective_.family().features();
  if (!request_.sum_of_terms || !request_.intercept || table_.size() < kLeastPointsToSearch ||
      objective_.family().standardized().isZero(0) || features > kMostSlopes) {
    return {};
  }
  return pool_of(best_features(objective_.family(), Vector::Zero(features), features), 1, pool_spread());
}

Candidate TermSearch::start() const {
  Candidate first{.radial = {plain_term()}, .slopes = all_slopes()};
  if (table_.n_classes > 0) first = {.radial = first.radial, .criterion = ScoreKind::log_loss};
  if (!table_.groups.empty()) first.log_group_variance = -1;
  // Repeats may agree more closely than neighbours do. Without a term for that, the broad one would shrink to it.
  if (request_.sum_of_terms && table_.n_classes == 0 && table_.rows() > table_.size() && table_.size() > 1) {
    RadialGuess& twins = first.radial.emplace_back(plain_term());
    twins.prior.relevance = 0;
    twins.map[0] = spacing_zoom(objective_.family().features()) + kTwinZoom;
    twins.log_variance = -3;
  }
  return first;
}

double TermSearch::spacing_zoom(Index dimensions) const {
  const auto points = static_cast<double>(request_.dense ? table_.size() : objective_.table().size());
  return std::log(points) / static_cast<double>(dimensions) - kLogSpacings;
}

// In nats. The evidence can gain by fitting where errors were small already, so this has a say too.
double TermSearch::held_out_loss(const Candidate& candidate) const {
  if (candidate.criterion == ScoreKind::log_loss) return candidate.score;
  const Table& working = candidate.observed->table;
  const Residuals residuals(working, candidate.left_out, table_.n_classes > 0 ? Unseen::row : Unseen::copies);
  if (candidate.likelihood.family == Family::softmax) {
    const Vector slopes =
        residuals.held_out.variances.unaryExpr([&](double v) { return moderation(v, working.outputs()); });
    Dense<> unused;
    return softmax_loss(slopes.asDiagonal() * residuals.held_out.sums / (working.outputs() == 1 ? 2 : 1),
                        to_dense(objective_.table().targets), as_vector(objective_.table().weights), unused);
  }
  if (has_log_link(candidate.likelihood.family)) {
    const Table& table = objective_.table();
    const Eigen::ArrayXd means = residuals.held_out.sums.array().min(700).exp();
    const double deviance =
        as_vector(table.weights).dot(poisson_deviances(transposed(table.targets).row(0), means).matrix());
    return static_cast<double>(working.rows()) / 2 * std::log(deviance / candidate.likelihood.level + 1e-30);
  }
  const auto outputs = static_cast<double>(working.outputs());
  const Eigen::ArrayXd relative = residuals.mean_squares() / candidate.observed->units.array().square();
  return static_cast<double>(working.rows()) * std::sqrt(outputs) / 2 * std::log(relative.sum() + 1e-30);
}

// The evidence takes the noise to be normal. Where a few rows hold most of it, chance gains that much more.
double TermSearch::overdispersion() const {
  if (table_.n_classes > 0) return 1;
  return std::sqrt(std::max(Residuals(best_.observed->table, best_.left_out, Unseen::copies).kurtosis() / 3, 1.0));
}

Candidate TermSearch::retuned(Candidate candidate, Index evaluations) {
  objective_.settle(candidate);
  return objective_.improved(std::move(candidate), evaluations);
}

Candidate TermSearch::under(Likelihood likelihood, bool afresh) {
  Candidate other = best_;
  if (likelihood.family != other.likelihood.family) other.belief = {};
  if (likelihood.family == Family::softmax) {
    other.criterion = ScoreKind::evidence;
    other.log_alpha = std::clamp(other.log_alpha - 2, -6.0, 0.0);
    if (other.slopes.features.empty()) other.slopes = all_slopes();
  }
  if (afresh) {
    other = start();
    other.log_alpha = 0;
  }
  other.likelihood = std::move(likelihood);
  const bool nonlinear = other.likelihood.family != Family::gaussian;
  other = retuned(std::move(other), kEvaluations * 2 / 3);
  return nonlinear ? retuned(std::move(other), kEvaluations * 2 / 3) : other;
}

Candidate TermSearch::straight(Likelihood likelihood) {
  Candidate line{.slopes = all_slopes(),
                 .log_group_variance = best_.log_group_variance,
                 .log_alpha = 0,
                 .likelihood = std::move(likelihood)};
  return line.slopes.features.empty() ? line : retuned(retuned(std::move(line), 4), 4);
}

bool TermSearch::keep_if_better(const Candidate& richer, Index evaluations, double margin, double held_out_margin) {
  if (!std::isfinite(best_.value)) return false;
  const double target = best_.value - margin * overdispersion();
  Candidate result = objective_.improved(richer, evaluations, objective_.in_blocks() ? target : best_.value);
  if (!(result.value < best_.value)) return false;
  // Each of the two criteria has a small say in the other's verdict.
  const double gain = best_.value - result.value;
  const double held_out_gain =
      result.criterion == ScoreKind::evidence ? held_out_loss(best_) - held_out_loss(result) : 0;
  if (result.value - kSay * std::max(held_out_gain, 0.0) > target) return false;
  if (result.criterion == ScoreKind::evidence && held_out_gain + kSay * gain < held_out_margin) return false;
  best_ = result.likelihood.family != Family::gaussian ? retuned(std::move(result), 4) : std::move(result);
  return true;
}

bool TermSearch::keep_unless_worse(const Candidate& simpler, double margin) {
  if (!std::isfinite(best_.value)) return false;
  const double target = best_.value + margin * overdispersion();
  Candidate result = objective_.improved(simpler, kEvaluations, target);
  if (!(result.value < target)) return false;
  best_ = std::move(result);
  return true;
}

// Scales that are not the standard ones may hide a feature so well that no slope leads to it.
void TermSearch::try_even_scales() {
  Candidate even = best_;
  RadialGuess& term = even.radial[0] = plain_term();
  if (request_.scaling == Scaling::standard || term.prior.relevance == 0 || term.prior.warp > 0) return;
  const Vector shortfalls = -objective_.family().plain_spreads().array().max(1e-30).log();
  term.map.segment(1, shortfalls.size()) = shortfalls / term.prior.relevance;
  if (shortfalls.maxCoeff() > 1) keep_if_better(even, 2 * kEvaluations, 0);
}

// The evidence is better than the log loss at finding a few relevant features among many.
void TermSearch::try_few_features() {
  const Index features = objective_.family().features();
  if (table_.n_classes == 0 || plain_term().prior.relevance == 0 || features < 12 || table_.size() > 100 * features)
    return;
  Candidate sparse = start();
  sparse.observed = best_.observed;
  sparse.criterion = ScoreKind::evidence;
  sparse = objective_.improved(sparse, kEvaluations);
  sparse.criterion = ScoreKind::log_loss;
  keep_if_better(sparse, kEvaluations, 5);
}

void TermSearch::look_closer() {
  if (!objective_.in_blocks()) return;
  const Index most = table_.n_classes > 0 ? kMostBlocksOfLabels : kMostBlocks;
  objective_.choose_blocks(best_, request_.dense ? most : kFirstBlocks);
  best_ = objective_.improved(best_, kEvaluations + std::min<Index>(objective_.family().features() / 4, kEvaluations));
}

void TermSearch::polish() {
  if (!request_.dense || best_.radial.empty() || 2 * table_.size() < 3 * objective_.table().size()) return;
  objective_.choose_blocks(best_, kLastBlocks);
  best_ = objective_.improved(best_, kEvaluations * 2 / 3);
}

// Leave-one-out errors did not leave out the search. As in a linear regression, a parameter for every
// 1 / u rows makes errors on new rows 1 / (1 - u) times those on the fitted ones.
RecipePart TermSearch::part() {
  RecipePart part = objective_.part(best_, spare_);
  if (!std::isfinite(best_.value)) return part;
  constexpr double kMostShare = 0.6;
  constexpr double kChoicesPerParameter = 1.4;  // The terms and their bases are chosen too.
  const double rows = static_cast<double>(table_.rows()) / overdispersion();
  part.optimism = 1 / (1 - std::min(kChoicesPerParameter * objective_.fitted_parameters(best_) / rows, kMostShare));
  return part;
}

}  // namespace rbfnet
