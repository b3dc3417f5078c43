// The search starts from the simplest model and tries richer ones in turn. Each is kept if it
// gains more than its freedom would by chance.
#include "trainers/tuning/kernel_search.hpp"

#include <algorithm>
#include <cmath>

#include "trainers/tuning/kernel_objective.hpp"
#include "trainers/tuning/residual_tests.hpp"

namespace rbfnet {
namespace {

// A label says less than a number does, so a classifier's map stays nearer the plain one.
constexpr MapPrior kClassifierPrior{.relevance = 0.3, .warp = 0.6, .mixing = 0.3};
constexpr MapPrior kRegressorPrior{.relevance = 0.7, .warp = 1, .mixing = 0.35};
constexpr Index kLeastRows = 5;  // Fewer cannot tell signal from noise, and are simply fitted.
constexpr Index kEvaluations = 15;
constexpr Index kMostMixedFeatures = 128;
constexpr double kLogSpacings = 2.7;  // Sets a narrow start's width at about four times the rows' spacing.
constexpr double kInfinity = std::numeric_limits<double>::infinity();

class Search {
 public:
  Search(const Sample& sample, const KernelRequest& request)
      : request_(request),
        rows_(sample.rows()),
        features_(sample.x.cols()),
        objective_(sample, request),
        criterion_(request.classifies ? ScoreKind::log_loss : ScoreKind::evidence),
        prior_(request.classifies ? kClassifierPrior : kRegressorPrior) {}

  LearnedKernel run() {
    const Candidate plain = start();
    objective_.choose_blocks(plain);
    if (rows_ < kLeastRows) {
      best_ = plain;
      best_.log_alpha = -7;
      return objective_.kernel(best_);
    }
    best_ = objective_.improved(plain, criterion_, objective_.in_blocks() ? kEvaluations : 2 * kEvaluations);
    try_even_scales(plain);
    try_narrow(plain);
    try_narrow_along_one(plain);
    if (request_.classifies) try_few_features(plain);
    if (objective_.in_blocks()) {
      objective_.choose_blocks(best_);
      best_ = objective_.improved(best_, criterion_, kEvaluations + std::min<Index>(features_ / 4, kEvaluations));
    }
    const double value_by_scales = best_.value;
    if (!request_.classifies && !request_.basis) try_bases();
    if (request_.may_warp && best_.prior.warp == 0) try_warp();
    try_mixing();
    if (!request_.classifies) fall_back(plain, value_by_scales - best_.value);
    LearnedKernel kernel = objective_.kernel(best_);
    if (request_.alpha_by_output && best_.residuals.cols() > 1) kernel.output_alphas = objective_.output_alphas(best_);
    return kernel;
  }

 private:
  Candidate start() const {
    Candidate plain;
    plain.basis = request_.basis.value_or(plain.basis);
    if (request_.metric != Metric::euclidean) plain.prior.relevance = prior_.relevance;
    if (request_.may_warp && (request_.classifies || objective_.family().heavy_tailed()))
      plain.prior.warp = prior_.warp;
    plain.map = Vector::Zero(objective_.family().n_parameters(plain.prior));
    plain.map[0] = -0.5;
    return plain;
  }

  // The evidence can gain by fitting where errors were small already, so the leave-one-out error
  // has a say too.
  bool challenge(const Candidate& challenger, Index evaluations, double margin, double held_out_margin = 0) {
    Candidate result = objective_.improved(challenger, criterion_, evaluations);
    const bool confirmed = request_.classifies || result.held_out <= best_.held_out - held_out_margin;
    if (!(result.value < best_.value - margin && confirmed)) return false;
    best_ = std::move(result);
    return true;
  }

  // The zoom that makes units a few times as wide as the rows' spacing in so many dimensions.
  double spacing_zoom(Index dimensions) const {
    const auto rows = static_cast<double>(request_.dense ? rows_ : objective_.block_rows().rows());
    return std::log(rows) / static_cast<double>(dimensions) - kLogSpacings;
  }

  // Follows a start only if it beats the best at once. Beside a strong trend, that shows in the
  // leave-one-out error alone.
  bool restart(Candidate start) {
    Vector gradient;
    const bool promising = objective_.evaluate(start, criterion_, gradient) < best_.value ||
                           (!request_.classifies && start.held_out < best_.held_out);
    return promising && challenge(start, 2 * kEvaluations, 0);
  }

  // From a wide start, detail of a few rows' spacing looks like noise, and nothing leads toward it.
  // Rows are that much closer than their spread only where the features are few.
  void try_narrow(Candidate narrow) {
    const double widest = narrow.map[0] + 1;
    narrow.map[0] = spacing_zoom(features_);
    if (narrow.map[0] < widest || restart(narrow)) return;
    // For detail on top of a trend.
    narrow.map[0] -= 1.2;
    narrow.log_alpha = -6;
    if (narrow.map[0] >= widest) restart(narrow);
  }

