// What both kinds of fit say of themselves.
#pragma once

#include "calibrate/validation.hpp"
#include "rbfnet/report.hpp"

namespace rbfnet {

inline constexpr Index kMostHeldOut = 2048;

/// Sets the network's link, and the report's error rate and log loss. The table's weights are relative.
void assess_classifier(const Validation& validation, const Table& table, Family family, NetworkParameters& network,
                       Report& report);

/// Counts them, and warns, if there are any.
void note_rows_set_aside(Index count, Report& report);

/// The terms and the likelihood of each part, in words.
void describe(const Recipe& recipe, const std::vector<std::string>& feature_names, Report& report);

}  // namespace rbfnet
