// Giving an ensemble a share in the outputs of the layers, by their errors on held-out rows.
#pragma once

#include "calibrate/validation.hpp"
#include "rbfnet/report.hpp"
#include "train/ensemble/ensemble_trainer.hpp"
#include "train/fit/ensemble_rows.hpp"
#include "train/fit/judge.hpp"
#include "train/fit/part_problem.hpp"
#include "train/fit/settings.hpp"

namespace rbfnet {

/// A solved network and its sums, which change together.
struct Solved {
  NetworkParameters& network;
  Validation& validation;
  Dense<>& fitted;  ///< At the table's points.
};

void rescale(const Affine& affine, NetworkParameters& network);
void rescale(const Affine& affine, const Solved& solved);

/// Makes logits of a layer that was fitted to several labels by least squares.
void calibrate_labels(const Table& table, NetworkParameters& network, Report& report);

/// It trains the ensemble once, when some layers first leave room for it. The arguments must outlive it.
class Blender {
 public:
  /// Without `raw` rows there is never an ensemble.
  Blender(const PartProblem& problem, const RawRows* raw, const Settings& settings);

  OutputLoss loss() const { return loss_; }
  /// Trains the ensemble, unless its first members show that it cannot help these layers. Returns whether it did.
  bool train_for(const Validation& validation, double optimism);
  /// Of the layers' best blend with the ensemble, if that has been trained.
  Judge judge(const Validation& validation, double optimism) const;
  /// Returns the ensemble's share. If that is 0, nothing has changed. Otherwise a classifier's sums are logits: for two
  /// classes, the log of the odds.
  double blend(const Solved& solved, double optimism);

 private:
  bool prepare(const Judge& judge);
  double best_share(const Judge& judge) const;

  const PartProblem& problem_;
  const RawRows* raw_;
  const Settings& settings_;
  OutputLoss loss_;
  Table table_;     // Its weights are less where the noise is larger.
  Dense<> scores_;  // rows x outputs: the layers' weighted held-out errors
  std::vector<Index> folds_;
  Index rounds_ = 0;  // the most for a member
  std::optional<EnsembleTrainer> trainer_;
  Dense<> held_out_;  // of the whole ensemble, once it is trained
};

}  // namespace rbfnet
