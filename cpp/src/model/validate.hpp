// What makes a set of parameters a network.
#pragma once

#include "rbfnet/network.hpp"

namespace rbfnet {

/// Throws std::invalid_argument, naming the field at fault.
void validate(const Recipe& recipe);
void validate(const NetworkParameters& parameters);

Index count_labels(const Labels& labels);

}  // namespace rbfnet
