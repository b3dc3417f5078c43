// The resource-allocating network (Platt, 1991): when to add a unit, and when to remove one.
#pragma once

#include "model/validate.hpp"
#include "rbfnet/online.hpp"
#include "train/online/reservoir.hpp"
#include "train/online/running_scales.hpp"
#include "train/online/unit_filter.hpp"

namespace rbfnet {

class Ran {
 public:
  /// The options, which must outlive it, leave nothing empty or automatic.
  Ran(Index features, Index outputs, const RanOptions& options);

  /// Forgets everything.
  void clear();
  /// `row` is the features, then the targets. A row that repeats the last tells nothing new about
  /// scales, or about which units are in use. Fills `predicted` from before the step.
  void learn(const double* row, bool repeats, double* predicted);
  void predict(const double* x, double* y);

  Index n_centers() const { return units_.count(); }
  NetworkParameters network() const;
  /// Whether it has seen so few rows that its scales and bias give them back.
  bool reveals_rows() const { return scales_.moments().reveals_rows(); }
  void write(const StateWriter& out, const SaveOptions& options) const;
  void read(const StateReader& in);

 private:
  bool classifies() const { return count_labels(options_.classes) > 0; }
  const double* feature_scales() const { return options_.standardize ? scales_.scales() : ones_.data(); }
  /// What output k's errors are multiplied by before they meet a threshold.
  double error_scale(Index k) const { return options_.standardize ? scales_.scales()[units_.features() + k] : 1; }
  void follow_scales(const double* row);
  double measure_errors(const double* targets, const double* predicted);
  bool grow(const double* x, const double* predicted);
  void round_center(Index lane, double distance);
  Index class_of(Index lane);
  std::optional<Index> donor_class(const double* targets, const double* predicted);
  void platt_step(const double* x);
  void filter_step(const double* x);
  double importance(Index lane);
  void remove(Index lane);
  void rehearse();
  Reservoir stand_ins() const;
  void review();

  const RanOptions& options_;
  RunningScales scales_;
  GrowingUnits units_;
  std::optional<UnitFilter> filter_;
  Reservoir past_;
  std::vector<double> ones_;
  std::vector<double> errors_;
  std::vector<double> scaled_errors_;
  std::vector<Index> class_units_;
  double shrinkage_;      ///< Of delta, each row.
  double delta_ = 0;      ///< How far from every center a row must be to become one.
  Index unreviewed_ = 0;  ///< Rows since the last review.
};

}  // namespace rbfnet
