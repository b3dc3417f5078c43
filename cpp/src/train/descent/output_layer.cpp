#include "train/descent/output_layer.hpp"

#include "compute/linalg/linalg.hpp"
#include "compute/parallel.hpp"
#include "solve/least_squares.hpp"

namespace rbfnet {
namespace {

Dense<> gram_of(const Design& design, const RowSet& rows) {
  constexpr Index kPanelRows = 480;  // at a power of two, the panel's columns would share cache sets
  constexpr Index kWide = 512;       // beyond this, one sum is kept and add_gram() uses the threads
  const Index columns = design.columns();
  const auto sum_of = [&](Index first, Index count) {
    Sample buffer = rows.buffer(std::min(count, kPanelRows));
    Dense<> sum = Dense<>::Zero(columns, columns);
    for (const Index end = first + count; first < end; first += kPanelRows) {
      add_gram(1, design_rows(design, rows.gather(first, std::min(kPanelRows, end - first), buffer)), Op::transpose,
               sum);
      poll();
    }
    return sum;
  };
  if (columns > kWide) return sum_of(0, rows.size());
  Dense<> gram = Dense<>::Zero(columns, columns);
  const Index cost = columns * (columns / 2 + design.hidden.centers.cols() + 32);
  parallel_fold(rows.size(), task_size(rows.size(), cost, kPanelRows), sum_of,
                [&](const Dense<>& part) { gram += part; });
  return gram;
}

}  // namespace

bool solve_output_layer(const ParameterSpace& space, const Criterion& criterion, const RowSet& rows,
                        Vector& parameters) {
  constexpr double kRounding = 1e-14;
  require_memory_for_solve(space.n_centers(), false);
  Plan plan;
  plan.hidden = space.hidden(parameters);
  plan.alpha = criterion.strength * rows.weight();
  plan.penalty = criterion.penalty;
  Design design;
  design.hidden = plan.hidden;
  design.intercept = criterion.intercept;
  design.activation_offsets.setZero(space.n_centers());
  design.target_offsets = space.targets().origin;

  Dense<> gram = gram_of(design, rows);
  if (!gram.allFinite()) return false;
  auto normal = gram.topLeftCorner(design.unknowns(), design.unknowns());
  PenaltyTerm(plan).add_to(normal);
  normal.diagonal().tail(space.n_centers()).array() += kRounding * normal.trace();
  if (!cholesky(normal)) return false;
  Dense<> solution = gram.bottomLeftCorner(design.outputs(), design.unknowns()).transpose();
  solve_cholesky(normal, solution);

  Vector bias = design.target_offsets;
  if (design.intercept) bias += solution.row(0).transpose();
  space.set_output_layer(parameters, solution.bottomRows(space.n_centers()), bias);
  return true;
}

}  // namespace rbfnet
