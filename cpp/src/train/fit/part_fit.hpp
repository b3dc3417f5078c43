// Fitting one part of a recipe to the rows, with no search.
#pragma once

#include "rbfnet/report.hpp"
#include "train/fit/blend.hpp"
#include "train/fit/settings.hpp"

namespace rbfnet {

struct PartFit {
  NetworkParameters network;  ///< Of the part's outputs, with their link and uncertainty.
  bool clustered = false;     ///< Whether it was validated on clusters of points that it found.
  bool holds_rows = false;    ///< Whether the training rows are its centers.
};

/// The table is shuffled, and has the part's outputs alone. Its widths are narrowed if a given alpha needs that.
/// If it `screens`, the table's blunders are sought and set aside. Given the `raw` rows, an ensemble may take a share.
/// Nothing if the table is a sample, and the part needs a unit on every row.
std::optional<PartFit> fit_part(const RowSource& rows, const Table& table, const RawRows* raw, RecipePart& part,
                                bool screens, const Settings& settings, Report& report);

}  // namespace rbfnet
