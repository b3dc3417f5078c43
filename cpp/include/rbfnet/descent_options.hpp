// Options of the iterative trainers: LMS and gradient refinement.
#pragma once

#include <array>
#include <optional>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

enum class Loss {
  automatic,
  squared_error,
  cross_entropy,
  deviance,  ///< That of whichever likelihood a regression chooses, and so the same as `automatic`.
};
constexpr auto names_of(Loss) { return std::array{"auto", "squared_error", "cross_entropy", "deviance"}; }

struct LearningRates {
  double weights = 0;
  double centers = 0;
  double widths = 0;
};

/// An empty field takes the default of the method in use.
struct DescentOptions {
  std::optional<Index> max_epochs = {};
  std::optional<Index> batch_size = {};
  std::optional<LearningRates> learning_rates = {};
  double goal = 0;                 ///< Stop when the mean training loss is this low.
  std::optional<double> tol = {};  ///< Stop when the loss improves by less than this fraction.
  bool early_stopping = false;     ///< Hold out rows, and keep the network that does best on them.
  double validation_fraction = 0.1;
  Loss loss = Loss::automatic;
};

}  // namespace rbfnet
