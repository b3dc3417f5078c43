#include "solve/layout.hpp"

#include "solve/cell_posterior.hpp"
#include "solve/inducing_posterior.hpp"

namespace rbfnet {

CenterRule Layout::rule_for(const Table& table, const Kernel& kernel) const {
  if (rule != CenterRule::automatic && rule != CenterRule::cells) return rule;
  if (table.size() <= kMostPointsInOneCell) return CenterRule::all;
  // Without units, inducing points lose nothing.
  return has_units(kernel) ? CenterRule::cells : CenterRule::inducing;
}

LeastSquares solver_for(const Layout& layout, const Table& table, const RecipePart& part, const RoughFit& rough,
                        std::vector<Index> held_out) {
  const CenterRule rule = layout.rule_for(table, part.kernel);
  if (rule == CenterRule::all) return [&part](const Table& working) { return solve_exactly(working, part); };
  if (rule == CenterRule::inducing) {
    return [&part, centers = inducing_points(table, part.kernel, layout.centers)](const Table& working) {
      return solve_on_inducing_points(working, part, centers);
    };
  }
  return [&part, &rough, cover = CellCover(part.kernel, table.points.x), held_out = std::move(held_out),
          workers = layout.workers](const Table& working) {
    return solve_in_cells(working, part, cover, rough, held_out, workers);
  };
}

}  // namespace rbfnet
