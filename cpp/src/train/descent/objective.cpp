#include "train/descent/objective.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <mutex>
#include <thread>

#include "compute/linalg/linalg.hpp"
#include "train/descent/block_pass.hpp"
#include "train/descent/step_runner.hpp"

namespace rbfnet {
namespace {

// Sums over some rows. Without derivatives, only the loss is set.
template <Real T>
struct Sums {
  double loss = 0;
  Dense<T> units;   // as zero_unit_sums() describes
  Dense<T> bias;    // outputs x 1
  Dense<T> metric;  // half the part that comes through the rows: features x dims, or features x 1

  template <Real Part>
  void add(const Sums<Part>& part) {
    loss += part.loss;
    add_to(units, part.units);
    add_to(bias, part.bias);
    add_to(metric, part.metric);
  }

 private:
  template <Real Part>
  static void add_to(Dense<T>& sum, const Dense<Part>& part) {
    if (sum.size() == 0) sum.setZero(part.rows(), part.cols());
    // Eigen's cast from float to double is ten times slower than this loop.
    std::transform(part.data(), part.data() + part.size(), sum.data(), sum.data(), std::plus<T>());
  }
};

template <Real T>
struct Workspace {
  Workspace(const PackedNetwork<T>& network, const Frame<T>& frame, const RowSet& rows)
      : gathered(rows.buffer(kBlockRows<T>)),
        block(frame),
        pass(network),
        targets(network.weights.cols() * kBlockRows<T>),
        weights(kBlockRows<T>),
        by_rows(frame.dims * kBlockRows<T>),
        unmixed(frame.features() * kBlockRows<T>) {}

  Sample gathered;
  RowBlock<T> block;
  BlockPass<T> pass;
  Buffer<T> targets;
  Buffer<T> weights;
  Buffer<T> by_rows;
  Buffer<T> unmixed;
};

template <Real T>
class TiledObjective final : public Objective {
 public:
  TiledObjective(const ParameterSpace& space, const Criterion& criterion)
      : space_(space),
        criterion_(criterion),
        basis_(kernels<T>().of(space.start().basis)),
        frame_(space.n_features()),
        network_{space.start().basis, space.start().normalize, Units<T>(space.n_centers(), space.dims(), basis_.smooth),
                 Dense<T>(space.n_centers(), space.n_outputs())},
        units_(network_.units) {
    frame_.origin = to_vector(space.features().origin);
    frame_.scales = to_vector(space.features().factors);
    frame_.dims = space.dims();
    frame_.mixing.resize(space.mixing(space.start_vector()).size());
  }

  Value estimate(const Vector& parameters, const RowSet& rows, Index first, Index count, Vector* gradient) override {
    load(parameters);
    const bool derive = gradient != nullptr;
    const double share = static_cast<double>(rows.size()) / static_cast<double>(count) / rows.weight();
    Sums<double> sums;
    const auto add = [&](const Sums<T>& part) { sums.add(part); };
    runner_.fold(
        count, cost(), kBlockRows<T>,
        [&](Index from, Index size) { return sum_rows(rows, first + from, size, share, derive); }, add);
    const double loss = sums.loss;

    const bool ridge = criterion_.penalty != Penalty::smoothness;
    if (ridge) {
      sums.loss += criterion_.strength / 2 * space_.weights(parameters).squaredNorm();
    } else if (criterion_.strength > 0 && centers_.allFinite()) {
      runner_.fold(
          space_.n_centers(), cost(), kBlockRows<T>,
          [&](Index from, Index size) { return sum_smoothness(rows, from, size, derive); }, add);
    }
    if (derive) {
      assemble(parameters, sums, *gradient);
      if (ridge) space_.weights(*gradient) += criterion_.strength * space_.weights(parameters);
      if (!ridge) space_.log_widths(*gradient).setConstant(space_.log_widths(*gradient).mean());
      if (!criterion_.trains_widths) space_.log_widths(*gradient).setZero();
    }
    return {.loss = loss, .objective = sums.loss};
  }

