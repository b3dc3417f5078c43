// Which cells have a share in a row. rbfnet/cells.hpp gives the formula.
#pragma once

#include <span>

#include "compute/linalg/dense.hpp"
#include "compute/tiles/units.hpp"

namespace rbfnet {

struct Shares {
  struct Entry {
    Index cell;
    double share;
  };
  std::vector<Entry> entries;
  std::vector<Index> starts;  ///< Row i has the entries from starts[i] to starts[i + 1] - 1, in the cells' order.

  std::span<const Entry> of(Index row) const {
    return std::span(entries).subspan(starts[row], starts[row + 1] - starts[row]);
  }
};

/// It reads the terms, gains, seeds and overlap. A row's result does not depend on the other rows.
class Router {
 public:
  explicit Router(const Cells& cells);

  /// Each row's nearest seed, which has the largest share.
  std::vector<Index> nearest(const DataView& x) const;
  Shares shares(const DataView& x) const;
  /// For the seeds within the overlap of each row, log(v / the least v) in place of the shares.
  Shares log_ratios(const DataView& x) const;
  /// Features x entries: the gradients of the shares of row i.
  Dense<> slopes(const DataView& x, Index i, std::span<const Shares::Entry> entries) const;

 private:
  class Distances;
  Index rows_per_task(Index rows) const;
  Shares near_seeds(const DataView& x, void (*finish)(std::vector<Shares::Entry>&, double overlap)) const;

  double overlap_;
  std::vector<HiddenLayer> terms_;  // units on the warped seeds, whose squared distances add up to v
  std::vector<PackedLayer<double>> layers_;
};

}  // namespace rbfnet