  // Likewise for detail along one feature, such as time, which shows in the order of the residuals.
  void try_narrow_along_one(Candidate narrow) {
    if (narrow.prior.relevance == 0 || features_ == 1 || !std::isfinite(best_.value)) return;
    const std::optional<Index> feature = feature_with_pattern(objective_.block_rows(), best_.residuals);
    if (!feature) return;
    narrow.map[0] = -2;
    narrow.log_alpha = -5;
    for (double zoom = spacing_zoom(1); zoom > 1; zoom -= 1.2) {
      narrow.map[1 + *feature] = (zoom - narrow.map[0]) / narrow.prior.relevance;
      if (restart(narrow)) return;
    }
  }

  // Scales that are not the standard ones may hide a feature so well that no slope leads to it.
  void try_even_scales(Candidate even) {
    if (request_.scaling == Scaling::standard || even.prior.relevance == 0 || even.prior.warp > 0) return;
    const Vector shortfalls = -objective_.family().plain_spreads().array().max(1e-30).log();
    even.map.segment(1, features_) = shortfalls / even.prior.relevance;
    if (shortfalls.maxCoeff() > 1) challenge(even, 2 * kEvaluations, 0);
  }

  // The evidence is better than the log loss at finding a few relevant features among many.
  void try_few_features(const Candidate& plain) {
    if (plain.prior.relevance == 0 || features_ < 12 || rows_ > 100 * features_) return;
    Candidate sparse = objective_.improved(plain, ScoreKind::evidence, kEvaluations);
    sparse = objective_.improved(sparse, criterion_, 3);
    if (sparse.value < best_.value + 10) challenge(sparse, kEvaluations, 5);
  }

  // The best candidate with another basis, its zoom moved in steps to near what suits that. Rough
  // units may be far wider than the data, where Gaussians are singular: those go on to the data's size.
  Candidate rebased(Basis basis, double step) {
    Candidate next = best_;
    next.basis = basis;
    next.log_alpha = std::log(objective_.alpha(best_));
    next.value = kInfinity;
    Candidate lowest = next;
    Vector gradient;
    for (int steps = 0; steps < 6; ++steps) {
      const bool too_wide = basis == Basis::gaussian && next.map[0] < -1;
      next.map[0] += too_wide ? std::max(step, -next.map[0] / 3) : step;
      const bool fell = objective_.evaluate(next, criterion_, gradient) < lowest.value;
      if (fell) lowest = next;
      if (!too_wide && (!fell || gradient[2] * step > 0)) break;
    }
    return lowest;
  }

  // From Matern 3/2, goes smoother for as long as that gains, or else rougher.
  void try_bases() {
    if (challenge(rebased(Basis::matern52, 0.35), kEvaluations / 2, 1)) {
      challenge(rebased(Basis::gaussian, 0.35), kEvaluations, 1);
      if (features_ > kEvaluations) best_ = objective_.improved(best_, criterion_, 2 * kEvaluations);
    } else {
      challenge(rebased(Basis::laplace, -0.8), kEvaluations / 2, 1);
    }
  }

  void try_warp() {
    Candidate warped = best_;
    warped.prior.warp = prior_.warp;
    challenge(warped, kEvaluations + 5, 2);
  }

  void try_mixing() {
    const bool few_labels = request_.classifies && rows_ <= 500;
    const bool promising = features_ > 1 && features_ <= kMostMixedFeatures && !(few_labels && rows_ < 20 * features_);
    const bool forced = request_.metric == Metric::full;
    if (!forced && !(request_.metric == Metric::automatic && promising)) return;
    Candidate mixed = best_;
    mixed.prior.mixing = prior_.mixing;
    mixed.map.conservativeResizeLike(Vector::Zero(objective_.family().n_parameters(mixed.prior)));
    // Chance gains half a nat for each parameter that the rows can pin down.
    const Index pinned = std::min(features_ * (features_ - 1) / 2, std::min<Index>(rows_, 1000) / 10);
    const double chance = 2 + static_cast<double>(pinned) / 2;
    if (forced) {
      best_ = mixed;
    } else if (few_labels) {
      // It seldom pays there, so a few steps must show that it may.
      mixed = objective_.improved(mixed, criterion_, 4);
      if (mixed.value > best_.value - chance / 2) return;
    }
    if (forced || challenge(mixed, kEvaluations, chance, 2 * chance)) {
      best_ = objective_.improved(best_, criterion_, forced ? 2 * kEvaluations : kEvaluations);
    }
  }

