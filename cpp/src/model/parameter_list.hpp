// Every parameter of a network, as calls of visit(key, field). The model file and the Python bindings follow this list.
#pragma once

#include <string_view>

namespace rbfnet {

inline constexpr std::string_view kParameterPrefix = "network.";

/// Those that every model file holds.
template <class Parameters, class Visit>
void for_each_basic_parameter(Parameters& network, Visit visit) {
  visit("network.basis", network.hidden.basis);
  visit("network.centers", network.hidden.centers);
  visit("network.widths", network.hidden.widths);
  visit("network.scales", network.hidden.input.scales);
  visit("network.mixing", network.hidden.input.mixing);
  visit("network.normalize", network.hidden.normalize);
  visit("network.weights", network.weights);
  visit("network.bias", network.bias);
  visit("network.tail.degree", network.tail.degree);
  visit("network.tail.origin", network.tail.origin);
  visit("network.tail.axes", network.tail.axes);
  visit("network.tail.coefficients", network.tail.coefficients);
  visit("network.classes", network.classes);
  visit("network.link.scores", network.link.scores);
  visit("network.link.logits", network.link.logits);
  visit("network.feature_names", network.feature_names);
  visit("network.precision", network.precision);
}

// A file holds these two groups only if the network has them.
inline constexpr const char* kWarpKey = "network.warp.reaches";
inline constexpr const char* kErrorBarsKey = "network.error_bars.noise";

template <class AnyWarp, class Visit>
void for_each_warp_parameter(AnyWarp& warp, Visit visit) {
  visit("network.warp.origins", warp.origins);
  visit(kWarpKey, warp.reaches);
}

template <class AnyErrorBars, class Visit>
void for_each_error_parameter(AnyErrorBars& bars, Visit visit) {
  visit(kErrorBarsKey, bars.noise);
  visit("network.error_bars.growth", bars.growth);
  visit("network.error_bars.ignorance", bars.ignorance);
  visit("network.error_bars.reach", bars.reach);
  visit("network.error_bars.quantiles", bars.quantiles);
}

template <class Parameters, class Visit>
void for_each_parameter(Parameters& network, Visit visit) {
  for_each_basic_parameter(network, visit);
  for_each_warp_parameter(network.hidden.input.warp, visit);
  for_each_error_parameter(network.error_bars, visit);
}

}  // namespace rbfnet
