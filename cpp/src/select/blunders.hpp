// Finding the targets that are no draws from the noise: fill values, and lone or two-sided wild ones.
#pragma once

#include "data/adjustment.hpp"
#include "data/table.hpp"

namespace rbfnet {

/// The table with the blunders' weights at 0 and their targets replaced. Its weights are relative.
/// model(table) gives the model by whose held-out errors they are judged. Its last call need not be on the result.
Table without_blunders(const Table& rows, const std::function<RecipePart(const Table&)>& model);

/// For rows beyond the table, with these outputs: bounds on the targets that set aside the like of what `cleaned`
/// does, and whatever is vastly wilder than what it keeps.
Adjustment fenced(const Table& table, const Table& cleaned, const std::vector<std::int64_t>& outputs);

}  // namespace rbfnet
