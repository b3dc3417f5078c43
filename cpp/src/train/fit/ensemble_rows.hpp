// The rows on which an ensemble is trained, and their folds.
#pragma once

#include "data/clusters.hpp"
#include "data/row_source.hpp"

namespace rbfnet {

/// The rows as they were given, before any encoder.
struct RawRows {
  const RowSource& all;
  const Sample& sample;  ///< That from which the working table was made.
  const std::vector<double>& typical;
  bool many_levels;  ///< Whether some category has more than the layers can tell apart, so that they need an ensemble.
};

struct EnsembleRows {
  Sample rows;               ///< The table's rows, in its order, and then any others.
  std::vector<Index> folds;  ///< A group, a cluster and the copies of a row each stay in one.
};

/// The ensemble learns from up to 262,144 rows, drawn anew if the table is only a sample. Those of the table's that
/// are not among them have weight 0. `fence` selects the outputs of such rows, and sets wild ones aside.
EnsembleRows ensemble_rows(const RawRows& raw, const Table& table, const Clusters& together, const Adjustment& fence,
                           std::uint64_t seed);

}  // namespace rbfnet
