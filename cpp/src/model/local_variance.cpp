#include "model/local_variance.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "compute/linalg/packed_cholesky.hpp"
#include "compute/neighborhoods.hpp"
#include "compute/tiles/tile.hpp"
#include "model/cell_evaluator.hpp"
#include "model/error_bars.hpp"
#include "rbfnet/errors.hpp"

namespace rbfnet {
namespace {

constexpr Index kMostExact = 512;  // anchors
constexpr Index kNeighborhood = 192;
constexpr Index kCellSize = 384;
constexpr Index kQueriesAtOnce = 128;
constexpr Index kMostKept = 128;  // factors of cells, which take a few MB each

PackedLayer<double> finder_of(const Matrix& places) {
  return PackedLayer<double>(units_on({.basis = Basis::linear}, places));
}

}  // namespace

JointSpace::JointSpace(const Kernel& kernel, const Matrix& anchors) : origin_(DataView(anchors).slice(0, 1).copy()) {
  for (const RadialKernel& radial : kernel.radial) {
    const bool needed = radial.variance > 0 || kernel.radial.size() == 1;
    if (!needed) continue;
    const Dense<> z = radial_coordinates(radial, anchors, origin_);
    const double radius = (z.rowwise() - z.colwise().mean()).norm() / std::sqrt(static_cast<double>(z.rows()));
    metric_.radial.push_back(radial);
    metric_.gains.push_back(radius > 0 ? 1 / radius : 1);
  }
}

Dense<> JointSpace::coordinates(const DataView& x) const {
  Dense<> joint(x.rows(), 0);
  for (std::size_t t = 0; t < metric_.radial.size(); ++t) {
    const Dense<> z = metric_.gains[t] * radial_coordinates(metric_.radial[t], x, origin_);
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
    const Dense<> features = kernel_features(kernel_, points);
    features_ = Panels<double>(features);
    const Dense<> covariance = covariances(points, features);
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
    Panels<double> products(features_.rows(), x.rows());
    add_outer_product(features_, Panels<double>(features), products);
    Dense<> k = products.dense();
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
  Panels<double> features_;
  Vector noise_;
  std::optional<PackedCholesky<double>> factor_;
  Vector ones_;  // C^-1 1
  double bias_variance_;
};

struct LocalVariance::Slot {
  std::mutex mutex;
  std::shared_ptr<const Cell> cell;
};

class LocalVariance::Neighborhoods {
 public:
  Neighborhoods(const Kernel& kernel, const Matrix& anchors)
      : space_(kernel, anchors),
        places_(to_matrix(space_.coordinates(anchors))),
        finder_(finder_of(places_)),
        blocks_(neighborhoods(to_dense(places_).unaryExpr(&snap),
                              anchors.rows() <= kMostExact ? 1 : ceil_div(anchors.rows(), kNeighborhood))),
        numbers_(anchors.rows()) {
    for (Index number = 0; number < count(); ++number) {
      for (const Index anchor : blocks_[number]) numbers_[anchor] = number;
    }
  }

  Index count() const { return std::ssize(blocks_); }

  std::vector<Index> of_anchors(std::span<const Index> anchors) const {
    std::vector<Index> numbers;
    for (const Index anchor : anchors) numbers.push_back(numbers_[anchor]);
    return numbers;
  }

  std::vector<Index> of_rows(const DataView& x) const {
    constexpr double kFarthest = 1e100;
    if (count() == 1) return std::vector<Index>(x.rows());
    return of_anchors(
        nearest_units(finder_, to_matrix(space_.coordinates(x).cwiseMax(-kFarthest).cwiseMin(kFarthest))).units);
  }

  std::vector<Index> members(Index number) const {
    std::vector<Index> members(places_.rows());
    std::iota(members.begin(), members.end(), Index{0});
    if (count() == 1) return members;
    const std::vector<Index>& own = blocks_[number];
    std::vector<double> distances = nearest_units(finder_of(rows_of(places_, own)), places_).distances;
    for (double& distance : distances) distance = snap(distance);
    for (const Index anchor : own) distances[anchor] = -1;
    std::ranges::nth_element(members, members.begin() + kCellSize, {},
                             [&](Index anchor) { return std::pair(distances[anchor], anchor); });
    members.resize(kCellSize);
    std::ranges::sort(members);
    return members;
  }

 private:
  JointSpace space_;
  Matrix places_;  // of the anchors in that space
  PackedLayer<double> finder_;
  std::vector<std::vector<Index>> blocks_;
  std::vector<Index> numbers_;  // of each anchor's block
};

LocalVariance::LocalVariance(const Kernel& kernel, const Matrix& anchors, const std::vector<double>& noise,
                             const Cells* cells)
    : kernel_(kernel),
      anchors_(anchors),
      noise_(noise),
      given_(cells),
      neighborhoods_(cells == nullptr ? std::make_unique<Neighborhoods>(kernel, anchors) : nullptr),
      count_(cells == nullptr ? neighborhoods_->count() : cells->seeds.rows()),
      cells_(std::make_unique<Slot[]>(count_)) {}

LocalVariance::~LocalVariance() = default;

std::shared_ptr<const LocalVariance::Cell> LocalVariance::cell(Index number) const {
  Slot& slot = cells_[number];
  const std::scoped_lock lock(slot.mutex);
  if (slot.cell) return slot.cell;
  std::vector<Index> members = given_ == nullptr ? neighborhoods_->members(number) : std::vector<Index>();
  if (given_ != nullptr) std::ranges::copy(members_of(*given_, number), std::back_inserter(members));
  auto made = std::make_shared<const Cell>(*this, std::move(members));
  if (kept_++ < kMostKept) slot.cell = made;
  return made;
}

// Calls variances(cell, positions in `numbers`) on batches that share a cell.
template <class Variances>
Vector LocalVariance::by_cell(std::span<const Index> numbers, Variances variances) const {
  // A task takes a cell's queries whole if the cell might not be kept.
  const Index step = count_ > kMostKept ? std::ssize(numbers) : kQueriesAtOnce;
  std::vector<std::vector<Index>> queries(count_);
  for (Index i = 0; i < std::ssize(numbers); ++i) queries[numbers[i]].push_back(i);
  std::vector<std::span<const Index>> tasks;
  // A cell's first task comes before any second, so that threads do not wait for one cell.
  for (Index first = 0, left = std::ssize(numbers); left > 0; first += step) {
    for (const std::vector<Index>& positions : queries) {
      const Index count = std::min(step, std::ssize(positions) - first);
      if (count <= 0) continue;
      tasks.push_back(std::span(positions).subspan(first, count));
      left -= count;
    }
  }
  Vector result(numbers.size());
  parallel_for(std::ssize(tasks), [&](Index t) {
    const std::shared_ptr<const Cell> own = cell(numbers[tasks[t][0]]);
    for (Index first = 0; first < std::ssize(tasks[t]); first += kQueriesAtOnce) {
      const auto batch = tasks[t].subspan(first, std::min(kQueriesAtOnce, std::ssize(tasks[t]) - first));
      result(batch) = variances(*own, batch).cwiseMax(0);
    }
  });
  return result;
}

Vector LocalVariance::at(const DataView& x) const {
  return by_cell(given_ != nullptr ? Router(*given_).nearest(x) : neighborhoods_->of_rows(x),
                 [&](const Cell& cell, std::span<const Index> rows) { return cell.at(rows_of(x, rows)); });
}

Vector LocalVariance::left_out(std::span<const Index> anchors) const {
  return by_cell(neighborhoods_->of_anchors(anchors), [&](const Cell& cell, std::span<const Index> positions) {
    std::vector<Index> chosen;
    for (const Index position : positions) chosen.push_back(anchors[position]);
    return cell.left_out(chosen);
  });
}

}  // namespace rbfnet
