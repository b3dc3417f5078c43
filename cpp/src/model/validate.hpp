// What makes a set of parameters a network.
#pragma once

#include "rbfnet/network.hpp"

namespace rbfnet {

/// Throws std::invalid_argument, naming the field at fault.
void validate(const Recipe& recipe);
/// For rows of `count` columns.
void validate(const std::vector<Column>& columns, Index count);
/// The part of validate() that is about the columns, the encoder and the ensembles.
void validate_encoding(const NetworkParameters& network);
void validate(const NetworkParameters& parameters);

Index count_labels(const Labels& labels);

}  // namespace rbfnet
