// Solving the cells' systems, here or on other machines.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "solve/block_system.hpp"

namespace rbfnet {

/// Has solve_cell_task() run on each task, anywhere, and returns the answers in order.
using Workers = std::function<std::vector<std::string>(const std::vector<std::string>& tasks)>;

struct CellProblem {
  std::vector<RadialTerm> terms;
  Dense<> targets;  ///< Points x outputs.
  Vector noise;
  Vector wanted;  ///< 1 for a point whose held-out variance is asked for, else 0.
  std::vector<std::int64_t> members;
  Index size;  ///< Of a cell.
};

/// A row for each member: its weights, and then the variance of the cell's prediction without it, or 0.
Matrix solve_cells(const CellProblem& problem, const Workers& workers);

std::string solve_cell_task(std::string_view task);

}  // namespace rbfnet
