// From the sum of a network's terms to its predictions: means, classes and their probabilities.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "rbfnet/network.hpp"

namespace rbfnet {

inline double linked(const LogLink& link, double sum) {
  return std::exp(std::min(sum, link.knee)) * (1 + std::max(sum - link.knee, 0.0));
}

/// The inverse of linked(). An output of 0 counts as the least positive number.
inline double unlinked(const LogLink& link, double output) {
  const double bend = std::exp(link.knee);
  return output > bend ? link.knee + output / bend - 1 : std::log(std::max(output, std::numeric_limits<double>::min()));
}

/// The derivative of linked(), where it gives `output`.
inline double link_slope(const LogLink& link, double output) { return std::min(output, std::exp(link.knee)); }

/// Class k's score: output k, or -F and F for a single output F.
inline double class_score(std::span<const double> outputs, Index k) {
  if (outputs.size() > 1) return outputs[k];
  return k == 0 ? -outputs[0] : outputs[0];
}

/// Class k's share of a merged row, whose targets are means of -1 and 1.
inline double class_share(std::span<const double> targets, Index k) { return (class_score(targets, k) + 1) / 2; }

/// The first class with the highest score.
Index best_class(std::span<const double> outputs);

double logit(const Link& link, double score);

void class_probabilities(const Link& link, std::span<const double> outputs, std::span<double> probabilities);

void class_log_probabilities(const Link& link, std::span<const double> outputs, std::span<double> logarithms);

/// For outputs that are class shares. It follows their logarithm, so probabilities stay close to them.
Link link_for_shares();

}  // namespace rbfnet
