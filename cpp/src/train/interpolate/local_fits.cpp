#include "train/interpolate/local_fits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/parallel.hpp"
#include "compute/simd/kernels.hpp"
#include "solve/tail.hpp"
#include "train/interpolate/span.hpp"

namespace rbfnet::interpolation {
namespace {

// Beyond this, the lanes' matrices outgrow the cache and one system at a time does better.
constexpr Index kMostPointsInLanes = 256;

Polynomial blank_tail(Index dims, int degree) {
  if (degree <= 0) return {};
  return {.degree = degree, .origin = std::vector<double>(dims), .axes = Matrix(dims, dims)};
}

}  // namespace

LocalProblem::LocalProblem(const Problem& original)
    : order(spatial_order(original.points)),
      problem(original.subset(order)),
      tree(problem.points),
      spreads(spreads_of(problem.values, problem.kernel.degree)) {}

Matrix LocalProblem::in_original_order(const Matrix& rows) const {
  Matrix result(rows.rows(), rows.cols());
  for (Index i = 0; i < rows.rows(); ++i) std::copy_n(rows.row(i), rows.cols(), result.row(order[i]));
  return result;
}

void SpanWatch::note(Index dims) {
  for (Index least = least_left_; dims < least && !least_left_.compare_exchange_weak(least, dims);) {
  }
}

void SpanWatch::add_warning(std::vector<std::string>& warnings) const {
  if (least_left_ < whole_dims_) warnings.push_back(span_warning(least_left_, true));
}

LocalFits::LocalFits(const LocalProblem& local, Index size)
    : problem_(local.problem),
      spreads_(local.spreads),
      size_(size),
      terms_(static_cast<Index>(count_terms(problem_.dims(), problem_.kernel.degree))),
      header_(1 + (terms_ > 1 ? problem_.dims() * (1 + problem_.dims()) : 0)),
      lanes_(kernels<double>().lanes),
      misses_(Vector::Zero(problem_.outputs())),
      points_(size, problem_.dims()),
      tail_(blank_tail(problem_.dims(), problem_.kernel.degree)),
      monomials_(tail_),
      responses_(2 * round_up(size, lanes_)) {}

void LocalFits::allocate_lanes() {
  const Index outputs = problem_.outputs();
  SmallSystems systems{};
  systems.basis = problem_.kernel.basis;
  systems.points = size_;
  systems.dims = problem_.dims();
  systems.terms = terms_;
  systems.outputs = outputs;
  systems.dependent_term = kDependentTerm;
  const std::array<std::pair<double**, Index>, 7> panels{
      {{&systems.coordinates, size_ * problem_.dims()},
       {&systems.inverse_width, 1},
       {&systems.smoothing, size_},
       {&systems.polynomials, terms_ * size_},
       {&systems.values, outputs * size_},
       {&systems.solution, outputs * (terms_ + size_)},
       {&systems.workspace, small_systems_workspace(size_, terms_)}}};
  Index total = 0;
  for (const auto& panel : panels) total += panel.second * lanes_;
  storage_ = Buffer<double>(total);
  double* next = storage_.data();
  for (const auto& [start, count] : panels) *start = std::exchange(next, next + count * lanes_);
  std::fill(storage_.data(), systems.workspace, 0.0);
  systems_ = systems;
}

void LocalFits::fit(std::span<const PointId> members, double* records, std::span<const Index> essential) {
  const Index count = std::ssize(members) / size_;
  const bool in_lanes =
      size_ <= kMostPointsInLanes && problem_.kernel.degree >= definiteness(problem_.kernel.basis).degree;
  if (in_lanes && !systems_) allocate_lanes();
  for (Index first = 0; first < count; first += lanes_) {
    const Index used = std::min(lanes_, count - first);
    const auto members_of = [&](Index lane) { return &members[(first + lane) * size_]; };
    const auto record_of = [&](Index lane) { return records + (first + lane) * record_size(); };
    if (in_lanes) {
      for (Index lane = 0; lane < used; ++lane) pack(members_of(lane), lane, record_of(lane));
      solve_small_systems(*systems_);
    }
    for (Index lane = 0; lane < used; ++lane) {
      if (in_lanes && unpack(members_of(lane), lane, record_of(lane))) continue;
      fit_alone(members_of(lane), essential.empty() ? size_ : essential[first + lane], record_of(lane));
    }
  }
}

// What is taken off the values before solving, and added to the constant term after.
double LocalFits::offset(const PointId* members, Index output) const {
  return terms_ > 0 ? problem_.values(members[0], output) : 0;
}

void LocalFits::write_header(double width, const Polynomial& tail, double* record) const {
  record[0] = width;
  if (terms_ > 1) std::copy_n(tail.axes.data(), tail.axes.size(), std::ranges::copy(tail.origin, record + 1).out);
}

void LocalFits::pack(const PointId* members, Index lane, double* record) {
  const SmallSystems& systems = *systems_;
  const Index dims = problem_.dims();
  double extent = 0;
  for (Index k = 0; k < dims; ++k) {
    double low = problem_.points(members[0], k);
    double high = low;
    for (Index i = 0; i < size_; ++i) {
      const double x = systems.coordinates[(i * dims + k) * lanes_ + lane] = points_(i, k) =
          problem_.points(members[i], k);
      low = std::min(low, x);
      high = std::max(high, x);
    }
    extent = std::max(extent, high - low);
  }
  const Scale scale = scale_for(problem_.kernel, extent);
  if (terms_ > 1) fit_axes(points_, {}, tail_);
  write_header(scale.width, tail_, record);

  systems.inverse_width[lane] = 1 / scale.width;
  for (Index i = 0; i < size_; ++i) {
    const auto at = [&](Index column) { return (column * size_ + i) * lanes_ + lane; };
    systems.smoothing[at(0)] = scale.carry(problem_.smoothing[members[i]]);
    const double* monomials = monomials_.at(points_, i);
    for (Index j = 0; j < terms_; ++j) systems.polynomials[at(j)] = j == 0 ? 1 : monomials[j - 1];
    for (Index k = 0; k < problem_.outputs(); ++k) {
      systems.values[at(k)] = problem_.values(members[i], k) - offset(members, k);
    }
  }
}

// False if the lane's solution is not good enough to keep.
bool LocalFits::unpack(const PointId* members, Index lane, double* record) {
  constexpr double kGoodEnough = kMissed / 100;
  const SmallSystems& systems = *systems_;
  const auto residual = [&](Index at) { return std::abs(systems.values[at * lanes_ + lane]); };
  for (Index k = 0; k < problem_.outputs(); ++k) {
    for (Index i = 0; i < size_; ++i) {
      if (!(residual(k * size_ + i) <= kGoodEnough * spreads_[k])) return false;
    }
  }
  for (Index k = 0; k < problem_.outputs(); ++k) {
    for (Index i = 0; i < size_; ++i) misses_[k] = std::max(misses_[k], residual(k * size_ + i));
    const Index start = k * (terms_ + size_);
    for (Index i = start; i < start + terms_ + size_; ++i) record[header_ + i] = systems.solution[i * lanes_ + lane];
    record[header_ + start] += offset(members, k);
  }
  return true;
}

void LocalFits::fit_alone(const PointId* members, Index essential, double* record) {
  Problem part = problem_.subset({members, members + size_});
  KernelFit fit = system_of(part).solve(part.values);
  if (essential < size_ && shortfall(fit.misses, spreads_) > 0) {
    // From far enough away, the points of a cluster cannot be told apart.
    constexpr double kSlight = 1e-8;
    auto others = part.smoothing.tail(size_ - essential);
    others = others.cwiseMax(kSlight / scale_for(part.kernel, Bounds(part.points).longest_side()).smoothing_factor);
    KernelFit relaxed = system_of(part).solve(part.values);
    if (shortfall(relaxed.misses, spreads_) < shortfall(fit.misses, spreads_)) fit = std::move(relaxed);
  }
  const NetworkParameters& network = fit.network;
  misses_ = misses_.cwiseMax(fit.misses);
  write_header(network.hidden.widths[0], network.tail, record);
  double* next = record + header_;
  for (Index k = 0; k < problem_.outputs(); ++k) {
    for (Index j = 0; j < terms_; ++j) *next++ = j == 0 ? network.bias[k] : network.tail.coefficients(j - 1, k);
    for (Index i = 0; i < size_; ++i) *next++ = network.weights(i, k);
  }
}

void LocalFits::evaluate(const PointId* members, const double* record, const double* x, double* values,
                         double* gradients) {
  const BasisKernels<double>& basis = kernels<double>().of(problem_.kernel.basis);
  const Index dims = problem_.dims();
  const Index padded = round_up(size_, lanes_);
  const double sharpness = basis.rate / record[0] / record[0];
  double* responses = responses_.data();
  double* slopes = gradients != nullptr ? responses + padded : nullptr;
  for (Index i = 0; i < size_; ++i) {
    const double* point = problem_.points.row(members[i]);
    double square = 0;
    for (Index k = 0; k < dims; ++k) square += (x[k] - point[k]) * (x[k] - point[k]);
    responses[i] = square * sharpness;
  }
  std::fill(responses + size_, responses + padded, 0.0);
  basis.respond(responses, padded, responses, slopes);
  if (terms_ > 1) {
    std::copy_n(record + 1, dims, tail_.origin.data());
    std::copy_n(record + 1 + dims, dims * dims, tail_.axes.data());
  }

  using Numbers = Eigen::Map<const Vector>;
  const double* monomials = monomials_.at(DataView(x, 1, dims), 0);
  for (Index output = 0; output < problem_.outputs(); ++output) {
    const double* coefficients = record + header_ + output * (terms_ + size_);
    const double* weights = coefficients + terms_;
    const auto tail_of = [&](const double* terms) {
      return Numbers(coefficients + 1, monomials_.count()).dot(Numbers(terms, monomials_.count()));
    };
    values[output] = Numbers(weights, size_).dot(Numbers(responses, size_)) + tail_of(monomials);
    if (terms_ > 0) values[output] += coefficients[0];
    for (Index k = 0; k < dims && gradients != nullptr; ++k) {
      double sum = 0;
      for (Index i = 0; i < size_; ++i) sum += weights[i] * slopes[i] * (x[k] - problem_.points(members[i], k));
      gradients[output * dims + k] = 2 * sharpness * sum + tail_of(monomials_.derivatives(k));
    }
  }
}

void LocalFits::watch_span(const PointId* members, const DataView& x, Index row, SpanWatch& watch) const {
  if (terms_ <= 1) return;
  const Index dims = spanned_dims(tail_);
  if (!watch.cares_about(dims)) return;
  if (Span(problem_.subset({members, members + size_}).points, tail_).excludes(x, row)) watch.note(dims);
}

}  // namespace rbfnet::interpolation
