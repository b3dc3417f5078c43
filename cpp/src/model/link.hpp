// From a classifier's outputs to its classes and their probabilities.
#pragma once

#include <span>

#include "rbfnet/network.hpp"

namespace rbfnet {

/// Class k's score: output k, or -F and F for a single output F.
inline double class_score(std::span<const double> outputs, Index k) {
  if (outputs.size() > 1) return outputs[k];
  return k == 0 ? -outputs[0] : outputs[0];
}

/// Class k's share of a merged row, whose targets are means of -1 and 1.
inline double class_share(std::span<const double> targets, Index k) { return (class_score(targets, k) + 1) / 2; }

/// The first class with the highest score.
Index best_class(std::span<const double> outputs);

void class_probabilities(const Link& link, std::span<const double> outputs, std::span<double> probabilities);

/// For outputs that are class shares. It follows their logarithm, so probabilities stay close to them.
Link link_for_shares();

}  // namespace rbfnet
