// Forward selection by Gram-Schmidt (Chen, Cowan and Grant, 1991), a unit at a time.
#pragma once

#include <span>

#include "base/buffer.hpp"
#include "compute/linalg/dense.hpp"
#include "data/sample.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// These units of the layer, not normalised.
HiddenLayer some_units(const HiddenLayer& layer, std::span<const Index> units);

/// The chosen columns are orthonormalised in float64. The candidates are not: a step reads them
/// once, in float32, and downdates their norms and their products with the residuals. When that
/// has used up their digits, they are recomputed as what the chosen columns leave of them.
///
/// A column is [the sample's rows | a row for each chosen unit's penalty].
class OlsPath {
 public:
  struct Settings {
    Index most = 0;
    double alpha = 0;
    bool intercept = true;
  };

  /// The candidates must outlive it. `held` may have no rows.
  OlsPath(const HiddenLayer& candidates, Sample sample, Sample held, const Settings& settings);

  /// False if there are `most` units, or no other can lower the error.
  bool add_best();

  const std::vector<Index>& chosen() const { return chosen_; }
  /// Weighted sums over rows and outputs.
  double squared_error() const { return residuals().topRows(sample_.rows()).squaredNorm(); }
  double held_out_error() const { return held_residuals_.squaredNorm(); }

 private:
  using Columns = Eigen::Map<Dense<>>;
  Columns basis() { return {basis_.data(), stride_, rank_}; }
  Eigen::Map<const Dense<>> residuals() const { return {residuals_.data(), stride_, sample_.y.cols()}; }
  Index height() const;

  void store_candidates(bool first_time);
  Index best_candidate();
  Vector orthogonalize(double* column);
  bool add(Index candidate);
  Vector extend_basis(double norm, Vector held_column);
  void downdate(const Vector& explained);

  const HiddenLayer* candidates_;
  Sample sample_;
  Sample held_;
  Settings settings_;
  Vector roots_;  // of the rows' weights
  Index stride_;
  Index rank_ = 0;
  std::vector<Index> chosen_;

  Buffer<double> basis_;
  Buffer<double> residuals_;
  std::vector<Vector> held_basis_;  // the same combinations of columns, on the held-out rows
  Dense<> held_residuals_;
  double least_error_ = 0;  // what rounding leaves of the targets

  Buffer<float> stored_;
  Vector stored_scales_;  // a column is this times what is stored
  Index stored_rank_ = 0;
  Vector full_norms_;  // all three are squared
  Vector stored_norms_;
  Vector norms_;
  Dense<> products_;  // candidates x outputs
  std::vector<char> available_;
};

}  // namespace rbfnet
