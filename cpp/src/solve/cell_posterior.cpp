#include "solve/cell_posterior.hpp"

#include <numeric>

#include "compute/parallel.hpp"
#include "model/evaluator.hpp"

namespace rbfnet {

// In a cell, a member with the weight w has the residual noise * w, and without itself (noise + its variance) * w.
// With the cells held fixed, a point's residuals are the blend of those in each.
Posterior solve_in_cells(const Table& working, const RecipePart& part, const CellCover& cover, const RoughFit& rough,
                         std::span<const Index> held_out, const Workers& workers) {
  const Matrix& x = working.points.x;
  const Index n = working.size();
  const Index outputs = working.outputs();
  CellProblem problem{};
  problem.terms = radial_terms(working, part.kernel);
  problem.targets = to_dense(working.points.y) - explicit_sums(part.kernel, rough.coefficients, x);
  problem.noise =
      as_vector(working.points.weights).unaryExpr([&](double weight) { return noise_at(part.alpha, weight); });
  problem.wanted.setZero(n)(held_out).setOnes();
  problem.members = cover.cells.members;
  problem.size = std::ssize(members_of(cover.cells, 0));
  const Matrix solved = solve_cells(problem, workers);
  problem.terms = {};

  Posterior posterior;
  posterior.network = explicit_network(part.kernel, rough.coefficients, x);
  Cells& cells = posterior.network.cells.emplace_back(cover.cells);
  cells.outputs.resize(outputs);
  std::iota(cells.outputs.begin(), cells.outputs.end(), 0);
  cells.weights = columns_of(solved, 0, outputs).copy();

  posterior.residuals.setZero(n, outputs);
  LeftOut all{.residuals = Dense<>::Zero(n, outputs), .freedom = Vector::Ones(n), .variances = Vector::Ones(n)};
  std::vector<char> outside(n);  // of a cell that has a share in it
  parallel_ranges(n, task_size(n, 5000), [&](Index first, Index count) {
    for (Index i = first; i < first + count; ++i) {
      double largest = 0;
      for (const auto& [cell, share] : cover.shares.of(i)) {
        const auto members = members_of(cells, cell);
        const auto found = std::ranges::lower_bound(members, i);
        if (found == members.end() || *found != i) {
          outside[i] = 1;
          continue;
        }
        const auto own = transposed(solved).col(cell * problem.size + (found - members.begin()));
        const double variance = own[outputs];
        posterior.residuals.row(i) += share * problem.noise[i] * own.head(outputs).transpose();
        all.residuals.row(i) += share * variance * own.head(outputs).transpose();
        if (variance > 0) all.freedom[i] -= share * variance / (variance + problem.noise[i]);
        if (share > largest) std::tie(largest, all.variances[i]) = std::pair(share, variance);
      }
    }
  });
  std::vector<Index> others = first_indices(n);
  std::erase_if(others, [&](Index i) { return outside[i] == 0; });
  posterior.residuals(std::span<const Index>(others), Eigen::placeholders::all) =
      to_dense(rows_of(working.points.y, others)) - sums_at(posterior.network, rows_of(x, others));

  // The explicit terms have seen the point too.
  const Vector kept = (1 - rough.shared_leverages.array()).max(0.01);
  all.residuals = kept.cwiseInverse().asDiagonal() * (all.residuals + posterior.residuals);
  all.freedom = all.freedom.cwiseProduct(kept).cwiseMax(0);
  all.variances /= std::max(part.alpha, 1e-15);
  posterior.left_out = [all = std::move(all)](std::span<const Index> points) {
    return LeftOut{all.residuals(points, Eigen::placeholders::all), all.freedom(points), all.variances(points)};
  };
  return posterior;
}

}  // namespace rbfnet
