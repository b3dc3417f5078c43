// The distribution of a regression's targets about its outputs.
#pragma once

#include <deque>

#include "model/evaluator.hpp"
#include "model/local_variance.hpp"

namespace rbfnet {

/// The z with P(standard normal < z) = level.
double normal_quantile(double level);

/// From a network's Uncertainty or, without one, its ErrorBars. The arguments must outlive it.
class ErrorModel {
 public:
  /// Throws if the network has neither.
  ErrorModel(const NetworkParameters& network, const Evaluator<double>& layers);

  /// Rows x outputs, given the network's `outputs` for those rows.
  Matrix deviations(const DataView& x, const Matrix& outputs) const;
  /// What the targets are below with probability `level`.
  Matrix quantiles(const Matrix& outputs, const Matrix& deviations, double level) const;

 private:
  void set_deviations(Index part, const DataView& x, const Matrix& outputs, Index first, Matrix& deviations) const;
  void widen_for_unseen(const DataView& x, Index i, double* deviations) const;

  const NetworkParameters& network_;
  const Evaluator<double>& layers_;
  std::vector<const Embedding*> levels_;
  std::deque<LocalVariance> variances_;  // one a part
};

}  // namespace rbfnet
