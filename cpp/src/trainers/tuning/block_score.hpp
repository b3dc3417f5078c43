// How well the regularisation network (K + alpha / weights) w = y generalises on blocks of rows,
// and the derivatives of that by the rows' coordinates.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "base/buffer.hpp"
#include "compute/linalg/dense.hpp"
#include "rbfnet/basis.hpp"

namespace rbfnet {

enum class ScoreKind {
  /// Minus the log marginal likelihood of the Gaussian process, the outputs' one variance at its best.
  evidence,
  /// The Gaussian log loss of the leave-one-out residuals, likewise.
  squared_error,
  /// The log loss of softmax(sharpness * leave-one-out outputs), for targets of +-1.
  log_loss,
};

struct ScoreSettings {
  ScoreKind criterion = ScoreKind::evidence;
  Basis basis = Basis::matern32;  ///< Of width 1. It must be positive definite.
  double alpha = 1;
  double sharpness = 1;
  double most_variance = std::numeric_limits<double>::infinity();  ///< Of the evidence's process.
};

/// In nats, summed over the blocks.
struct Score {
  double value = 0;
  double held_out = 0;     ///< The value that ScoreKind::squared_error has: a second opinion.
  Dense<> residuals = {};  ///< Rows x outputs: leaving each row out, times the root of its weight.
  double by_alpha = 0;
  double by_sharpness = 0;
  Dense<> by_coordinates = {};
};

/// Each block is fitted alone, with a free bias if `intercept`, so the cost is linear in their number.
class BlockScorer {
 public:
  /// The rows of block b are those from ends[b - 1] to ends[b]. Each block needs two or more.
  BlockScorer(Dense<> targets, Vector weights, const std::vector<Index>& ends, bool intercept);

  /// Empty if a block's system is numerically singular.
  std::optional<Score> operator()(const Dense<>& coordinates, const ScoreSettings& settings);

 private:
  struct Workspace {
    Index first = 0;
    Index size = 0;
    Buffer<double> kernel;  ///< K, then its factor, then the score's derivative by K.
    Buffer<double> slopes;
    Dense<> inverse;  ///< B, with w = B y.
    Dense<> scratch;
    Dense<> unit_weights;  ///< w
    Dense<> residuals;     ///< Leaving each row out.
    double log_determinant = 0;
    bool solved = false;

    Eigen::Map<Dense<>, 0, Eigen::OuterStride<>> square(Buffer<double>& panel) const;
  };

  void solve(Workspace& block, const Dense<>& coordinates, const ScoreSettings& settings) const;
  Score evidence(Workspace& block, double precision) const;
  Score squared_error(Workspace& block, double precision) const;
  Score log_loss(Workspace& block, double sharpness) const;
  static void through_residuals(Workspace& block, const Dense<>& by_residuals);
  double propagate(Workspace& block, const Dense<>& coordinates, Basis basis, Dense<>& by_coordinates) const;

  Dense<> targets_;
  Vector weights_;
  bool intercept_;
  std::vector<Workspace> blocks_;
};

}  // namespace rbfnet
