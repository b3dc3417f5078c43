// The sums of an ensemble, and their derivatives.
#pragma once

#include "model/member_pass.hpp"

namespace rbfnet {

/// It reads its coordinates from a row as a run of stride() for each member, in which each input has kInputCoordinates.
/// The ensemble must outlive it.
class EnsembleEvaluator {
 public:
  explicit EnsembleEvaluator(const Ensemble& ensemble);

  const Ensemble& ensemble() const { return ensemble_; }
  Index stride() const { return kInputCoordinates * std::ssize(ensemble_.inputs); }
  Index width() const { return stride() * std::ssize(shapes_); }
  /// Multiply-adds a row, roughly.
  Index cost() const { return 2 * std::ssize(shapes_) * shapes_[0].size(); }

  /// Writes the coordinates of the dense rows `x` into `inputs`, from column `first` on.
  void embed_rows(const DataView& x, Index first, Matrix& inputs) const;
  /// `inputs` has the network's features in its first columns, and the coordinates from `first` on.
  /// `sums` is rows x the network's outputs.
  void add_sums(const Matrix& inputs, Index first, Matrix& sums) const;
  /// `slopes` is rows x (the network's outputs * the inputs' columns).
  void add_slopes(const Matrix& inputs, Index first, Matrix& slopes) const;
  /// Rows x `outputs`, the network's: all of that in one, from rows and their features.
  Matrix sums_on(const DataView& x, const DataView& features, Index outputs) const;

 private:
  const Ensemble& ensemble_;
  std::vector<MemberShape> shapes_;
  std::vector<Buffer<double>> parameters_;
};

}  // namespace rbfnet
