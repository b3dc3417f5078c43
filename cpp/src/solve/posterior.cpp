#include "solve/posterior.hpp"

#include <cmath>

#include "compute/linalg/linalg.hpp"
#include "compute/neighborhoods.hpp"
#include "model/evaluator.hpp"
#include "model/local_variance.hpp"
#include "rbfnet/errors.hpp"
#include "solve/kernel_system.hpp"

namespace rbfnet {
namespace {

constexpr Index kLargestLoneBlock = 512;
constexpr Index kBlockSize = 256;
constexpr Index kPilotPoints = 32768;
constexpr std::size_t kBlocksInSection = 64;
constexpr int kMostNewtonSteps = 20;
constexpr double kLongestStep = 2;  // in the log of a mean or of the odds
constexpr double kSettled = 0.02;
constexpr int kMostExactSteps = 5;
constexpr double kGradientError = 0.2;

// Moves the belief to the fit, but no point by too much. Returns the weighted root mean square of the whole way.
double step_toward(const Dense<>& fitted, const Vector& weights, Belief& belief) {
  double squares = 0;
  for (Index i = 0; i < fitted.rows(); ++i) {
    const double length =
        moderation(belief.variances[i], fitted.cols()) * (fitted.row(i) - belief.means.row(i)).cwiseAbs().maxCoeff();
    belief.means.row(i) += (fitted.row(i) - belief.means.row(i)) / std::max(length / kLongestStep, 1.0);
    squares += weights[i] * length * length;
  }
  return std::sqrt(squares / weights.sum());
}

// Splits the factors on kernel_features() into the network's tail and curves.
void add_explicit_terms(const Kernel& kernel, const Dense<>& factors, NetworkParameters& network) {
  const Index features = std::ssize(kernel.slopes);
  std::vector<Index> sloped;
  for (Index k = 0; k < features; ++k) {
    if (kernel.slopes[k] > 0) sloped.push_back(k);
  }
  Index row = std::ssize(sloped);
  if (row > 0) {
    network.tail = {.degree = 1,
                    .origin = kernel.origin,
                    .axes = Matrix(row, features),
                    .coefficients = to_matrix(factors.topRows(row))};
    for (Index i = 0; i < row; ++i) network.tail.axes(i, sloped[i]) = kernel.slopes[sloped[i]];
  }
  for (Term curve : kernel.curves) {
    const Index waves = curve.weights.cols();
    curve.weights = to_matrix(product(transposed(curve.weights), Op::transpose, factors.middleRows(row, waves)));
    network.terms.push_back(std::move(curve));
    row += waves;
  }
}

BlockCovariance covariance_of(const Table& table, const RecipePart& part) {
  const Kernel& kernel = part.kernel;
  return {.radial = radial_terms(table, kernel),
          .features = by_point(kernel_features(kernel, table.points.x), kernel.intercept),
          .sizes = Vector::Ones(count_kernel_features(kernel)),
          .intercept = kernel.intercept,
          .alpha = part.alpha};
}

// Raises alpha until rounding leaves the blocks positive definite. A lone point has nothing to be predicted from.
LeftOut conditioned(BlockPosterior& posterior, BlockCovariance& covariance, const Observations& observed) {
  for (int tries = 0; tries < 20; ++tries) {
    if (posterior.condition(covariance, observed)) {
      if (observed.table.size() == 1)
        return {Dense<>::Zero(1, observed.targets.cols()), Vector::Zero(1), Vector::Ones(1)};
      if (std::optional<LeftOut> left_out = posterior.left_out()) return std::move(*left_out);
    }
    covariance.alpha = std::max(10 * covariance.alpha, 1e-14);
  }
  throw NumericalError("the kernel matrix is not positive definite");
}

std::vector<Index> ends_of_runs(Index size) {
  std::vector<Index> ends;
  for (Index end = 0; end < size;) ends.push_back(end = std::min(end + kBlockSize, size));
  return ends;
}

// Without a radial term, blocks are exact, and their cost is linear in the points.
Posterior solve_by_blocks(const Table& working, const RecipePart& part) {
  BlockCovariance covariance = covariance_of(working, part);
  BlockPosterior blocks(ends_of_runs(working.size()), false);
  const Observations observed(working, covariance.intercept, 0);
  const LeftOut all = conditioned(blocks, covariance, observed);
  Posterior posterior;
  posterior.network = explicit_network(part.kernel, blocks.coefficients(), working.points.x);
  posterior.residuals = all.freedom.asDiagonal() * all.residuals;
  posterior.left_out = [all](std::span<const Index> points) {
    return LeftOut{.residuals = all.residuals(points, Eigen::placeholders::all), .freedom = all.freedom(points)};
  };
  return posterior;
}

// Given coefficients, the explicit terms are fixed, and the blocks share nothing.
RoughFit fit_in_blocks(const Table& arranged, const std::vector<Index>& ends, RecipePart part, const RoughFit* pilot) {
  Dense<> prior_means;
  if (pilot != nullptr) {
    prior_means = explicit_sums(part.kernel, pilot->coefficients, arranged.points.x);
    part.kernel = {.radial = part.kernel.radial, .group_variance = part.kernel.group_variance, .intercept = false};
  }
  BlockCovariance covariance = covariance_of(arranged, part);
  covariance.alpha = std::max(covariance.alpha, 1e-15);
  covariance.prior_means = prior_means;
  BlockPosterior blocks(ends);
  RoughFit fit;
  fit.belief = first_belief(arranged, part.likelihood);
  if (pilot != nullptr) fit.belief.means = prior_means;
  const Observations observed =
      settle(blocks, covariance, arranged, part.likelihood, kMostNewtonSteps, About::fit, fit.belief);
  fit.left_out = conditioned(blocks, covariance, observed);
  fit.left_out.variances *= covariance.alpha / std::max(part.alpha, 1e-15);
  fit.scales = blocks.scales();
  fit.coefficients = blocks.coefficients();
  fit.shared_leverages = arranged.size() > 1 ? blocks.shared_leverages() : Vector::Zero(1);
  return fit;
}

}  // namespace

NetworkParameters explicit_network(const Kernel& kernel, const Dense<>& coefficients, Matrix centers) {
  NetworkParameters network;
  network.weights = Matrix(centers.rows(), coefficients.cols());
  network.hidden = units_on(kernel.radial[0], std::move(centers));
  network.bias = to_vector(kernel.intercept ? Vector(coefficients.row(0)) : Vector::Zero(coefficients.cols()));
  add_explicit_terms(kernel, coefficients.bottomRows(count_kernel_features(kernel)), network);
  return network;
}

Dense<> explicit_sums(const Kernel& kernel, const Dense<>& coefficients, const DataView& x) {
  NetworkParameters network = explicit_network(kernel, coefficients, x.slice(0, 1).copy());
  network.hidden.input = {};
  return sums_at(network, x);
}

std::vector<RadialTerm> radial_terms(const Table& table, const Kernel& kernel) {
  const DataView x = table.points.x;
  std::vector<RadialTerm> terms;
  for (const RadialKernel& radial : kernel.radial) {
    if (radial.variance > 0)
      terms.push_back({radial_coordinates(radial, x, x.slice(0, 1)), radial.basis, radial.variance});
  }
  if (kernel.group_variance > 0 && !table.groups.empty()) terms.push_back(group_term(table, kernel.group_variance));
  return terms;
}

Observations observe(const Table& table, const Likelihood& likelihood, const Belief& belief, bool intercept,
                     const Dense<>& prior_means) {
  if (is_plain(likelihood) && prior_means.size() == 0) return {table, intercept, 0};
  Linearization linearization = linearize(likelihood, table.points.x, belief);
  if (prior_means.size() > 0) linearization.offsets -= prior_means;
  return {table.linearized(linearization), intercept,
          likelihood.family == Family::softmax ? static_cast<float>(linearization.directions) : 0};
}

Belief first_belief(const Table& table, const Likelihood& likelihood) {
  Belief belief{.means = to_dense(table.points.y), .variances = Vector::Zero(table.size())};
  if (has_log_link(likelihood.family)) belief.means.setConstant(std::log(likelihood.level));
  if (likelihood.family != Family::softmax) return belief;
  const auto weights = as_vector(table.points.weights);
  const Eigen::ArrayXd shares = ((belief.means.transpose() * weights / weights.sum()).array() + 1) / 2 + 1e-9;
  belief.means.rowwise() =
      (shares.size() == 1 ? (shares / (1 + 2e-9 - shares)).log().eval() : shares.log().eval()).matrix().transpose();
  return belief;
}

Observations settle(BlockPosterior& posterior, const BlockCovariance& covariance, const Table& table,
                    const Likelihood& likelihood, int steps, About about, Belief& belief) {
  const Dense<>& prior_means = covariance.prior_means;
  Observations observed = observe(table, likelihood, belief, covariance.intercept, prior_means);
  if (likelihood.family == Family::gaussian) return observed;
  for (int step = 0; step < steps && posterior.condition(covariance, observed); ++step) {
    const std::optional<LeftOut> left_out = posterior.left_out();
    if (!left_out) break;
    Eigen::ArrayXd remaining = left_out->freedom;  // of the left-out residual
    if (likelihood.family == Family::softmax) {
      belief.variances = left_out->variances.array() * remaining;
    } else if (about == About::held_out) {
      for (Index i = 0; i < table.size(); ++i) {
        remaining[i] /= 1 - (1 - remaining[i]) / static_cast<double>(table.starts[i + 1] - table.starts[i]) + 1e-300;
      }
    }
    Dense<> means = to_dense(observed.table.points.y) - remaining.matrix().asDiagonal() * left_out->residuals;
    if (prior_means.size() > 0) means += prior_means;
    const double length = step_toward(means, observed.weights, belief);
    observed = observe(table, likelihood, belief, covariance.intercept, prior_means);
    if (length < kSettled) break;
  }
  return observed;
}

// So that its memory stays small, a large table is taken in sections, under the explicit terms of its last points.
RoughFit rough_fit(const Table& table, const RecipePart& part) {
  const Matrix& x = table.points.x;
  const Index n = table.size();
  const auto blocks = neighborhoods(JointSpace(part.kernel, x).coordinates(x).unaryExpr(&snap),
                                    n <= kLargestLoneBlock ? 1 : ceil_div(n, kBlockSize));
  std::optional<RoughFit> pilot;
  if (n > 2 * kPilotPoints) pilot = rough_fit(table.last(kPilotPoints), part);
  RoughFit whole;
  whole.belief = {Dense<>(n, table.outputs()), Vector(n)};
  whole.left_out = {Dense<>(n, table.outputs()), Vector(n), Vector(n)};
  whole.shared_leverages.resize(n);
  const std::size_t step = pilot ? kBlocksInSection : blocks.size();
  for (std::size_t first = 0; first < blocks.size(); first += step) {
    std::vector<Index> order;
    std::vector<Index> ends;
    for (const auto& block : std::span(blocks).subspan(first, std::min(step, blocks.size() - first))) {
      order.insert(order.end(), block.begin(), block.end());
      ends.push_back(std::ssize(order));
    }
    const RoughFit own = fit_in_blocks(table.subset(order), ends, part, pilot ? &*pilot : nullptr);
    const std::span<const Index> places = order;
    whole.belief.means(places, Eigen::placeholders::all) = own.belief.means;
    whole.belief.variances(places) = own.belief.variances;
    whole.left_out.residuals(places, Eigen::placeholders::all) = own.left_out.residuals;
    whole.left_out.freedom(places) = own.left_out.freedom;
    whole.left_out.variances(places) = own.left_out.variances;
    whole.shared_leverages(places) = own.shared_leverages;
    whole.scales = (pilot ? *pilot : own).scales;
    whole.coefficients = (pilot ? *pilot : own).coefficients;
  }
  return whole;
}

Posterior solve_exactly(const Table& working, const RecipePart& part) {
  const Kernel& kernel = part.kernel;
  const Matrix& x = working.points.x;
  const bool grouped = kernel.group_variance > 0 && !working.groups.empty();
  if (!grouped && !has_units(kernel)) return solve_by_blocks(working, part);

  KernelSum sum{.variance = kernel.radial[0].variance, .features = kernel_features(kernel, x)};
  for (const RadialKernel& radial : std::span(kernel.radial).subspan(1)) {
    sum.layers.emplace_back(units_on(radial, x), radial.variance);
  }
  const std::size_t predicted = sum.layers.size();
  if (grouped) {
    const RadialTerm groups = group_term(working, kernel.group_variance);
    sum.layers.emplace_back(units_on({.basis = groups.basis}, to_matrix(groups.coordinates)), groups.variance);
  }
  const Vector noise = as_vector(working.points.weights).unaryExpr([&](double w) { return noise_at(part.alpha, w); });
  SmoothingFit fit =
      fit_with_smoothing(units_on(kernel.radial[0], x), sum, working.points.y, noise, kernel.intercept ? 0 : -1);

  Posterior posterior{.network = std::move(fit.network),
                      .residuals = std::move(fit.errors),
                      .left_out = std::move(fit.left_out),
                      .miss = fit.miss};
  NetworkParameters& network = posterior.network;
  const Dense<> weights = to_dense(network.weights);
  network.weights = to_matrix(sum.variance * weights);
  for (auto& [layer, variance] : std::span(sum.layers).first(predicted)) {
    network.terms.push_back({.hidden = std::move(layer), .weights = to_matrix(variance * weights)});
  }
  add_explicit_terms(kernel, product(sum.features, Op::transpose, weights), network);
  return posterior;
}

Posterior solve_likelihood(const Table& table, const RecipePart& part, Belief& belief, const LeastSquares& solve) {
  const auto linearized = [&](const Belief& about) {
    return table.linearized(linearize(part.likelihood, table.points.x, about));
  };
  Table working = linearized(belief);
  for (int solves = 1;; ++solves) {
    Posterior posterior = solve(working);
    if (part.likelihood.family == Family::gaussian || solves == kMostExactSteps) return posterior;
    const Dense<> fitted = to_dense(working.points.y) - posterior.residuals;
    const auto gradient = [&](const Table& problem) -> Dense<> {
      return as_vector(problem.points.weights).asDiagonal() * (to_dense(problem.points.y) - fitted);
    };
    Belief moved = belief;
    step_toward(fitted, as_vector(table.points.weights), moved);
    Table next = linearized(moved);
    if (!((gradient(next) - gradient(working)).norm() > kGradientError * gradient(next).norm())) return posterior;
    belief = std::move(moved);
    working = std::move(next);
  }
}

}  // namespace rbfnet
