#include "train/ensemble/inputs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "base/statistics.hpp"
#include "compute/parallel.hpp"
#include "data/table.hpp"
#include "model/encoding.hpp"

namespace rbfnet {
namespace {

constexpr Index kKnots = 80;
constexpr Index kTrialKnots = 24;
constexpr Index kMostSingles = 256;
constexpr Index kManyLevels = 30;
constexpr Index kMostPairedCategories = 12;
constexpr Index kMostPairedLevels = 100'000;
constexpr Index kMostDifferences = 16;
constexpr Index kMostDifferencesTried = 400;
constexpr Index kProbeRows = 256;
constexpr double kAmpleRows = 50;  // a level, at which it may matter in interactions alone
// In standard errors.
constexpr double kBeyondChance = 3;
constexpr double kBeyondChanceOfPairs = 4;

struct Candidate {
  Embedding embedding;
  double merit = 0;
  double freedom = 1;
  Index knots = kKnots;
};

std::vector<Candidate> best_of(std::vector<Candidate> candidates, Index most, double least_merit) {
  std::erase_if(candidates, [&](const Candidate& candidate) { return !(candidate.merit > least_merit); });
  if (std::ssize(candidates) <= most) return candidates;
  std::ranges::stable_sort(candidates, {},
                           [](const Candidate& candidate) { return -static_cast<float>(candidate.merit); });
  candidates.resize(most);
  return candidates;
}

void set_knots(Embedding& embedding, const std::vector<double>& inputs, Index most) {
  if (embedding.lookup == Lookup::levels) {
    embedding.knots = level_knots(inputs, embedding.other == kNoColumn ? 1 : 2);
  } else if (embedding.period == 0) {
    embedding.knots = curve_knots(inputs, most);
  } else {
    // The ends of the period are one point.
    embedding.knots = curve_knots(inputs, most);
    const double margin = 1e-9 * embedding.period;
    std::erase_if(embedding.knots, [&](double knot) { return knot < margin || knot > embedding.period - margin; });
    embedding.knots.insert(embedding.knots.begin(), 0);
    embedding.knots.push_back(embedding.period);
  }
}

double evidence(Embedding embedding, const Matrix& x, const Dense<>& scores) {
  const std::vector<double> inputs = inputs_of(embedding, x);
  set_knots(embedding, inputs, kTrialKnots);
  return agreement(Bins(embedding, inputs), scores, embedding.lookup == Lookup::curve).z;
}

void weigh_pairs(std::vector<Candidate>& pairs, const Witnesses& witnesses) {
  parallel_for(std::ssize(pairs),
               [&](Index p) { pairs[p].merit = evidence(pairs[p].embedding, witnesses.x, witnesses.residuals); });
}

bool identifies(Embedding levels, const std::vector<double>& inputs, const std::vector<Index>& folds) {
  constexpr Index kRowsPerRecurrence = 10;
  levels.knots = level_knots(inputs, 1);
  const Bins bins(levels, inputs);
  std::vector<unsigned> seen_in(bins.counts.size());
  for (std::size_t i = 0; i < folds.size(); ++i) seen_in[bins.of_rows[i]] |= 1U << static_cast<unsigned>(folds[i]);
  const auto recurs = [&](Index level) { return std::popcount(seen_in[level]) > 1; };
  return kRowsPerRecurrence * std::ranges::count_if(bins.of_rows, recurs) < std::ssize(folds);
}

// Adds those of a column, unless it is the same in every row.
void add_singles(const Matrix& x, const std::vector<Index>& folds, Index k, const Column& column,
                 const Witnesses& witnesses, std::vector<Candidate>& singles) {
  const Embedding own{
      .lookup = column.is_category() ? Lookup::levels : Lookup::curve, .column = k, .period = column.period};
  const std::vector<double> inputs = inputs_of(own, x);
  const auto differs = [&](double input) { return std::isnan(inputs[0]) ? !std::isnan(input) : input != inputs[0]; };
  if (column.kind == ColumnKind::empty || std::ranges::none_of(inputs, differs)) return;
  const Index levels = column.is_category() ? std::ssize(level_knots(inputs, 1)) : 0;
  const bool thin = kAmpleRows * static_cast<double>(levels) > static_cast<double>(x.rows());
  Candidate candidate{own};
  if (thin || x.cols() > kMostSingles) {
    candidate.merit =
        std::max(evidence(own, witnesses.x, witnesses.targets), evidence(own, witnesses.x, witnesses.residuals));
  }
  if (column.is_category() && identifies(own, inputs, folds)) return;
  if (thin && levels > kManyLevels && candidate.merit < kBeyondChance) candidate.freedom = 0;
  singles.push_back(candidate);
  const std::array periods = periods_of(column, inputs);
  // With a knot a cycle, elapsed time cannot stand in for that cycle, which must go on beyond the data.
  if (const double longest = std::ranges::max(std::span(periods).subspan(1)); longest > 0) {
    singles.back().knots =
        std::min(1 + static_cast<Index>((quantile(inputs, 1) - quantile(inputs, 0)) / longest), kKnots);
  }
  for (const double period : std::span(periods).subspan(1)) {
    candidate.embedding.period = period;
    if (period > 0) singles.push_back(candidate);
  }
}

std::vector<Candidate> level_pairs(const std::vector<Candidate>& singles, const std::vector<Column>& columns,
                                   const Witnesses& witnesses) {
  std::vector<Index> paired;
  for (const Candidate& single : singles) {
    const Index k = single.embedding.column;
    if (std::ssize(column_at(columns, k).levels) > kManyLevels && single.freedom > 0) paired.push_back(k);
  }
  paired.resize(std::min(std::ssize(paired), kMostPairedCategories));
  std::vector<Candidate> pairs;
  for (std::size_t a = 0; a < paired.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b)
      pairs.push_back({{.lookup = Lookup::levels, .column = paired[a], .other = paired[b]}});
  }
  weigh_pairs(pairs, witnesses);
  std::erase_if(pairs, [](const Candidate& pair) { return !(pair.merit > kBeyondChanceOfPairs); });
  std::ranges::stable_sort(pairs, {}, [](const Candidate& pair) { return -static_cast<float>(pair.merit); });
  return pairs;
}

double spread_of(const std::vector<double>& values) { return quantile(values, 0.8) - quantile(values, 0.2); }

// Its factor is a median of slopes between rows (Theil), so it follows the columns' units and ignores wild rows.
// Its merit is the share of the column's spread that it removes.
Candidate difference_of(Index column, Index other, const Matrix& x) {
  std::vector<double> slopes;
  for (Index i = 1; i < x.rows(); ++i) {
    const double slope = (x(i, column) - x(i - 1, column)) / (x(i, other) - x(i - 1, other));
    if (std::isfinite(slope)) slopes.push_back(slope);
  }
  const Embedding difference{
      .lookup = Lookup::curve, .column = column, .other = other, .factor = quantile(slopes, 0.5)};
  if (4 * std::ssize(slopes) < x.rows() || difference.factor == 0) return {difference};
  const std::vector<double> inputs = inputs_of(difference, x);
  const double own = spread_of(inputs_of({.column = column}, x));
  const bool only_rounding = !(quantile(inputs, 1) - quantile(inputs, 0) > 1e-9 * own);
  return {difference, only_rounding || !(own > 0) ? 0 : snap(1 - spread_of(inputs) / own)};
}

std::vector<Candidate> differences(const std::vector<Candidate>& singles, const Witnesses& witnesses) {
  constexpr double kLeastRemoved = 0.4;
  const Matrix probes = DataView(witnesses.x).slice(0, std::min(kProbeRows, witnesses.x.rows())).copy();
  std::vector<Index> numbers;
  for (const Candidate& single : singles) {
    const Embedding& own = single.embedding;
    if (own.lookup == Lookup::curve && own.period == 0 && curve_knots(inputs_of(own, probes), kTrialKnots).size() > 8)
      numbers.push_back(own.column);
  }
  const Index count = std::ssize(numbers);
  std::vector<Candidate> pairs(count * count);
  parallel_for(count, [&](Index a) {
    for (Index b = 0; b < a; ++b) pairs[a * count + b] = difference_of(numbers[a], numbers[b], probes);
  });
  pairs = best_of(std::move(pairs), kMostDifferencesTried, kLeastRemoved);
  weigh_pairs(pairs, witnesses);
  return best_of(std::move(pairs), kMostDifferences, kBeyondChanceOfPairs);
}

}  // namespace

