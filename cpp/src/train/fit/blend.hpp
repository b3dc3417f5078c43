// Giving an ensemble a share in the outputs of the layers, by their errors on held-out rows.
#pragma once

#include "calibrate/validation.hpp"
#include "rbfnet/report.hpp"
#include "train/ensemble/output_loss.hpp"
#include "train/fit/ensemble_rows.hpp"
#include "train/fit/settings.hpp"

namespace rbfnet {

/// A solved network and its sums, which change together.
struct Solved {
  NetworkParameters& network;
  Validation& validation;
  Dense<>& fitted;  ///< At the table's points.
};

/// Each output's sum becomes gain * sum + shift.
struct Affine {
  Vector gains;
  Vector shifts;

  Dense<> operator()(const Dense<>& sums) const { return (sums * gains.asDiagonal()).rowwise() + shifts.transpose(); }
};

/// What makes logits of the sums, in the convention of OutputLoss, by logistic regression on these rows. Their weights
/// are relative. Several labels have targets of 0 and 1.
Affine as_logits(OutputLoss loss, const Dense<>& sums, const Sample& truth);
void rescale(const Affine& affine, NetworkParameters& network);
void rescale(const Affine& affine, const Solved& solved);

/// Makes logits of a layer that was fitted to several labels by least squares.
void calibrate_labels(const Table& table, NetworkParameters& network, Report& report);

struct BlendTask {
  const RawRows& raw;
  const Table& table;  ///< Without blunders. Its weights are relative, and less where the noise is larger.
  const Table& given;
  const std::vector<std::int64_t>& outputs;
  const Clusters& together;
  Dense<> scores;  ///< Rows x outputs: the layers' weighted held-out errors.
  OutputLoss loss;
  double optimism;  ///< Of the validation's errors.
  const Settings& settings;
};

/// Returns the ensemble's share. If that is 0, nothing has changed. Otherwise a classifier's sums are logits: for two
/// classes, the log of the odds.
double blend_with_ensemble(const BlendTask& task, const Solved& solved);

}  // namespace rbfnet
