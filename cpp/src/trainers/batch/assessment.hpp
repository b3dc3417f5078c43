// What a fit can say about its own errors.
#pragma once

#include "base/random.hpp"
#include "rbfnet/report.hpp"
#include "stages/weights/solve.hpp"

namespace rbfnet {

/// Predictions for some rows of a sample, each made without that row.
struct HeldOut {
  std::vector<Index> rows;
  Matrix outputs;
  std::vector<double> stands_for = {};  ///< How many of the sample's rows each does. Empty if they are alike.
};

/// `count` of the sample's rows, or all there are. Those of a shuffled sample are its last, which a
/// kernel system can leave out most cheaply.
std::vector<Index> rows_to_hold_out(const Sample& sample, Index count, bool shuffled, Random& random);

/// Sets a classifier's link or a regressor's error bars, and the report's validation error.
void assess(const HeldOut& held_out, const Sample& sample, const Survey& survey, NetworkParameters& network,
            Report& report, Random& random);

/// Sets a regressor's error bars from its error on the rows that it fitted, raised for its `parameters`.
void assess_by_training_error(double squared_error, Index parameters, const Sample& sample, const Survey& survey,
                              NetworkParameters& network, Random& random);

}  // namespace rbfnet
