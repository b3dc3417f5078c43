#include "train/fit/part_problem.hpp"

#include <cmath>

#include "base/checks.hpp"
#include "model/link.hpp"
#include "select/blunders.hpp"

namespace rbfnet {

PartProblem::PartProblem(const Table& given, RecipePart& part, bool screens)
    : given(given), part(part), table(given.with_relative_weights(kInfinity)) {
  if (screens) table = without_blunders(table, [&](const Table&) { return part; });
  if (has_log_link(part.likelihood.family)) {
    const auto targets = transposed(table.targets);
    require(targets.minCoeff() >= 0 && targets.maxCoeff() > 0,
            "a log link needs targets of 0 or more, not all 0, but column ", part.outputs[0], " of y has ",
            targets.minCoeff());
  }
  // Near-copies share the weight of one observation.
  together = near_copies(table);
  const Vector own = together.sizes().cwiseInverse();
  for (Index i = 0; i < table.size(); ++i) {
    const Index rows = transposed(table.scatter).col(i).isZero(0) ? 1 : table.starts[i + 1] - table.starts[i];
    independent += own[i] * static_cast<double>(rows) / static_cast<double>(table.rows());
  }
  if (!table.groups.empty()) note_groups(std::ranges::max(table.group_numbers()) + 1);
  const Vector shares = own(table.point_of_each_row());
  table = table.with(table.targets, to_vector(as_vector(table.weights).cwiseProduct(shares)));
  rough = rough_fit(table, part);
  set_aside = std::ranges::count(table.weights, 0.0);
}

void PartProblem::note_groups(Index count) {
  independent = std::min(independent, static_cast<double>(count) / static_cast<double>(table.rows()));
}

Table PartProblem::linearized(const Belief& belief) const {
  return table.linearized(linearize(part.likelihood, table.points.x, belief));
}

Dense<> PartProblem::means(const Dense<>& sums) const {
  if (!has_log_link(part.likelihood.family)) return sums;
  const LogLink link{.knee = std::log(transposed(table.targets).maxCoeff())};
  return sums.unaryExpr([&](double sum) { return linked(link, sum); });
}

}  // namespace rbfnet
