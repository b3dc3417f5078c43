// Training an ensemble, each member without one fold of the rows.
#pragma once

#include <deque>

#include "train/ensemble/member_trainer.hpp"

namespace rbfnet {

inline constexpr Index kMembers = 6;

class EnsembleTrainer {
 public:
  /// The inputs were chosen on these rows. `folds` are from 0 to kMembers - 1. A row of weight 0 is only predicted.
  EnsembleTrainer(const Sample& rows, std::vector<InputBasis> inputs, std::vector<Index> folds, OutputLoss loss,
                  std::uint64_t seed);
  EnsembleTrainer(EnsembleTrainer&&) = delete;

  /// Trains members until there are this many, and each has had at most so many rounds.
  void train_up_to(Index count, Index rounds);
  /// Rows x outputs, for the rows of those members' folds.
  Dense<> held_out() const;
  /// The mean of the members, times `share`, without its bias. A column's first gap counts as its `typical` value.
  Ensemble ensemble(double share, const std::vector<double>& typical) const;
  Vector bias() const;

 private:
  TrainingRows rows_;
  std::uint64_t seed_;
  // An output is shift + scale * what is trained.
  Vector shifts_;
  Vector scales_;
  std::vector<bool> had_gaps_;  // for each input
  std::deque<MemberTrainer> members_;
  Dense<> held_out_;
};

}  // namespace rbfnet
