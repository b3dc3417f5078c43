// Which of one output's rows stand apart from the rest, and whether they are signal.
#pragma once

#include <array>
#include <map>

#include "data/table.hpp"

namespace rbfnet {

/// How wide a gap must be, as a ratio of sizes, and how unlikely.
struct Standard {
  double gap;
  double chance;
};
inline constexpr Standard kSuspicion{.gap = 1.7, .chance = 0.05};
inline constexpr Standard kProof{.gap = 3, .chance = 1e-3};

/// The rows on one side of the median of some values, in falling order of size: 1 + deviations from it.
struct Side {
  Side(const Vector& values, double sign, Standard standard);
  double gap_after(Index count) const { return sizes[count - 1] / sizes[count]; }
  /// How many rows lie beyond the innermost gap.
  Index wild() const { return counts.empty() ? 0 : counts.back(); }

  std::vector<Index> rows;
  std::vector<double> sizes;
  std::vector<Index> counts;  ///< Of the rows beyond each gap that meets the standard, ascending.
};

class WildRows {
 public:
  /// `values` are the rows' targets or their standardized errors. Rows are spared if they lie beside their like in
  /// any of the `spaces`, which hold the points' coordinates. The table and the spaces must outlive it.
  WildRows(const Table& table, Index output, const Vector& values, std::span<const Matrix> spaces, Standard standard);

  /// By their targets: rows that share a value which stands apart from all others, and lone codes such as -999.
  std::vector<Index> fills() const;
  /// Rows beyond a gap, unless they make a tail on one side, or a peak.
  std::vector<Index> strays() const;
  /// By their errors: rows far out on both sides alike, with no gap, if they hold most of the squared error.
  std::vector<Index> heavy_tails() const;

 private:
  bool repeats(Index row) const { return multiplicities_.at(targets_[row]) > 1; }
  bool may_fill(Index row) const;
  Index distinct(std::span<const Index> rows) const;
  std::vector<Index> only_negative_value() const;
  bool clustered(const Side& side, Index first, Index end) const;

  const Table& table_;
  Vector targets_;
  std::span<const Matrix> spaces_;
  std::array<Side, 2> sides_;
  std::map<double, Index> multiplicities_;
};

}  // namespace rbfnet
