#include "encode/sparse_ridge.hpp"

#include <cmath>
#include <utility>

#include "compute/parallel.hpp"

namespace rbfnet {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;

constexpr int kMostSteps = 40;
constexpr double kTolerance = 3e-3;
constexpr Index kTrialOutputs = 3;
constexpr std::array kPenalties{0.002, 0.02, 0.15, 0.7, 3.0, 15.0};  // for rows of length 1

// Below, every array has a row for each of several regressions, which are solved side by side.
Matrix as_right_side(const ArrayXXd& values) {
  Matrix matrix(values.cols(), values.rows());
  transposed(matrix) = values;
  return matrix;
}

struct Solved {
  ArrayXXd coefficients;
  ArrayXXd products;  // with the rows
  ArrayXd biases;
};

// Minimises sum of weights * (targets - bias - x * coefficients)^2 + penalty * |coefficients / scales|^2,
// by conjugate gradients on the normal equations, with their diagonal as the preconditioner.
Solved solve(const SparseMatrix& x, const Vector& scales, const ArrayXXd& targets, const ArrayXXd& weights,
             const ArrayXd& penalties) {
  const ArrayXd totals = weights.rowwise().sum().max(1e-300);
  const auto means = [&](const ArrayXXd& values) -> ArrayXd { return (weights * values).rowwise().sum() / totals; };
  const auto forward = [&](const ArrayXXd& values) -> ArrayXXd { return transposed(x.times(as_right_side(values))); };
  const auto back = [&](const ArrayXXd& values) -> ArrayXXd {
    return transposed(x.transposed_times(as_right_side(weights * (values.colwise() - means(values)))));
  };
  const ArrayXXd ridges = penalties.matrix() * scales.cwiseAbs2().cwiseInverse().transpose();
  const ArrayXXd inverses = (ridges.rowwise() + x.squares().array().transpose()).inverse();
  ArrayXXd residuals = back(targets);
  ArrayXXd direction = inverses * residuals;
  ArrayXXd coefficients = ArrayXXd::Zero(targets.rows(), x.cols());
  ArrayXd sizes = (residuals * direction).rowwise().sum();
  const ArrayXd enough = kTolerance * kTolerance * sizes;
  for (int step = 0; step < kMostSteps && (sizes > enough).any(); ++step) {
    const ArrayXXd image = back(forward(direction)) + ridges * direction;
    const ArrayXd lengths = sizes / (direction * image).rowwise().sum().max(1e-300);
    coefficients += direction.colwise() * lengths;
    residuals -= image.colwise() * lengths;
    const ArrayXd before = std::exchange(sizes, (residuals.square() * inverses).rowwise().sum());
    direction = inverses * residuals + direction.colwise() * ArrayXd(sizes / before.max(1e-300));
    poll();
  }
  const ArrayXXd products = forward(coefficients);
  return {.coefficients = coefficients, .products = products, .biases = means(targets - products)};
}

}  // namespace

SparseRidge sparse_ridge(const SparseMatrix& x, const Dense<>& targets, const Vector& weights,
                         const std::vector<Index>& folds) {
  const auto in_fold = [&](Index fold) -> ArrayXd {
    return ArrayXd::NullaryExpr(x.rows(), [&](Index i) { return folds[i] == fold ? 1.0 : 0.0; });
  };
  const auto without = [&](Index fold, Index count) -> ArrayXXd {
    return (weights.array() * (1 - in_fold(fold))).transpose().replicate(count, 1);
  };
  SparseRidge result;
  double penalty = 1;
  double least = kInfinity;
  const Index tried = std::min(targets.cols(), kTrialOutputs);
  const ArrayXXd trial = targets.leftCols(tried).transpose().replicate(std::ssize(kPenalties), 1);
  const ArrayXd penalties = ArrayXd::NullaryExpr(trial.rows(), [&](Index i) { return kPenalties[i / tried]; });
  for (Vector scales : {Vector(Vector::Ones(x.cols())), Vector(x.largest().cwiseInverse())}) {
    scales /= std::sqrt(scales.cwiseAbs2().dot(x.squares()) / static_cast<double>(x.rows()));
    const Solved solved = solve(x, scales, trial, without(0, trial.rows()), penalties);
    const Vector errors =
        ((trial - solved.products).colwise() - solved.biases).square().matrix() * Vector(weights.array() * in_fold(0));
    for (Index p = 0; p < std::ssize(kPenalties); ++p) {
      const double error = errors.segment(p * tried, tried).sum();
      if (error < least || result.scales.size() == 0)
        std::tie(least, penalty, result.scales) = std::tuple(error, kPenalties[p], scales);
    }
  }

  const Index outputs = targets.cols();
  result.coefficients = Dense<>::Zero(x.cols(), outputs);
  result.held_out = Dense<>::Zero(x.rows(), outputs);
  for (Index fold = 0; fold < kRidgeFolds; ++fold) {
    const Solved solved =
        solve(x, result.scales, targets.transpose(), without(fold, outputs), ArrayXd::Constant(outputs, penalty));
    result.coefficients += solved.coefficients.matrix().transpose() / kRidgeFolds;
    // The folds' biases differ, and the mean of the coefficients goes with the mean of those.
    result.held_out +=
        in_fold(fold).matrix().asDiagonal() * (solved.products.colwise() + solved.biases).matrix().transpose();
    result.held_out.rowwise() -= solved.biases.matrix().transpose() / kRidgeFolds;
  }
  return result;
}

}  // namespace rbfnet
