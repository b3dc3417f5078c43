#include "select/objective.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "compute/lbfgs.hpp"
#include "compute/neighborhoods.hpp"
#include "compute/parallel.hpp"
#include "data/clusters.hpp"
#include "model/error_bars.hpp"
#include "solve/curves.hpp"

namespace rbfnet {
namespace {

constexpr Index kBlockSize = 320;
constexpr Index kBlockOfLabels = 384;
constexpr Index kLargestLoneBlock = 600;
constexpr int kNewtonSteps = 6;

// Priors, as standard deviations of logarithms.
constexpr double kVariancePrior = 3;
constexpr double kSharpnessPrior = 1;
constexpr double kLogitVariancePrior = 2.5;
constexpr double kUsualLogitVariance = 5;
// Under squared error each factor of e between alpha and its usual value costs this much.
constexpr double kNatsPerLogAlpha = 0.15;
constexpr double kUsualAlpha = 1e-3;

constexpr double kLeastDetermined = 0.05;

double normal_prior(double offset, double deviation, double& gradient) {
  gradient += offset / deviation / deviation;
  return offset * offset / deviation / deviation / 2;
}

// Of the targets' variance in a block, the part that neighbours share, which noise is not.
double shared_variance(const Dense<>& places, const Dense<>& centered) {
  const Matrix points = to_matrix(places);
  const std::vector<Index> nearest =
      nearest_units(PackedLayer<double>(units_on({.basis = Basis::linear}, points)), points, OwnCenter::ignored).units;
  return centered.cwiseProduct(centered(std::span(nearest), Eigen::placeholders::all)).sum() /
         static_cast<double>(centered.rows());
}

// Up to `most` blocks with far more signal than the usual one has variance. A draw would miss a lone peak, or the few
// rows beside a dense cluster.
std::vector<Index> outstanding(std::span<const std::vector<Index>> blocks, const Dense<>& places, const Matrix& y,
                               Index most) {
  constexpr double kStandsOut = 3;
  const Dense<> targets = rbfnet::standardized(y);
  const auto centered = [&](Index b) -> Dense<> {
    const Dense<> own = targets(std::span(blocks[b]), Eigen::placeholders::all);
    return own.rowwise() - own.colwise().mean();
  };
  std::vector<double> variances;
  for (Index b = 0; b < std::ssize(blocks); ++b) variances.push_back(centered(b).rowwise().squaredNorm().mean());
  const double bar = kStandsOut * quantile(variances, 0.75);
  std::vector<Index> found = first_indices(std::ssize(blocks));
  std::ranges::stable_sort(found, {}, [&](Index b) { return -variances[b]; });
  found.resize(std::min(std::ssize(found), 2 * most));
  std::erase_if(found, [&](Index b) {
    return variances[b] <= bar ||
           shared_variance(places(std::span(blocks[b]), Eigen::placeholders::all), centered(b)) <= bar / kStandsOut;
  });
  found.resize(std::min(std::ssize(found), most));
  return found;
}

void keep_members(Pool& pool, const std::vector<Index>& kept) {
  pool.relevances = pool.relevances(std::span(kept)).eval();
  for (std::size_t i = 0; i < kept.size(); ++i) pool.features[i] = pool.features[kept[i]];
  pool.features.resize(kept.size());
}

}  // namespace

struct SearchObjective::Built {
  BlockCovariance covariance;
  std::vector<MapFamily::Image> images;
  std::vector<Index> starts;  // of each slope's and each curve's columns of features, and the end

