#include "select/select.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/buffer.hpp"
#include "base/statistics.hpp"
#include "calibrate/validation.hpp"
#include "compute/neighborhoods.hpp"
#include "model/error_bars.hpp"
#include "select/blunders.hpp"
#include "select/likelihood_search.hpp"
#include "select/residuals.hpp"

namespace rbfnet {
namespace {

// Each split of the outputs costs two more searches, and one more solve and layer.
constexpr int kMostSplitsOfFewPoints = 4;
constexpr int kMostSplits = 2;
constexpr Index kFewPoints = 1000;
constexpr Index kMostOwnLikelihoods = 16;
constexpr double kClearGain = 0.1;           // in the log of the squared error
constexpr double kNegligibleError = 1e-7;    // as a share of an output's variance
constexpr double kMostShareSetAside = 0.25;  // of the rows of several outputs

using Outputs = std::vector<std::int64_t>;

struct Found {
  RecipePart part;
  Eigen::ArrayXd losses;  // for each output, the log of its relative held-out squared error
  double set_aside = 0;   // the share of the rows
  bool must_split = false;
};

Eigen::ArrayXd output_losses(TermSearch& search, double optimism) {
  const Table& table = search.objective().table();
  if (!std::isfinite(search.best().value) || table.n_classes > 0) return Eigen::ArrayXd::Zero(table.outputs());
  const Residuals residuals(search.best().observed->table, search.best().left_out, Unseen::copies);
  const Dense<> targets = to_dense(search.best().observed->table.targets);
  const Eigen::ArrayXd variances = (targets.rowwise() - targets.colwise().mean()).array().square().colwise().mean();
  return (optimism * optimism * residuals.mean_squares() / variances.max(1e-300) + kNegligibleError).log();
}

Found search_terms(const Table& table, const Request& request) {
  // The first stage of the search also judges the blunders, and is not repeated if they are as it took them to be.
  Table fitted;
  std::optional<TermSearch> search;
  const auto begin = [&](const Table& rows) {
    if (!search || rows.weights != fitted.weights) {
      search.reset();
      search.emplace(fitted = rows, request);
    }
    return search->part();
  };
  begin(request.may_set_rows_aside ? without_blunders(table, begin) : table);

  Found found;
  if (std::isfinite(search->best().value)) {
    search->look_closer();
    if (request.sum_of_terms && table.n_classes == 0 && table.outputs() == 1) choose_noise_model(*search, request);
    search->add_scales();
    search->shape_units();
    if (table.n_classes == 0) search->add_curves();
    search->simplify();
    if (table.n_classes == 0) search->polish();
    if (request.sum_of_terms && table.n_classes > 0) choose_label_model(*search, request);
  }
  found.part = search->part();
  if (request.link == LinkRule::log && !has_log_link(found.part.likelihood.family)) {
    found.part.likelihood = {.family = Family::poisson, .level = transposed(table.targets).mean()};
  }
  if (!request.alpha) keep_the_mean(search->objective().table(), found.part);
  found.set_aside = (as_vector(fitted.weights).array() == 0).cast<double>().mean();
  found.losses = output_losses(*search, found.part.optimism);
  if (table.outputs() > 1 && table.n_classes == 0 && request.sum_of_terms) {
    found.must_split = found.set_aside > kMostShareSetAside ||
                       (table.outputs() <= kMostOwnLikelihoods && strains_gaussian(*search, request));
  }
  return found;
}

// The squared errors within the clusters and between them, each output's relative to its variance.
double error_with_gaps(const Table& table, const Clusters& clusters, const Found& found) {
  const HeldOut apart = by_folds(table, clusters.by_row(table), exact_refit(found.part), table.rows());
  const Dense<> truth = to_dense(apart.truth(table).y);
  const Eigen::ArrayXd variances = (truth.rowwise() - truth.colwise().mean()).colwise().squaredNorm();
  return (found.losses.exp() + (truth - apart.sums).colwise().squaredNorm().transpose().array() / variances.max(1e-300))
      .sum();
}

// Whether the places halfway between points are mostly out of the broadest term's reach, though the points are dense.
bool is_blind_between(const Table& table, const RecipePart& part) {
  constexpr Index kProbes = 64;
  constexpr Index kMostPoints = 8192;
  constexpr double kReach = 0.25;  // in widths
  constexpr double kSpacings = 20;
  const Matrix points = DataView(table.points.x).slice(0, std::min(kMostPoints, table.size())).copy();
  const PackedLayer<double> units(units_on(part.kernel.radial[0], points));
  const auto rows = transposed(points);
  const Matrix halfway = to_matrix((rows.leftCols(kProbes) / 2 + rows.rightCols(kProbes) / 2).transpose());
  const double spacing =
      quantile(nearest_units(units, DataView(points).slice(0, kProbes), OwnCenter::ignored).distances, 0.5);
  return quantile(nearest_units(units, halfway).distances, 0.75) > std::max(kReach, kSpacings * spacing);
}

// Where each block lies along one dense line, nothing stops the units from narrowing to it. A search on a few points
// from all the lines sees across them. It wins if it loses nothing along them.
Found across_lines(const Table& table, Found found, const Request& request) {
  constexpr Index kOneBlock = 500;
  constexpr double kAsExact = 1e-6;  // of the variance
  if (table.size() < 2 * kOneBlock || !is_blind_between(table, found.part)) return found;
  Found other = search_terms(table.last(kOneBlock), request);
  if (other.part.likelihood.family != Family::gaussian) return found;
  other.part.alpha = std::max(other.part.alpha, found.part.alpha);
  const Table near = table.subset(neighborhoods(standardized(table.points.x), table.size() / kOneBlock)[0]);
  const Dense<> targets = to_dense(table.points.y);
  const Eigen::ArrayXd variances = (targets.rowwise() - targets.colwise().mean()).cwiseAbs2().colwise().mean();
  const auto error = [&](const Found& one) {
    return (Residuals(near, rough_fit(near, one.part).left_out, Unseen::copies).mean_squares() / variances.max(1e-300))
        .mean();
  };
  return error(other) < 2 * error(found) + kAsExact ? other : found;
}

// Exact targets along dense lines say far more about the finest detail than about the gaps between the lines, and
// the evidence follows them. So there, a search that is blind to that detail competes, on clusters held out whole.
Found search_part(const Table& all, const Outputs& outputs, const Request& request) {
  constexpr Index kMostJudges = 2500;
  constexpr double kWorthwhile = 0.95;
  const Table table = all.columns(outputs);
  Found found = search_terms(table, request);
  const bool exact = found.part.alpha < kNoiseFree && found.part.likelihood.family == Family::gaussian;
  if (exact && request.sum_of_terms && table.n_classes == 0 && !request.alpha) {
    found = across_lines(table, std::move(found), request);
    const Table judges =
        table.subset(neighborhoods(standardized(table.points.x), ceil_div(table.size(), kMostJudges))[0]);
    const Clusters clusters = separate_clusters(standardized(judges.points.x), kMostJudges);
    double least = clusters.empty() ? 0 : error_with_gaps(judges, clusters, found);
    const double exact_alpha = found.part.alpha;
    for (const Metric metric : {Metric::euclidean, Metric::diagonal}) {
      if (least < kNoiseFree || (request.metric != Metric::automatic && request.metric != metric)) continue;
      Request coarse = request;
      coarse.least_alpha = kNoiseFree;
      coarse.metric = metric;
      coarse.basis = request.basis.value_or(Basis::matern32);
      coarse.loss = Loss::squared_error;
      Found other = search_terms(table, coarse);
      other.part.alpha = std::max(other.part.alpha - kNoiseFree, exact_alpha);
      const double error = error_with_gaps(judges, clusters, other);
      if (error < kWorthwhile * least) std::tie(least, found) = std::pair(error, std::move(other));
    }
  }
  found.part.outputs = outputs;
  return found;
}

// The outputs' positions in the order of their losses, and the cut with the most variance between its two sides.
std::pair<std::vector<Index>, Index> best_cut(const Eigen::ArrayXd& losses) {
  std::vector<Index> order = first_indices(losses.size());
  std::ranges::stable_sort(order, {}, [&](Index k) { return static_cast<float>(losses[k]); });
  Index best = losses.size() / 2;
  double most = 0;
  double sum = 0;
  for (Index cut = 1; cut < losses.size(); ++cut) {
    sum += losses[order[cut - 1]] - losses.mean();
    const double between = sum * sum / static_cast<double>(cut * (losses.size() - cut));
    if (between > most) std::tie(most, best) = std::pair(between, cut);
  }
  return {order, best};
}

// Halves the outputs for as long as one half clearly gains by a model of its own.
void add_parts(const Table& table, Found shared, int splits, const Request& request, Selection& selection) {
  const Outputs& outputs = shared.part.outputs;
  if (outputs.size() > 1 && (splits > 0 || shared.must_split)) {
    const auto [order, cut] = best_cut(shared.losses);
    std::vector<Found> halves;
    bool gains = shared.must_split;
    for (const auto half : {std::span(order).first(cut), std::span(order).subspan(cut)}) {
      Outputs own;
      for (const Index position : half) own.push_back(outputs[position]);
      std::ranges::sort(own);
      const Found& found = halves.emplace_back(search_part(table, own, request));
      gains = gains || found.losses.mean() < shared.losses(half).mean() - kClearGain;
    }
    if (gains) {
      for (Found& half : halves) add_parts(table, std::move(half), splits - 1, request, selection);
      return;
    }
  }
  selection.blunders = selection.blunders || shared.set_aside > 0;
  selection.recipe.parts.push_back(std::move(shared.part));
}

Selection searched(const Table& table, const Request& request) {
  Selection selection{.recipe = {.n_features = table.points.x.cols(), .n_classes = table.n_classes}};
  Outputs outputs(table.outputs());
  std::iota(outputs.begin(), outputs.end(), 0);
  const bool may_split = request.sum_of_terms && table.n_classes == 0;
  const int splits = table.size() <= kFewPoints ? kMostSplitsOfFewPoints : kMostSplits;
  if (request.link == LinkRule::log) {
    for (const std::int64_t k : outputs) add_parts(table, search_part(table, {k}, request), 0, request, selection);
  } else {
    add_parts(table, search_part(table, outputs, request), may_split ? splits : 0, request, selection);
  }
  std::ranges::sort(selection.recipe.parts, {}, &RecipePart::outputs);
  return selection;
}

bool agrees(const RecipePart& part, const Request& request) {
  const Basis basis = part.kernel.radial[0].basis;
  return request.basis.value_or(basis) == basis &&
         (request.metric == Metric::automatic || request.metric == part.metric) &&
         std::abs(request.alpha.value_or(part.alpha) - part.alpha) <= 1e-9 * part.alpha;
}

}  // namespace

// Naming what the search would have chosen must change nothing, so the search is first left free.
Selection select_recipe(const Table& table, const Request& request) {
  // A near-copy would tell the search that there is neither noise nor any slope.
  const Clusters copies = near_copies(table);
  std::vector<Index> originals = first_indices(table.size());
  std::erase_if(originals, [&](Index i) { return copies.leaders[i] != i; });
  const Table capped = table.subset(originals).with_relative_weights(1);
  const bool imposed = request.basis || request.alpha || request.metric != Metric::automatic;
  const bool might_agree = request.alpha != 0.0 && request.basis.value_or(Basis::gaussian) <= Basis::matern52;
  if (imposed && might_agree && request.sum_of_terms) {
    Request free = request;
    free.basis.reset();
    free.alpha.reset();
    free.metric = Metric::automatic;
    if (Selection found = searched(capped, free); agrees(found.recipe.parts[0], request)) {
      found.free = true;
      return found;
    }
  }
  Selection found = searched(capped, request);
  found.free = !imposed;
  return found;
}

}  // namespace rbfnet
