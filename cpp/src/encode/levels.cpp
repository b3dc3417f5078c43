#include "encode/levels.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/random.hpp"
#include "data/table.hpp"
#include "model/encoding.hpp"

namespace rbfnet {
namespace {

constexpr Index kFolds = 5;
constexpr Index kFewLevels = 32;
constexpr Index kMostContrastedLevels = 128;
constexpr double kBeyondChance = 3;  // standard errors

Embedding levels_of(const Sample& rows, Index column) {
  Embedding levels{.lookup = Lookup::levels, .column = column};
  levels.knots = level_knots(inputs_of(levels, rows.x), 1);
  return levels;
}

}  // namespace

std::vector<Index> effect_folds(const Sample& rows, const std::vector<Column>& columns, std::uint64_t seed) {
  constexpr Index kMostCopies = 8;  // on average. Beyond that, equal rows are a coincidence.
  std::vector<Index> few;           // A copy need not agree in the columns with many levels, such as identifiers.
  std::vector<Index> many;
  for (Index k = 0; k < rows.x.cols(); ++k) (has_many_levels(column_at(columns, k)) ? many : few).push_back(k);
  const auto in_columns = [&](const std::vector<Index>& among, Index a, Index b) {
    for (const Index k : among) {
      const auto value = [&](Index i) { return std::isnan(rows.x(i, k)) ? kInfinity : rows.x(i, k); };
      if (value(a) != value(b)) return value(a) < value(b) ? -1 : 1;
    }
    return 0;
  };
  const auto compare = [&](Index a, Index b) {
    if (const int order = in_columns(few, a, b); order != 0) return order;
    const auto [in_a, in_b] = std::mismatch(rows.y.row(a), rows.y.row(a + 1), rows.y.row(b));
    if (in_a == rows.y.row(a + 1)) return 0;
    return *in_a < *in_b ? -1 : 1;
  };
  std::vector<Index> order = first_indices(rows.rows());
  std::ranges::sort(order, [&](Index a, Index b) { return 2 * compare(a, b) + in_columns(many, a, b) < 0; });
  std::vector<Index> runs(order.size());
  for (std::size_t i = 1; i < order.size(); ++i) runs[i] = runs[i - 1] + (compare(order[i - 1], order[i]) == 0 ? 0 : 1);
  const bool copies = kMostCopies * (runs.back() + 1) >= rows.rows();
  std::vector<Index> folds(order.size());
  for (Index i = 0; i < rows.rows(); ++i) {
    const Index unit = rows.groups.empty() ? (copies ? runs[i] : i) : rows.groups[order[i]];
    folds[order[i]] = Random(seed, unit).below(kFolds);
  }
  return folds;
}

LevelCoordinates::LevelCoordinates(const Sample& rows, Index column, const Dense<>& scores)
    : levels_(levels_of(rows, column)),
      bins_(levels_, inputs_of(levels_, rows.x)),
      scores_(scores),
      weights_(relative_weights(rows)),
      agreement_(agreement(bins_, scores)) {
  const auto counts = bins_.counts.head(std::ssize(levels_.knots)).array();
  const Index repeated = (counts > 1).count();
  for (const double count : counts) corners_.push_back(count > 1 ? n_corners_++ : repeated);
  if (repeated < counts.size()) ++n_corners_;
}

Index LevelCoordinates::useful_contrasts() const {
  const bool identifies = 2 * (bins_.counts.array() == 1).count() > std::ssize(bins_.of_rows);
  const bool matters =
      n_corners_ <= kFewLevels || (n_corners_ <= kMostContrastedLevels && agreement_.z > kBeyondChance);
  return identifies || !matters ? 0 : std::min(n_corners_ - 1, kMostContrasts);
}

bool LevelCoordinates::has_useful_effects() const {
  return useful_contrasts() < n_corners_ - 1 && agreement_.z > kBeyondChance;
}

Dense<> LevelCoordinates::effects_without(Index effects, const std::vector<Index>& folds, Index fold) const {
  constexpr double kMostRidge = 1000;
  const double variance = scores_.array().square().mean();
  const double ridge = std::clamp(variance / std::max(agreement_.covariance, 1e-9) - 1, 0.01, kMostRidge);
  Dense<> sums = Dense<>::Zero(bins_.counts.size(), effects);
  Vector totals = Vector::Constant(sums.rows(), ridge);
  for (Index i = 0; i < scores_.rows(); ++i) {
    if (!folds.empty() && folds[i] == fold) continue;
    sums.row(bins_.of_rows[i]) += scores_.row(i).head(effects);
    totals[bins_.of_rows[i]] += weights_[i];
  }
  return (totals.cwiseInverse().asDiagonal() * sums).unaryExpr(&snap);
}

Embedding LevelCoordinates::embedding(Index contrasts, Index effects) const {
  const Index count = std::ssize(corners_);
  Dense<> values = Dense<>::Zero(count + 1, effects + contrasts);
  values.leftCols(effects) = effects_without(effects, {}, 0);
  for (Index j = 1; j <= std::min(contrasts, n_corners_ - 1); ++j) {
    auto contrast = values.col(effects + j - 1);
    // Spread over all frequencies, they keep neighbouring levels apart.
    const Index frequency = 1 + (j - 1) * std::max(n_corners_ - 1, kMostContrasts) / kMostContrasts;
    for (Index level = 0; level < count; ++level) {
      const double position = (static_cast<double>(corners_[level]) + 0.5) / static_cast<double>(n_corners_);
      contrast[level] = snap(std::cos(std::numbers::pi * static_cast<double>(frequency) * position));
    }
    contrast[count] = contrast.dot(bins_.counts) / bins_.counts.sum();
  }
  Embedding result = levels_;
  result.values = to_matrix(values);
  return result;
}

Dense<> LevelCoordinates::held_out_effects(Index effects, const std::vector<Index>& folds) const {
  Dense<> held_out(scores_.rows(), effects);
  for (Index fold = 0; fold < kFolds; ++fold) {
    const Dense<> others = effects_without(effects, folds, fold);
    for (Index i = 0; i < held_out.rows(); ++i) {
      if (folds[i] == fold) held_out.row(i) = others.row(bins_.of_rows[i]);
    }
  }
  return held_out;
}

}  // namespace rbfnet
