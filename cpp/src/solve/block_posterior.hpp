// The posterior of a Gaussian process whose radial terms are taken to be independent from one block of
// points to the next. The bias and the explicit features are shared by all blocks, exactly:
//   covariance = blockdiag(C_b) + F F',   C_b = sum over terms of variance * K_b + alpha / weights.
// Woodbury's identity then makes the cost linear in the points. One block gives the exact posterior.
#pragma once

#include <mutex>
#include <optional>

#include "base/buffer.hpp"
#include "solve/held_out.hpp"

namespace rbfnet {

struct BlockCovariance {
  struct Radial {
    Dense<> coordinates;  ///< Points x dimensions, in which the width is 1.
    Basis basis;
    double variance;
  };
  std::vector<Radial> radial = {};
  Dense<> features = {};  ///< F
  bool intercept = true;
  double alpha = 1;
};

/// The term that gives each group of the table's rows its own offset.
BlockCovariance::Radial group_term(const Table& table, double variance);

/// A least-squares problem, with its targets standardised.
struct Observations {
  /// `softmax_directions` is the Linearization's if the noise has the known variance 1 / weight, or else 0.
  Observations(Table working, bool intercept, double softmax_directions);

  Table table;
  double directions;
  Vector offsets;  ///< One an output, as are the next two.
  Vector units;
  Vector scatter;
  Dense<> targets;  ///< (means - offsets) / units
  Vector weights;
  double repeats;  ///< Rows beyond the first of each point.
};

/// A score in nats, and its derivatives.
struct Score {
  double value = 0;
  double by_log_alpha = 0;
  double by_log_sharpness = 0;
  Vector by_log_variances = {};  ///< One a radial term, as is the next.
  std::vector<Dense<>> by_coordinates = {};
  Vector by_log_feature_variances = {};
};

class BlockPosterior {
 public:
  /// Block b has the points from ends[b - 1] to ends[b] - 1.
  explicit BlockPosterior(const std::vector<Index>& ends);
  ~BlockPosterior();
  BlockPosterior(BlockPosterior&&) = delete;

  /// False if the covariance is numerically singular. The arguments must outlive the calls below.
  [[nodiscard]] bool condition(const BlockCovariance& covariance, const Observations& observations);

  /// Minus the log marginal likelihood, at the outputs' best overall variance.
  double evidence() const;
  /// For each output, its own best variance: the noise has alpha times it.
  Vector scales() const;
  /// The bias, if there is one, and the factors on the features. A column an output.
  Dense<> coefficients() const;
  /// For each feature, the share of its prior variance that the points have removed.
  Vector determined() const;

  /// Of every point. Empty if rounding has left nothing of the inverse.
  std::optional<LeftOut> left_out();
  /// evidence(), and its derivatives.
  std::optional<Score> evidence_score();
  /// The log loss of softmax(sharpness * leave-one-out outputs), for targets of -1 and 1.
  std::optional<Score> log_loss_score(double sharpness, bool with_derivatives);

 private:
  struct Block;
  struct Scratch;
  template <class Work>
  void for_each_block(Work work);
  template <class Use>
  void for_each_kernel(const Block& block, Scratch& scratch, bool with_slopes, Use use) const;
  void factorize(Block& block, Scratch& scratch) const;
  void invert(Block& block, Scratch& scratch) const;
  bool invert_all();
  template <class Fill>
  std::optional<Score> differentiate(Score score, Fill fill);
  Index shared() const { return covariance_->features.cols() + (covariance_->intercept ? 1 : 0); }
  double freedom() const;
  Vector energy_factors() const;
  double determinant_factor() const;

  std::vector<Block> blocks_;
  std::vector<std::unique_ptr<Scratch>> spare_;
  std::mutex spare_mutex_;
  const BlockCovariance* covariance_ = nullptr;
  const Observations* observations_ = nullptr;
  Dense<> root_;          // of H = I + F' C^-1 F, the bias first and without its I
  Dense<> coefficients_;  // H^-1 F' C^-1 y
  Vector energies_;       // y' B y, with B the inverse of the whole covariance
  double log_determinant_ = 0;
  bool inverted_ = false;
  Dense<> unit_weights_;  // B y
  Vector diagonal_;       // of B
};

}  // namespace rbfnet
