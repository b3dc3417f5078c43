#include "model/local_variance.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "compute/linalg/packed_cholesky.hpp"
#include "compute/neighborhoods.hpp"
#include "compute/tiles/tile.hpp"
#include "model/error_bars.hpp"
#include "rbfnet/errors.hpp"

namespace rbfnet {
namespace {

constexpr Index kMostExact = 512;  // anchors
constexpr Index kNeighborhood = 192;
constexpr Index kCellSize = 384;
constexpr Index kQueriesAtOnce = 128;

PackedLayer<double> finder_of(const Matrix& places) {
  return PackedLayer<double>(units_on({.basis = Basis::linear}, places));
}

}  // namespace

JointSpace::JointSpace(const Kernel& kernel, const Matrix& anchors) : origin_(DataView(anchors).slice(0, 1).copy()) {
  for (RadialKernel radial : kernel.radial) {
    const bool needed = radial.variance > 0 || (terms_.empty() && kernel.radial.size() == 1);
    if (!needed) continue;
    const Dense<> z = radial_coordinates(radial, anchors, origin_);
    const double radius = (z.rowwise() - z.colwise().mean()).norm() / std::sqrt(static_cast<double>(z.rows()));
    if (radius > 0) radial.width *= radius;
    terms_.push_back(std::move(radial));
  }
}

Dense<> JointSpace::coordinates(const DataView& x) const {
  Dense<> joint(x.rows(), 0);
  for (const RadialKernel& radial : terms_) {
    const Dense<> z = radial_coordinates(radial, x, origin_);
    joint.conservativeResize(Eigen::NoChange, joint.cols() + z.cols());
    joint.rightCols(z.cols()) = z;
  }
  return joint;
}

// With C the covariance of its members and k that of a query with them, the variance is
//   k(x, x) - k' C^-1 k + (1 - 1' C^-1 k)^2 / (1' C^-1 1),
// whose last term is for the bias (Rasmussen and Williams, 2006, equation 2.42).
class LocalVariance::Cell {
 public:
  Cell(const LocalVariance& whole, std::vector<Index> members) : kernel_(whole.kernel_), members_(std::move(members)) {
    const Matrix points = rows_of(whole.anchors_, members_);
    for (const RadialKernel& radial : kernel_.radial) layers_.emplace_back(units_on(radial, points));
    features_ = kernel_features(kernel_, points);
    const Dense<> covariance = covariances(points, features_);
    noise_ = as_vector(whole.noise_)(members_);
    constexpr Index kSide = PackedCholesky<double>::kSide;
    const Index n = points.rows();
    for (double jitter = 1e-15; !factor_; jitter *= 10) {
      if (jitter > 1) throw NumericalError("the kernel is not positive definite");
      noise_ += jitter * covariance.diagonal();
      factor_ = PackedCholesky<double>::of(n, [&](Index top, Index left, double* values) {
        auto tile = Eigen::Map<Dense<>>(values, kSide, kSide)
                        .topLeftCorner(std::min(kSide, n - top), std::min(kSide, n - left));
        tile = covariance.block(top, left, tile.rows(), tile.cols());
        if (top == left) tile.diagonal() += noise_.segment(top, tile.rows());
      });
    }
    ones_ = Vector::Ones(n);
    factor_->solve(ones_);
    bias_variance_ = kernel_.intercept ? 1 / ones_.sum() : 0;
  }

  Vector at(const Matrix& x) const {
    const Dense<> features = kernel_features(kernel_, x);
    const Dense<> k = covariances(x, features);
    // A lone column would be solved in another order, and so be rounded differently.
    Dense<> solved = k.replicate(1, k.cols() == 1 ? 2 : 1);
    factor_->solve(solved);
    double radial = 0;
    for (const RadialKernel& term : kernel_.radial) radial += term.variance;
    return Vector::NullaryExpr(x.rows(), [&](Index i) {
      const double unexplained = 1 - ones_.dot(k.col(i));
      return radial + Vector(features.row(i)).squaredNorm() - k.col(i).dot(solved.col(i)) +
             unexplained * unexplained * bias_variance_;
    });
  }

  // 1 / B_ii less the noise, where B is C^-1 with the bias projected out.
  Vector left_out(std::span<Index> anchors) const {
    for (Index& anchor : anchors) anchor = std::ranges::lower_bound(members_, anchor) - members_.begin();
    const Vector diagonal = factor_->inverse_diagonal(anchors) - bias_variance_ * ones_(anchors).cwiseAbs2();
    return Vector::NullaryExpr(diagonal.size(),
                               [&](Index i) { return diagonal[i] > 0 ? 1 / diagonal[i] - noise_[anchors[i]] : 1; });
  }

