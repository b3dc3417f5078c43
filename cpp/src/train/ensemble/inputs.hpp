// Which functions of the columns an ensemble embeds.
#pragma once

#include "train/ensemble/input_basis.hpp"

namespace rbfnet {

/// Some rows, with scores for what is known of their targets.
struct Witnesses {
  Matrix x;
  Dense<> targets;    ///< Their target_scores().
  Dense<> residuals;  ///< Likewise, of the layers' held-out errors.
};

/// Every column that varies, and the phases of those that have periods. The levels of a category that has few rows
/// for each are learned only if they agree beyond chance. So are the pairs: of such categories' levels, and the
/// differences of numbers that move together. Those must explain what the layers leave. A category whose
/// levels hardly ever come in two of the rows' `folds` is an identifier, and is left out.
std::vector<InputBasis> choose_inputs(const Matrix& x, const std::vector<Index>& folds,
                                      const std::vector<Column>& columns, const Witnesses& witnesses);

}  // namespace rbfnet
