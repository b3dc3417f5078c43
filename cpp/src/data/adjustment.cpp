#include "data/adjustment.hpp"

#include "model/likelihood.hpp"

namespace rbfnet {

void for_each_adjusted(const Adjustment& adjustment, const Dataset& block,
                       const std::function<void(const Dataset&)>& visit) {
  constexpr Index kRowsAtOnce = 131072;
  const Index outputs = std::ssize(adjustment.outputs);
  for (Index first = 0; first < block.rows(); first += kRowsAtOnce) {
    const DataView x = block.x.slice(first, std::min(kRowsAtOnce, block.rows() - first));
    Dense<> y = Dense<>::Zero(x.rows(), outputs);
    Vector weights(x.rows());
    for (Index i = 0; i < x.rows(); ++i) {
      weights[i] = block.weight(first + i);
      for (Index k = 0; k < outputs && weights[i] > 0; ++k) {
        const double target = block.target(first + i, static_cast<Index>(adjustment.outputs[k]));
        const bool wild = !adjustment.low.empty() && (target < adjustment.low[k] || target > adjustment.high[k]);
        (wild ? weights[i] : y(i, k)) = wild ? 0 : target;
      }
    }
    if (!is_plain(adjustment.likelihood)) {
      const Linearization step =
          linearize(adjustment.likelihood, x,
                    {adjustment.pilot ? to_dense(adjustment.pilot->predict(x)) : y, Vector::Zero(x.rows())});
      y = step.offsets + step.gains.asDiagonal() * y;
      weights.array() *= step.curvatures.array();
    }
    visit({.x = x,
           .y = DataView(y.data(), y.rows(), outputs, 1, y.rows()),
           .weights = std::span(weights.data(), weights.size())});
  }
}

}  // namespace rbfnet
