#include "select/spline_search.hpp"

#include <limits>

#include "base/buffer.hpp"
#include "compute/neighborhoods.hpp"
#include "place/scaling.hpp"
#include "solve/kernel_matrix.hpp"
#include "solve/kernel_system.hpp"

namespace rbfnet {

double spline_alpha(HiddenLayer hidden, const Sample& sample, Random random) {
  constexpr Index kMostRows = 800;
  const auto blocks =
      neighborhoods(to_dense(centered_coordinates(sample, hidden.input)), ceil_div(sample.rows(), kMostRows));
  const Sample part = sample.subset(blocks[random.below(std::ssize(blocks))]);
  hidden.centers = part.x;
  hidden.widths.resize(part.rows());
  std::vector<Index> rows(part.rows());
  std::iota(rows.begin(), rows.end(), Index{0});

  const double unit = kernel_size(hidden) * as_vector(part.weights).mean();
  double best = unit;
  double least = std::numeric_limits<double>::infinity();
  for (double alpha = 10 * unit; alpha > 1e-11 * unit; alpha /= 5) {
    const LeftOut left_out = solve_kernel_system(hidden, part, alpha, true).left_out(part, rows);
    const double error = left_out.residuals.rowwise().squaredNorm().dot(as_vector(part.weights));
    if (error < 0.999 * least) std::tie(least, best) = std::pair(error, alpha);
  }
  return best;
}

}  // namespace rbfnet
