// Where the automatic model's radial units lie, and the solver for each choice.
#pragma once

#include "rbfnet/options.hpp"
#include "solve/cell_systems.hpp"
#include "solve/posterior.hpp"

namespace rbfnet {

inline constexpr Index kFewestInducingPoints = 32;

struct Layout {
  CenterRule rule = CenterRule::automatic;  ///< all, cells or inducing. Automatic is all, or cells for many points.
  Index centers = kFewestInducingPoints;    ///< How many inducing points.
  Workers workers = {};                     ///< For cells.

  /// Never automatic.
  CenterRule rule_for(const Table& table, const Kernel& kernel) const;
};

/// For problems on the table's points. Only cells need the `rough` fit and the points that may be `held_out`.
/// The part and that fit must outlive it.
LeastSquares solver_for(const Layout& layout, const Table& table, const RecipePart& part, const RoughFit& rough,
                        std::vector<Index> held_out);

}  // namespace rbfnet
