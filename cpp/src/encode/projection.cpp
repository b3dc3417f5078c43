#include "encode/projection.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/checks.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"
#include "compute/linalg/linalg.hpp"
#include "data/row_source.hpp"
#include "data/table.hpp"
#include "encode/bins.hpp"
#include "encode/scale_choice.hpp"
#include "encode/sparse_ridge.hpp"
#include "model/encoding.hpp"

namespace rbfnet {
namespace {

constexpr Index kUsualFeatures = 128;
constexpr Index kLeastComponents = 64;
constexpr Index kTrialRows = 1200;
constexpr Index kMostFullColumns = 48;  // More are alike in kind, as pixels are.
constexpr double kMostShare = 0.3;

// The same columns, turned into ones that are orthonormal, or 0 where the rank ends.
Dense<> orthonormal(const Dense<>& columns) {
  const Eigenpairs pairs = eigenpairs(product(columns, Op::transpose, columns));
  const Vector factors =
      (pairs.values.array() > 1e-12 * pairs.values.maxCoeff()).select(pairs.values.array().rsqrt(), 0);
  return product(columns, Op::none, pairs.vectors * factors.asDiagonal());
}

// Columns x count: the leading right singular vectors of the scaled matrix, for the columns as they are, by
// randomised subspace iteration (Halko, Martinsson and Tropp, 2011).
Dense<> components(const SparseMatrix& x, const Vector& scales, Index count, Random& random) {
  const auto image = [&](const Dense<>& basis) { return x.times(to_matrix(scales.asDiagonal() * basis)); };
  Matrix left(x.rows(), count);
  for (Index i = 0; i < left.size(); ++i) left.data()[i] = random.standardized();
  Dense<> basis;
  for (int pass = 0; pass < 3; ++pass) {
    basis = orthonormal(scales.asDiagonal() * to_dense(x.transposed_times(left)));
    left = image(basis);
  }
  const Dense<> turn = eigenpairs(product(transposed(left), Op::none, transposed(left), Op::transpose)).vectors;
  return scales.asDiagonal() * product(basis, Op::none, turn.rowwise().reverse());
}

// The columns that are not mostly zeros.
std::vector<Index> full_columns(const DataView& x, std::span<const Index> rows) {
  std::vector<double> counts(x.cols());
  for (const Index i : rows) x.for_each_entry(i, [&](Index column, double /*value*/) { ++counts[column]; });
  std::vector<Index> full = first_indices(x.cols());
  std::erase_if(full, [&](Index k) { return counts[k] <= kMostShare * static_cast<double>(rows.size()); });
  return full;
}

double spread(const Dense<>& columns) { return (columns.rowwise() - columns.colwise().mean()).norm() + 1e-300; }

// The factor on the components beside the regression's outputs that predicts best. It may be 0.
double weigh_components(const Dense<>& outputs, const Dense<>& components, const Dense<>& targets, bool may_drop) {
  double best = 0;
  double least = may_drop ? trial_errors(outputs, targets).sum() : kInfinity;
  for (const double ratio : {0.5, 1.5, 4.5}) {
    const double factor = ratio * spread(outputs) / spread(components);
    Dense<> both(outputs.rows(), outputs.cols() + components.cols());
    both << outputs, factor * components;
    if (const double error = trial_errors(both, targets).sum(); error < least)
      std::tie(least, best) = std::pair(error, factor);
  }
  return best;
}

}  // namespace

bool is_mostly_zeros(const DataView& x) {
  constexpr Index kMostDenseColumns = 256;
  const double most = kMostShare * static_cast<double>(x.rows()) * static_cast<double>(x.cols());
  double entries = 0;
  for (Index i = 0; i < x.rows() && x.cols() > kMostDenseColumns && entries <= most; ++i)
    x.for_each_entry(i, [&](Index /*column*/, double /*value*/) { ++entries; });
  return entries > 0 && entries <= most;
}

LearnedFeatures learn_projection(const Dataset& data, Index count, std::uint64_t seed) {
  constexpr Index kMostOutputs = 64;
  constexpr double kZero = 0;
  Dataset without_x = data;
  without_x.x = DataView(&kZero, data.rows(), 1, 0, 0);
  const Sample rows = LocalRows(without_x).sample(data.rows(), seed);
  std::vector<Index> used = first_indices(data.rows());
  std::erase_if(used, [&](Index i) { return data.weight(i) == 0; });
  LearnedFeatures result;
  std::vector<double>& typical = result.encoder.typical;
  typical.resize(data.x.cols());
  std::vector<Index> full = full_columns(data.x, used);
  const auto values_of = [&](Index k) {
    return Vector(Vector::NullaryExpr(std::ssize(used), [&](Index i) { return data.x(used[i], k); }));
  };
  for (const Index k : full) {
    const double median = quantile(to_vector(values_of(k)), 0.5);
    typical[k] = std::isnan(median) ? 0 : median;
  }
  if (std::ssize(full) > kMostFullColumns) full.clear();
  const SparseMatrix x(data.x, used, typical);
  require(x.cols() > 0, "there is nothing to fit: the rows whose sample_weight is above 0 hold only zeros");
  const Vector weights = relative_weights(rows);
  const Dense<> targets = weights.cwiseMax(1e-9).cwiseInverse().asDiagonal() * target_scores(rows, kMostOutputs);

  // Copies of a row share a fold, as a group does.
  Random random(seed);
  Matrix probe(x.cols(), 1);
  for (Index j = 0; j < x.cols(); ++j) probe(j, 0) = random.standardized();
  const Matrix prints = x.times(probe);
  std::vector<Index> folds(x.rows());
  std::vector<std::uint64_t> keys(x.rows());
  for (Index i = 0; i < x.rows(); ++i) {
    keys[i] = Random(seed, std::bit_cast<std::uint64_t>(prints(i, 0))).next();
    folds[i] = Random(seed, rows.groups.empty() ? keys[i] : rows.groups[i]).below(kRidgeFolds);
  }
  const SparseRidge ridge = sparse_ridge(x, targets, weights, folds);

  const Index outputs = targets.cols();
  const Index wanted =
      count > 0 ? count - outputs - std::ssize(full) : std::max(kUsualFeatures - outputs, kLeastComponents);
  require(wanted >= 0, "the recipe was learned on other columns or targets: fit without it");
  Dense<> directions = wanted > 0 ? components(x, ridge.scales, wanted, random) : Dense<>(x.cols(), 0);
  if (wanted > 0) {
    std::vector<Index> trial = first_indices(x.rows());
    std::ranges::stable_sort(trial, {}, [&](Index i) { return keys[i]; });
    trial.resize(std::min(x.rows(), kTrialRows));
    const auto of_trial = [&](const Dense<>& all) -> Dense<> {
      return all(std::span<const Index>(trial), Eigen::placeholders::all);
    };
    const double factor = weigh_components(of_trial(ridge.held_out), of_trial(to_dense(x.times(to_matrix(directions)))),
                                           of_trial(targets), count == 0);
    directions = factor > 0 || count > 0 ? Dense<>(factor * directions) : Dense<>(x.cols(), 0);
  }

  Dense<> projection = Dense<>::Zero(data.x.cols(), outputs + directions.cols() + std::ssize(full));
  projection(std::span(x.places()), Eigen::seqN(0, outputs)) = ridge.coefficients;
  projection(std::span(x.places()), Eigen::seqN(outputs, directions.cols())) = directions;
  // Each full column starts with the spread of a standardised target.
  for (Index j = 0; j < std::ssize(full); ++j) {
    const Vector values = values_of(full[j]);
    const double deviation = spread(values.array().isNaN().select(typical[full[j]], values)) / std::sqrt(x.rows());
    const bool varies = deviation > 1e-12 * std::abs(typical[full[j]]) + 1e-200;
    projection(full[j], outputs + directions.cols() + j) = varies ? 1 / deviation : 0;
  }
  result.encoder.projection = to_matrix(projection);
  result.held_out = true;
  result.x = encoded(result.encoder, data.x);
  for (Index i = 0; i < x.rows(); ++i) transposed(result.x).col(used[i]).head(outputs) = ridge.held_out.row(i);
  return result;
}

}  // namespace rbfnet