std::vector<InputBasis> choose_inputs(const Matrix& x, const std::vector<Index>& folds,
                                      const std::vector<Column>& columns, const Witnesses& witnesses) {
  std::vector<std::vector<Candidate>> by_column(x.cols());
  parallel_for(x.cols(), [&](Index k) { add_singles(x, folds, k, column_at(columns, k), witnesses, by_column[k]); });
  std::vector<Candidate> chosen;
  for (const auto& own : by_column) chosen.insert(chosen.end(), own.begin(), own.end());
  chosen = best_of(std::move(chosen), kMostSingles, -kInfinity);
  for (const auto& pairs : {differences(chosen, witnesses), level_pairs(chosen, columns, witnesses)})
    chosen.insert(chosen.end(), pairs.begin(), pairs.end());

  std::vector<std::optional<InputBasis>> bases(chosen.size());
  parallel_for(std::ssize(chosen), [&](Index j) {
    Embedding& embedding = chosen[j].embedding;
    const std::vector<double> inputs = inputs_of(embedding, x);
    set_knots(embedding, inputs, chosen[j].knots);
    bases[j].emplace(embedding, inputs, chosen[j].freedom);
  });
  std::vector<InputBasis> inputs;
  Index paired_levels = 0;
  for (std::optional<InputBasis>& basis : bases) {
    const bool of_levels = basis->embedding().lookup == Lookup::levels && basis->embedding().other != kNoColumn;
    if (of_levels) paired_levels += basis->rows();
    if (!of_levels || paired_levels <= kMostPairedLevels) inputs.push_back(std::move(*basis));
  }
  return inputs;
}

}  // namespace rbfnet
