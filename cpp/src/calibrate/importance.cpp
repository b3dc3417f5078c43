#include "calibrate/importance.hpp"

#include "compute/linalg/dense.hpp"
#include "model/attribution.hpp"

namespace rbfnet {

Importances importances(const NetworkParameters& network, const DataView& x, std::span<const Index> chosen, Index paths,
                        Random& random) {
  std::vector<Index> ends(2 * paths);
  for (Index& row : ends) row = chosen[random.below(std::ssize(chosen))];
  std::vector<double> positions(paths);
  for (double& position : positions) position = random.uniform();

  const Evaluator<double> layers(network);
  const TableEvaluator evaluator(network, layers);
  Dense<> changes = Dense<>::Zero(x.cols(), network.weights.cols());
  Dense<> squares = changes;
  const Index step = std::max<Index>((Index{1} << 20) / x.cols(), 1);
  for (Index first = 0; first < paths; first += step) {
    const Index count = std::min(step, paths - first);
    const PathNode node{{positions.begin() + first, positions.begin() + first + count}, 1};
    attribute(evaluator, rows_of(x, std::span(ends).subspan(first, count)),
              rows_of(x, std::span(ends).subspan(paths + first, count)), {&node, 1},
              [&](Index /*path*/, Index k, Index column, double share) {
                changes(column, k) += std::abs(share);
                squares(column, k) += share * share / static_cast<double>(2 * paths);
              });
  }
  Vector shares = Vector::Zero(x.cols());
  for (const auto column : changes.colwise()) {
    if (column.allFinite() && column.sum() > 0) shares += column / column.sum();
  }
  return {.shares = to_vector(shares.sum() > 0 ? Vector(shares / shares.sum()) : shares),
          .variances = squares.allFinite() ? to_matrix(squares) : Matrix()};
}

}  // namespace rbfnet
