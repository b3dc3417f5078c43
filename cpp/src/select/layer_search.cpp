#include "select/layer_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "compute/linalg/linalg.hpp"
#include "compute/neighborhoods.hpp"
#include "compute/parallel.hpp"
#include "place/scaling.hpp"
#include "solve/kernel_system.hpp"

namespace rbfnet {
namespace {

constexpr Index kMostUnits = 512;
constexpr Index kLeastRows = 4096;
constexpr Index kRowsPerUnit = 16;
constexpr Index kMostJudges = 2048;
// A choice must gain this much, so that rounding errors decide nothing.
constexpr double kWorthwhile = 1 - 1e-4;

struct Subproblem {
  HiddenLayer hidden;
  Table table;  // in random order
};

// Cuts centers and rows together into neighbourhoods, and keeps some. Returns the centers kept.
std::vector<Index> keep_neighborhoods(const HiddenLayer& hidden, const Sample& sample, std::vector<Index>& rows,
                                      Random& random) {
  const Index centers = hidden.centers.rows();
  Sample points;
  points.x = Matrix(centers + std::ssize(rows), sample.x.cols());
  transposed(points.x) << transposed(hidden.centers), transposed(sample.x)(Eigen::placeholders::all, rows);
  points.weights.assign(points.rows(), 1);
  const auto blocks =
      neighborhoods(to_dense(centered_coordinates(points, hidden.input)), ceil_div(4 * centers, kMostUnits));
  std::vector<Index> units;
  std::vector<Index> near;
  for (const Index b : random.permutation(std::ssize(blocks))) {
    if (std::ssize(units) > kMostUnits * 7 / 8) break;
    for (const Index point : blocks[b]) (point < centers ? units : near).push_back(point);
  }
  if (std::ssize(near) >= kMostUnits / 8) {
    std::ranges::sort(near);
    for (Index& point : near) point = rows[point - centers];
    rows = std::move(near);
  }
  units.resize(std::min(std::ssize(units), 2 * kMostUnits));
  return units;
}

Subproblem subproblem(const HiddenLayer& hidden, const Table& table, Random& random) {
  const Sample& sample = table.points;
  std::vector<Index> rows = random.permutation(sample.rows());
  rows.resize(std::min(sample.rows(), std::max(kLeastRows, kRowsPerUnit * hidden.centers.rows())));
  Subproblem part;
  part.hidden = hidden;
  if (hidden.centers.rows() > kMostUnits) {
    const std::vector<Index> units = keep_neighborhoods(hidden, sample, rows, random);
    part.hidden.centers = to_matrix(transposed(hidden.centers)(Eigen::placeholders::all, units).transpose());
    part.hidden.widths = to_vector(as_vector(hidden.widths)(units));
  }
  part.table = table.subset(rows);
  return part;
}

struct Trial {
  double width_factor = 1;
  double alpha = 1;
  double error = std::numeric_limits<double>::infinity();
};

// Ridge regression of Y on A at every alpha, from one eigendecomposition A'A = V diag(s) V'. With
// P = A V, the fit is P (P'Y / (s + alpha)) and the leverages are P^2 / (s + alpha). A row with the share
// c of its point's weight is left out by dividing its residual by 1 - c * leverage.
class AlphaPath {
 public:
  AlphaPath(const HiddenLayer& hidden, const Table& table, Penalty penalty, bool intercept) {
    const Sample& sample = table.points;
    const Index units = hidden.centers.rows();
    const Design design{
        .hidden = hidden,
        .intercept = false,
        .activation_offsets = Vector::Zero(units),
        .target_offsets = intercept ? Vector(transposed(sample.y).col(0)) : Vector::Zero(sample.y.cols())};
    Dense<> rows = design_rows(design, sample.view());
    size_ = rows.leftCols(units).squaredNorm();
    const Vector ones =
        intercept ? as_vector(sample.weights).cwiseSqrt().normalized() : Vector::Zero(sample.rows()).eval();
    multiply(-1, ones, Op::none, product(ones, Op::transpose, rows), Op::none, 1, rows);
    auto a = rows.leftCols(units);
    auto y = rows.rightCols(sample.y.cols());
    const Index judges = std::min(sample.rows(), kMostJudges);
    scatter_.setZero(judges);
    for (Index k = 0; k < y.cols(); ++k) {
      const Vector scatter = transposed(table.scatter).row(k);
      const double size = std::hypot(y.col(k).stableNorm(), std::sqrt(scatter.sum()));
      if (size == 0) continue;
      y.col(k) /= size;
      scatter_ += scatter.head(judges).array() / size / size;
    }
    // Rows that agree may be copies, and leave together.
    shares_ = Vector::NullaryExpr(judges, [&](Index i) {
      return scatter_[i] > 0 ? 1 / static_cast<double>(table.starts[i + 1] - table.starts[i]) : 1;
    });
    if (penalty == Penalty::smoothness) whiten(hidden, a);

    Dense<> gram = Dense<>::Zero(units, units);
    add_gram(1, a, Op::transpose, gram);
    if (!gram.allFinite()) gram.setZero();
    const Eigenpairs pairs = eigenpairs(std::move(gram));
    spectrum_ = pairs.values.cwiseMax(0);
    rotated_ = product(a.topRows(judges), Op::none, pairs.vectors);
    squares_ = rotated_.cwiseAbs2();
    projected_ = product(pairs.vectors, Op::transpose, product(a, Op::transpose, y));
    targets_ = y.topRows(judges);
    bias_leverages_ = ones.head(judges).cwiseAbs2();
  }