 private:
  // Members x rows.
  Dense<> covariances(const Matrix& x, const Dense<>& features) const {
    Dense<> k(features_.rows(), x.rows());
    for (Index i = 0; i < x.rows(); ++i) k.col(i).noalias() = features_ * Vector(features.row(i));
    Dense<> activations(k.rows(), k.cols());
    for (std::size_t t = 0; t < layers_.size(); ++t) {
      write_activation_rows(layers_[t], x, activations.data(), k.rows());
      k += kernel_.radial[t].variance * activations;
    }
    return k;
  }

  const Kernel& kernel_;
  std::vector<Index> members_;  // ascending
  std::vector<PackedLayer<double>> layers_;
  Dense<> features_;
  Vector noise_;
  std::optional<PackedCholesky<double>> factor_;
  Vector ones_;  // C^-1 1
  double bias_variance_;
};

struct LocalVariance::Slot {
  std::mutex mutex;
  std::optional<Cell> cell;
};

LocalVariance::LocalVariance(const Kernel& kernel, const Matrix& anchors, const std::vector<double>& noise)
    : kernel_(kernel),
      anchors_(anchors),
      noise_(noise),
      space_(kernel, anchors),
      places_(to_matrix(space_.coordinates(anchors))),
      finder_(finder_of(places_)),
      neighborhoods_(neighborhoods(to_dense(places_).unaryExpr(&snap),
                                   anchors.rows() <= kMostExact ? 1 : ceil_div(anchors.rows(), kNeighborhood))),
      cell_of_(anchors.rows()),
      cells_(std::make_unique<Slot[]>(neighborhoods_.size())) {
  for (Index number = 0; number < std::ssize(neighborhoods_); ++number) {
    for (const Index anchor : neighborhoods_[number]) cell_of_[anchor] = number;
  }
}

LocalVariance::~LocalVariance() = default;

const LocalVariance::Cell& LocalVariance::cell(Index number) const {
  Slot& slot = cells_[number];
  const std::scoped_lock lock(slot.mutex);
  if (slot.cell) return *slot.cell;
  std::vector<Index> members(anchors_.rows());
  std::iota(members.begin(), members.end(), Index{0});
  if (neighborhoods_.size() > 1) {
    const std::vector<Index>& own = neighborhoods_[number];
    std::vector<double> distances = nearest_units(finder_of(rows_of(places_, own)), places_).distances;
    for (const Index anchor : own) distances[anchor] = -1;
    std::ranges::nth_element(members, members.begin() + kCellSize, {},
                             [&](Index anchor) { return std::pair(snap(distances[anchor]), anchor); });
    members.resize(kCellSize);
    std::ranges::sort(members);
  }
  return slot.cell.emplace(*this, std::move(members));
}

// Calls variances(cell, positions in `nearest`) on batches that share a cell.
template <class Variances>
Vector LocalVariance::by_cell(std::span<const Index> nearest, Variances variances) const {
  std::vector<std::vector<Index>> queries(neighborhoods_.size());
  for (Index i = 0; i < std::ssize(nearest); ++i) queries[cell_of_[nearest[i]]].push_back(i);
  std::vector<std::span<const Index>> batches;
  // A cell's first batch comes before any second, so that threads do not wait for one cell.
  for (Index first = 0, left = std::ssize(nearest); left > 0; first += kQueriesAtOnce) {
    for (const std::vector<Index>& positions : queries) {
      const Index count = std::min(kQueriesAtOnce, std::ssize(positions) - first);
      if (count <= 0) continue;
      batches.push_back(std::span(positions).subspan(first, count));
      left -= count;
    }
  }
  Vector result(nearest.size());
  parallel_for(std::ssize(batches), [&](Index b) {
    const std::span<const Index> batch = batches[b];
    const Vector values = variances(cell(cell_of_[nearest[batch[0]]]), batch);
    for (Index i = 0; i < values.size(); ++i) result[batch[i]] = std::max(values[i], 0.0);
  });
  return result;
}

Vector LocalVariance::at(const DataView& x) const {
  std::vector<Index> nearest(x.rows());
  if (neighborhoods_.size() > 1) {
    constexpr double kFarthest = 1e100;
    nearest = nearest_units(finder_, to_matrix(space_.coordinates(x).cwiseMax(-kFarthest).cwiseMin(kFarthest))).units;
  }
  return by_cell(nearest, [&](const Cell& cell, std::span<const Index> rows) { return cell.at(rows_of(x, rows)); });
}

Vector LocalVariance::left_out(std::span<const Index> anchors) const {
  return by_cell(anchors, [&](const Cell& cell, std::span<const Index> positions) {
    std::vector<Index> chosen;
    for (const Index position : positions) chosen.push_back(anchors[position]);
    return cell.left_out(chosen);
  });
}

}  // namespace rbfnet
