// One part of a recipe and its rows, as every layout of its units sees them.
#pragma once

#include "data/clusters.hpp"
#include "solve/posterior.hpp"

namespace rbfnet {

struct PartProblem {
  /// The table is shuffled, and has the part's outputs alone. If it `screens`, blunders are sought and set aside.
  /// Both must outlive it.
  PartProblem(const Table& given, RecipePart& part, bool screens);

  /// Notes that the rows fall into this many groups, within each of which the errors are mostly one error.
  void note_groups(Index count);
  /// The least-squares problem about a belief.
  Table linearized(const Belief& belief) const;
  /// The sums through the part's link, up to the largest target.
  Dense<> means(const Dense<>& sums) const;

  const Table& given;
  RecipePart& part;
  Table table;        ///< With relative weights, and without blunders.
  Clusters together;  ///< Points that are held out as one.
  RoughFit rough;
  Index set_aside = 0;
  double independent = 0;  ///< The share of the rows that are no copies.
};

}  // namespace rbfnet
