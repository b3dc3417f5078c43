#include "solve/inducing_posterior.hpp"

#include <cmath>

#include "compute/linalg/linalg.hpp"
#include "compute/tiles/tile.hpp"
#include "model/evaluator.hpp"
#include "rbfnet/errors.hpp"
#include "solve/kernel_matrix.hpp"
#include "solve/seeds.hpp"

namespace rbfnet {
namespace {

constexpr Index kPointsPerCenter = 24;  // that place them
constexpr Index kProbes = 128;
constexpr double kLeastCaught = 0.05;  // of a further term's variance
constexpr Index kRowsAtOnce = 1024;
// As a share of the diagonal. Below it, the weights of wide units would follow the rounding errors of the sums.
constexpr double kLeastRidge = 3e-10;

// The factor of `matrix`, with the least share of its diagonal added that leaves it positive definite.
Dense<> root_of(const Dense<>& matrix, double least_share) {
  for (double share = least_share; share < 1; share *= 30) {
    Dense<> root = matrix;
    root.diagonal().array() += share * matrix.diagonal().array() + 1e-300;
    if (cholesky(root)) return root;
  }
  throw NumericalError("the kernel matrix is not positive definite");
}

// A term of the variance a becomes units whose weights have the prior precision K / a. What they cannot follow of it,
// a (1 - k' K^-1 k) on average, counts as noise.
struct Prior {
  Prior(const Kernel& kernel, const Matrix& centers, const Matrix& probes) {
    for (const RadialKernel& radial : kernel.radial) {
      const HiddenLayer units = units_on(radial, centers);
      Dense<> covariance = kernel_matrix(units);
      Dense<> reach(centers.rows(), probes.rows());
      write_activation_rows(PackedLayer<double>(units), probes, reach.data(), centers.rows());
      solve_triangular(root_of(covariance, 1e-12), Op::none, reach);
      const double caught = std::min(snap(reach.squaredNorm() / static_cast<double>(probes.rows())), 1.0);
      const bool kept = terms.empty() || (caught > kLeastCaught && radial.variance > 0);
      missed += radial.variance * (kept ? 1 - caught : 1);
      if (!kept) continue;
      terms.push_back(radial);
      covariance.diagonal().array() += 1e-12;
      precisions.emplace_back(covariance / std::max(radial.variance, 1e-100));
    }
  }

  std::vector<RadialKernel> terms;
  std::vector<Dense<>> precisions;
  double missed = 0;
};

Design design_for(const Kernel& kernel, const Prior& prior, const Matrix& centers, const Sample& probes) {
  Design design;
  design.hidden = units_on(prior.terms[0], centers);
  design.intercept = kernel.intercept;
  design.further = kernel;
  design.further.radial.assign(prior.terms.begin() + 1, prior.terms.end());
  design.activation_offsets.setZero(design.centers() + design.further_columns());
  design.target_offsets.setZero(probes.y.cols());
  if (!kernel.intercept) return design;
  const Vector means = design_rows(design, {.x = probes.x, .y = probes.y}).colwise().mean();
  design.activation_offsets = means.segment(1, design.activation_offsets.size());
  // A row of next to no weight may have a vast working target.
  const Vector weights = as_vector(probes.weights).array() + 1e-300;
  design.target_offsets = transposed(probes.y) * (weights / weights.sum());
  return design;
}

// Each group has an offset, whose prior is worth `ridge` rows of weight 1.
class GroupOffsets {
 public:
  GroupOffsets(const Table& working, double ridge) : points_(working.points), numbers_(working.group_numbers()) {
    totals_.setConstant(std::ranges::max(numbers_) + 1, ridge);
    for (Index i = 0; i < working.size(); ++i) totals_[numbers_[i]] += points_.weights[i];
  }

  // Eliminating an offset takes t t' / total from the Gram matrix, t being the weighted sum of the group's rows.
  void eliminate(const Design& design, Dense<>& gram) const {
    std::vector<Index> order = first_indices(points_.rows());
    std::ranges::stable_sort(order, {}, [&](Index i) { return numbers_[i]; });
    Vector sum = Vector::Zero(design.columns());
    for (Index first = 0; first < points_.rows(); first += kRowsAtOnce) {
      const auto chosen = std::span(order).subspan(first, std::min(kRowsAtOnce, points_.rows() - first));
      Dense<> rows = design_rows(design, points_.subset(chosen).view()).transpose();
      Index finished = 0;
      for (Index i = 0; i < rows.cols(); ++i) {
        const Index group = numbers_[chosen[i]];
        sum += std::sqrt(points_.weights[chosen[i]]) * rows.col(i);
        if (first + i + 1 < points_.rows() && numbers_[order[first + i + 1]] == group) continue;
        rows.col(finished++) = sum / std::sqrt(totals_[group]);
        sum.setZero();
      }
      add_gram(-1, rows.leftCols(finished), Op::none, gram);
    }
  }

