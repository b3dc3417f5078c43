#include "model/attribution.hpp"

#include <cmath>
#include <numbers>

#include "compute/linalg/dense.hpp"
#include "compute/tiles/warp.hpp"

namespace rbfnet {
namespace {

// Paths x (outputs * inputs): what each input's steps are multiplied by, to give its share.
Matrix mean_slopes(const TableEvaluator<double>& evaluator, const Matrix& from, const Matrix& to,
                   std::span<const PathNode> nodes) {
  const Warp& warp = evaluator.parameters().hidden.input.warp;
  const Index outputs = evaluator.parameters().weights.cols();
  const Matrix starts = warped(warp, evaluator.features(from));
  Matrix steps = warped(warp, evaluator.features(to));
  transposed(steps) -= transposed(starts);
  Matrix means(to.rows(), outputs * to.cols());
  for (const PathNode& node : nodes) {
    Matrix features = starts;
    transposed(features) += transposed(steps) * as_vector(node.positions).asDiagonal();
    features = unwarped(warp, std::move(features));
    Matrix points = from;
    transposed(points) += (transposed(to) - transposed(from)) * as_vector(node.positions).asDiagonal();
    transposed(points).topRows(features.cols()) = transposed(features);
    Matrix slopes = evaluator.slopes_at(points);
    for (Index i = 0; i < to.rows(); ++i) {
      for (Index f = 0; f < features.cols(); ++f) {
        if (!is_warped(warp, f) || to(i, f) == from(i, f)) continue;
        const double pace = steps(i, f) / warp_slope(warp, f, features(i, f)) / (to(i, f) - from(i, f));
        for (Index k = 0; k < outputs; ++k) slopes(i, k * to.cols() + f) *= pace;
      }
    }
    transposed(means) += node.weight * transposed(slopes);
  }
  return means;
}

// The midpoint rule in the angle of (1 - cos) / 2. Its nodes crowd at the ends, where a row's own narrow unit may be.
std::vector<PathNode> cosine_rule(Index paths) {
  constexpr int kNodes = 24;
  constexpr double kStep = std::numbers::pi / kNodes;
  std::vector<PathNode> nodes;
  for (int node = 0; node < kNodes; ++node) {
    const double angle = (node + 0.5) * kStep;
    nodes.push_back({std::vector(paths, (1 - std::cos(angle)) / 2), std::sin(angle) * std::sin(kStep / 2)});
  }
  return nodes;
}

}  // namespace

void attribute(const TableEvaluator<double>& evaluator, const DataView& from, const DataView& to,
               std::span<const PathNode> nodes, const ShareSink& sink) {
  const Encoder& encoder = evaluator.parameters().encoder;
  const auto start_of = [&](Index path) { return from.rows() == 1 ? 0 : path; };
  const Matrix ends = evaluator.inputs(to);
  Matrix starts = evaluator.inputs(from);
  if (from.rows() == 1) starts = rows_of(starts, std::vector<Index>(to.rows()));
  const Matrix slopes = mean_slopes(evaluator, starts, ends, nodes);

  for (Index i = 0; i < to.rows(); ++i) {
    const Vector steps = transposed(ends).col(i) - transposed(starts).col(i);
    Vector moves = Vector::Zero(to.cols());  // of the columns, a gap counting as the typical value
    const auto filled = [&](Index column, double value) { return std::isnan(value) ? encoder.typical[column] : value; };
    to.for_each_entry(i, [&](Index column, double value) { moves[column] += filled(column, value); });
    from.for_each_entry(start_of(i), [&](Index column, double value) { moves[column] -= filled(column, value); });
    const auto changes = [&](Index column) {
      return moves[column] != 0 || std::isnan(to(i, column)) != std::isnan(from(start_of(i), column));
    };
    std::vector<Index> changed;
    for (Index column = 0; column < to.cols(); ++column) {
      if (encoder.projection.empty() ? changes(column) : moves[column] != 0) changed.push_back(column);
    }
    Vector shares = Vector::Zero(to.cols());
    for (Index k = 0; k < evaluator.parameters().weights.cols(); ++k) {
      const double* by_inputs = slopes.row(i) + k * ends.cols();
      for (const Index column : changed)
        shares[column] = encoder.embeddings.empty() ? moves[column] * slope_by_column(encoder, column, by_inputs) : 0;
      for (const Slot& slot : evaluator.slots()) {
        const Embedding& pair = *slot.embedding;
        const double share = slot.dot(by_inputs, steps.data());
        const bool shared = pair.other != kNoColumn && changes(pair.other);
        shares[shared ? pair.other : pair.column] += share / 2;
        shares[shared && !changes(pair.column) ? pair.other : pair.column] += share / 2;
      }
      for (const Index column : changed) sink(i, k, column, shares[column]);
    }
  }
}

Matrix explanations(const TableEvaluator<double>& evaluator, const DataView& x) {
  const Index outputs = evaluator.parameters().weights.cols();
  const DataView typical(evaluator.parameters().encoder.typical.data(), 1, x.cols());
  const Matrix base = evaluator.outputs_at(evaluator.inputs(typical));
  Matrix shares(x.rows(), outputs * x.cols());
  const auto of_block = [&](Index first, const DataView& rows, const Matrix& inputs) {
    attribute(evaluator, typical, rows, cosine_rule(rows.rows()),
              [&](Index i, Index k, Index column, double share) { shares(first + i, k * x.cols() + column) = share; });
    // What the rule misses is spread in proportion to the shares' sizes.
    const Matrix ends = evaluator.outputs_at(inputs);
    for (Index i = 0; i < rows.rows(); ++i) {
      for (Index k = 0; k < outputs; ++k) {
        auto own = Eigen::ArrayXd::Map(&shares(first + i, k * x.cols()), x.cols());
        if (const double size = own.abs().sum(); size > 0)
          own += own.abs() / size * (ends(i, k) - base(0, k) - own.sum());
      }
    }
  };
  evaluator.for_each_block(x, of_block, 24 * (2 + outputs));
  return shares;
}

}  // namespace rbfnet
