// Choosing whatever the options leave automatic in a network of one layer.
#pragma once

#include "base/random.hpp"
#include "rbfnet/report.hpp"
#include "solve/solve.hpp"
#include "train/fit/settings.hpp"

namespace rbfnet {

struct Choice {
  Plan plan;
  double optimism = 1;  ///< What leave-one-out errors must be multiplied by, the plan having seen their rows.
};

/// `learned` gives the metric, and where the basis and width start. It is needed unless the settings are the
/// textbook's with no learned metric, or a warm start. The choices are noted in the report.
Choice choose_plan(const Survey& survey, const Table& table, const Settings& options, const RecipePart* learned,
                   Random& random, Report& report);

}  // namespace rbfnet