  Value evaluate(const Vector& parameters, const RowSet& rows, Vector* gradient) override {
    if (space_.contains(parameters)) {
      const Value value = estimate(parameters, rows, 0, rows.size(), gradient);
      if (std::isfinite(value.objective) && (gradient == nullptr || gradient->allFinite())) return value;
    }
    return {.loss = kInfinity, .objective = kInfinity};
  }

 private:
  // Multiply-adds a row, roughly.
  Index cost() const {
    return space_.n_centers() * (2 * space_.dims() + 3 * space_.n_outputs() + 32) + 2 * std::ssize(frame_.mixing) +
           32 * (space_.n_features() + space_.n_outputs());
  }

  // A thread keeps its workspace, and so its cache, from one batch to the next.
  Workspace<T>& workspace(const RowSet& rows) {
    const std::scoped_lock lock(mutex_);
    return workspaces_.try_emplace(std::this_thread::get_id(), network_, frame_, rows).first->second;
  }

  void load(const Vector& parameters) {
    const auto mixing = space_.mixing(parameters);
    if (mixing.size() > 0) {
      Eigen::Map<Dense<T>>(frame_.mixing.data(), mixing.cols(), mixing.rows()) = mixing.transpose().template cast<T>();
      mapped_ = product(space_.centers(parameters), Op::none, mixing, Op::transpose);
    } else if (space_.metric() == Metric::diagonal) {
      stretch_ = space_.metric(parameters).array().exp();
      frame_.scales = to_vector(space_.features().factors.cwiseProduct(stretch_));
      mapped_ = space_.centers(parameters) * stretch_.asDiagonal();
    } else {
      mapped_ = space_.centers(parameters);
    }
    centers_ = mapped_.template cast<T>();
    for (Index j = 0; j < centers_.rows(); ++j) {
      units_.place(j, &centers_(j, 0), centers_.rows(), basis_.rate * std::exp(-2 * space_.log_widths(parameters)[j]));
    }
    // Lines that other cores hold are much quicker to overwrite in one sweep than unit by unit.
    network_.units = units_;
    network_.weights = space_.weights(parameters).template cast<T>();
    bias_ = space_.bias(parameters).template cast<T>();
  }

  Sums<T> sum_rows(const RowSet& rows, Index first, Index count, double share, bool derive) {
    Workspace<T>& work = workspace(rows);
    const bool by_metric = space_.metric() != Metric::euclidean;
    const Index outputs = space_.n_outputs();
    Sums<T> sums;
    if (derive) {
      sums.units = zero_unit_sums(network_);
      sums.bias.setZero(outputs, 1);
      if (by_metric) sums.metric.setZero(space_.n_features(), space_.metric() == Metric::full ? space_.dims() : 1);
    }
    const DescentKernels<T>& descent = descent_kernels<T>();
    const auto loss = criterion_.loss == Loss::cross_entropy ? descent.cross_entropy : descent.squared_error;
    for (const Index end = first + count; first < end; first += kBlockRows<T>) {
      const Dataset data = rows.gather(first, std::min(kBlockRows<T>, end - first), work.gathered);
      if (data.rows() == 0) continue;
      work.block.load(data.x, 0, data.rows());
      const Index width = work.block.width();
      kernels<T>().pack(data.y, space_.targets().origin.data(), space_.targets().factors.data(), width,
                        work.targets.data());
      for (Index i = 0; i < width; ++i) work.weights[i] = i < data.rows() ? static_cast<T>(share * data.weights[i]) : 0;

      Eigen::Map<Dense<T>> panel(work.pass.forward(work.block.packed(), derive), width, outputs);
      panel.rowwise() += bias_.col(0).transpose();
      sums.loss += loss(panel.data(), work.targets.data(), work.weights.data(), outputs, width);
      if (!derive) continue;
      sums.bias += panel.colwise().sum().transpose();
      work.pass.backward(work.block.packed(), sums.units, by_metric ? work.by_rows.data() : nullptr);
      if (by_metric) add_metric_sums(data.x, work, sums.metric);
    }
    return sums;
  }

