#include "train/fit/ensemble_rows.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "model/link.hpp"
#include "train/ensemble/ensemble_trainer.hpp"

namespace rbfnet {
namespace {

constexpr Index kMostRows = 262'144;

// What each row is held out with. Rows at one point part if labels disagree at any, or else if their own targets do.
std::vector<std::int64_t> units_of(const Table& table, const Clusters& together) {
  if (!table.groups.empty()) return table.groups;
  std::vector<std::int64_t> units = together.by_row(table);
  const Vector sizes = together.sizes();
  const bool labels_disagree = table.n_classes > 0 && !transposed(table.scatter).isZero(0);
  for (Index i = 0; i < table.size(); ++i) {
    if (sizes[i] > 1 || (!labels_disagree && transposed(table.scatter).col(i).isZero(0))) continue;
    for (Index row = table.starts[i]; row < table.starts[i + 1]; ++row) units[row] = table.size() + row;
  }
  return units;
}

class Dealer {
 public:
  Index fold_of(std::int64_t unit) { return folds_.emplace(unit, std::ssize(folds_) % kMembers).first->second; }

 private:
  std::unordered_map<std::int64_t, Index> folds_;
};

std::uint64_t fingerprint(const Sample& rows, Index i) {
  std::uint64_t print = 0;
  for (const Matrix* values : {&rows.x, &rows.y}) {
    for (const double value : std::span(values->row(i), values->cols()))
      print = Random(print, std::bit_cast<std::uint64_t>(value)).next();
  }
  return print;
}

void add_more_rows(const RawRows& raw, const Table& table, const Adjustment& fence, std::uint64_t seed, Dealer& dealer,
                   EnsembleRows& result) {
  const Sample more = raw.all.sample(kMostRows, seed);
  std::unordered_multimap<std::uint64_t, Index> known;
  for (Index row = 0; row < table.rows(); ++row) known.emplace(fingerprint(raw.sample, table.sources[row]), row);
  std::ranges::fill(result.rows.weights, 0);
  std::vector<Index> others;
  for (const Index i : Random(seed).permutation(more.rows())) {
    const auto found = known.find(fingerprint(more, i));
    if (found == known.end()) {
      others.push_back(i);
      result.folds.push_back(more.groups.empty() ? std::ssize(others) % kMembers : dealer.fold_of(more.groups[i]));
    } else {
      result.rows.weights[found->second] = table.weights[found->second] > 0 ? more.weights[i] : 0;
      known.erase(found);
    }
  }
  std::vector<Sample> parts{std::move(result.rows)};
  for_each_adjusted(fence, more.subset(others).view(), [&](const Dataset& block) {
    parts.push_back(
        {.x = block.x.copy(), .y = block.y.copy(), .weights = {block.weights.begin(), block.weights.end()}});
  });
  result.rows = concatenate(std::move(parts));
}

}  // namespace

EnsembleRows ensemble_rows(const RawRows& raw, const Table& table, const Clusters& together, const Adjustment& fence,
                           std::uint64_t seed) {
  EnsembleRows result;
  result.rows.x = rows_of(raw.sample.x, table.sources);
  result.rows.y = table.targets;
  result.rows.weights = table.weights;
  result.folds.resize(table.rows());
  // Dealt in the order of the targets, every fold gets its share of a rare class or of large values.
  std::vector<Index> order = first_indices(table.rows());
  std::ranges::stable_sort(order, {}, [&](Index row) {
    return table.n_classes > 0 ? static_cast<double>(best_class({table.targets.row(row), table.targets.row(row + 1)}))
                               : table.targets(row, 0);
  });
  const std::vector<std::int64_t> units = units_of(table, together);
  Dealer dealer;
  for (const Index row : order) result.folds[row] = dealer.fold_of(units[row]);
  for (Index row = kMostRows; row < table.rows(); ++row) result.rows.weights[row] = 0;
  if (!raw.sample.complete) add_more_rows(raw, table, fence, seed, dealer, result);
  return result;
}

}  // namespace rbfnet
