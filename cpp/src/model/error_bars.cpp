#include "model/error_bars.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "compute/parallel.hpp"

namespace rbfnet {

NearestUnits nearest_units(const PackedLayer<double>& layer, const DataView& x, OwnCenter own) {
  constexpr double kNowhere = std::numeric_limits<double>::infinity();
  constexpr Index kRows = kBlockRows<double>;
  const Kernels<double>& simd = kernels<double>();
  const double rate = simd.of(layer.basis).rate;
  NearestUnits nearest{.units = std::vector<Index>(x.rows()), .distances = std::vector<double>(x.rows())};
  parallel_ranges(x.rows(), task_size(x.rows(), layer.cost(), kRows), [&](Index first, Index count) {
    RowBlock<double> block(layer.frame);
    Buffer<double> panel((kChunk + 2) * kRows);
    double* least = &panel[kChunk * kRows];
    for (const Index end = first + count; first < end; first += kRows) {
      block.load(x, first, std::min(kRows, end - first));
      std::fill_n(least, kRows, kNowhere);
      std::fill_n(least + kRows, kRows, 0.0);
      layer.units.for_each_chunk(block.packed(), panel.data(), [&](Index unit, Index units) {
        if (own == OwnCenter::ignored) std::replace(panel.data(), panel.data() + units * block.width(), 0.0, kNowhere);
        simd.track_nearest(panel.data(), unit, units, block.width(), least, least + kRows);
      });
      for (Index i = 0; i < block.rows(); ++i) {
        const bool alone = own == OwnCenter::ignored && least[i] == kNowhere;
        nearest.units[first + i] = static_cast<Index>(least[kRows + i]);
        nearest.distances[first + i] = alone ? 0 : std::sqrt(std::clamp(least[i] / rate, 0.0, 1e200));
      }
    }
  });
  return nearest;
}

double error_deviation(const ErrorBars& bars, Index output, double distance) {
  const double beyond = std::max(distance / bars.reach - 1, 0.0);
  return std::hypot(bars.noise[output], bars.growth[output] * distance, bars.ignorance[output] * beyond);
}

}  // namespace rbfnet
