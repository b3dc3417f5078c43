// Cutting rows into blocks of neighbours.
#pragma once

#include <vector>

#include "compute/linalg/dense.hpp"

namespace rbfnet {

/// `count` blocks of nearly equal size that together hold each row once, from repeated cuts across
/// the principal axis. Blocks that are close in the list are close in space.
std::vector<std::vector<Index>> neighborhoods(const Dense<>& coordinates, Index count);

}  // namespace rbfnet
