#include "calibrate/validation.hpp"

#include <algorithm>
#include <map>

#include "calibrate/calibration.hpp"
#include "model/evaluator.hpp"
#include "model/link.hpp"
#include "model/local_variance.hpp"

namespace rbfnet {
namespace {

constexpr Index kFolds = 5;
constexpr Index kEnoughGroups = 40;
constexpr double kRareShare = 0.02;
constexpr Index kMostRarePoints = 1024;

// Returns the points, and sets how many of the table's each stands for.
std::vector<Index> points_and_shares(const Table& table, Index count, std::vector<double>& shares) {
  const Index first = std::max<Index>(table.size() - count, 0);
  const Vector classes = class_shares(table.points, table.n_classes);
  const auto is_rare = [&](Index i) {
    return table.n_classes > 0 && classes[best_class({table.points.y.row(i), table.points.y.row(i + 1)})] < kRareShare;
  };
  std::vector<Index> points = first_indices(table.size());
  const bool all_rare = first > 0 && std::ranges::count_if(points, is_rare) <= kMostRarePoints;
  std::erase_if(points, [&](Index i) { return i < first && !(all_rare && is_rare(i)); });
  shares.assign(table.size(), 1);
  for (const Index i : points) {
    if (!(all_rare && is_rare(i)))
      shares[i] = static_cast<double>(table.size()) / static_cast<double>(table.size() - first);
  }
  return points;
}

}  // namespace

std::vector<Index> points_to_hold_out(const Table& table, Index count) {
  std::vector<double> shares;
  return points_and_shares(table, count, shares);
}

HeldOut by_folds(const Table& table, const std::vector<std::int64_t>& groups, const Refit& refit, Index count) {
  std::map<std::int64_t, Index> numbers;
  for (const std::int64_t group : groups) numbers.emplace(group, std::ssize(numbers));
  const std::vector<Index> owners = table.point_of_each_row();
  HeldOut all;
  for (Index fold = 0; fold < std::min(kFolds, std::ssize(numbers)); ++fold) {
    if (all.size() >= count && fold * std::ssize(numbers) >= kFolds * kEnoughGroups) break;
    const auto seen = [&](Index row) { return numbers[groups[row]] % kFolds != fold; };
    std::vector<Index> rows = first_indices(table.rows());
    std::erase_if(rows, seen);
    std::vector<Index> points(rows.size());
    std::ranges::transform(rows, points.begin(), [&](Index row) { return owners[row]; });
    Table training = table.filtered(seen);
    training.points.complete = true;
    HeldOut held_out = refit(training, rows_of(table.points.x, points));
    held_out.shares = Vector::Ones(std::ssize(rows));
    held_out.rows = std::move(rows);
    held_out.points = std::move(points);
    all.append(held_out);
  }
  all.shares *= static_cast<double>(table.rows()) / static_cast<double>(all.size());
  return all;
}

HeldOut pooled(HeldOut first, const HeldOut& second) {
  first.append(second);
  first.shares /= 2;
  return first;
}

Validation validate(const Table& table, const Table& working, const Predictor& predictor, Index count) {
  if (!table.groups.empty() || !predictor.left_out) {
    // Without groups, rows at one point may be in different folds, as new rows may be at known points.
    std::vector<std::int64_t> groups = table.groups;
    for (Index row = std::ssize(groups); row < table.rows(); ++row) groups.push_back(row);
    const HeldOut unseen = by_folds(table, groups, predictor.refit, count);
    return {.reported = unseen, .calibrating = unseen};
  }
  std::vector<double> shares;
  const std::vector<Index> points = points_and_shares(table, count, shares);
  const LeftOut left_out = predictor.left_out(points);
  const auto without = [&](Unseen unseen) {
    HeldOut held_out = held_out_rows(working, points, left_out, unseen);
    held_out.shares = as_vector(shares)(std::span<const Index>(held_out.points));
    return held_out;
  };
  Validation validation;
  validation.reported = validation.calibrating = without(Unseen::copies);
  // Equal labels at a point are common, so they look like copies only if no labels disagree.
  if (table.n_classes > 0 && table.rows() > table.size()) {
    validation.calibrating = without(Unseen::row);
    if (transposed(table.scatter).isZero(0)) {
      validation.calibrating = pooled(validation.calibrating, validation.reported);
    } else {
      validation.reported = validation.calibrating;
    }
  }
  return validation;
}

std::vector<double> noise_of(const Table& working, const RecipePart& part) {
  std::vector<double> noise = working.points.weights;
  for (double& value : noise) value = noise_at(part.alpha, value) + part.kernel.group_variance;
  return noise;
}

Refit Refitter::with(Layout layout) const {
  return [&part = part_, fits = rough_fits_, layout = std::move(layout)](const Table& training, const Matrix& x) {
    const CenterRule rule = layout.rule_for(training, part.kernel);
    RoughFit& rough = (*fits)[training.sources];
    if (rough.scales.size() == 0 && (part.likelihood.family != Family::gaussian || rule == CenterRule::cells))
      rough = rough_fit(training, part);
    Belief belief = rough.scales.size() == 0 ? first_belief(training, part.likelihood) : rough.belief;
    const NetworkParameters network =
        solve_likelihood(training, part, belief, solver_for(layout, training, part, rough, {})).network;
    HeldOut held_out{.sums = sums_at(network, x), .variances = Vector::Zero(x.rows())};
    // Among many points, a classifier is calibrated as well without them.
    if (rule == CenterRule::inducing || (rule == CenterRule::cells && training.n_classes > 0)) return held_out;
    const std::vector<double> noise =
        noise_of(training.linearized(linearize(part.likelihood, training.points.x, belief)), part);
    const Cells* cells = network.cells.empty() ? nullptr : network.cells.data();
    held_out.variances = LocalVariance(part.kernel, training.points.x, noise, cells).at(x) / noise_unit(part);
    return held_out;
  };
}

Clusters clusters_of(const Matrix& points, const Kernel& kernel) {
  constexpr double kLeastVariance = 1e-3;
  for (const RadialKernel& term : kernel.radial) {
    if (term.variance < kLeastVariance) continue;
    Clusters clusters = separate_clusters(radial_coordinates(term, points, DataView(points).slice(0, 1)));
    if (!clusters.empty()) return clusters;
  }
  return {};
}

}  // namespace rbfnet
