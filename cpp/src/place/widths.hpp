// The textbook width rules.
#pragma once

#include "base/random.hpp"
#include "data/sample.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

/// Whether the options fix the widths, as values or by a rule.
inline bool widths_are_fixed(const FitOptions& options) {
  return !options.widths.empty() || options.width_rule != WidthRule::automatic;
}

/// One width a center: the given ones, or width_factor times the rule's. The automatic rule gives
/// the rows' radius / sqrt(2), for a search to start from. Where no two centers differ, the
/// distance between centers is taken to be the rows' radius.
std::vector<double> choose_widths(const FitOptions& options, const Matrix& centers, const InputMap& input,
                                  const Sample& sample, Random& random);

}  // namespace rbfnet
