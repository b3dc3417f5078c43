// One descent, by any method, from a vector of parameters to the best that it finds.
#pragma once

#include "rbfnet/report.hpp"
#include "train/descent/objective.hpp"

namespace rbfnet {

/// Roughly how much larger a classifier's logits are than its least-squares scores.
inline constexpr double kLogitsPerScore = 4;

/// The rows to train on and, with early stopping, those held out.
struct Split {
  Split(const Dataset& data, const DescentOptions& options, Random& random);

  RowSet training;
  std::optional<RowSet> validation;
};

struct Descent {
  Refine method;  ///< gd, adam or lbfgs.
  DescentOptions options;
  Criterion criterion;
  Precision precision;             ///< The data's. Float64 is used where float32 would not do.
  double target_variance;          ///< Turns a squared error in the space's units into the report's.
  double error_among_repeats = 0;  ///< What merging the rows hid of that error.
  bool solved_start;               ///< Whether least squares gave the first weights, so that others may be tried.
  bool tethered = false;           ///< Whether L-BFGS moves units only as far as the rows justify.
  std::string_view stage;          ///< A literal, for the progress callback.
};

/// Fills the report's method, loss, errors, curves, iterations and stop reason, and adds warnings.
Vector descend(const ParameterSpace& space, const Split& rows, const Vector& given, const Descent& descent,
               Random& random, Report& report);

/// The textbook's start: small random weights, and no bias beyond the targets' origin. Random
/// centers may lie too far out to respond to any row, and so to learn. Unless the options fix or
/// tie their widths, these grow with the root-mean-square distance from the center to the rows.
Vector random_start(const ParameterSpace& space, const FitOptions& options, Random& random);

}  // namespace rbfnet
