#include "trainers/batch/rare_classes.hpp"

#include "model/link.hpp"
#include "stages/calibration.hpp"

namespace rbfnet {

std::optional<Sample> balanced_if_lopsided(const Sample& sample, Index n_classes) {
  if (n_classes == 0) return std::nullopt;
  const Vector shares = class_shares(sample, n_classes);
  if (1 - shares.maxCoeff() >= kRareShare) return std::nullopt;
  const Vector factors = (shares.array() > 0).select(1 / (static_cast<double>(n_classes) * shares.array()), 0);
  Sample balanced = sample;
  for (Index i = 0; i < sample.rows(); ++i) {
    double factor = 0;
    for (Index k = 0; k < n_classes; ++k) factor += factors[k] * class_share({sample.y.row(i), sample.y.row(i + 1)}, k);
    balanced.weights[i] *= factor;
  }
  return balanced;
}

void add_rare_rows(const Sample& sample, Index n_classes, HeldOut& held_out) {
  constexpr Index kMostAdded = 1024;
  const auto drawn = std::ssize(held_out.rows);
  if (n_classes == 0 || drawn == sample.rows()) return;
  const Vector shares = class_shares(sample, n_classes);
  std::vector<bool> rare(sample.rows());
  std::vector<Index> rows;
  for (Index i = 0; i < sample.rows(); ++i) {
    rare[i] = shares[best_class({sample.y.row(i), sample.y.row(i + 1)})] < kRareShare;
    if (rare[i]) rows.push_back(i);
  }
  if (rows.empty() || std::ssize(rows) > kMostAdded) return;
  held_out.stands_for.assign(rows.size(), 1);
  std::ranges::copy_if(held_out.rows, std::back_inserter(rows), [&](Index row) { return !rare[row]; });
  held_out.stands_for.resize(rows.size(), static_cast<double>(sample.rows()) / static_cast<double>(drawn));
  held_out.rows = std::move(rows);
}

}  // namespace rbfnet
