// Placing fixed units for a stream: at given centers, or on its first rows.
#pragma once

#include "train/online/stream_model.hpp"

namespace rbfnet {

/// The units that the options ask for, among `rows` unless the centers are given. Its weights are 0.
Network place_fixed_units(const UnitOptions& options, const Dataset& rows, Index outputs);

/// The first rows of a stream, kept until they have placed its units for the last time. Rows of
/// weight 0 are left out, and a run of rows with one x is kept as one row. Everything here depends
/// on the sequence of rows alone, and not on its cuts into batches.
class Opening {
 public:
  Opening(Index features, Index outputs, UnitOptions options);

  const UnitOptions& options() const { return options_; }
  Index size() const { return std::ssize(weights_); }
  Index capacity() const;
  bool full() const { return size() >= capacity(); }

  /// How many of these rows come up to the last one after which the units are due to move. 0 if none.
  Index rows_to_placing(const Dataset& rows) const;
  void keep(const Dataset& rows, Index first, Index count, Rates rates);
  /// Those in force when this kept row came.
  Rates rates(Index row) const { return {.learning = rates_[2 * row], .forgetting = rates_[2 * row + 1]}; }

  /// Each kept row's mean targets.
  Matrix targets() const;
  /// The kept rows, with those targets.
  Dataset rows(const Matrix& targets) const { return {.x = x(), .y = targets, .weights = weights_}; }
  /// Whether over a tenth of the stream, with `rows` from `first` on, lies beyond the kept rows in some feature.
  bool is_outrun_by(const Dataset& rows, Index first) const;

  /// As many stand-ins as there are kept rows, made from `network`, which has learned those. Each is
  /// a center, with the network's outputs there as its targets. A center stands in for the rows
  /// nearest to it, at their mean weight. The order is random.
  Opening stand_ins(const Network& network) const;

  void write(ModelFile& file) const;
  /// Null if the file holds none. The caller checks the rows' values.
  static std::unique_ptr<Opening> read(const ModelFile& file);

 private:
  bool places_at(Index kept) const;
  DataView x() const { return {x_.data(), size(), features_}; }

  Index features_;
  Index outputs_;
  UnitOptions options_;
  std::vector<double> x_;     // [rows][features]
  std::vector<double> sums_;  // [rows][outputs], of weight * target
  std::vector<double> weights_;
  std::vector<double> rates_;  // [rows][2]
  bool has_stand_ins_ = false;
};

}  // namespace rbfnet
