// The trained model that every way of training produces.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "rbfnet/cells.hpp"
#include "rbfnet/columns.hpp"
#include "rbfnet/encoder.hpp"
#include "rbfnet/execution.hpp"
#include "rbfnet/recipe.hpp"

namespace rbfnet {

/// The monomials of degrees 1 to `degree` in t = axes * (x - origin), added to the outputs.
/// They are ordered by degree, then by their factors' indices: t0, t1, t0 t0, t0 t1, t1 t1.
struct Polynomial {
  int degree = 0;                   ///< 0 is no tail: the constant term is the network's bias.
  std::vector<double> origin = {};  ///< One a feature.
  Matrix axes = {};                 ///< Variables x features.
  Matrix coefficients = {};         ///< Monomials x outputs.
};

/// Class probabilities are proportional to exp(g(score)). The increasing function g is linear
/// between the points (scores, logits) and beyond them. A classifier has an output for each
/// class's score; with two classes it may have one output F, and the scores are -F and F.
struct Link {
  std::vector<double> scores = {0, 1};
  std::vector<double> logits = {0, 1};
};

/// An output that is exp(F) up to F = knee, and follows the tangent beyond.
struct LogLink {
  Index output = 0;
  double knee = 0;
};

/// How far the targets of one part of a recipe fall from the outputs. With v(x) the variance of the
/// part's kernel given the nearby anchors, and g the link's slope, an output's variance is
///   exp(spread(x)) * (noise * (output / level)^power + gain * g^2 * v(x)).
struct Uncertainty {
  Matrix anchors = {};                    ///< Rows that were fitted. Empty for the network's centers.
  std::vector<double> anchor_noise = {};  ///< Their variances, in the kernel's units.
  std::vector<double> noise = {};         ///< One for each of the part's outputs, as is the next.
  std::vector<double> gain = {};
  std::vector<Term> spread = {};  ///< As Likelihood::noise. The feature after the last is the output, before any link.
  /// Levels x the part's outputs: error / deviation is below row i with probability (i + 1) / (levels + 1).
  Matrix quantiles = {};
  bool non_negative = false;  ///< Whether quantiles stop at 0, or at the output if that is less.
};

/// The same for a network with no recipe behind its weights. With d the least distance / width over the
/// units, the standard deviation is the norm of (noise, growth * d, ignorance * max(d / reach - 1, 0)).
struct ErrorBars {
  std::vector<double> noise = {};  ///< One an output, as are the next two. Empty if unknown.
  std::vector<double> growth = {};
  std::vector<double> ignorance = {};
  double reach = 1;  ///< The d within which nearly all of the data lay.
  /// Levels x outputs: |error| / deviation is below row i with probability (i + 1) / (levels + 1).
  /// Empty for normal errors.
  Matrix quantiles = {};
};

using Labels = std::variant<std::vector<std::int64_t>, std::vector<double>, std::vector<std::string>>;

struct NetworkParameters {
  HiddenLayer hidden = {};
  Matrix weights = {};            ///< Centers x outputs.
  std::vector<double> bias = {};  ///< One an output; empty is zero.
  Polynomial tail = {};
  Labels classes = {};  ///< Empty unless the network classifies.
  Link link = {};
  std::vector<std::string> feature_names = {};  ///< Empty, or one a column.
  Precision precision = Precision::float64;     ///< That of the data it was made from.
  ErrorBars error_bars = {};
  std::vector<Term> terms = {};  ///< Further groups of units.
  std::vector<LogLink> log_links = {};
  Recipe recipe = {};                           ///< What an automatic fit learned.
  std::vector<Uncertainty> uncertainties = {};  ///< Empty, or one for each part of the recipe.
  std::vector<Column> columns = {};             ///< Empty if all are plain numbers.
  Encoder encoder = {};                         ///< The layers, the tail and the recipe see its features.
  std::vector<Ensemble> ensembles = {};
  bool multilabel = false;  ///< Whether each output is the score of a yes or no of its own.
  std::vector<Cells> cells = {};
};

/// F(x) = weights' * activations(x) + terms(x) + cells(x) + bias + tail(x) + ensembles(x), then any log link.
/// Immutable, cheap to copy and thread-safe.
///
/// The methods that take `out` fill it row by row and compute in its precision, except that
/// weights too large for float32 are summed in float64. A row's result does not depend on the
/// other rows or on the thread count. Infinity in `x` throws, naming the first such row. So does NaN, unless
/// the network has an encoder, as one from fit() does: then it is a gap, and `x` may be sparse.
class Network {
 public:
  /// Throws unless the shapes agree, the values are finite and the widths are positive.
  explicit Network(NetworkParameters parameters);

  const NetworkParameters& parameters() const;
  /// The columns of `x`.
  Index n_features() const;
  Index n_centers() const { return parameters().hidden.centers.rows(); }
  Index n_outputs() const { return parameters().weights.cols(); }
  Index n_classes() const;

  /// Rows x outputs.
  Matrix predict(const DataView& x, const Execution& execution = {}) const;
  template <Real T>
  void predict(const DataView& x, T* out, const Execution& execution = {}) const;

  /// Rows x outputs: the standard deviation of the target about the prediction. Throws unless the
  /// network has error bars, as a regression by fit() does.
  Matrix predict_std(const DataView& x, const Execution& execution = {}) const;

  /// For each of the `levels`, rows x outputs: what the target is below with that probability.
  std::vector<Matrix> predict_quantiles(const DataView& x, std::span<const double> levels,
                                        const Execution& execution = {}) const;

  /// Rows x outputs: bounds that hold the target with probability `coverage`.
  struct Interval {
    Matrix low;
    Matrix high;
  };
  Interval predict_interval(const DataView& x, double coverage = 0.9, const Execution& execution = {}) const;

  /// Rows x centers, of the main layer.
  template <Real T>
  void activations(const DataView& x, T* out, const Execution& execution = {}) const;

  /// Rows x outputs x features: derivatives in the user's units. A unit whose basis has a cusp
  /// adds zero on its own center. The derivative by a category or a gap is 0.
  template <Real T>
  void gradient(const DataView& x, T* out, const Execution& execution = {}) const;

  /// Rows x (outputs * features): each column's share in how the outputs differ from those at the encoder's typical
  /// row. An output's shares sum to that difference. Throws if there is no such row.
  Matrix explain(const DataView& x, const Execution& execution = {}) const;

  /// Rows x classes, or for several labels, rows x outputs.
  template <Real T>
  void predict_proba(const DataView& x, T* out, const Execution& execution = {}) const;
  /// Their logarithms, which stay finite where they underflow.
  template <Real T>
  void predict_log_proba(const DataView& x, T* out, const Execution& execution = {}) const;

  /// The position in `parameters().classes` of each row's most probable class.
  std::vector<Index> classify(const DataView& x, const Execution& execution = {}) const;

 private:
  class State;
  std::shared_ptr<const State> state_;
};

}  // namespace rbfnet
