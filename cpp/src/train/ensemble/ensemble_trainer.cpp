#include "train/ensemble/ensemble_trainer.hpp"

#include <algorithm>
#include <cmath>

#include "compute/parallel.hpp"
#include "model/encoding.hpp"

namespace rbfnet {
namespace {

// Fractions are rounded, so that the same data in other units is trained alike.
std::vector<TrainingRows::Cell> cells_of(const std::vector<InputBasis>& inputs, const Matrix& x) {
  constexpr double kSteps = 4096;
  std::vector<TrainingRows::Cell> cells(x.rows() * inputs.size());
  parallel_ranges(x.rows(), task_size(x.rows(), 500 * std::ssize(inputs)), [&](Index first, Index count) {
    const DataView view = x;
    for (Index i = first; i < first + count; ++i) {
      Index table_row = 0;
      for (std::size_t j = 0; j < inputs.size(); table_row += inputs[j++].rows()) {
        const Place place = locate(inputs[j].embedding(), input_of(inputs[j].embedding(), view, i));
        const double fraction = std::floor(place.fraction * kSteps + 0.4) / kSteps;
        cells[i * inputs.size() + j] = {
            .row = static_cast<std::int32_t>(table_row + place.row + (fraction == 1 ? 1 : 0)),
            .fraction = fraction == 1 ? 0 : static_cast<float>(fraction)};
      }
    }
  });
  return cells;
}

}  // namespace

EnsembleTrainer::EnsembleTrainer(const Sample& rows, std::vector<InputBasis> inputs, std::vector<Index> folds,
                                 OutputLoss loss, std::uint64_t seed)
    : seed_(seed),
      shifts_(Vector::Zero(rows.y.cols())),
      scales_(Vector::Ones(rows.y.cols())),
      held_out_(Dense<>::Zero(rows.rows(), rows.y.cols())) {
  const Vector weights = as_vector(rows.weights) / as_vector(rows.weights).mean();
  const Vector means = transposed(rows.y) * weights / weights.sum();
  Dense<> targets = transposed(rows.y);
  Vector first_bias = Vector::Zero(means.size());
  if (loss == OutputLoss::squares) {
    shifts_ = means;
    targets.colwise() -= means;
    scales_ = (targets.cwiseAbs2() * weights / weights.sum()).cwiseSqrt();
    targets = scales_.cwiseMax(1e-300).cwiseInverse().asDiagonal() * targets;
  } else if (loss == OutputLoss::poisson) {
    shifts_ = means.array().log();
    targets = means.cwiseInverse().asDiagonal() * targets;
  } else {
    const Eigen::ArrayXd shares = ((means.array() + 1) / 2).max(1e-6).min(1 - 1e-6);
    first_bias = shares.log();
    if (loss == OutputLoss::labels || means.size() == 1) first_bias = (shares / (1 - shares)).log() / 2;
  }
  for (const InputBasis& input : inputs) {
    const std::vector<double> values = inputs_of(input.embedding(), rows.x);
    had_gaps_.push_back(std::ranges::any_of(values, [](double value) { return std::isnan(value); }));
  }
  const Eigen::VectorXf rounded = weights.unaryExpr(&snap).cast<float>();
  rows_.cells = cells_of(inputs, rows.x);
  rows_.targets =
      targets.unaryExpr([](double target) { return std::nearbyint(target * 0x1p14) * 0x1p-14; }).cast<float>();
  rows_.weights.assign(rounded.begin(), rounded.end());
  rows_.folds = std::move(folds);
  rows_.loss = loss;
  rows_.first_bias = first_bias.unaryExpr(&snap);
  rows_.inputs = std::move(inputs);
}

void EnsembleTrainer::train_up_to(Index count, Index rounds) {
  for (Index m = std::ssize(members_); m < count; ++m) members_.emplace_back(rows_, m, Random(seed_, m).next());
  std::vector<MemberTrainer*> active;
  for (MemberTrainer& member : members_) active.push_back(&member);
  const auto done = [&](const MemberTrainer* member) { return member->done() || member->rounds() >= rounds; };
  for (std::erase_if(active, done); !active.empty(); poll()) {
    parallel_for(std::ssize(active), [&](Index m) { active[m]->train_round(); });
    std::erase_if(active, done);
  }
  parallel_for(count, [&](Index m) { members_[m].predict_fold(held_out_); });
}

Dense<> EnsembleTrainer::held_out() const { return (held_out_ * scales_.asDiagonal()).rowwise() + shifts_.transpose(); }

Vector EnsembleTrainer::bias() const {
  Vector sum = Vector::Zero(shifts_.size());
  for (const MemberTrainer& member : members_) sum += member.bias();
  return shifts_ + scales_.cwiseProduct(sum) / static_cast<double>(members_.size());
}

Ensemble EnsembleTrainer::ensemble(double share, const std::vector<double>& typical) const {
  Ensemble ensemble;
  const Index count = std::ssize(members_);
  for (const InputBasis& input : rows_.inputs) {
    ensemble.inputs.push_back(input.embedding());
    ensemble.inputs.back().values = Matrix(input.rows(), kInputCoordinates * count);
  }
  for (Index m = 0; m < count; ++m) {
    Member& member = ensemble.members.emplace_back(members_[m].member());
    transposed(member.weights) *= (share / static_cast<double>(count) * scales_).asDiagonal();
    const Coordinates values = members_[m].values();
    Index first = 0;
    for (Embedding& input : ensemble.inputs) {
      transposed(input.values).middleRows(m * kInputCoordinates, kInputCoordinates) =
          values.middleCols(first, input.values.rows()).cast<double>();
      first += input.values.rows();
    }
  }
  const DataView typical_row(typical.data(), 1, std::ssize(typical));
  for (std::size_t j = 0; j < ensemble.inputs.size(); ++j) {
    Embedding& input = ensemble.inputs[j];
    if (input.lookup == Lookup::curve && !had_gaps_[j])
      embed(input, input_of(input, typical_row, 0), input.values.row(std::ssize(input.knots)));
  }
  for (Index k = 0; k < scales_.size(); ++k) ensemble.outputs.push_back(k);
  return ensemble;
}

}  // namespace rbfnet
