// A network of one layer, fitted by least squares and perhaps refined: the classical methods, and those of a given
// size.
#pragma once

#include "base/random.hpp"
#include "rbfnet/report.hpp"
#include "train/fit/settings.hpp"

namespace rbfnet {

/// Without its names.
NetworkParameters fit_layer(const RowSource& rows, const Table& table, const Settings& settings, Random& random,
                            Report& report);

}  // namespace rbfnet