  // A wide Euclidean kernel, which is nearly ridge regression until the criterion narrows it.
  Candidate euclidean(ScoreKind criterion) {
    Candidate wide;
    wide.basis = request_.basis.value_or(Basis::matern52);
    wide.map = Vector::Zero(objective_.family().n_parameters(wide.prior));
    wide.map[0] = -2;
    wide.log_alpha = -5;
    return objective_.improved(wide, criterion, kEvaluations - 5);
  }

  // Among many features, the map gains half a nat for each parameter by chance. And a warp of
  // heavy tails, taken from the start, bends what may be a straight line. `earned` is what the basis,
  // the warp and the mixing have gained.
  void try_euclidean(double earned) {
    const double fitted = objective_.fitted_parameters(best_);
    const double chance = fitted / 2 - 4;
    const bool crowded = chance > earned && 50 * fitted > static_cast<double>(objective_.block_rows().rows());
    if (!crowded && !objective_.family().straightened(best_.map, best_.prior)) return;
    Candidate simple = euclidean(ScoreKind::evidence);
    if (simple.value < best_.value + chance) best_ = std::move(simple);
  }

  // The evidence takes the noise to be even. If a few rows hold most of it, as with counts or costs,
  // it gains by chasing them, and the leave-one-out error gains no more than chance would.
  void try_ignoring_evidence() {
    constexpr Index kMostRows = 4096;  // Beyond this, no few rows can lead it far.
    if (rows_ > kMostRows || kurtosis(best_.residuals) < 8) return;
    Candidate simple = euclidean(ScoreKind::squared_error);
    if (std::isfinite(simple.value) && 2 * best_.residuals.squaredNorm() > simple.residuals.squaredNorm() &&
        significance_of_gain(simple.residuals, best_.residuals) < 1.5) {
      best_ = std::move(simple);
    }
  }

  // Simpler models have the last word. If nothing clearly beats noise, that is the mean; a few rows
  // never do, and are fitted anyway.
  void fall_back(Candidate constant, double earned) {
    const bool may_simplify = request_.metric == Metric::automatic && request_.dense && std::isfinite(best_.value);
    if (may_simplify) try_euclidean(earned);
    if (rows_ < 30 || request_.alpha || request_.metric == Metric::full) return;
    constant.log_alpha = std::log(1e4 * static_cast<double>(rows_));
    Vector gradient;
    const double chance = 2 + std::log(static_cast<double>(features_));
    if (objective_.evaluate(constant, criterion_, gradient) < best_.value + chance) {
      best_ = std::move(constant);
    } else if (may_simplify && 10 * best_.residuals.squaredNorm() > constant.residuals.squaredNorm()) {
      try_ignoring_evidence();
    }
  }

  const KernelRequest& request_;
  Index rows_;
  Index features_;
  KernelObjective objective_;
  ScoreKind criterion_;
  MapPrior prior_;
  Candidate best_;
};

// The map of all features, given that of the chosen ones. The others get scale 0.
InputMap widened(const InputMap& narrow, const std::vector<Index>& chosen, Index features) {
  const auto spread = [&](const std::vector<double>& values) {
    std::vector<double> all(values.empty() ? 0 : features);
    for (std::size_t k = 0; k < values.size(); ++k) all[chosen[k]] = values[k];
    return all;
  };
  InputMap input;
  input.scales = spread(narrow.scales);
  input.warp.origins = spread(narrow.warp.origins);
  input.warp.reaches = spread(narrow.warp.reaches);
  if (!narrow.mixing.empty()) {
    input.mixing = Matrix(narrow.mixing.rows(), features);
    transposed(input.mixing)(chosen, Eigen::placeholders::all) = transposed(narrow.mixing);
  }
  return input;
}

}  // namespace

// Constant features are left out, or they would change the search by their number.
LearnedKernel learn_kernel(const Sample& sample, const KernelRequest& request) {
  const Index features = sample.x.cols();
  const auto columns = transposed(sample.x);
  const Vector ranges = columns.rowwise().maxCoeff() - columns.rowwise().minCoeff();
  std::vector<Index> varying;
  for (Index k = 0; k < features; ++k) {
    if (ranges[k] > 0 && (request.plain.scales.empty() || request.plain.scales[k] > 0)) varying.push_back(k);
  }
  if (varying.empty() || std::ssize(varying) == features) return Search(sample, request).run();

  Sample narrow = sample;
  narrow.x = to_matrix(columns(varying, Eigen::placeholders::all).transpose());
  KernelRequest narrowed = request;
  if (!request.plain.scales.empty()) narrowed.plain.scales = to_vector(as_vector(request.plain.scales)(varying));
  LearnedKernel kernel = Search(narrow, narrowed).run();
  kernel.input = widened(kernel.input, varying, features);
  return kernel;
}

}  // namespace rbfnet
