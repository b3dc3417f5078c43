#include "solve/held_out.hpp"

namespace rbfnet {
namespace {

template <class Values>
void append_rows(Values& values, const Values& more) {
  values.conservativeResize(values.rows() + more.rows(), more.cols());
  values.bottomRows(more.rows()) = more;
}

}  // namespace

void HeldOut::append(const HeldOut& more) {
  rows.insert(rows.end(), more.rows.begin(), more.rows.end());
  points.insert(points.end(), more.points.begin(), more.points.end());
  append_rows(sums, more.sums);
  append_rows(variances, more.variances);
  append_rows(shares, more.shares);
}

Sample HeldOut::truth(const Table& table) const {
  return {.x = rows_of(table.points.x, points),
          .y = rows_of(table.targets, rows),
          .weights = to_vector(as_vector(table.weights)(std::span(rows)).cwiseProduct(shares))};
}

HeldOut held_out_rows(const Table& fitted, std::span<const Index> points, const LeftOut& left_out, Unseen unseen) {
  Index count = 0;
  for (const Index point : points) count += fitted.starts[point + 1] - fitted.starts[point];
  HeldOut held{.sums = Dense<>(count, fitted.outputs()),
               .variances = Vector(left_out.variances.size() > 0 ? count : 0),
               .shares = Vector::Ones(count)};
  for (Index i = 0; i < std::ssize(points); ++i) {
    const Index point = points[i];
    const double total = fitted.points.weights[point];
    const bool together =
        unseen == Unseen::point || (unseen == Unseen::copies && transposed(fitted.scatter).col(point).isZero(0));
    const auto mean = transposed(fitted.points.y).col(point).transpose();
    for (Index row = fitted.starts[point]; row < fitted.starts[point + 1]; ++row) {
      const double others = together ? 0 : total - fitted.weights[row];
      auto sums = held.sums.row(held.size());
      if (others > 0) {
        const auto target = transposed(fitted.targets).col(row).transpose();
        const double freedom = left_out.freedom[i];
        sums =
            target - (target - mean + freedom * left_out.residuals.row(i)) / (freedom + (1 - freedom) * others / total);
      } else {
        sums = mean - left_out.residuals.row(i);
      }
      if (held.variances.size() > 0) {
        held.variances[held.size()] = left_out.variances[i] / (1 + left_out.variances[i] * others);
      }
      held.rows.push_back(row);
      held.points.push_back(point);
    }
  }
  return held;
}

}  // namespace rbfnet
