// Where the levels of a category lie, for the layers to measure distances between them.
#pragma once

#include "encode/bins.hpp"

namespace rbfnet {

inline constexpr Index kMostContrasts = 8;
inline constexpr Index kMostEffects = 4;

/// Whether contrasts cannot give each level a direction of its own.
inline bool has_many_levels(const Column& column) { return std::ssize(column.levels) > kMostContrasts + 1; }

/// For each row, the fold without which its level's effect is measured. A group stays together, and so do copies.
std::vector<Index> effect_folds(const Sample& rows, const std::vector<Column>& columns, std::uint64_t seed);

/// Two kinds of coordinate. Contrasts keep a few levels apart and owe nothing to the targets: up to nine levels are
/// the corners of a simplex. Effects are the levels' mean scores, shrunk as a random effect's are.
class LevelCoordinates {
 public:
  /// `scores` are the rows' target_scores(), and must outlive it.
  LevelCoordinates(const Sample& rows, Index column, const Dense<>& scores);

  Index useful_contrasts() const;
  bool has_useful_effects() const;

  /// An unseen level lies at the mean.
  Embedding embedding(Index contrasts, Index effects) const;
  /// Rows x `effects`: what a fit must see, since a row's own target is not in it.
  Dense<> held_out_effects(Index effects, const std::vector<Index>& folds) const;

 private:
  Dense<> effects_without(Index effects, const std::vector<Index>& folds, Index fold) const;

  Embedding levels_;
  Bins bins_;
  const Dense<>& scores_;
  Vector weights_;
  Agreement agreement_;
  std::vector<Index> corners_;  // of each level. Those seen once share the last.
  Index n_corners_ = 0;
};

}  // namespace rbfnet
