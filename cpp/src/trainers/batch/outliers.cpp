#include "trainers/batch/outliers.hpp"

#include <algorithm>

#include "compute/linalg/dense.hpp"
#include "model/error_bars.hpp"
#include "stages/hidden/scaling.hpp"

namespace rbfnet {
namespace {

std::vector<Index> all_but(const std::vector<Index>& sorted, Index rows) {
  std::vector<Index> others;
  for (Index i = 0; i < rows; ++i) {
    if (!std::ranges::binary_search(sorted, i)) others.push_back(i);
  }
  return others;
}

// From each of some rows to the nearest other row among `to`. Not through the network's own map,
// which was chosen to bring the wild rows together.
Eigen::ArrayXd distances(const Sample& sample, const std::vector<Index>& from, const std::vector<Index>& to) {
  HiddenLayer layer;
  layer.centers = sample.subset(to).x;
  layer.widths.assign(to.size(), 1);
  layer.basis = Basis::linear;
  layer.input = scaled_input(survey(sample.view()), Scaling::standard);
  return as_vector(center_distances(PackedLayer<double>(layer), sample.subset(from).x, OwnCenter::ignored));
}

// Blunders fall anywhere. Wild rows that are each other's nearest neighbours are a feature.
bool clustered(const Sample& sample, const std::vector<Index>& tame) {
  const std::vector<Index> wild = all_but(tame, sample.rows());
  return wild.size() > 1 &&
         5 * (distances(sample, wild, wild) < distances(sample, wild, tame)).count() > 2 * std::ssize(wild);
}

Eigen::ArrayXd column_medians(Eigen::ArrayXXd values) {
  for (auto column : values.colwise())
    std::nth_element(column.begin(), column.begin() + column.size() / 2, column.end());
  return values.row(values.rows() / 2).transpose();
}

// The largest tame size of one output's `excess`. That is 1, unless the rows beyond it lie mostly
// on one side. They are then the tail of skewed noise, which belongs to the mean, but for a
// group that stands well apart.
double tame_limit(const Eigen::ArrayXd& excess) {
  const Index above = (excess > 1).count();
  const Index below = (excess < -1).count();
  if (std::max(above, below) < 5 + 5 * std::min(above, below)) return 1;
  Eigen::ArrayXd sizes = excess.abs();
  std::sort(sizes.data(), sizes.data() + sizes.size());
  for (Index i = std::max<Index>(sizes.size() - above - below, 1); i < sizes.size(); ++i) {
    const double typical = sizes[(i + sizes.size()) / 2];
    if (sizes[i] > std::max(2 * sizes[i - 1], typical / 2)) return sizes[i - 1];
  }
  return sizes.maxCoeff();
}

// The rows that are tame in every output, if the others are few and scattered.
std::vector<Index> rows_within(const Eigen::ArrayXXd& excess, const Sample& sample) {
  constexpr double kMostWildShare = 0.15;
  Eigen::Array<double, 1, Eigen::Dynamic> limits(excess.cols());
  for (Index k = 0; k < excess.cols(); ++k) limits[k] = tame_limit(excess.col(k));
  std::vector<Index> tame;
  for (Index i = 0; i < sample.rows(); ++i) {
    if ((excess.row(i).abs() <= limits).all()) tame.push_back(i);
  }
  const auto wild = static_cast<double>(sample.rows() - std::ssize(tame));
  if (wild == 0 || wild > kMostWildShare * static_cast<double>(sample.rows()) || clustered(sample, tame)) return {};
  return tame;
}

// Each column in units of the largest miss that is not wild: 8 times the median, or 5.4 normal deviations.
Eigen::ArrayXXd in_limits(const Eigen::ArrayXXd& misses, const Eigen::ArrayXd& medians) {
  return misses.rowwise() / (8 * medians.transpose());
}

double wild_squares(const Eigen::ArrayXXd& excess) { return (excess.abs() > 1).select(excess, 0).square().sum(); }

Eigen::ArrayXXd misses_of(const Matrix& y, const Matrix& outputs) { return to_dense(y) - to_dense(outputs); }

// Residuals of the fit itself, so that a peak that it can follow does not count.
std::vector<Index> tame_by_residuals(const Network& network, const Sample& sample, const HeldOut& held_out) {
  const Sample probes = sample.subset(held_out.rows);
  const Eigen::ArrayXXd held_out_misses = misses_of(probes.y, held_out.outputs);
  const Eigen::ArrayXd medians = column_medians(held_out_misses.abs());
  if (!(medians.minCoeff() > 0)) return {};
  const auto excess = [&](const Sample& rows) {
    return in_limits(misses_of(rows.y, network.predict(rows.x)), medians);
  };
  if (2 * wild_squares(excess(probes)) < in_limits(held_out_misses, medians).square().sum()) return {};
  return rows_within(excess(sample), sample);
}

// The wildest targets bend the whole fit to themselves, but stand out with no fit at all.
std::vector<Index> tame_by_targets(const Eigen::ArrayXXd& excess, const Sample& sample) {
  return 2 * wild_squares(excess) < excess.square().sum() ? std::vector<Index>() : rows_within(excess, sample);
}

// A fit to clean data can pass through one blunder, which then holds most of the held-out error.
std::vector<Index> all_but_worst(const Eigen::ArrayXXd& squares, const HeldOut& held_out, Index rows) {
  constexpr double kLeastMiss = 0.5;  // in deviations
  Index worst = 0;
  Index output = 0;
  const double most = squares.maxCoeff(&worst, &output);
  if (most < kLeastMiss * kLeastMiss || most < 0.6 * squares.col(output).sum()) return {};
  return all_but({held_out.rows[worst]}, rows);
}

// The sample's rows but for the few that the network misses by far more than the rest. Empty
// unless there are such rows, they are scattered, and they make up most of its error.
std::vector<Index> tame_rows(const Network& network, const Sample& sample, const HeldOut& held_out) {
  const Eigen::ArrayXXd y = to_dense(sample.y);
  const Eigen::ArrayXXd deviations = y.rowwise() - column_medians(y).transpose();
  const Eigen::ArrayXd medians = column_medians(deviations.abs());
  // Where most targets are one value, such as no claim or no rain, the others are all the signal.
  if (!(medians.minCoeff() > 0)) return {};
  std::vector<Index> tame = tame_by_residuals(network, sample, held_out);
  if (!tame.empty()) return tame;
  // As shares of each output's variance.
  const Eigen::ArrayXXd squares = misses_of(sample.subset(held_out.rows).y, held_out.outputs).square().rowwise() /
                                  (y.rowwise() - y.colwise().mean()).square().colwise().mean();
  if ((squares.colwise().mean() > 0.5).any()) tame = tame_by_targets(in_limits(deviations, medians), sample);
  return tame.empty() ? all_but_worst(squares, held_out, sample.rows()) : tame;
}

// A true peak has flanks: without it, the row that is missed most is wild too, and one of its neighbours.
bool has_flanks(const Sample& sample, const std::vector<Index>& tame, const HeldOut& among_tame) {
  constexpr Index kNeighbors = 8;
  const Eigen::ArrayXXd misses = misses_of(sample.subset(tame).subset(among_tame.rows).y, among_tame.outputs).abs();
  Index worst = 0;
  if (!(in_limits(misses, column_medians(misses)).rowwise().maxCoeff().maxCoeff(&worst) > 1)) return false;
  const Eigen::ArrayXd to_wild = distances(sample, tame, all_but(tame, sample.rows()));
  return (to_wild < to_wild[among_tame.rows[worst]]).count() < kNeighbors;
}

// Whether the `robust` predictions are nearer than the `plain` ones on the tame rows, and cost no more
// in squared error than a shift of the mean by the others would. If the wild targets were signal, they are not.
bool gains_by_taming(const Sample& sample, const std::vector<Index>& tame, const HeldOut& plain, const Matrix& robust) {
  const Matrix truth = sample.subset(plain.rows).y;
  const Eigen::ArrayXXd before = misses_of(truth, plain.outputs).abs();
  const Eigen::ArrayXXd after = misses_of(truth, robust).abs();
  const Eigen::ArrayXd kept = Eigen::ArrayXd::NullaryExpr(
      before.rows(), [&](Index i) { return std::ranges::binary_search(tame, plain.rows[i]) ? 1.0 : 0.0; });
  const auto ratio = [](const auto& above, const auto& below) {
    return (above.colwise().sum() / below.colwise().sum()).mean();
  };
  return ratio(after.colwise() * kept, before.colwise() * kept) < 0.9 &&
         kept.mean() * ratio(after.square(), before.square()) < 1.02;
}

// The draft's held-out predictions for `wanted`, having been fitted on `fitted`. Both are sorted
// rows of the sample.
Matrix predictions_for(const std::vector<Index>& wanted, const Draft& draft, const std::vector<Index>& fitted,
                       const Sample& sample) {
  Matrix outputs = Network(draft.network).predict(sample.subset(wanted).x);
  const HeldOut& held_out = draft.held_out.value();
  for (Index i = 0; i < std::ssize(held_out.rows); ++i) {
    const Index row = fitted[held_out.rows[i]];
    const auto at = std::ranges::lower_bound(wanted, row);
    if (at != wanted.end() && *at == row) {
      transposed(outputs).col(at - wanted.begin()) = transposed(held_out.outputs).col(i);
    }
  }
  return outputs;
}

}  // namespace

// The wildest rows hide the less wild, hence further rounds.
void set_outliers_aside(Draft& draft, const Sample& sample, const FitOptions& options, Random& random) {
  Index kept = sample.rows();
  for (int round = 0; round < 3; ++round) {
    const HeldOut& held_out = draft.held_out.value();
    const std::vector<Index> tame = tame_rows(Network(draft.network), sample, held_out);
    if (tame.empty() || std::ssize(tame) == kept) return;
    Sample rest = sample.subset(tame);
    rest.complete = true;
    Draft robust = solved(LocalRows(rest.view()), rest, options, random);
    if (has_flanks(sample, tame, robust.held_out.value())) return;
    Matrix outputs = predictions_for(held_out.rows, robust, tame, sample);
    if (!gains_by_taming(sample, tame, held_out, outputs)) return;
    robust.held_out = HeldOut{.rows = held_out.rows, .outputs = std::move(outputs)};
    kept = std::ssize(tame);
    robust.report.outliers = sample.rows() - kept;
    draft = std::move(robust);
  }
}

}  // namespace rbfnet
