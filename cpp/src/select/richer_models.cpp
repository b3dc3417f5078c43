// The steps of the search that add to the model.
#include <algorithm>
#include <cmath>

#include "select/residuals.hpp"
#include "select/search_constants.hpp"
#include "select/term_search.hpp"

namespace rbfnet {

// From a wide term, detail of a few points' spacing looks like noise, and no slope leads to it. So each start has a
// new term, which takes either some of the held-out variance as rough detail, or nearly all of it as smooth detail.
std::vector<Candidate> TermSearch::narrow_starts() const {
  const Index features = objective_.family().features();
  const LeftOut& left_out = best_.left_out;
  const Eigen::ArrayXd weights = best_.observed->weights;
  const double unexplained =
      objective_.alpha(best_) * (weights * left_out.variances.array() + 1).mean() / weights.mean();
  std::vector<Candidate> starts;
  const auto add = [&](RadialGuess term, bool smooth) {
    const double share = smooth ? 0.9999 : 0.3;
    if (smooth &&
        (best_.likelihood.family == Family::softmax || request_.basis.value_or(Basis::gaussian) != Basis::gaussian)) {
      return;
    }
    Candidate& next = starts.emplace_back(best_);
    term.basis = request_.basis.value_or(smooth ? Basis::gaussian : Basis::matern32);
    if (!request_.sum_of_terms) {
      next.radial = {std::move(term)};
      next.log_alpha = std::log((1 - share) / share);
      return;
    }
    // In the softmax the noise is fixed, so the new variance comes on top of it.
    const double variance =
        best_.likelihood.family == Family::softmax ? objective_.alpha(best_) : (smooth ? 10 : share) * unexplained;
    term.log_variance = std::log(variance * best_.variance());
    next.radial.push_back(std::move(term));
    next.log_alpha -= std::log1p(variance) - (best_.likelihood.family == Family::softmax ? 0 : std::log1p(-share));
  };

  const double narrowest =
      best_.radial.empty() ? kUsualZoom : std::ranges::max(best_.radial, {}, &RadialGuess::zoom).zoom();
  RadialGuess term = plain_term();
  for (const double beyond : {0.0, 0.55, 1.0, 2.2}) {
    term.map[0] = spacing_zoom(features) + beyond;
    if (term.zoom() < 0) continue;
    if (beyond != 0.55) add(term, false);
    if (beyond < 2) add(term, true);
  }
  if (!request_.sum_of_terms) return starts;
  if (narrowest < spacing_zoom(features) + kTwinZoom / 2) {
    RadialGuess twins = term;
    twins.prior.relevance = 0;
    twins.map[0] = spacing_zoom(features) + kTwinZoom;
    add(twins, false);
  }
  if (!best_.radial.empty() && term.prior.relevance > 0) {
    RadialGuess closer = best_.radial[0];
    closer.map[0] = std::max(closer.zoom() + 1.5, 0.5);
    add(closer, false);
  }
  if (term.prior.relevance == 0 || features == 1) return starts;

  // Detail along one feature, such as time, shows in the order of the residuals.
  const Dense<> scaled =
      weights.sqrt().matrix().asDiagonal() * left_out.residuals * best_.observed->units.cwiseInverse().asDiagonal();
  Index along = 0;
  if (serial_correlations(objective_.standardized(), scaled).maxCoeff(&along) < kPatternBeyondChance) return starts;
  term.map[0] = -2;
  for (double zoom = spacing_zoom(1); zoom > 1; zoom -= 1.2) {
    term.map[1 + along] = (zoom - term.zoom()) / term.prior.relevance;
    add(term, false);
    add(term, true);
  }
  return starts;
}

void TermSearch::add_scales() {
  for (int round = 0; round < 2 && best_.radial.size() < kMostRadialTerms && std::isfinite(best_.value); ++round) {
    std::vector<Candidate> starts = narrow_starts();
    // A term that has narrowed to the detail leaves room for a broad one.
    if (request_.sum_of_terms && std::ranges::all_of(best_.radial, [](const auto& term) { return term.zoom() > 0; })) {
      Candidate& next = starts.emplace_back(best_);
      next.radial.insert(next.radial.begin(), plain_term());
      next.radial[0].log_variance = std::log(best_.variance());
      next.log_alpha -= std::log(2);
    }
    for (Candidate& next : starts) objective_.estimate(next);
    std::ranges::stable_sort(starts, {}, &Candidate::score);
    // The best smooth and the best rough start get a chance, unless they lose clearly at once.
    const double bar = best_.score + kNatsOfDoubt;
    const auto follow = [&](auto start) {
      return start != starts.end() && start->score < bar &&
             keep_if_better(*start, 2 * kEvaluations, request_.sum_of_terms ? kNatsForTerm : 0);
    };
    const auto other_kind = std::ranges::find_if(
        starts, [&](const Candidate& next) { return next.radial.back().basis != starts[0].radial.back().basis; });
    if (!follow(starts.begin()) && !follow(other_kind)) return;
  }
}

// The best candidate with another basis, its zoom moved in steps to near what suits that. Rough
// units may be far wider than the data, where Gaussians are singular: those go on to the data's size.
Candidate TermSearch::rebased(std::size_t term, Basis basis, double step) {
  Candidate next = best_;
  next.radial[term].basis = basis;
  next.log_alpha = std::log(objective_.alpha(best_));
  next.value = kInfinity;
  Candidate lowest = next;
  double& zoom = next.radial[term].map[0];
  for (int steps = 0; steps < 6; ++steps) {
    const bool too_wide = basis == Basis::gaussian && zoom < -1;
    zoom += too_wide ? std::max(step, -zoom / 3) : step;
    const bool fell = objective_.estimate(next) < lowest.value;
    if (fell) lowest = next;
    if (!too_wide && !fell) break;
  }
  return lowest;
}

// From Matern 3/2, goes smoother for as long as that gains, or else rougher.
void TermSearch::try_bases(std::size_t term) {
  if (best_.radial[term].basis != Basis::matern32) return;
  if (keep_if_better(rebased(term, Basis::matern52, 0.35), kEvaluations / 2, kNatsForBasis)) {
    // Gaussians trust far rows most, which no block can test. So among blocks they must gain on every row.
    const double doubt =
        objective_.in_blocks() ? kNatsPerRowForGaussians * static_cast<double>(objective_.table().size()) : 0;
    keep_if_better(rebased(term, Basis::gaussian, 0.35), kEvaluations, kNatsForBasis, doubt);
    if (objective_.family().features() > kEvaluations) best_ = objective_.improved(best_, 2 * kEvaluations);
  } else {
    keep_if_better(rebased(term, Basis::laplace, -0.8), kEvaluations / 2, kNatsForBasis);
  }
}

void TermSearch::try_mixing() {
  const Index features = objective_.family().features();
  const Index points = table_.size();
  const bool forced = prior_for(request_.metric, prior_).mixing > 0;
  const bool few_labels = table_.n_classes > 0 && points <= 500 && points < 20 * features;
  const bool promising = request_.metric == Metric::automatic && features > 1 && features <= kMostMixedFeatures;
  if (best_.radial[0].prior.mixing > 0 || (!forced && (!promising || few_labels))) return;
  Candidate mixed = best_;
  for (RadialGuess& term : mixed.radial) {
    if (term.prior.relevance == 0) continue;
    term.prior.mixing = prior_.mixing;
    term.map.conservativeResizeLike(Vector::Zero(objective_.family().n_parameters(term.prior)));
  }
  const Index pinned = std::min(features * (features - 1) / 2, std::min<Index>(points, 1000) / 10);
  const double chance = kNatsForWarp + kNatsPerParameter * static_cast<double>(pinned);
  if (forced) best_ = mixed;
  if (forced || keep_if_better(mixed, kEvaluations, chance, 2 * chance)) {
    best_ = objective_.improved(best_, forced ? 2 * kEvaluations : kEvaluations);
  }
}

void TermSearch::shape_units() {
  if (best_.radial.empty()) return;
  for (std::size_t term = 0; term < best_.radial.size() && table_.n_classes == 0 && !request_.basis; ++term) {
    if (term == 0 || best_.radial[term].prior.relevance > 0) try_bases(term);
  }
  if (request_.metric == Metric::automatic && request_.may_warp && best_.radial[0].prior.warp == 0) {
    Candidate warped = best_;
    for (RadialGuess& term : warped.radial) term.prior.warp = term.prior.relevance > 0 ? prior_.warp : 0;
    keep_if_better(warped, kEvaluations + 5, kNatsForWarp);
  }
  try_mixing();
}

// On the features that the broad term finds most relevant.
void TermSearch::add_curves() {
  const MapFamily& family = objective_.family();
  if (!request_.sum_of_terms || !request_.intercept || family.features() == 1 || is_wide(table_) ||
      best_.radial.empty())
    return;
  const auto relevances = best_.radial[0].map.segment(1, family.features());
  const Vector merits = Vector::NullaryExpr(
      family.features(), [&](Index k) { return family.many_valued(k) ? std::exp(relevances[k]) : -1; });
  const double noise = objective_.alpha(best_) / best_.observed->weights.mean();
  const double variance = std::min(noise, 1.0) / 4;
  Candidate curved = best_;
  curved.curves = pool_of(best_features(family, merits, kMostCurves), variance * best_.variance(), pool_spread());
  curved.log_alpha -= std::log1p(variance);
  if (!curved.curves.features.empty()) keep_if_better(curved, kEvaluations + 5, kNatsForTerm);
}

}  // namespace rbfnet
