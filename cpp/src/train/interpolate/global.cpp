// One system for all points. The result is an ordinary Network.
#include <cmath>
#include <limits>
#include <mutex>
#include <utility>

#include "compute/parallel.hpp"
#include "train/interpolate/interpolant.hpp"

namespace rbfnet::interpolation {
namespace {

using SharedSystem = std::shared_ptr<const KernelSystem>;

// A factor takes n^2 memory and its interpolant only n, so a list of interpolants must not hold one
// each. The newest keeps its factor, and so does any that has been given new values.
class KeptSystem {
 public:
  /// An empty keeper. The one before it lets go, unless it was pinned.
  static std::shared_ptr<KeptSystem> newest() {
    static std::weak_ptr<KeptSystem> last;
    auto next = std::make_shared<KeptSystem>();
    SharedSystem released;
    const std::scoped_lock lock(mutex());
    if (const auto old = std::exchange(last, next).lock()) {
      old->newest_ = false;
      if (!old->pinned_) released.swap(old->system_);
    }
    next->newest_ = true;
    return next;
  }
  SharedSystem get() const {
    const std::scoped_lock lock(mutex());
    return system_;
  }
  void offer(SharedSystem system, bool pin) {
    const std::scoped_lock lock(mutex());
    pinned_ = pinned_ || pin;
    if (pinned_ || newest_) system_.swap(system);
  }

 private:
  static std::mutex& mutex() {
    static std::mutex shared;
    return shared;
  }

  SharedSystem system_;
  bool newest_ = false;
  bool pinned_ = false;
};

// The points around the closest pair, which decide the least eigenvalue of a rough kernel's system.
std::vector<PointId> tightest_cluster(const Matrix& points) {
  constexpr Index kSize = 96;
  // In many dimensions a tree is slow, and close pairs are rare.
  const Index step = points.cols() <= 6 ? 1 : points.rows() / kSize;
  const PointTree tree(points);
  std::vector<double> gaps(points.rows() / step);
  parallel_ranges(std::ssize(gaps), 256, [&](Index first, Index count) {
    std::array<PointId, 2> pair{};
    for (Index i = first; i < first + count; ++i) {
      tree.nearest(points.row(i * step), pair);
      gaps[i] = tree.distance(points.row(i * step), pair[1]);
    }
  });
  std::vector<PointId> cluster(kSize);
  tree.nearest(points.row((std::ranges::min_element(gaps) - gaps.begin()) * step), cluster);
  return cluster;
}

// float32 halves the factorisation's time, but adds rounds of refinement, and is wasted unless the
// least eigenvalue stands clear of its rounding.
Precision precision_for(const Problem& problem) {
  constexpr Index kMostOutputs = 4;
  if (problem.size() < kLeastPointsForFloat || problem.outputs() > kMostOutputs ||
      !PointTree::can_hold(problem.points) || problem.kernel.degree < definiteness(problem.kernel.basis).degree) {
    return Precision::float64;
  }
  const HiddenLayer whole = layer_of(problem);
  const Problem part = problem.subset(tightest_cluster(problem.points));
  HiddenLayer layer = whole;
  layer.centers = part.points;
  layer.widths.resize(part.size());
  const double smoothing = scale_for(problem.kernel, whole.widths[0]).carry(part.smoothing.minCoeff());
  const double least =
      KernelSystem(layer, Vector::Constant(part.size(), smoothing), problem.kernel.degree).least_eigenvalue() *
      (kernel_size(layer) + smoothing);
  return precision_for_eigenvalue(least / (kernel_size(whole) + smoothing), problem.size());
}

class Global final : public Interpolant {
 public:
  Global(Problem problem, Network network, std::shared_ptr<KeptSystem> kept)
      : problem_(std::move(problem)), network_(std::move(network)), kept_(std::move(kept)) {}

  static std::unique_ptr<Interpolant> fit(Problem problem, std::shared_ptr<KeptSystem> kept, bool pin,
                                          InterpolationReport& report) {
    report_progress({.stage = "kernel system"});
    SharedSystem system = kept->get();
    KernelFit fit = solve_fully(system, problem.values, [&](bool exact) {
      require_memory_for_system(problem.size());
      return system_of(problem, exact ? Precision::float64 : precision_for(problem));
    });
    report.method = "global";
    report.residual = fit.misses.maxCoeff();
    if (!report.condition) report.condition = system->condition();
    report.tail_rank = system->tail_rank();
    report.precision = name(system->precision());
    report.warnings = warnings_for(fit.misses, spreads_of(problem.values, problem.kernel.degree), problem.kernel);
    kept->offer(std::move(system), pin);
    fit.network.feature_names = problem.feature_names;
    return std::make_unique<Global>(std::move(problem), Network(std::move(fit.network)), std::move(kept));
  }

  std::vector<std::string> evaluate(const DataView& x, bool gradients, Index /*whole_dims*/,
                                    double* out) const override {
    if (gradients) {
      network_.gradient(x, out);
    } else {
      network_.predict(x, out);
    }
    return {};
  }

  Matrix leave_one_out() const override {
    SharedSystem system = kept_->get();
    if (!system || system->precision() == Precision::float32) {
      system = std::make_shared<const KernelSystem>(system_of(problem_));
    }
    return interpolation::leave_one_out(*system, system->solve(problem_.values).network.weights, problem_.size());
  }

  std::unique_ptr<Interpolant> with_values(Problem problem, InterpolationReport& report) const override {
    return fit(std::move(problem), kept_, true, report);
  }

  std::optional<Network> network() const override { return network_; }

 private:
  Problem problem_;
  Network network_;
  std::shared_ptr<KeptSystem> kept_;
};

}  // namespace

std::unique_ptr<Interpolant> fit_global(Problem problem, InterpolationReport& report) {
  return Global::fit(std::move(problem), KeptSystem::newest(), false, report);
}

std::unique_ptr<Interpolant> restore_global(Problem problem, Network network) {
  return std::make_unique<Global>(std::move(problem), std::move(network), std::make_shared<KeptSystem>());
}

}  // namespace rbfnet::interpolation
