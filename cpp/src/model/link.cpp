#include "model/link.hpp"

#include <algorithm>
#include <cmath>

namespace rbfnet {

double logit(const Link& link, double score) {
  const auto above = std::upper_bound(link.scores.begin() + 1, link.scores.end() - 1, score) - link.scores.begin();
  const double slope = (link.logits[above] - link.logits[above - 1]) / (link.scores[above] - link.scores[above - 1]);
  return link.logits[above - 1] + slope * (score - link.scores[above - 1]);
}

Index best_class(std::span<const double> outputs) {
  if (outputs.size() == 1) return outputs[0] > 0 ? 1 : 0;
  return std::ranges::max_element(outputs) - outputs.begin();
}

void class_probabilities(const Link& link, std::span<const double> outputs, std::span<double> probabilities) {
  const double highest = logit(link, class_score(outputs, best_class(outputs)));
  double sum = 0;
  for (Index k = 0; k < std::ssize(probabilities); ++k) {
    sum += probabilities[k] = std::exp(logit(link, class_score(outputs, k)) - highest);
  }
  for (double& probability : probabilities) probability /= sum;
}

void class_log_probabilities(const Link& link, std::span<const double> outputs, std::span<double> logarithms) {
  const Index best = best_class(outputs);
  const double highest = logit(link, class_score(outputs, best));
  double others = 0;
  for (Index k = 0; k < std::ssize(logarithms); ++k) {
    logarithms[k] = logit(link, class_score(outputs, k)) - highest;
    if (k != best) others += std::exp(logarithms[k]);
  }
  for (double& logarithm : logarithms) logarithm -= std::log1p(others);
}

Link link_for_shares() {
  Link link{.scores = {}, .logits = {}};
  for (int eighths = -240; eighths <= 0; ++eighths) {
    link.logits.push_back(eighths / 8.0);
    link.scores.push_back(std::exp(eighths / 8.0));
  }
  return link;
}

}  // namespace rbfnet
