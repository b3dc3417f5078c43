// Choosing the terms of the sum, under one likelihood.
#pragma once

#include "select/objective.hpp"

namespace rbfnet {

/// The fewest points that can tell signal from noise. Fewer are simply fitted.
inline constexpr Index kLeastPointsToSearch = 5;

/// With equal shares of `variance`.
Pool pool_of(std::vector<Index> features, double variance, double spread);

/// The features of the family's columns with the highest merits, which are at least 0.
std::vector<Index> best_features(const MapFamily& family, const Vector& merits, Index most);

/// Each step proposes a richer or a simpler model than the best so far. A richer one is kept if it gains
/// more than its freedom would by chance, and a simpler one unless it loses that much.
class TermSearch {
 public:
  /// Fits a linear and a broad term on a few blocks. The arguments must outlive it.
  TermSearch(const Table& table, const Request& request);

  SearchObjective& objective() { return objective_; }
  const Candidate& best() const { return best_; }
  void adopt(Candidate candidate) { best_ = std::move(candidate); }
  /// The best model, or else a fresh start, under another likelihood: linearized and tuned in turn.
  Candidate under(Likelihood likelihood, bool afresh);
  /// The linear term alone. Its value is infinite if there can be none.
  Candidate straight(Likelihood likelihood);

  /// Moves to more blocks, of neighbours in the metric learned so far.
  void look_closer();
  /// Tries narrower and broader radial terms beside those that there are.
  void add_scales();
  /// Tries other bases, a warp and a full metric.
  void shape_units();
  void add_curves();
  /// Drops what earns nothing.
  void simplify();

  /// Tunes the chosen terms once more, on as many more points as are worth it.
  void polish();

  RecipePart part();

 private:
  RadialGuess plain_term() const;
  Pool all_slopes() const;
  double pool_spread() const { return 2 * prior_.relevance; }  // A variance goes as the square of a scale.
  Candidate start() const;
  double spacing_zoom(Index dimensions) const;
  double held_out_loss(const Candidate& candidate) const;
  double overdispersion() const;
  Candidate retuned(Candidate candidate, Index evaluations);
  bool keep_if_better(const Candidate& richer, Index evaluations, double margin, double held_out_margin = 0);
  bool keep_unless_worse(const Candidate& simpler, double margin);

  void try_even_scales();
  void try_few_features();
  std::vector<Candidate> narrow_starts() const;
  Candidate rebased(std::size_t term, Basis basis, double step);
  void try_bases(std::size_t term);
  void try_mixing();
  void try_euclidean();
  void try_dropping_radial_terms();

  const Table& table_;
  const Request& request_;
  SearchObjective objective_;
  MapPrior prior_;
  Candidate best_;
  RadialGuess spare_;  // the last radial term to be dropped
};

}  // namespace rbfnet
