// The autoencoder as a way to place units.
#pragma once

#include "data/sample.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

/// The units of an autoencoder that starts from `start` and learns from the sample's rows and
/// options.unlabelled.
HiddenLayer autoencoder_units(const HiddenLayer& start, const Sample& sample, const FitOptions& options);

}  // namespace rbfnet