  /// The trace of A'A before its columns are centered.
  double size() const { return size_; }
  double largest() const { return spectrum_.maxCoeff(); }

  double error(double alpha) const {
    constexpr double kLeastFreedom = 1e-9;  // Below this, 1 - leverage is rounding error.
    const Vector inverse = (spectrum_.array() + alpha).inverse();
    const Eigen::ArrayXd freedom = 1 - shares_ * (bias_leverages_ + product(squares_, Op::none, inverse)).array();
    if (!(freedom.minCoeff() > kLeastFreedom)) return std::numeric_limits<double>::infinity();
    const Dense<> residuals = targets_ - product(rotated_, Op::none, inverse.asDiagonal() * projected_);
    return ((residuals.rowwise().squaredNorm().array() + scatter_) / freedom.square()).sum() /
           std::max(targets_.squaredNorm() + scatter_.sum(), 1e-300);
  }

 private:
  // With K = L L', the penalty w'Kw on A is the ridge penalty on A L'^-1.
  static void whiten(const HiddenLayer& hidden, Block<> a) {
    Dense<> factor = kernel_matrix(hidden);
    factor.diagonal().array() += 1e-10;
    if (!cholesky(factor)) return;
    Dense<> columns = a.transpose();
    solve_triangular(factor, Op::none, columns);
    a = columns.transpose();
  }

  double size_;
  Vector spectrum_;
  Dense<> rotated_;
  Dense<> squares_;
  Dense<> projected_;
  Dense<> targets_;
  Vector bias_leverages_;
  Eigen::ArrayXd scatter_;
  Eigen::ArrayXd shares_;
};

// `growth` is about how much larger the whole problem's Gram matrix is.
Trial best_alpha(const AlphaPath& path, const LayerRequest& request, double growth) {
  const double largest = path.largest() > 1e-200 ? path.largest() : 1;
  Trial best{.alpha = request.alpha.value_or(1e-3 * largest)};
  if (request.alpha) {
    best.error = path.error(std::max(*request.alpha, 1e-15 * largest));
    return best;
  }
  constexpr double kStep = 3;
  // Very wide units differ only in their last digits, however well conditioned those are.
  const double least =
      std::max(growth * std::max(largest, 1e-3 * path.size()), request.total_weight) / request.most_condition;
  for (double alpha = std::max(100 * largest, kStep * least); alpha > least; alpha /= kStep) {
    const double error = path.error(alpha);
    if (error < kWorthwhile * best.error) best = {.alpha = alpha, .error = error};
  }
  return best;
}

}  // namespace

double tune_layer(Plan& plan, const Table& table, const LayerRequest& request, Random random) {
  const Subproblem part = subproblem(plan.hidden, table, random);
  const double growth = std::max(request.total_weight / as_vector(part.table.points.weights).sum(), 1.0);
  Trial best;
  Index trials = 0;
  const auto improves = [&](double factor) {
    report_progress({.stage = "choosing widths", .done = trials});
    HiddenLayer hidden = part.hidden;
    for (double& width : hidden.widths) width *= factor;
    Trial trial = best_alpha(AlphaPath(hidden, part.table, plan.penalty, request.intercept), request, growth);
    trial.width_factor = factor;
    if (trials++ > 0 && !(trial.error < kWorthwhile * best.error)) return false;
    best = trial;
    return true;
  };
  improves(1);
  if (request.free_width) {
    // Units far too narrow all score alike, so one failure does not end the widening.
    constexpr double kFarthest = 100;
    for (double factor = 2; factor < kFarthest && factor <= 4 * best.width_factor; factor *= 2) improves(factor);
    for (double factor = 0.5; factor > 1 / kFarthest && factor == best.width_factor / 2; factor /= 2) improves(factor);
    if (!improves(best.width_factor * std::numbers::sqrt2)) improves(best.width_factor / std::numbers::sqrt2);
  }
  for (double& width : plan.hidden.widths) width *= best.width_factor;
  plan.alpha = best.alpha;
  return best.error;
}

}  // namespace rbfnet