  // dz/d(log scale k) is z_k, and dz_i/d(mixing(i, k)) is u_k.
  void add_metric_sums(const DataView& x, Workspace<T>& work, Dense<T>& sums) const {
    const Kernels<T>& simd = kernels<T>();
    const Index width = work.block.width();
    if (space_.metric() == Metric::full) {
      simd.pack(x, frame_.origin.data(), frame_.scales.data(), width, work.unmixed.data());
      simd.correlate(work.by_rows.data(), frame_.dims, work.unmixed.data(), x.cols(), width, sums.data());
      return;
    }
    for (Index k = 0; k < x.cols(); ++k) {
      simd.correlate(&work.by_rows[k * width], 1, work.block.packed().coordinates + k * width, 1, width, &sums(k, 0));
    }
  }

  // w'Kw is the sum over centers of weight * output, so it is a pass with the centers as rows. K is
  // symmetric: that pass gives half the derivatives by weights and centers, and all by the width.
  Sums<T> sum_smoothness(const RowSet& rows, Index first, Index count, bool derive) {
    BlockPass<T>& pass = workspace(rows).pass;
    const Frame<T> identity(space_.dims());
    RowBlock<T> block(identity);
    Sums<T> sums;
    if (derive) sums.units = zero_unit_sums(network_);
    for (const Index end = first + count; first < end; first += kBlockRows<T>) {
      const Index size = std::min(kBlockRows<T>, end - first);
      block.load(DataView(centers_.data(), centers_.rows(), centers_.cols(), 1, centers_.rows()), first, size);
      Eigen::Map<Dense<T>> panel(pass.forward(block.packed(), derive), block.width(), space_.n_outputs());
      const Dense<T> errors = static_cast<T>(criterion_.strength) * network_.weights.middleRows(first, size);
      sums.loss += errors.cwiseProduct(panel.topRows(size)).sum() / 2;
      if (!derive) continue;
      panel.setZero();
      panel.topRows(size) = errors;
      pass.backward(block.packed(), sums.units, nullptr);
    }
    if (derive) sums.units.rightCols(1) /= 2;
    return sums;
  }

  // v = rate * |z - c|^2 / width^2, so dv/d(log width) = -2 v, and d|z - c|^2/dc = 2 (c - z).
  void assemble(const Vector& parameters, Sums<double>& sums, Vector& gradient) const {
    const Index outputs = space_.n_outputs();
    auto units = sums.units.topRows(space_.n_centers());
    gradient.resize(space_.size());
    space_.weights(gradient) = units.leftCols(outputs);
    space_.bias(gradient) = (criterion_.intercept ? 1 : 0) * sums.bias;
    space_.log_widths(gradient) = -2 * units.rightCols(1);

    auto by_z = units.middleCols(outputs, space_.dims());
    by_z = 2 * (units.col(outputs + space_.dims()).asDiagonal() * mapped_ - by_z);
    const auto mixing = space_.mixing(parameters);
    if (mixing.size() > 0) {
      multiply(1, by_z, Op::none, mixing, Op::none, 0, space_.centers(gradient));
      if (space_.metric() != Metric::full) return;
      const Dense<> by_mixing = 2 * sums.metric.transpose() + product(by_z, Op::transpose, space_.centers(parameters));
      space_.metric(gradient) = by_mixing.reshaped();
    } else if (space_.metric() == Metric::diagonal) {
      space_.centers(gradient) = by_z * stretch_.asDiagonal();
      space_.metric(gradient) = 2 * sums.metric + by_z.cwiseProduct(mapped_).colwise().sum().transpose();
    } else {
      space_.centers(gradient) = by_z;
    }
  }

  const ParameterSpace& space_;
  Criterion criterion_;
  const BasisKernels<T>& basis_;
  Frame<T> frame_;
  PackedNetwork<T> network_;
  Units<T> units_;
  Dense<> mapped_;    // centers x dims, as z
  Dense<T> centers_;  // the same, rounded
  Dense<T> bias_;
  Vector stretch_;  // exp(log scales)
  StepRunner runner_;
  std::mutex mutex_;
  std::map<std::thread::id, Workspace<T>> workspaces_;
};

}  // namespace

std::unique_ptr<Objective> Objective::make(const ParameterSpace& space, const Criterion& criterion,
                                           Precision precision) {
  if (precision == Precision::float32) return std::make_unique<TiledObjective<float>>(space, criterion);
  return std::make_unique<TiledObjective<double>>(space, criterion);
}

}  // namespace rbfnet
