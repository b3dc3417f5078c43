#include "encode/scale_choice.hpp"

#include "base/random.hpp"
#include "compute/linalg/linalg.hpp"
#include "encode/bins.hpp"
#include "place/scaling.hpp"
#include "select/residuals.hpp"

namespace rbfnet {

Eigen::ArrayXd trial_errors(const Dense<>& coordinates, const Dense<>& targets) {
  const Dense<> centered = coordinates.rowwise() - coordinates.colwise().mean();
  const Vector norms = centered.rowwise().squaredNorm();
  Dense<> kernel =
      ((-2 * product(centered, Op::none, centered, Op::transpose)).colwise() + norms).rowwise() + norms.transpose();
  kernel = (-(kernel.array().max(0) / (4 * norms.mean() + 1e-300)).sqrt()).exp();
  Eigen::ArrayXd least = targets.rowwise().squaredNorm();
  for (const double alpha : {0.01, 0.5}) {
    Dense<> factor = kernel;
    factor.diagonal().array() += alpha;
    if (!cholesky(factor)) continue;
    Dense<> weights = targets;
    solve_cholesky(factor, weights);
    Dense<> inverse_root = Dense<>::Identity(factor.rows(), factor.rows());
    divide_by_root(factor, inverse_root);
    const Eigen::ArrayXd errors =
        weights.rowwise().squaredNorm().array() / inverse_root.rowwise().squaredNorm().array().square();
    if (errors.sum() < least.sum()) least = errors;
  }
  return least;
}

Scaling choose_scaling(const Table& table, const Survey& survey, std::uint64_t seed) {
  constexpr Index kMostFeatures = 100;  // up to which the search finds the scales by itself
  constexpr Index kRows = 600;
  constexpr Index kMostOutputs = 32;
  constexpr double kClearly = 3;  // standard errors
  if (survey.features <= kMostFeatures) return Scaling::standard;
  const std::vector<Index> order = Random(seed).permutation(table.size());
  const Sample rows = table.points.subset(std::span(order).first(std::min(kRows, table.size())));
  const Dense<> targets = target_scores(rows, kMostOutputs);
  Scaling best = Scaling::standard;
  Eigen::ArrayXd least;
  for (const Scaling scaling : {Scaling::standard, Scaling::minmax, Scaling::none}) {
    const Eigen::ArrayXd errors =
        trial_errors(to_dense(centered_coordinates(rows, scaled_input(survey, scaling))), targets);
    if (least.size() == 0 || excess_loss(errors, least) < -kClearly) std::tie(best, least) = std::pair(scaling, errors);
  }
  return best;
}

}  // namespace rbfnet
