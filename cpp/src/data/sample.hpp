// The bounded set of rows on which a fit makes its choices.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rbfnet/dataset.hpp"

namespace rbfnet {

/// Weighted rows held in float64. A classifier's targets are those of Dataset::target, so after
/// merging, (y + 1) / 2 is each class's share of the row.
struct Sample {
  Matrix x = {};
  Matrix y = {};
  std::vector<double> weights = {};
  bool complete = false;                  ///< Whether it stands for every row exactly.
  std::vector<std::int64_t> groups = {};  ///< Or empty.
  /// If rows on one point were merged, each output's variance about the points' means. A subset has none.
  std::vector<double> scatter = {};

  Index rows() const { return x.rows(); }
  Dataset view() const { return {.x = x, .y = y, .weights = weights, .groups = groups}; }
  Sample subset(std::span<const Index> rows) const;
  /// The mean squared error among repeats, which a fit to a complete sample does not see. Otherwise 0.
  double error_among_repeats() const;
};

/// Which rows to take: all of them, or one from each of `count` equal slices of the total mass.
/// A row's mass is its weight times its class's boost, plus `floor`; rows of weight 0 have none.
/// A drawn row weighs slice * weight / mass, so a sum over the sample estimates the sum over all rows.
/// A row that is drawn several times stands once, with the sum of those weights.
struct Draw {
  bool everything = false;
  Index count = 0;
  double total_mass = 0;
  double floor = 0;
  std::vector<double> boosts = {};  ///< One a class, or empty for all 1.
  std::uint64_t seed = 0;

  double mass(const Dataset& block, Index row) const {
    const double weight = block.weight(row);
    return weight > 0 ? weight * (boosts.empty() ? 1 : boosts[block.labels[row]]) + floor : 0;
  }
  /// Whether all of the block's rows are sure to have the same mass.
  bool is_even(const Dataset& block) const { return block.weights.empty() && boosts.empty(); }
};

/// A block's part of a draw, given the mass of all rows before it.
Sample draw_from(const Dataset& block, const Draw& draw, double mass_before);

/// Calls `use` on slices of the rows, few enough at a time that `width` numbers for each take little memory.
void for_each_slice(const Dataset& data, Index width, const std::function<void(const Dataset&)>& use);

Sample concatenate(std::vector<Sample> parts);

}  // namespace rbfnet
