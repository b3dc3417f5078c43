// Training one member of an ensemble by Adam (Kingma and Ba, 2015), on all folds but its own.
#pragma once

#include "base/random.hpp"
#include "model/member_pass.hpp"
#include "train/ensemble/input_basis.hpp"
#include "train/ensemble/output_loss.hpp"

namespace rbfnet {

/// What the members share. All inputs' values stand side by side in one table.
struct TrainingRows {
  struct Cell {
    std::int32_t row;  ///< In that table, as for a Place.
    float fraction;
  };

  std::vector<InputBasis> inputs;
  std::vector<Cell> cells;  ///< Rows x inputs.
  Dense<float> targets;     ///< Outputs x rows, of size about 1.
  std::vector<float> weights;
  std::vector<Index> folds;
  OutputLoss loss = OutputLoss::squares;
  Vector first_bias;
};

/// It keeps the running average of its parameters that did best on its own fold, and stops when that is long ago.
class MemberTrainer {
 public:
  /// The rows must outlive it.
  MemberTrainer(const TrainingRows& rows, Index fold, std::uint64_t seed);

  bool done() const { return done_; }
  Index rounds() const { return rounds_; }
  /// Takes some steps, then judges them.
  void train_round();

  // Of the best parameters so far.
  Member member() const;
  Vector bias() const;
  /// The table of the inputs' values, for queries.
  Coordinates values() const;
  /// Sets the outputs of its fold's rows in `held_out`, which is rows x outputs.
  void predict_fold(Dense<>& held_out);

 private:
  Index bias_at() const { return shape_.size(); }
  Index inputs_at() const { return bias_at() + round_up(shape_.outputs, kEnsembleGroups); }
  Eigen::Map<Eigen::ArrayXf> all_of(Buffer<float>& buffer) const { return {buffer.data(), size_}; }
  void start();
  void tabulate(const float* parameters, bool for_queries, Coordinates& values) const;
  Index forward(const float* parameters, std::span<const Index> rows);
  double loss(std::span<const Index> rows, Index width);
  void backward(std::span<const Index> rows);
  void update();

  const TrainingRows& rows_;
  MemberShape shape_;
  Random random_;
  std::vector<Index> training_;
  std::vector<Index> own_;  // its fold's rows
  Index batch_;
  Index round_steps_;
  Index size_;  // of the parameters: the member's, the bias, then each input's
  Buffer<float> parameters_;
  Buffer<float> gradient_;
  Buffer<float> mean_;    // of the gradient
  Buffer<float> square_;  // of the gradient. The parameters of an input share one.
  Buffer<float> average_;
  Buffer<float> best_;
  Coordinates values_;
  Coordinates by_values_;
  Buffer<float> coordinates_;
  Buffer<float> panels_;  // the outputs, the targets and the weights
  MemberPass<float> pass_;
  Index next_ = 0;  // among the training rows
  Index steps_ = 0;
  Index rounds_ = 0;
  Index best_round_ = 0;
  double least_loss_ = kInfinity;
  bool done_ = false;
};

}  // namespace rbfnet
