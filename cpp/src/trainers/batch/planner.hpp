// Choosing whatever the options leave automatic.
#pragma once

#include "base/random.hpp"
#include "rbfnet/report.hpp"
#include "stages/weights/solve.hpp"

namespace rbfnet {

struct Choice {
  Plan plan;
  double optimism = 1;  ///< What leave-one-out errors must be multiplied by, the plan having seen their rows.
  std::vector<double> output_alphas;  ///< Empty, or with every row a center, what replaces the plan's for each output.
};

/// Notes its choices in the report.
Choice choose_plan(const Survey& survey, const Sample& sample, const FitOptions& options, Random& random,
                   Report& report);

}  // namespace rbfnet
