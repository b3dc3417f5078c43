// The steps of the search that take from the model.
#include <algorithm>
#include <cmath>

#include "select/search_constants.hpp"
#include "select/term_search.hpp"

namespace rbfnet {

// Among many features, relevances gain by chance.
void TermSearch::try_euclidean() {
  const double fitted = objective_.fitted_parameters(best_);
  if (request_.metric != Metric::automatic || 50 * fitted < static_cast<double>(objective_.table().rows())) return;
  Candidate even = best_;
  if (even.radial.size() > 1) return;
  for (RadialGuess& term : even.radial) {
    term.prior = {};
    term.map = Vector::Zero(objective_.family().n_parameters(term.prior));
    term.map[0] = -1;
    term.log_variance = 0;
  }
  even.slopes = all_slopes();
  even.slopes.spread = 0;
  even.curves = {};
  even.log_alpha = std::clamp(even.log_alpha, -4.0, 1.0);
  if (even.variance() > 0) keep_unless_worse(even, kNatsPerParameter * fitted - 4);
}

// The narrowest first. Its variance goes to the noise, and a linear term is offered the rest.
void TermSearch::try_dropping_radial_terms() {
  const bool imposed = request_.basis || request_.alpha || request_.metric != Metric::automatic;
  std::ranges::stable_sort(best_.radial, {}, &RadialGuess::zoom);
  for (auto term = std::ssize(best_.radial) - 1; term >= 0; --term) {
    const bool last = best_.radial.size() == 1;
    if (last && (imposed || !request_.intercept)) return;
    const RadialGuess dropped = best_.radial[term];
    Candidate fewer = best_;
    fewer.radial.erase(fewer.radial.begin() + term);
    const double noise =
        objective_.alpha(best_) * best_.variance() + (dropped.zoom() > 0 ? std::exp(dropped.log_variance) : 0);
    if (last) fewer.slopes = pool_of(all_slopes().features, best_.variance(), pool_spread());
    fewer.log_alpha = fewer.variance() > 0 ? std::log(noise / fewer.variance()) : 0;
    const double freedom = objective_.family().fitted_parameters(dropped.map, dropped.prior) - 2;
    if (keep_unless_worse(fewer, kNatsForTerm / 2 + kNatsPerParameter * freedom / 2)) spare_ = dropped;
  }
}

void TermSearch::simplify() {
  if (!std::isfinite(best_.value)) return;
  const bool by_evidence = best_.criterion == ScoreKind::evidence;
  if (request_.sum_of_terms && by_evidence && objective_.table().rows() >= kLeastRowsToDrop)
    try_dropping_radial_terms();
  if (request_.dense && table_.n_classes == 0 && objective_.table().rows() >= kLeastRowsToDrop) try_euclidean();
  if (!request_.sum_of_terms) return;
  if (best_.radial.empty()) {
    Candidate constant = best_;
    constant.slopes = constant.curves = {};
    constant.log_alpha += constant.log_group_variance ? std::log(best_.variance() / constant.variance()) : 0;
    const double chance = kNatsForTerm / 2 + std::log(static_cast<double>(objective_.family().features()));
    if (objective_.estimate(constant) < best_.value + chance) best_ = std::move(constant);
  }
  if (Candidate lean = objective_.pruned(best_); std::isfinite(lean.value)) best_ = std::move(lean);
}

}  // namespace rbfnet
