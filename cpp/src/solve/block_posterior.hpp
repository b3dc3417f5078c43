// The posterior of a Gaussian process whose radial terms are taken to be independent from one block of
// points to the next. The bias and the explicit features are shared by all blocks, exactly:
//   covariance = blockdiag(C_b) + F F',   C_b = sum over terms of variance * K_b + alpha / weights.
// Woodbury's identity then makes the cost linear in the points. One block gives the exact posterior.
#pragma once

#include <optional>

#include "solve/block_system.hpp"
#include "solve/held_out.hpp"

namespace rbfnet {

struct BlockCovariance {
  std::vector<RadialTerm> radial = {};
  /// F' is diag(sizes) times this, which has a column a point. If there is a bias, a row of ones comes first.
  std::shared_ptr<const Dense<>> features = {};
  Vector sizes = {};  ///< Of the features after those ones.
  bool intercept = true;
  double alpha = 1;
  Dense<> prior_means = {};  ///< Points x outputs, or empty. The Observations are without them.
};

/// Points x features as BlockCovariance::features.
std::shared_ptr<const Dense<>> by_point(const Dense<>& features, bool intercept);

/// The term that gives each group of the table's rows its own offset.
RadialTerm group_term(const Table& table, double variance);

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
  /// Unless it `may_round`, no block is factorised in float32.
  explicit BlockPosterior(const std::vector<Index>& ends, bool may_round = true);

  /// False if the covariance is numerically singular. The arguments must outlive the calls below.
  [[nodiscard]] bool condition(const BlockCovariance& covariance, const Observations& observations);

  /// Minus the log marginal likelihood, at the outputs' best overall variance.
  double evidence() const;
  /// For each output, its own best variance: the noise has alpha times it.
  Vector scales() const;
  /// The bias, if there is one, and the factors on the features. A column an output.
  Dense<> coefficients() const;
  /// For each feature, the share of its prior variance that the points have removed.
  Vector determined();

  /// Of every point. Empty if rounding has left nothing of the inverse.
  std::optional<LeftOut> left_out();
  /// After that: for each point, the share of its leverage that its block alone would not give it.
  Vector shared_leverages() const;
  /// evidence(), and its derivatives.
  std::optional<Score> evidence_score();
  /// The log loss of softmax(sharpness * leave-one-out outputs), for targets of -1 and 1.
  std::optional<Score> log_loss_score(double sharpness, bool with_derivatives);

 private:
  struct Block {
    std::vector<Index> points;
    PrecisionChoice precision;
    std::unique_ptr<BlockSystem> system = {};
    Dense<> sums = {};  // its part of some sum over the blocks

    auto own(auto& values) const { return values.middleRows(points[0], std::ssize(points)); }
  };
  void for_each_block(const std::function<void(Block&)>& work);
  bool factorize();
  void invert(Block& block, bool keep);
  void prepare_inverse();
  bool invert_all(bool keep);
  std::optional<Score> differentiate(Score score, double factor,
                                     const std::function<BlockSystem::Derivatives(Block&)>& of_block);
  Index shared() const { return covariance_->features->rows(); }
  double freedom() const;
  Vector energy_factors() const;
  double determinant_factor() const;

  std::vector<Block> blocks_;
  const BlockCovariance* covariance_ = nullptr;
  const Observations* observations_ = nullptr;
  Vector sizes_;          // of the bias too
  Dense<> root_;          // R, with R R' = H = I + F' C^-1 F, the bias first and without its I
  Dense<> inverse_root_;  // made when it is first needed, as is the next
  Dense<> mixing_;        // R^-1 diag(sizes)
  Dense<> coefficients_;  // H^-1 F' C^-1 y
  Vector energies_;       // y' B y, with B the inverse of the whole covariance
  double log_determinant_ = 0;
  bool inverted_ = false;
  Dense<> unit_weights_;  // B y
  Vector diagonal_;       // of B
  Vector shared_;         // what the features take from it
};

}  // namespace rbfnet
