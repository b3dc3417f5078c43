// The automatic fit: a recipe is selected, and each of its parts is solved and calibrated.
#pragma once

#include "base/random.hpp"
#include "rbfnet/report.hpp"
#include "train/fit/blend.hpp"
#include "train/fit/settings.hpp"

namespace rbfnet {

/// Without its names. The table is shuffled. Without `raw`, it has no ensemble.
/// Nothing if the table is a sample, and the model needs a unit on every row.
std::optional<NetworkParameters> fit_model(const RowSource& rows, const Table& table, const RawRows* raw,
                                           const Settings& settings, Report& report);

}  // namespace rbfnet
