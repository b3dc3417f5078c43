#include "train/interpolate/tuning.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "base/random.hpp"
#include "compute/parallel.hpp"
#include "rbfnet/interpolate.hpp"

namespace rbfnet::interpolation {
namespace {

constexpr double kUnusable = std::numeric_limits<double>::infinity();

// Systems to solve for each candidate. The first `scored` points of each are left out in turn.
struct Trials {
  std::vector<Problem> clusters;
  Index scored = 0;
  double spacing = 1;  // the typical distance to the nearest point
  double extent = 1;   // the largest cluster's
};

Trials trials_for(const Problem& problem, Index system_size) {
  constexpr Index kMostWhole = 1200;
  constexpr Index kLargestCluster = 600;
  constexpr Index kPointsInClusters = 8000;
  constexpr Index kFewestClusters = 4;
  const PointTree tree(problem.points);
  const std::vector<Index> seeds = Random(0).permutation(problem.size());
  Trials trials;
  if (system_size >= problem.size() && problem.size() <= kMostWhole) {
    trials.clusters = {problem};
    trials.scored = problem.size();
  } else {
    // Only a cluster's inner points are surrounded as they would be in the real fit.
    const Index size = std::min(system_size + 1, kLargestCluster);
    const bool large = size == kLargestCluster;
    trials.scored = std::max(Index{1}, size / (large ? 2 : 8));
    std::vector<PointId> members(size);
    for (Index i = 0; i < (large ? kFewestClusters : std::min(kPointsInClusters / size, problem.size())); ++i) {
      tree.nearest(problem.points.row(seeds[i]), members);
      trials.clusters.push_back(problem.subset(members));
    }
  }
  if (problem.size() == 1) return trials;

  constexpr Index kProbes = 101;
  std::vector<double> gaps;
  std::array<PointId, 2> pair{};
  for (Index i = 0; i < std::min(kProbes, problem.size()); ++i) {
    tree.nearest(problem.points.row(seeds[i]), pair);
    gaps.push_back(tree.distance(problem.points.row(seeds[i]), pair[1]));
  }
  std::ranges::sort(gaps);
  trials.extent = trials.spacing = gaps[gaps.size() / 2];
  for (const Problem& cluster : trials.clusters) {
    trials.extent = std::max(trials.extent, Bounds(cluster.points).longest_side());
  }
  return trials;
}

// The leave-one-out RMSE, or kUnusable if a system is too ill-conditioned for that to be trusted.
double error_of(const Trials& trials, double epsilon, double smoothing, const Vector& spreads) {
  const double unit = spreads.maxCoeff() > 0 ? spreads.maxCoeff() : 1;
  Eigen::Array2d sums = Eigen::Array2d::Zero();  // of squares, and of ones
  parallel_fold(
      std::ssize(trials.clusters), 1,
      [&](Index i, Index /*count*/) -> Eigen::Array2d {
        Problem cluster = trials.clusters[i];
        cluster.kernel.epsilon = epsilon;
        cluster.smoothing *= smoothing;
        const KernelSystem system = system_of(cluster);
        if (system.jittered()) return {kUnusable, 1};
        const KernelFit fit = system.solve(cluster.values);
        // The margin allows for the systems that are not tried.
        if (shortfall(100 * fit.misses, spreads) > 0) return {kUnusable, 1};
        const Matrix residuals = leave_one_out(system, fit.network.weights, trials.scored);
        const auto known = transposed(residuals).array().isFinite();
        return {known.select(transposed(residuals).array() / unit, 0).square().sum(),
                static_cast<double>(known.count())};
      },
      [&](const Eigen::Array2d& part) { sums += part; });
  return sums[1] > 0 ? unit * std::sqrt(sums[0] / sums[1]) : kUnusable;
}

// Candidates lie on a logarithmic scale of kSteps steps.
constexpr int kSteps = 64;
constexpr int kCoarseStep = 8;

double on_scale(int step, double low, double high) {
  return std::exp(std::lerp(std::log(low), std::log(high), static_cast<double>(step) / kSteps));
}

// Step 0 is none. The others run from far below the kernel's value at the points' spacing to well
// above its value across them.
double smoothing_at(int step, const Kernel& kernel, const Trials& trials) {
  if (step == 0) return 0;
  if (!is_scale_invariant(kernel.basis)) return on_scale(step, 1e-12, 1e3);
  const Kernel with_tail{.basis = kernel.basis, .epsilon = kernel.epsilon, .degree = 1};
  const auto size_at = [&](double distance) {
    return std::clamp(1 / scale_for(with_tail, distance).smoothing_factor, 1e-290, 1e290);
  };
  return on_scale(step, 1e-4 * size_at(trials.spacing), 1e2 * size_at(trials.extent));
}

}  // namespace

Tuned tune(const Problem& problem, bool epsilon, bool smoothing, Index system_size) {
  const Trials trials = trials_for(problem, system_size);
  const Vector spreads = spreads_of(problem.values, problem.kernel.degree);
  using Steps = std::array<int, 2>;  // of epsilon, and of smoothing
  const Steps last{epsilon ? kSteps : 0, smoothing ? kSteps : 0};
  std::map<Steps, Tuned> tried;
  Steps best{};
  const auto consider = [&](const Steps& steps) {
    if (steps[0] < 0 || steps[1] < 0 || steps[0] > last[0] || steps[1] > last[1] || tried.contains(steps)) return;
    // Epsilon falls along its scale, so the first candidate, which wins ties, is the best conditioned.
    Kernel kernel = problem.kernel;
    if (epsilon) kernel.epsilon = on_scale(steps[0], 4 / trials.spacing, 0.05 / trials.extent);
    const double factor = smoothing ? smoothing_at(steps[1], kernel, trials) : 1;
    const double error = error_of(trials, kernel.epsilon, factor, spreads);
    tried[steps] = {.epsilon = kernel.epsilon, .smoothing = factor, .error = error};
    if (error < tried[best].error) best = steps;
    report_progress({.stage = "leave-one-out search", .done = std::ssize(tried), .loss = tried[best].error});
  };

  // A coarse grid, then a pattern search from its best point.
  for (int i = 0; i <= last[0]; i += kCoarseStep) {
    for (int j = 0; j <= last[1]; j += kCoarseStep) consider({i, j});
  }
  for (int step = kCoarseStep / 2; step > 0;) {
    const Steps from = best;
    for (const int i : {0, -step, step}) {
      for (const int j : {0, -step, step}) consider({from[0] + i, from[1] + j});
    }
    if (best == from) step /= 2;
  }
  return tried[best];
}

}  // namespace rbfnet::interpolation
