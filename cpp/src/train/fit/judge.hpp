// The losses of layers, and of their blends with an ensemble, on held-out rows.
#pragma once

#include "solve/held_out.hpp"
#include "train/ensemble/output_loss.hpp"

namespace rbfnet {

/// Each output's sum becomes gain * sum + shift.
struct Affine {
  Vector gains;
  Vector shifts;

  Dense<> operator()(const Dense<>& sums) const { return (sums * gains.asDiagonal()).rowwise() + shifts.transpose(); }
};

/// Several labels have targets of 0 and 1, which their loss takes as -1 and 1.
Dense<> targets_for(OutputLoss loss, const Matrix& y);

/// What makes logits of the sums, in the convention of OutputLoss, by logistic regression on these rows. Their weights
/// are relative.
Affine as_logits(OutputLoss loss, const Dense<>& sums, const Sample& truth);

inline constexpr int kShares = 20;

class Judge {
 public:
  /// The rows are of `table`. Errors on new rows are `optimism` times theirs.
  Judge(OutputLoss loss, const Table& table, const HeldOut& held_out, double optimism);

  const Affine& affine() const { return affine_; }
  /// Whether the layers leave enough for an ensemble to learn.
  bool leaves_room() const;
  /// In nats, for the shares 0, 1 / kShares ... 1 of an ensemble that has these outputs for all of the table's rows.
  /// Only the rows of its first `folds` folds count.
  Eigen::ArrayXd losses(const Dense<>& ensemble, const std::vector<Index>& folds_of_rows, Index folds) const;
  /// The log of that ensemble's own loss on those rows, over that of the layers.
  double lag(const Dense<>& ensemble, const std::vector<Index>& folds_of_rows, Index folds) const;
  /// From here on it judges that blend.
  void mix_in(const Dense<>& ensemble, double share);

  /// The log of its loss over a rival's on the same rows.
  double excess_over(const Judge& rival) const;
  /// The standard error of that.
  double doubt_beside(const Judge& rival) const;
  /// An excess up to this is as good for any practical purpose.
  double negligible() const;

 private:
  Vector mean_squares(const Dense<>& errors) const;
  Vector variances() const;
  Vector rounding() const;  // the mean squared errors that count as none
  double floor() const;     // their loss
  Vector weights_within(const std::vector<Index>& folds_of_rows, Index folds) const;

  OutputLoss loss_;
  std::vector<Index> rows_;
  Vector weights_;
  Dense<> targets_;
  Affine affine_;
  Dense<> outputs_;
  Vector units_;
};

}  // namespace rbfnet