  void subtract_from(Dense<>& residuals) const {
    Dense<> sums = Dense<>::Zero(totals_.size(), residuals.cols());
    for (Index i = 0; i < residuals.rows(); ++i) sums.row(numbers_[i]) += points_.weights[i] * residuals.row(i);
    for (Index i = 0; i < residuals.rows(); ++i) residuals.row(i) -= sums.row(numbers_[i]) / totals_[numbers_[i]];
  }

 private:
  const Sample& points_;
  std::vector<Index> numbers_;
  Vector totals_;
};

NetworkParameters network_of(const Kernel& kernel, const Prior& prior, const Design& design, const Dense<>& solution) {
  const Index lead = design.intercept ? 1 : 0;
  const Index features = count_kernel_features(kernel);
  Dense<> coefficients(lead + features, solution.cols());
  coefficients.bottomRows(features) = solution.bottomRows(features);
  if (design.intercept) {
    coefficients.row(0) = solution.row(0) + design.target_offsets.transpose() -
                          design.activation_offsets.transpose().lazyProduct(solution.bottomRows(solution.rows() - 1));
  }
  NetworkParameters network = explicit_network(kernel, coefficients, design.hidden.centers);
  for (Index t = 0; t < std::ssize(prior.terms); ++t) {
    if (prior.terms[t].variance == 0) continue;
    Matrix weights = to_matrix(solution.middleRows(lead + t * design.centers(), design.centers()));
    if (t == 0) {
      network.weights = std::move(weights);
    } else {
      network.terms.insert(network.terms.end() - std::ssize(kernel.curves),
                           {units_on(prior.terms[t], design.hidden.centers), std::move(weights)});
    }
  }
  return network;
}

}  // namespace

Matrix inducing_points(const Table& table, const Kernel& kernel, Index count) {
  const Index used = std::min(table.size(), kPointsPerCenter * count);
  const Matrix points = DataView(table.points.x).slice(0, used).copy();
  return cluster_means(JointSpace(kernel, points), points, count, used);
}

// With A the design, W the weights and P the prior's precision, the weights solve (A' W A + noise P) w = A' W y.
Posterior solve_on_inducing_points(const Table& working, const RecipePart& part, const Matrix& centers,
                                   const AllRows* all) {
  const Kernel& kernel = part.kernel;
  const Sample probes = working.last(kProbes).points;
  const Prior prior(kernel, centers, probes.x);
  const double noise = std::max(part.alpha + prior.missed * as_vector(working.points.weights).mean(), 1e-15);
  const Design design = design_for(kernel, prior, centers, probes);
  Dense<> gram = Dense<>::Zero(design.columns(), design.columns());
  if (all != nullptr) {
    gram = all->rows.gram(design) / all->weight_unit;
  } else {
    add_to_gram(design, working.points.view(), gram);
  }
  std::optional<GroupOffsets> groups;
  if (kernel.group_variance > 0 && !working.groups.empty())
    groups.emplace(working, noise / kernel.group_variance).eliminate(design, gram);

  const Index unknowns = design.unknowns();
  Dense<> system = gram.topLeftCorner(unknowns, unknowns);
  Index next = design.intercept ? 1 : 0;
  for (const Dense<>& precision : prior.precisions) {
    system.block(next, next, centers.rows(), centers.rows()) += noise * precision;
    next += centers.rows();
  }
  system.diagonal().tail(unknowns - next).array() += noise;
  Dense<> root = root_of(system, kLeastRidge);
  Dense<> solution = gram.bottomLeftCorner(design.outputs(), unknowns).transpose();
  solve_cholesky(root, solution);

  Posterior posterior;
  posterior.network = network_of(kernel, prior, design, solution);
  posterior.residuals = to_dense(working.points.y) - sums_at(posterior.network, working.points.x);
  if (groups) groups->subtract_from(posterior.residuals);
  // A point of weight s has the leverage s a' (A' W A + noise P)^-1 a.
  posterior.left_out = [design, root = std::move(root), points = working.points,
                        residuals = posterior.residuals](std::span<const Index> chosen) {
    const Sample own = points.subset(chosen);
    Dense<> rows = design_rows(design, {.x = own.x, .y = own.y}).leftCols(design.unknowns());
    divide_by_root(root, rows);
    const Vector reaches = rows.rowwise().squaredNorm();
    const Vector freedom = (1 - as_vector(own.weights).cwiseProduct(reaches).array()).max(1e-6);
    return LeftOut{freedom.cwiseInverse().asDiagonal() * residuals(chosen, Eigen::placeholders::all), freedom,
                   reaches.cwiseQuotient(freedom)};
  };
  return posterior;
}

}  // namespace rbfnet
