// Classes so rare that a random few thousand rows say little about them.
#pragma once

#include <optional>

#include "stages/rows/sample.hpp"
#include "trainers/batch/assessment.hpp"

namespace rbfnet {

/// The sample with its classes made equally heavy, if all but the commonest are rare together.
/// Otherwise nearly every kernel would score as well as a constant does.
std::optional<Sample> balanced_if_lopsided(const Sample& sample, Index n_classes);

/// Adds more of the rare classes' rows to those chosen at random, and sets what each row stands for.
void add_rare_rows(const Sample& sample, Index n_classes, HeldOut& held_out);

}  // namespace rbfnet
