#include "select/likelihood_search.hpp"

#include <cmath>
#include <numbers>

#include "calibrate/calibration.hpp"
#include "calibrate/validation.hpp"
#include "select/residuals.hpp"
#include "solve/curves.hpp"

namespace rbfnet {
namespace {

constexpr double kNatsAgainstNegatives = 5;
constexpr double kClearlyWorse = 2;     // standard errors
constexpr double kFarWorse = 1.25;      // as a ratio of losses
constexpr double kFarWorseSquares = 2;  // which a few rows can move more
constexpr double kLargeErrors = 0.25;   // of the variance
constexpr double kStraighter = 0.7;     // standard errors
constexpr double kMostZerosForGamma = 0.5;
constexpr double kMostAsymmetry = 0.1;  // the mean sign of the errors
constexpr double kSeparable = 0.15;     // the log loss over that of the classes' shares
constexpr Index kJudges = 1000;
constexpr double kWorthPursuing = 1.1;

// One output's held-out predictions on the search's rows.
struct Predictions {
  Predictions(const Table& table, const Candidate& candidate, Index output = 0)
      : residuals(candidate.observed->table, candidate.left_out, Unseen::copies),
        targets(transposed(table.targets).row(output)),
        weights(as_vector(table.weights)),
        means(residuals.held_out.sums.col(output)) {
    if (has_log_link(candidate.likelihood.family)) means = means.exp().min(std::numbers::e * targets.maxCoeff());
  }

  Eigen::ArrayXd squares() const { return weights * (targets - means).square(); }
  double deviation() const { return std::sqrt(squares().sum() / weights.sum()); }
  Eigen::ArrayXd deviances(double floor) const { return weights * poisson_deviances(targets, means.max(floor)); }
  // Poisson's or the gamma: the one under whose variance normal errors are likelier. Means count as at least `floor`.
  Family likelier_family(double floor) const {
    const auto loss = [&](Family family) {
      const Eigen::ArrayXd variances = means.max(floor).pow(variance_power(family));
      return weights.sum() * std::log((squares() / variances).sum()) + (weights * variances.log()).sum();
    };
    // Under the gamma, a zero pulls on its mean however small that is.
    const bool few_zeros = (targets == 0).cast<double>().mean() < kMostZerosForGamma;
    return few_zeros && loss(Family::gamma) < loss(Family::poisson) ? Family::gamma : Family::poisson;
  }

