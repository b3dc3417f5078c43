#include "trainers/batch/outliers.hpp"

#include <algorithm>

#include "compute/linalg/dense.hpp"
#include "model/error_bars.hpp"
#include "stages/hidden/scaling.hpp"

namespace rbfnet {
namespace {

// Blunders fall anywhere. Wild rows that are each other's nearest neighbours are a feature.
bool clustered(const InputMap& input, const Matrix& wild, const Matrix& tame) {
  if (wild.rows() < 2) return false;
  const auto distances_to = [&](const Matrix& points) -> Eigen::ArrayXd {
    HiddenLayer layer;
    layer.centers = points;
    layer.widths.assign(points.rows(), 1);
    layer.basis = Basis::linear;
    layer.input = input;
    return as_vector(center_distances(PackedLayer<double>(layer), wild, OwnCenter::ignored));
  };
  return 5 * (distances_to(wild) < distances_to(tame)).count() > 2 * wild.rows();
}

Eigen::ArrayXd column_medians(Eigen::ArrayXXd values) {
  for (auto column : values.colwise())
    std::nth_element(column.begin(), column.begin() + column.size() / 2, column.end());
  return values.row(values.rows() / 2).transpose();
}

// The rows whose `excess` is at most 1 in every output, if the others are few and scattered.
std::vector<Index> rows_within(const Eigen::ArrayXXd& excess, const Sample& sample, const InputMap& input) {
  constexpr double kMostWildShare = 0.15;
  std::vector<Index> tame;
  std::vector<Index> wild;
  for (Index i = 0; i < sample.rows(); ++i) ((excess.row(i) <= 1).all() ? tame : wild).push_back(i);
  if (wild.empty() || static_cast<double>(wild.size()) > kMostWildShare * static_cast<double>(sample.rows())) return {};
  if (clustered(input, sample.subset(wild).x, sample.subset(tame).x)) return {};
  return tame;
}

// Each column in units of the largest miss that is not wild: 8 times the median, or 5.4 normal deviations.
Eigen::ArrayXXd in_limits(const Eigen::ArrayXXd& misses, const Eigen::ArrayXd& medians) {
  return misses.rowwise() / (8 * medians.transpose());
}

double wild_squares(const Eigen::ArrayXXd& excess) { return (excess > 1).select(excess, 0).square().sum(); }

// Residuals of the fit itself, so that a peak that it can follow does not count.
std::vector<Index> tame_by_residuals(const Network& network, const Sample& sample, const HeldOut& held_out,
                                     const InputMap& input) {
  const auto misses = [](const Matrix& y, const Matrix& outputs) -> Eigen::ArrayXXd {
    return (to_dense(y) - to_dense(outputs)).cwiseAbs();
  };
  const Sample probes = sample.subset(held_out.rows);
  const Eigen::ArrayXXd held_out_misses = misses(probes.y, held_out.outputs);
  const Eigen::ArrayXd medians = column_medians(held_out_misses);
  if (!(medians.minCoeff() > 0)) return {};
  const auto excess = [&](const Sample& rows) { return in_limits(misses(rows.y, network.predict(rows.x)), medians); };
  if (2 * wild_squares(excess(probes)) < in_limits(held_out_misses, medians).square().sum()) return {};
  return rows_within(excess(sample), sample, input);
}

bool explains_little(const Sample& sample, const HeldOut& held_out) {
  const Eigen::ArrayXXd y = to_dense(sample.subset(held_out.rows).y);
  const Eigen::ArrayXXd errors = y - to_dense(held_out.outputs).array();
  return (2 * errors.square().colwise().sum() > (y.rowwise() - y.colwise().mean()).square().colwise().sum()).any();
}

// The wildest targets bend the whole fit to themselves, but stand out with no fit at all.
std::vector<Index> tame_by_targets(const Sample& sample, const InputMap& input) {
  const Eigen::ArrayXXd y = to_dense(sample.y);
  const Eigen::ArrayXXd misses = (y.rowwise() - column_medians(y).transpose()).abs();
  const Eigen::ArrayXd medians = column_medians(misses);
  if (!(medians.minCoeff() > 0)) return {};
  const Eigen::ArrayXXd excess = in_limits(misses, medians);
  if (2 * wild_squares(excess) < excess.square().sum()) return {};
  return rows_within(excess, sample, input);
}

// The sample's rows but for the few that the network misses by far more than the rest. Empty
// unless there are such rows, they are scattered, and they make up most of its error.
std::vector<Index> tame_rows(const Network& network, const Sample& sample, const HeldOut& held_out) {
  // Not the network's own map, which was chosen to bring the wild rows together.
  const InputMap input = scaled_input(survey(sample.view()), Scaling::standard);
  std::vector<Index> tame = tame_by_residuals(network, sample, held_out, input);
  return tame.empty() && explains_little(sample, held_out) ? tame_by_targets(sample, input) : tame;
}

// Whether the `robust` predictions of `truth` are nearer than the `plain` ones, at no cost
// in squared error. If the wild targets were signal, or the tail of skewed noise, they are not.
bool gains_by_taming(const Matrix& truth, const Matrix& plain, const Matrix& robust, bool clearly) {
  const Eigen::ArrayXXd before = transposed(truth) - transposed(plain);
  const Eigen::ArrayXXd after = transposed(truth) - transposed(robust);
  const auto ratio = [](const auto& above, const auto& below) {
    return (above.rowwise().sum() / below.rowwise().sum()).mean();
  };
  return ratio(after.abs(), before.abs()) < (clearly ? 0.9 : 1) && ratio(after.square(), before.square()) < 1.02;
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

// The wildest rows hide the less wild, hence a second round.
void set_outliers_aside(Draft& draft, const Sample& sample, const FitOptions& options, Random& random) {
  Index kept = sample.rows();
  for (int round = 0; round < 2; ++round) {
    const HeldOut& held_out = draft.held_out.value();
    const std::vector<Index> tame = tame_rows(Network(draft.network), sample, held_out);
    if (tame.empty() || std::ssize(tame) == kept) return;
    Sample rest = sample.subset(tame);
    rest.complete = true;
    Draft robust = solved(LocalRows(rest.view()), rest, options, random);
    Matrix outputs = predictions_for(held_out.rows, robust, tame, sample);
    if (!gains_by_taming(sample.subset(held_out.rows).y, held_out.outputs, outputs, round == 0)) return;
    robust.held_out = HeldOut{.rows = held_out.rows, .outputs = std::move(outputs)};
    kept = std::ssize(tame);
    robust.report.outliers = sample.rows() - kept;
    draft = std::move(robust);
  }
}

}  // namespace rbfnet
