// What stands between a table's columns and a network's units. docs/mathematics.md gives the formulas.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

enum class Lookup {
  identity,  ///< The input itself, or `values`, which is 1 x 1, for a gap.
  curve,     ///< Row i of `values` at knot i, linear between knots and constant beyond. The last row is for a gap.
  levels,    ///< Row i of `values` where the input's key is knot i, else the last row.
  wave,      ///< The cosine and the sine of 2 pi input / period, or zeros for a gap.
};
constexpr auto names_of(Lookup) { return std::array{"identity", "curve", "levels", "wave"}; }

inline constexpr Index kNoColumn = -1;
/// A level's key is its code + 2, and a gap's is 0. That of two columns' levels is first + kKeyBase * other.
inline constexpr double kKeyBase = 0x1p26;

/// A few coordinates as a function of one column, or of a pair.
struct Embedding {
  Lookup lookup = Lookup::identity;
  Index column = 0;
  Index other = kNoColumn;  ///< A curve's input is then x[column] - factor * x[other].
  double factor = 1;
  double period = 0;               ///< If above 0, the input is first brought into [0, period].
  std::vector<double> knots = {};  ///< Increasing.
  Matrix values = {};
};

/// Makes the features that a network's layers see. With no embeddings they are the columns, or a projection of those,
/// and a gap counts as the typical value.
struct Encoder {
  std::vector<double> typical = {};        ///< One a column. Empty for a network that refuses gaps.
  std::vector<Embedding> embeddings = {};  ///< The features are their coordinates, side by side.
  Matrix projection = {};                  ///< Or they are x * this, which is columns x features.
  /// Empty, or columns x outputs: what is added to the variance where a column holds an unseen level, or a number has a
  /// gap.
  Matrix unseen_variances = {};

  bool is_plain() const { return embeddings.empty() && projection.empty(); }
};

/// Each member of an ensemble has this many groups of units, and this many coordinates from each input.
inline constexpr Index kEnsembleGroups = 16;
inline constexpr Index kInputCoordinates = 4;

/// Its inputs' coordinates, times `mixing`, give each group g a point z(:, g) of its own. Unit u of the group responds
/// with 1 / (1 + |z(:, g) - center(u, :, g)|^2). The outputs are weighted sums of these responses and of z.
struct Member {
  Matrix mixing = {};   ///< (Inputs * kInputCoordinates) x (dimensions * groups).
  Matrix centers = {};  ///< Units x (dimensions * groups).
  Matrix weights = {};  ///< Outputs x ((units + dimensions) * groups).
};

/// Small networks on learned embeddings of the columns, whose outputs are added to those of the layers.
struct Ensemble {
  std::vector<std::int64_t> outputs = {};  ///< Those that it adds to.
  std::vector<Embedding> inputs = {};      ///< Each has kInputCoordinates for the first member, then for the next.
  std::vector<Member> members = {};
  /// Empty, or features x its outputs: trends in how far each feature lies beyond the range from `low` to `high`.
  Matrix slopes = {};
  std::vector<double> low = {};
  std::vector<double> high = {};
};

}  // namespace rbfnet