  Residuals residuals;
  Eigen::ArrayXd targets;
  Eigen::ArrayXd weights;
  Eigen::ArrayXd means;
};

bool clearly_worse(const Eigen::ArrayXd& losses, const Eigen::ArrayXd& others, double ratio) {
  return excess_loss(losses, others) > kClearlyWorse || losses.sum() > ratio * others.sum();
}

// Whether no target is negative, though under normal noise some surely would be.
bool bounded_by_zero(const Predictions& normal) {
  if (normal.targets.minCoeff() < 0 || !(normal.deviation() > 0)) return false;
  // Targets that are mostly 0 or one other value are bounded above as well.
  if (2 * (normal.targets == normal.targets.maxCoeff()).count() > (normal.targets > 0).count()) return false;
  const Eigen::ArrayXd scores = normal.means / normal.deviation() / std::numbers::sqrt2;
  return scores.unaryExpr([](double z) { return std::erfc(z) / 2; }).sum() > kNatsAgainstNegatives;
}

// The share of the held-out variance that the model takes for noise, and not for gaps between the points.
double noise_share(const Residuals& residuals) {
  return (1 + residuals.weights * residuals.held_out.variances.array()).inverse().mean();
}

// Where noise is skewed, regions look quiet because they lack large values, and weights would bias the mean.
bool is_skewed(const Residuals& residuals, Index output) {
  const Eigen::ArrayXd signs = residuals.standardized.col(output).array().sign();
  return std::abs(signs.mean()) > kMostAsymmetry + 1 / std::sqrt(static_cast<double>(signs.size()));
}

std::vector<Term> noise_curves(const Table& table, const Residuals& residuals, Index output) {
  // A model that chases uneven noise takes little for noise, but then its errors are large.
  const Eigen::ArrayXd targets = residuals.errors.col(output) + residuals.held_out.sums.col(output);
  const double unexplained = residuals.errors.col(output).squaredNorm() / (targets - targets.mean()).square().sum();
  if (noise_share(residuals) < 0.5 && !(unexplained > kLargeErrors && table.rows() == table.size())) return {};
  if (is_skewed(residuals, output)) return {};
  std::vector<Index> rows = first_indices(table.rows());
  std::erase_if(rows, [&](Index row) { return table.weights[row] == 0; });
  const std::span<const Index> kept = rows;
  std::vector<Index> points;
  for (const Index row : rows) points.push_back(residuals.held_out.points[row]);
  return variance_curves(rows_of(table.points.x, points), {}, residuals.standardized.col(output)(kept).cwiseAbs());
}

void try_log_link(TermSearch& search, bool forced) {
  const Table& table = search.objective().table();
  const Predictions normal(table, search.best());
  if (!forced && !bounded_by_zero(normal)) return;
  const double level = (normal.weights * normal.targets).sum() / normal.weights.sum();
  const double floor = std::min(normal.deviation(), level) / 10;
  const auto holds_up = [&](const Candidate& candidate, const Predictions& rival) {
    if (!std::isfinite(candidate.value)) return false;
    const Predictions own(table, candidate);
    return !clearly_worse(own.deviances(floor), rival.deviances(floor), kFarWorse) &&
           !clearly_worse(own.squares(), rival.squares(), kFarWorseSquares);
  };
  const Family first = normal.likelier_family(level / 2);
  const auto under = [&](Family family) {
    return search.under({.family = family, .level = level}, search.best().likelihood.family == Family::gaussian);
  };
  const Candidate logged = under(first);
  if (!forced && std::isfinite(logged.value) &&
      excess_loss(Predictions(table, logged).deviances(floor), normal.deviances(floor)) > -kClearlyWorse) {
    // Where both links fit, the one under which the relation is straighter is simpler, and extrapolates.
    const Candidate line = search.straight({});
    const Candidate exponential = search.straight(logged.likelihood);
    if (std::isfinite(line.value + exponential.value) &&
        excess_loss(Predictions(table, exponential).deviances(floor), Predictions(table, line).deviances(floor)) >
            kStraighter) {
      return;
    }
  }
  if (holds_up(logged, normal) || (forced && std::isfinite(logged.value))) search.adopt(logged);
  const Predictions best(table, search.best());
  if (search.best().likelihood.family == first && best.likelier_family(level / 1000) == first) return;
  const Family second = first == Family::gamma ? Family::poisson : Family::gamma;
  if (second == Family::gamma && best.likelier_family(level / 1000) != second) return;
  if (const Candidate other = under(second); holds_up(other, best)) search.adopt(other);
}

void try_varying_noise(TermSearch& search) {
  const Table& table = search.objective().table();
  const Predictions even(table, search.best());
  Likelihood likelihood = search.best().likelihood;
  likelihood.noise = noise_curves(table, even.residuals, 0);
  if (likelihood.noise.empty()) return;
  const bool chasing = noise_share(even.residuals) < 0.5;
  Candidate weighted = search.under(std::move(likelihood), chasing);
  if (!std::isfinite(weighted.value)) return;
  const Predictions after(table, weighted);
  // What a model gains by chasing the loudest rows, it gains on those rows alone.
  const Eigen::ArrayXd say = chasing ? after.residuals.weights : even.weights;
  const auto losses = [&](const Predictions& model) -> Eigen::ArrayXd {
    return say * (model.targets - model.means).square();
  };
  if (noise_share(after.residuals) >= 0.5 && !is_skewed(after.residuals, 0) &&
      excess_loss(losses(after), losses(even)) < (chasing ? 0 : kClearlyWorse)) {
    search.adopt(std::move(weighted));
  }
}

// After calibration, and raised for what the search has fitted to these same rows.
double label_loss(TermSearch& search, bool by_refitting = false) {
  const Candidate& candidate = search.best();
  const Table& table = search.objective().table();
  if (!std::isfinite(candidate.value)) return kInfinity;
  HeldOut held_out = Residuals(candidate.observed->table, candidate.left_out, Unseen::row).held_out;
  if (by_refitting) {
    const RecipePart part = search.part();
    held_out = validate(table, table, {.left_out = {}, .refit = exact_refit(part)}, kJudges).reported;
  }
  const Sample truth = held_out.truth(table);
  const Link link = calibrate(held_out, truth, table.n_classes, candidate.likelihood.family);
  const double per_parameter = candidate.criterion == ScoreKind::log_loss ? 0.5 : 0.25;
  return log_loss(link, held_out.sums, truth, table.n_classes) +
         per_parameter * search.objective().fitted_parameters(candidate) / as_vector(truth.weights).sum();
}

}  // namespace

bool strains_gaussian(TermSearch& search, const Request& request) {
  const Table& table = search.objective().table();
  if (request.loss == Loss::squared_error || !std::isfinite(search.best().value)) return false;
  for (Index k = 0; k < table.outputs(); ++k) {
    const Predictions normal(table, search.best(), k);
    if (request.link == LinkRule::automatic && bounded_by_zero(normal)) return true;
    if (!noise_curves(table, normal.residuals, k).empty()) return true;
  }
  return false;
}

void choose_noise_model(TermSearch& search, const Request& request) {
  if (!std::isfinite(search.best().value)) return;
  const bool free = request.loss != Loss::squared_error && request.alpha != 0.0;
  const bool forced = request.link == LinkRule::log;
  if (forced || (free && request.link == LinkRule::automatic && request.intercept)) try_log_link(search, forced);
  if (free) try_varying_noise(search);
}

// Under a log link, units that follow single rows take the large values out of everything else, so that new rows get
// their median and not their mean. That shows in the held-out total, and the narrowest term gives way to the noise.
void keep_the_mean(const Table& table, RecipePart& part) {
  constexpr double kLeastTotal = 0.95;
  constexpr int kMostSteps = 16;
  constexpr double kStep = 3;
  for (int step = 0; step < kMostSteps && has_log_link(part.likelihood.family); ++step) {
    const RoughFit fit = rough_fit(table, part);
    const Table working = table.linearized(linearize(part.likelihood, table.points.x, fit.belief));
    const Eigen::ArrayXd held_out = Residuals(working, fit.left_out, Unseen::copies).held_out.sums;
    const double total = as_vector(table.weights).dot(held_out.min(fit.belief.means.maxCoeff()).exp().matrix());
    if (total > kLeastTotal * as_vector(table.points.weights).dot(fit.belief.means.col(0).array().exp().matrix()))
      return;
    std::vector<RadialKernel>& radial = part.kernel.radial;
    if (radial.back().variance == 0) return;
    // Its share of the held-out variance, for a row of the mean weight.
    const double weight = as_vector(working.weights).mean();
    part.alpha +=
        weight * std::min(radial.back().variance, part.alpha * fit.left_out.variances.mean()) * (1 - 1 / kStep);
    radial.back().variance /= kStep;
    if (radial.size() > 1 && step % 4 == 3) radial.pop_back();
  }
}

void choose_label_model(TermSearch& search, const Request& request) {
  if (request.loss == Loss::squared_error || !std::isfinite(search.best().value)) return;
  const bool forced = request.loss == Loss::cross_entropy;
  if ((request.alpha || is_wide(search.objective().table())) && !forced) return;
  const Table& table = search.objective().table();
  // Where the classes hardly overlap, few rows have any curvature, and least squares learns more from the rest.
  const Eigen::ArrayXd shares = class_shares(table.points, table.n_classes).array().max(1e-300);
  const double unaided = search.best().score / as_vector(table.weights).sum();
  if (!forced && unaided < -kSeparable * (shares * shares.log()).sum()) return;
  const Candidate squared = search.best();
  const double bar = label_loss(search);
  const bool by_refitting = table.n_classes > 2;
  const double final_bar = by_refitting && !forced ? label_loss(search, true) : bar;

  search.adopt(search.under({.family = Family::softmax}, false));
  if (forced || label_loss(search) < kWorthPursuing * bar || table.rows() > table.size()) {
    search.add_scales();
    search.add_curves();
    search.simplify();
  }
  if (!forced && !(label_loss(search, by_refitting) < final_bar)) search.adopt(squared);
}

}  // namespace rbfnet
