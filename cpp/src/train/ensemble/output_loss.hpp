// What an ensemble and its blend with the layers minimise.
#pragma once

#include "compute/linalg/dense.hpp"

namespace rbfnet {

/// A single output of classes, and each of labels, is half the log of the odds.
enum class OutputLoss {
  squares,  ///< Half the squared error.
  poisson,  ///< Half the deviance, of outputs that are logs of means.
  classes,  ///< Cross-entropy, for targets of -1 and 1.
  labels,   ///< The same for each output on its own.
};

/// The weighted sum of the losses. It replaces `outputs` by the derivatives. Those and the targets are panels
/// [count][width], as the kernels need them.
template <Real T>
double panel_loss(OutputLoss loss, T* outputs, const T* targets, const T* weights, Index count, Index width);

/// The same for rows x outputs.
double total_loss(OutputLoss loss, const Dense<>& outputs, const Dense<>& targets, const Vector& weights,
                  Dense<>* derivatives = nullptr);

}  // namespace rbfnet
