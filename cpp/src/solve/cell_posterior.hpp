// The posterior with a unit on every point, at a cost that is linear in their number.
#pragma once

#include "solve/cell_cover.hpp"
#include "solve/cell_systems.hpp"
#include "solve/posterior.hpp"

namespace rbfnet {

/// The explicit terms are those of the `rough` fit, and each cell is solved exactly for what they leave.
/// Only the points `held_out` can be left out.
Posterior solve_in_cells(const Table& working, const RecipePart& part, const CellCover& cover, const RoughFit& rough,
                         std::span<const Index> held_out, const Workers& workers);

}  // namespace rbfnet
