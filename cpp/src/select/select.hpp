// Learning a recipe from the rows.
#pragma once

#include "data/table.hpp"
#include "select/request.hpp"

namespace rbfnet {

struct Selection {
  Recipe recipe;
  bool blunders = false;  ///< Whether any rows were set aside.
  bool free = false;      ///< Whether it is what a search with nothing imposed finds.
};

/// The table is shuffled. The search sees at most 5,760 of its points at a time.
Selection select_recipe(const Table& table, const Request& request);

}  // namespace rbfnet
