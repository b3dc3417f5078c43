#include "data/adjustment.hpp"

#include "model/likelihood.hpp"

namespace rbfnet {

NetworkParameters explicit_part(const NetworkParameters& network) {
  NetworkParameters part{.hidden = units_on({}, DataView(network.hidden.centers).slice(0, 1).copy()),
                         .weights = Matrix(1, network.weights.cols()),
                         .bias = network.bias,
                         .tail = network.tail};
  for (const Term& term : network.terms) {
    if (term.feature != kAllFeatures) part.terms.push_back(term);
  }
  return part;
}

void for_each_adjusted(const Adjustment& adjustment, const Dataset& block,
                       const std::function<void(const Dataset&)>& visit) {
  constexpr Index kRowsAtOnce = 131072;
  const Index outputs = std::ssize(adjustment.outputs);
  std::optional<Network> offsets;
  if (adjustment.pilot) offsets.emplace(explicit_part(adjustment.pilot->parameters()));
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
    if (adjustment.pilot && adjustment.family != Family::gaussian) {
      const Linearization step =
          linearize({.family = adjustment.family, .level = adjustment.level}, x,
                    {to_dense(adjustment.pilot->predict(x)), Vector::Constant(x.rows(), adjustment.variance)});
      y = step.offsets + step.gains.asDiagonal() * y;
      weights.array() *= step.curvatures.array();
    }
    if (offsets) y -= to_dense(offsets->predict(x));
    visit({.x = x,
           .y = DataView(y.data(), y.rows(), outputs, 1, y.rows()),
           .weights = std::span(weights.data(), weights.size())});
  }
}

}  // namespace rbfnet
