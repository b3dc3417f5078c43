#include "trainers/tuning/block_score.hpp"

#include <cmath>

#include "compute/linalg/linalg.hpp"
#include "compute/parallel.hpp"
#include "compute/tiles/units.hpp"

namespace rbfnet {
namespace {

Index panel_width(Index rows) { return round_up(rows, kernels<double>().lanes); }

// The lower triangle of (L L')^-1, in panels that skip the zeros of L^-1. Only the diagonal tiles
// go through triangular solves, which BLAS does at a third of the speed of products.
void invert(const ConstBlock<>& lower, Dense<>& scratch, Dense<>& inverse) {
  constexpr Index kPanel = 32;
  const Index n = lower.rows();
  const auto for_each_panel = [&](const auto& work) {
    parallel_ranges(n, n < 6 * kPanel ? n : kPanel, [&](Index from, Index count) {
      for (Index first = from; first < from + count; first += kPanel) work(first, std::min(kPanel, n - first));
    });
  };
  scratch.resize(n, n);
  inverse.resize(n, n);
  for (Index first = 0; first < n; first += kPanel) {
    const Index size = std::min(kPanel, n - first);
    auto tile = scratch.block(first, first, size, size);
    solve_triangular(lower.block(first, first, size, size), Op::none, tile.setIdentity());
  }
  for_each_panel([&](Index first, Index size) {
    Dense<> sums(kPanel, size);
    for (Index row = first + size; row < n; row += kPanel) {
      const Index rows = std::min(kPanel, n - row);
      multiply(1, lower.block(row, first, rows, row - first), Op::none, scratch.block(first, first, row - first, size),
               Op::none, 0, sums.topRows(rows));
      multiply(-1, scratch.block(row, row, rows, rows), Op::none, sums.topRows(rows), Op::none, 0,
               scratch.block(row, first, rows, size));
    }
  });
  for_each_panel([&](Index first, Index size) {
    const Index rest = n - first;
    multiply(1, scratch.block(first, first, rest, size), Op::transpose, scratch.block(first, 0, rest, first + size),
             Op::none, 0, inverse.block(first, 0, size, first + size));
  });
}

// Several outputs share their rows, so they count as fewer independent ones.
double output_share(Index outputs) { return 1 / std::sqrt(static_cast<double>(outputs)); }

}  // namespace

Eigen::Map<Dense<>, 0, Eigen::OuterStride<>> BlockScorer::Workspace::square(Buffer<double>& panel) const {
  return {panel.data(), size, size, Eigen::OuterStride<>(panel_width(size))};
}

BlockScorer::BlockScorer(Dense<> targets, Vector weights, const std::vector<Index>& ends, bool intercept)
    : targets_(std::move(targets)), weights_(std::move(weights)), intercept_(intercept), blocks_(ends.size()) {
  for (std::size_t b = 0; b < ends.size(); ++b) {
    Workspace& block = blocks_[b];
    block.first = b == 0 ? 0 : ends[b - 1];
    block.size = ends[b] - block.first;
    block.kernel = Buffer<double>(round_up(block.size, kGroup) * panel_width(block.size));
    block.slopes = Buffer<double>(block.size * panel_width(block.size));
  }
}

void BlockScorer::solve(Workspace& block, const Dense<>& coordinates, const ScoreSettings& settings) const {
  const Index n = block.size;
  const Kernels<double>& simd = kernels<double>();
  const BasisKernels<double>& basis = simd.of(settings.basis);
  const Frame<double> frame(coordinates.cols());
  RowBlock<double> rows(frame, n);
  rows.load(DataView(coordinates.data(), coordinates.rows(), coordinates.cols(), 1, coordinates.rows()), block.first,
            n);
  Units<double> units(n, frame.dims, basis.smooth);
  for (Index j = 0; j < n; ++j) units.place(j, rows.packed().coordinates + j, rows.width(), basis.rate);
  simd.distances(rows.packed(), units.packed(), 0, n, block.kernel.data());
  for (Index j = 0; j < n; ++j) {
    const Index above = j / simd.lanes * simd.lanes;
    const Index at = j * rows.width() + above;
    basis.respond(&block.kernel[at], rows.width() - above, &block.kernel[at], &block.slopes[at]);
  }

  auto factor = block.square(block.kernel);
  factor.diagonal().array() = 1 + settings.alpha / weights_.segment(block.first, n).array();
  block.solved = cholesky(factor);
  if (!block.solved) return;
  block.log_determinant = 2 * factor.diagonal().array().log().sum();
  invert(factor, block.scratch, block.inverse);

  const Index outputs = targets_.cols();
  Dense<> solved(n, outputs + 1);
  solved << targets_.middleRows(block.first, n), Vector::Ones(n);
  solve_cholesky(factor, solved);
  block.unit_weights = solved.leftCols(outputs);
  if (intercept_) {
    // A free bias projects the constant out: B -= (B 1)(B 1)' / 1'B1.
    const auto ones = solved.col(outputs);
    const double total = ones.sum();
    block.solved = total > 0;
    block.log_determinant += std::log(total);
    block.unit_weights -= ones * (solved.leftCols(outputs).colwise().sum() / total);
    add_gram(-1 / total, ones, Op::none, block.inverse);
  }
  block.residuals = block.inverse.diagonal().cwiseInverse().asDiagonal() * block.unit_weights;
}

// The block's term is (k log det + precision * sum over outputs of y'w) / 2.
Score BlockScorer::evidence(Workspace& block, double precision) const {
  const double share = output_share(targets_.cols()) / 2;
  const double copies = share * static_cast<double>(targets_.cols());
  auto by_kernel = block.square(block.kernel);
  by_kernel.triangularView<Eigen::Lower>() = copies * block.inverse;
  add_gram(-share * precision, block.unit_weights, Op::none, by_kernel);
  return {.value = copies * block.log_determinant};
}

Score BlockScorer::squared_error(Workspace& block, double precision) const {
  const double factor = output_share(targets_.cols()) * precision;
  through_residuals(block, (factor * weights_.segment(block.first, block.size)).asDiagonal() * block.residuals);
  return {};
}

Score BlockScorer::log_loss(Workspace& block, double sharpness) const {
  const Index n = block.size;
  const auto targets = targets_.middleRows(block.first, n).array();
  const auto weights = weights_.segment(block.first, n).array();
  const Eigen::ArrayXXd outputs = targets - block.residuals.array();

  Score score;
  Eigen::ArrayXXd by_logits;
  if (targets.cols() == 1) {
    const Eigen::ArrayXd margins = 2 * sharpness * targets * outputs;
    score.value = (weights * ((-margins).max(0) + (-margins.abs()).exp().log1p())).sum();
    by_logits = -2 * weights * targets / (1 + margins.min(700).exp());
  } else {
    const Eigen::ArrayXXd logits = sharpness * (outputs.colwise() - outputs.rowwise().maxCoeff());
    const Eigen::ArrayXXd odds = logits.exp();
    const Eigen::ArrayXd totals = odds.rowwise().sum();
    const Eigen::ArrayXXd truth = (targets + 1) / 2;
    score.value = (weights * (totals.log() - (truth * logits).rowwise().sum())).sum();
    by_logits = (odds.colwise() / totals - truth).colwise() * weights;
  }
  score.by_sharpness = (by_logits * outputs).sum();
  through_residuals(block, -sharpness * by_logits);
  return score;
}

// Row i's leave-one-out residual is r_i = w_i / B_ii. With g the loss's derivative by r, that by K
// is B diag(c) B - u w', where c_i = g_i . r_i / B_ii and u = B (g / diag B).
void BlockScorer::through_residuals(Workspace& block, const Dense<>& by_residuals) {
  const Index n = block.size;
  const Dense<> scaled = block.inverse.diagonal().cwiseInverse().asDiagonal() * by_residuals;
  const Vector c = scaled.cwiseProduct(block.residuals).rowwise().sum();
  block.inverse.triangularView<Eigen::StrictlyUpper>() = block.inverse.transpose();
  // B diag(c) B as the difference of two Gram matrices, at half the cost of a product.
  Index positive = 0;
  Index negative = n;
  for (Index i = 0; i < n; ++i) {
    block.scratch.col(c[i] > 0 ? positive++ : --negative) = std::sqrt(std::abs(c[i])) * block.inverse.col(i);
  }
  auto by_kernel = block.square(block.kernel);
  const Dense<> u = product(block.inverse, Op::none, scaled);
  Dense<> left(n, 2 * u.cols());
  Dense<> right(n, 2 * u.cols());
  left << u, block.unit_weights;
  right << block.unit_weights, u;
  multiply(-0.5, left, Op::none, right, Op::transpose, 0, by_kernel);
  add_gram(1, block.scratch.leftCols(positive), Op::none, by_kernel);
  add_gram(-1, block.scratch.rightCols(n - positive), Op::none, by_kernel);
}

// From the derivative G by K to that by row i's coordinates, 4 rate sum_j G_ij slope_ij (z_i - z_j).
// Returns the derivative by alpha.
double BlockScorer::propagate(Workspace& block, const Dense<>& coordinates, Basis basis,
                              Dense<>& by_coordinates) const {
  const Index n = block.size;
  const Index dims = coordinates.cols();
  const auto by_kernel = block.square(block.kernel);
  const auto slopes = block.square(block.slopes);
  Dense<>& pulls = block.scratch;
  for (Index j = 0; j < n; ++j) {
    const Index below = n - j - 1;
    pulls.col(j).head(j + 1).setZero();
    pulls.col(j).tail(below) = by_kernel.col(j).tail(below).cwiseProduct(slopes.col(j).tail(below));
  }
  const auto own = coordinates.middleRows(block.first, n);
  Dense<> z(n, dims + 1);
  z << own.rowwise() - own.colwise().mean(), Vector::Ones(n);
  Dense<> sums = product(pulls, Op::none, z);
  multiply(1, pulls, Op::transpose, z, Op::none, 1, sums);
  by_coordinates.middleRows(block.first, n) =
      4 * kernels<double>().of(basis).rate * (sums.col(dims).asDiagonal() * z.leftCols(dims) - sums.leftCols(dims));
  return by_kernel.diagonal().cwiseQuotient(weights_.segment(block.first, n)).sum();
}

std::optional<Score> BlockScorer::operator()(const Dense<>& coordinates, const ScoreSettings& settings) {
  if (!coordinates.allFinite()) return {};
  const Index count = std::ssize(blocks_);
  parallel_for(count, [&](Index b) { solve(blocks_[b], coordinates, settings); });
  if (!std::ranges::all_of(blocks_, &Workspace::solved)) return {};

  Score total{.residuals = Dense<>(targets_.rows(), targets_.cols()),
              .by_coordinates = Dense<>(coordinates.rows(), coordinates.cols())};
  constexpr double kLeastSum = 1e-20;  // The targets may be constant.
  double energy = kLeastSum;           // y'w
  for (const Workspace& block : blocks_) {
    total.residuals.middleRows(block.first, block.size) =
        weights_.segment(block.first, block.size).cwiseSqrt().asDiagonal() * block.residuals;
    energy += targets_.middleRows(block.first, block.size).cwiseProduct(block.unit_weights).sum();
  }
  const auto freedom = static_cast<double>((targets_.rows() - (intercept_ ? count : 0)) * targets_.cols());
  const auto nats = [&](double sum) { return output_share(targets_.cols()) * freedom / 2 * std::log(sum); };
  const double squares = total.residuals.squaredNorm() + kLeastSum;
  total.held_out = nats(squares);
  const double expected = std::min(energy, freedom * settings.most_variance);
  if (settings.criterion == ScoreKind::evidence)
    total.value = nats(expected) + output_share(targets_.cols()) * freedom / 2 * (energy / expected - 1);
  if (settings.criterion == ScoreKind::squared_error) total.value = total.held_out;

  std::vector<Score> parts(count);
  parallel_for(count, [&](Index b) {
    Workspace& block = blocks_[b];
    parts[b] = settings.criterion == ScoreKind::evidence        ? evidence(block, freedom / expected)
               : settings.criterion == ScoreKind::squared_error ? squared_error(block, freedom / squares)
                                                                : log_loss(block, settings.sharpness);
    parts[b].by_alpha = propagate(block, coordinates, settings.basis, total.by_coordinates);
  });
  for (const Score& part : parts) {
    total.value += part.value;
    total.by_alpha += part.by_alpha;
    total.by_sharpness += part.by_sharpness;
  }
  if (!std::isfinite(total.value) || !total.by_coordinates.allFinite()) return {};
  return total;
}

}  // namespace rbfnet
