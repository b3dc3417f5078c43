#include "select/blunders.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/statistics.hpp"
#include "data/clusters.hpp"
#include "model/local_variance.hpp"
#include "select/residuals.hpp"
#include "select/wild_rows.hpp"
#include "solve/curves.hpp"
#include "solve/posterior.hpp"

namespace rbfnet {
namespace {

constexpr double kHarmless = 0.1;  // of the targets' deviation

Table set_aside(const Table& table, const std::vector<Index>& rows) {
  if (rows.empty()) return table;
  Matrix targets = table.targets;
  std::vector<double> weights = table.weights;
  for (const Index row : rows) weights[row] = 0;
  for (Index k = 0; k < table.outputs(); ++k) {
    const double median = robust_spread(to_vector(transposed(targets).row(k))).median;
    for (const Index row : rows) targets(row, k) = median;
  }
  // A model of a constant explains nothing, so it has no blunders to point to.
  if ((transposed(targets).colwise() - transposed(targets).col(0)).isZero(0)) return table;
  return as_vector(weights).sum() > 0 ? table.with(std::move(targets), std::move(weights)) : table;
}

using Finder = std::vector<Index> (WildRows::*)() const;

// What the finders find in any output, among the rows that the table has not set aside.
std::vector<Index> wild_rows(const Table& table, const Dense<>& values, std::span<const Matrix> spaces,
                             Standard standard, std::span<const Finder> finders) {
  standard.chance /= static_cast<double>(table.outputs());
  std::vector<Index> rows;
  for (Index k = 0; k < table.outputs(); ++k) {
    const WildRows wild(table, k, values.col(k), spaces, standard);
    for (const Finder find : finders) std::ranges::copy((wild.*find)(), std::back_inserter(rows));
  }
  std::erase_if(rows, [&](Index row) { return table.weights[row] == 0; });
  return rows;
}

// Each row's held-out error over its deviation, in a fit without the rows that `cleaned` sets aside.
struct Errors {
  Errors(const Table& table, const Table& cleaned, const RecipePart& part) {
    const RoughFit fit = rough_fit(cleaned, part);
    const Linearization linearization = linearize(part.likelihood, table.points.x, fit.belief);
    const HeldOut held_out = Residuals(cleaned.linearized(linearization), fit.left_out, Unseen::copies).held_out;
    const Table working = table.linearized(linearization);
    const Eigen::ArrayXd variances = held_out.variances.array() + as_vector(working.weights).array().inverse();
    standardized = variances.rsqrt().matrix().asDiagonal() * (to_dense(working.targets) - held_out.sums);
    const Dense<> targets = to_dense(cleaned.targets);
    const Eigen::ArrayXd deviations =
        (targets.rowwise() - targets.colwise().mean()).array().square().colwise().mean().sqrt();
    const Dense<> misses =
        (to_dense(working.targets) - held_out.sums).array().colwise() / linearization.gains(held_out.points).array();
    harmless = ((misses.array().abs().rowwise() - kHarmless * deviations.transpose()) < 0).rowwise().all();
    // Where errors come from gaps between the points, large ones are where the function is hard.
    constexpr double kMostlyNoise = 0.7;
    if (fit.left_out.freedom.mean() < kMostlyNoise) return;
    if (wild_rows(table, standardized, {}, kProof, std::array{&WildRows::heavy_tails}).empty()) return;
    // Noise that varies with x has heavy tails too, and belongs to the likelihood.
    constexpr double kMostSize = 10;
    const Vector sizes = standardized.rowwise().norm();
    const Vector clipped = sizes.cwiseMin(kMostSize * robust_spread(to_vector(sizes)).median);
    if (variance_curves(rows_of(table.points.x, held_out.points), {}, clipped).empty())
      finders.push_back(&WildRows::heavy_tails);
  }

  // Those that the finders find.
  std::vector<Index> wild(const Table& table, std::span<const Matrix> spaces, Standard standard) const {
    std::vector<Index> rows = wild_rows(table, standardized, spaces, standard, finders);
    std::erase_if(rows, [&](Index row) { return harmless[row]; });
    return rows;
  }

  Dense<> standardized;
  Eigen::ArrayX<bool> harmless;  // Among exact targets an error can stand far out and still be slight.
  std::vector<Finder> finders{&WildRows::strays};
};

// For each output, the few rows with the largest errors, if those are far beyond the usual.
std::vector<Index> worst_rows(const Dense<>& errors, const Table& cleaned) {
  constexpr double kFarBeyond = 8;
  const Index most = std::max<Index>(errors.rows() / 200, 1);
  std::vector<Index> worst;
  for (const auto column : errors.colwise()) {
    const double bar = kFarBeyond * robust_spread(to_vector(column)).deviation;
    std::vector<Index> rows = first_indices(errors.rows());
    std::erase_if(rows, [&](Index row) { return cleaned.weights[row] == 0 || !(std::abs(column[row]) > bar); });
    std::ranges::stable_sort(rows, {}, [&](Index row) { return -std::abs(column[row]); });
    if (4 * std::ssize(worst) < errors.rows()) {
      worst.insert(worst.end(), rows.begin(), rows.begin() + std::min(most, std::ssize(rows)));
    }
  }
  return worst;
}

}  // namespace

// Fill values show in the targets alone. Other blunders spoil the fit that should expose them. So suspects are set
// aside on slight evidence, first by their targets and then by their errors, and are then judged by the fit without
// them.
Table without_blunders(const Table& rows, const std::function<RecipePart(const Table&)>& model) {
  const Matrix& x = rows.points.x;
  std::vector<Matrix> spaces{to_matrix(standardized(x))};
  Table table = set_aside(rows, wild_rows(rows, to_dense(rows.targets), spaces, kProof, std::array{&WildRows::fills}));

  Table cleaned =
      set_aside(table, wild_rows(table, to_dense(table.targets), {}, kSuspicion, std::array{&WildRows::strays}));
  RecipePart part = model(cleaned);
  Errors errors(table, cleaned, part);
  // A blunder's neighbours are predicted badly too, which hides the gap.
  if (const std::vector<Index> worst = worst_rows(errors.standardized, cleaned); !worst.empty()) {
    errors = Errors(table, set_aside(cleaned, worst), part);
  }
  spaces.push_back(to_matrix(JointSpace(part.kernel, x).coordinates(x)));
  if (const auto more = errors.wild(cleaned, spaces, kSuspicion); !more.empty()) {
    cleaned = set_aside(cleaned, more);
    part = model(cleaned);
    errors = Errors(table, cleaned, part);
  }
  if (cleaned.weights == table.weights) return table;
  spaces.back() = to_matrix(JointSpace(part.kernel, x).coordinates(x));
  return set_aside(table, errors.wild(table, spaces, kProof));
}

Adjustment fenced(const Table& table, const Table& cleaned, const std::vector<std::int64_t>& outputs) {
  constexpr double kVastRanges = 1000;
  Adjustment adjustment{.outputs = outputs};
  for (Index k = 0; k < table.outputs() && table.n_classes == 0; ++k) {
    const auto targets = transposed(table.targets).row(k).array();
    const double low = transposed(cleaned.targets).row(k).minCoeff();
    const double high = transposed(cleaned.targets).row(k).maxCoeff();
    const double vast = high > low ? 2 * kVastRanges * (high - low) : std::numeric_limits<double>::max() / 4;
    adjustment.low.push_back(std::midpoint(low, (targets < low).select(targets, low - vast).maxCoeff()));
    adjustment.high.push_back(std::midpoint(high, (targets > high).select(targets, high + vast).minCoeff()));
  }
  return adjustment;
}

}  // namespace rbfnet
