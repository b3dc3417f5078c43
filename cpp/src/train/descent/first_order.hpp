// Epochs of gradient descent or Adam, which back off when a rate proves too high.
#pragma once

#include "train/descent/monitor.hpp"

namespace rbfnet {

struct FirstOrderOptions {
  Refine method;  ///< gd or adam.
  Index batch_size;
  /// With centers in scaled units. The metric shares the widths' rate. Empty rates adapt.
  std::optional<LearningRates> rates;
};

/// Trains until the monitor, which has recorded `start`, stops. An epoch that raises the objective
/// (with mini-batches or Adam, by half over its least) is undone and tried again at lower rates.
/// Epochs are measured on `probe`, which must be all the rows if they are one batch. After mini-batches, the monitor is
/// offered the last epoch's mean parameters, which are less noisy. Returns whether given rates were far too high.
bool run_first_order(Objective& objective, const ParameterSpace& space, const RowSet& rows, const RowSet& probe,
                     const Vector& start, const FirstOrderOptions& options, Random& random, Monitor& monitor);

}  // namespace rbfnet