  // Sums values for the features' columns over each member.
  Vector by_member(const Vector& values) const {
    return Vector::NullaryExpr(std::ssize(starts) - 1,
                               [&](Index i) { return values.segment(starts[i], starts[i + 1] - starts[i]).sum(); });
  }
};

SearchObjective::SearchObjective(const Table& table, const Request& request)
    : whole_(table),
      request_(request),
      family_(table.points.x, request.plain.scales, request.scaling == Scaling::standard),
      curves_(table.points.x.cols()) {
  const auto x = transposed(table.points.x);
  const Dense<> offsets = x.colwise() - x.col(0);
  const Vector mean = offsets.rowwise().mean();
  means_ = x.col(0) + mean;
  deviations_ = (offsets.colwise() - mean).rowwise().norm() / std::sqrt(static_cast<double>(table.size()));
}

bool SearchObjective::in_blocks() const { return whole_.size() > kLargestLoneBlock; }

double SearchObjective::alpha(const Candidate& candidate) const {
  // Below this, rounding errors in the kernel matrix outweigh alpha.
  const double least = whole_.n_classes > 0 ? 1e-7 : 1e-14 * static_cast<double>(whole_.size());
  return std::max(least, request_.least_alpha) +
         (request_.alpha ? static_cast<float>(std::min(*request_.alpha, 1e30)) : std::exp(candidate.log_alpha));
}

// Blocks of neighbours are as dense as the whole table, so the widths and alpha that suit them suit it.
void SearchObjective::choose_blocks(Candidate& candidate, Index most) {
  const Index n = whole_.size();
  const Index count = in_blocks() ? 2 * ceil_div(n, 2 * (whole_.n_classes > 0 ? kBlockOfLabels : kBlockSize)) : 1;
  Dense<> places = Vector::LinSpaced(n, 0, 1);  // The table is shuffled, so runs of it are random blocks.
  if (request_.dense && count > 1 && !candidate.radial.empty()) {
    const RadialGuess& broadest = *std::ranges::min_element(candidate.radial, {}, &RadialGuess::zoom);
    places = family_.apply(family_.standardized(), broadest.map, broadest.prior).coordinates;
  }
  auto blocks = neighborhoods(places, count);
  // A block with one target throughout has little to teach.
  const auto targets = transposed(whole_.points.y);
  const auto varied = std::ranges::stable_partition(blocks, [&](const auto& block) {
    return std::ranges::any_of(block, [&](Index point) { return targets.col(point) != targets.col(block[0]); });
  });
  const Index eligible = std::max(std::ssize(blocks) - std::ssize(varied), std::min(count, most));
  const Index kept = std::min(eligible, most);
  const Index offset = Random(request_.seed).below(eligible);
  std::vector<Index> chosen;
  for (Index b = 0; b < kept; ++b) chosen.push_back((b * eligible + offset) / kept);
  if (request_.dense && kept < eligible) {
    // They take the places of drawn ones, so that the cost stays the same.
    const std::vector<Index> needed = outstanding(std::span(blocks).first(eligible), places, whole_.points.y, kept / 3);
    const auto is_needed = [&](Index b) { return std::ranges::find(needed, b) != needed.end(); };
    for (const Index b : needed) {
      const auto distance = [&](Index drawn) {
        return is_needed(drawn) && drawn != b ? eligible : std::abs(drawn - b);
      };
      *std::ranges::min_element(chosen, {}, distance) = b;
    }
  }
  std::vector<Index> points;
  std::vector<Index> ends;
  for (const Index b : chosen) {
    const std::vector<Index>& block = blocks[b];
    points.insert(points.end(), block.begin(), block.end());
    ends.push_back(std::ssize(points));
  }
  blocked_ = whole_.subset(points);
  standardized_ = family_.standardized()(std::span<const Index>(points), Eigen::placeholders::all);
  waves_.assign(curves_.size(), {});
  features_.reset();
  posterior_.emplace(ends, request_.may_round);
  candidate.belief = {};
  settle(candidate);
}

const Term& SearchObjective::curve(Index feature) {
  std::optional<Term>& curve = curves_[feature];
  return curve ? *curve : curve.emplace(curve_prior(transposed(whole_.points.x).row(feature), feature));
}

const Dense<>& SearchObjective::waves(Index feature) {
  Dense<>& values = waves_[feature];
  if (values.size() == 0) values = term_values(curve(feature), blocked_.points.x).unaryExpr(&snap);
  return values;
}

std::shared_ptr<const Dense<>> SearchObjective::features(const Candidate& candidate, Index count) {
  const std::array members{candidate.slopes.features, candidate.curves.features};
  if (features_ && members == members_) return features_;
  Dense<> columns(blocked_.size(), count);
  Index next = 0;
  for (const Index k : candidate.slopes.features)
    columns.col(next++) =
        ((transposed(blocked_.points.x).row(k).array() - means_[k]) / deviations_[k]).unaryExpr(&snap);
  for (const Index k : candidate.curves.features) {
    columns.middleCols(next, waves(k).cols()) = waves(k);
    next += waves(k).cols();
  }
  members_ = members;
  return features_ = by_point(columns, request_.intercept);
}

SearchObjective::Built SearchObjective::build(const Candidate& candidate) {
  const double total = candidate.variance();
  Built built{.covariance = {.intercept = request_.intercept, .alpha = alpha(candidate)}, .images = {}, .starts = {0}};
  for (const RadialGuess& term : candidate.radial) {
    MapFamily::Image& image = built.images.emplace_back(family_.apply(standardized_, term.map, term.prior));
    built.covariance.radial.push_back({std::move(image.coordinates), term.basis, std::exp(term.log_variance) / total});
  }
  if (candidate.log_group_variance) {
    built.covariance.radial.push_back(group_term(blocked_, std::exp(*candidate.log_group_variance) / total));
  }
  const Index slopes = std::ssize(candidate.slopes.features);
  for (Index i = 0; i < slopes; ++i) built.starts.push_back(i + 1);
  for (const Index k : candidate.curves.features) built.starts.push_back(built.starts.back() + waves(k).cols());
  built.covariance.features = features(candidate, built.starts.back());
  Vector& sizes = built.covariance.sizes;
  sizes.resize(built.starts.back());
  sizes.head(slopes) = (candidate.slopes.variances() / total).sqrt();
  const Eigen::ArrayXd curve_sizes = (candidate.curves.variances() / total).sqrt();
  for (Index i = 0; i < curve_sizes.size(); ++i)
    sizes.segment(built.starts[slopes + i], built.starts[slopes + i + 1] - built.starts[slopes + i])
        .fill(curve_sizes[i]);
  return built;
}

void SearchObjective::settle(Candidate& candidate) {
  if (candidate.belief.means.size() == 0) candidate.belief = first_belief(blocked_, candidate.likelihood);
  candidate.observed = std::make_shared<const Observations>(rbfnet::settle(*posterior_, build(candidate).covariance,
                                                                           blocked_, candidate.likelihood, kNewtonSteps,
                                                                           About::held_out, candidate.belief));
  candidate.score = candidate.value = kInfinity;
}

double SearchObjective::add_priors(const Candidate& candidate, Candidate& gradient) const {
  double sum =
      normal_prior(candidate.log_sharpness - Candidate().log_sharpness, kSharpnessPrior, gradient.log_sharpness);
  if (candidate.likelihood.family == Family::softmax) {
    sum += normal_prior(candidate.log_alpha + std::log(kUsualLogitVariance), kLogitVariancePrior, gradient.log_alpha);
  } else {
    double offset = candidate.log_alpha - std::log(kUsualAlpha);
    if (whole_.n_classes > 0) offset = std::min(offset, 0.0);
    sum += kNatsPerLogAlpha * std::hypot(1.0, offset);
    gradient.log_alpha += kNatsPerLogAlpha * offset / std::hypot(1.0, offset);
  }
  if (candidate.log_group_variance && gradient.log_group_variance) {
    sum += normal_prior(*candidate.log_group_variance, kVariancePrior, *gradient.log_group_variance);
  }
  for (const auto pool : {&Candidate::slopes, &Candidate::curves}) {
    const auto members = static_cast<double>((candidate.*pool).features.size());
    if (members == 0) continue;
    sum +=
        normal_prior((candidate.*pool).log_variance + std::log(members), kVariancePrior, (gradient.*pool).log_variance);
    sum += student_prior((candidate.*pool).relevances, (gradient.*pool).relevances);
  }
  for (std::size_t t = 0; t < candidate.radial.size(); ++t) {
    sum += normal_prior(candidate.radial[t].log_variance, kVariancePrior, gradient.radial[t].log_variance);
    sum += family_.penalty(candidate.radial[t].map, candidate.radial[t].prior, gradient.radial[t].map);
  }
  return sum;
}

double SearchObjective::estimate(Candidate& candidate) {
  report_progress({.stage = "tuning", .done = evaluations_++});
  const Built built = build(candidate);
  candidate.score = kInfinity;
  if (posterior_->condition(built.covariance, *candidate.observed)) {
    if (candidate.criterion == ScoreKind::evidence) {
      candidate.score = posterior_->evidence();
    } else if (const auto loss = posterior_->log_loss_score(std::exp(candidate.log_sharpness), false)) {
      candidate.score = loss->value;
    }
  }
  Candidate unused = candidate;
  return candidate.value = candidate.score + add_priors(candidate, unused);
}

double SearchObjective::evaluate(Candidate& candidate, Vector& gradient) {
  report_progress({.stage = "tuning", .done = evaluations_++});
  candidate.score = candidate.value = kInfinity;
  const Built built = build(candidate);
  if (!posterior_->condition(built.covariance, *candidate.observed)) return kInfinity;
  const std::optional<Score> score = candidate.criterion == ScoreKind::evidence
                                         ? posterior_->evidence_score()
                                         : posterior_->log_loss_score(std::exp(candidate.log_sharpness), true);
  std::optional<LeftOut> left_out = posterior_->left_out();
  if (!score || !left_out) return kInfinity;
  candidate.left_out = std::move(*left_out);

  // Raising one variance lowers every term's share of their sum.
  const Vector by_members = built.by_member(score->by_log_feature_variances);
  const double by_all = (score->by_log_variances.sum() + by_members.sum()) / candidate.variance();
  Candidate by{.radial = candidate.radial, .slopes = candidate.slopes, .curves = candidate.curves};
  by.log_alpha = request_.alpha ? 0 : score->by_log_alpha * std::exp(candidate.log_alpha) / built.covariance.alpha;
  by.log_sharpness = score->by_log_sharpness;
  for (Index t = 0; t < std::ssize(by.radial); ++t) {
    RadialGuess& term = by.radial[t];
    term.log_variance = score->by_log_variances[t] - by_all * std::exp(term.log_variance);
    term.map = family_.pull_back(standardized_, term.map, term.prior, built.images[t], score->by_coordinates[t]);
  }
  if (candidate.log_group_variance) {
    by.log_group_variance = score->by_log_variances.tail(1)[0] - by_all * std::exp(*candidate.log_group_variance);
  }
  Index first = 0;
  for (Pool* pool : {&by.slopes, &by.curves}) {
    const Vector own = by_members.segment(first, pool->relevances.size()).array() - by_all * pool->variances();
    pool->log_variance = own.sum();
    pool->relevances = pool->spread * own;
    first += own.size();
  }
  candidate.score = score->value;
  candidate.value = score->value + add_priors(candidate, by);
  gradient = as_gradient(by);
  return candidate.value;
}

Candidate SearchObjective::improved(Candidate candidate, Index evaluations, double target) {
  candidate.value = kInfinity;
  Candidate lowest = candidate;
  const auto function = [&](const Vector& at, Vector& gradient) {
    set_parameters(candidate, at);
    if (evaluate(candidate, gradient) < lowest.value) lowest = candidate;
    return candidate.value;
  };
  // Few points are cheap, and as often as not free of noise, which makes the valleys long.
  const auto n = static_cast<double>(blocked_.size());
  const auto budget =
      static_cast<Index>(static_cast<double>(evaluations) *
                         std::clamp((candidate.criterion == ScoreKind::evidence ? 240 : 160) / n, 1.0, 3.0));
  minimize_within(function, parameters(candidate), budget, 0.2 + 5e-4 * n, target);
  return lowest;
}

Candidate SearchObjective::pruned(Candidate candidate) {
  const Built built = build(candidate);
  if (!posterior_->condition(built.covariance, *candidate.observed)) return candidate;
  const Vector determined = built.by_member(posterior_->determined());
  Index first = 0;
  for (Pool* pool : {&candidate.slopes, &candidate.curves}) {
    std::vector<Index> kept = first_indices(pool->relevances.size());
    std::erase_if(kept, [&](Index i) { return determined[first + i] < kLeastDetermined; });
    first += pool->relevances.size();
    const double before = candidate.variance();
    keep_members(*pool, kept);
    if (candidate.variance() > 0) candidate.log_alpha += std::log(before / candidate.variance());
  }
  Vector gradient;
  evaluate(candidate, gradient);
  return candidate;
}

double SearchObjective::fitted_parameters(const Candidate& candidate) const {
  double count = moved_from_prior(candidate.slopes.relevances) + moved_from_prior(candidate.curves.relevances);
  count /= 2;  // The fit depends less on a variance than on a scale.
  for (const RadialGuess& term : candidate.radial) count += family_.fitted_parameters(term.map, term.prior);
  return count;
}

RecipePart SearchObjective::part(const Candidate& candidate, const RadialGuess& spare) {
  const double total = candidate.variance();
  RecipePart part{.likelihood = candidate.likelihood, .alpha = request_.alpha.value_or(alpha(candidate))};
  Kernel& kernel = part.kernel;
  kernel.intercept = request_.intercept;
  MapPrior richest;
  for (const RadialGuess& term : candidate.radial.empty() ? std::vector{spare} : candidate.radial) {
    const MapFamily::Image image = family_.apply(standardized_, term.map, term.prior);
    const double width = family_.plain_radius() / image.spreads.norm();
    kernel.radial.push_back({.input = term.prior.relevance + term.prior.warp > 0
                                          ? family_.input_map(term.map, term.prior, image, width)
                                          : request_.plain,
                             .basis = term.basis,
                             .width = width,
                             .variance = candidate.radial.empty() ? 0 : std::exp(term.log_variance) / total});
    richest = {richest.relevance + term.prior.relevance, richest.warp + term.prior.warp,
               richest.mixing + term.prior.mixing};
  }
  std::ranges::stable_sort(kernel.radial, std::greater(), &RadialKernel::width);
  part.metric = metric_of(richest);
  if (candidate.log_group_variance) kernel.group_variance = std::exp(*candidate.log_group_variance) / total;

  if (!candidate.slopes.features.empty()) {
    kernel.origin = to_vector(means_);
    kernel.slopes.resize(means_.size());
  }
  const Eigen::ArrayXd slope_sizes = (candidate.slopes.variances() / total).sqrt();
  for (Index i = 0; i < slope_sizes.size(); ++i) {
    const Index k = candidate.slopes.features[i];
    kernel.slopes[k] = slope_sizes[i] / deviations_[k];
  }
  const Eigen::ArrayXd curve_sizes = (candidate.curves.variances() / total).sqrt();
  for (Index i = 0; i < curve_sizes.size(); ++i) {
    transposed(kernel.curves.emplace_back(curve(candidate.curves.features[i])).weights) *= curve_sizes[i];
  }
  return part;
}

}  // namespace rbfnet
