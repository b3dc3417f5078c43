// A partition of unity: F(x) = sum over balls of weight(x) * (the ball's local interpolant)(x).
// Each local fit holds every point in its ball, so F passes through the data. It holds at least as
// many again from around the ball, since a fit is worst near its edge.
#include <algorithm>
#include <cmath>

#include "base/checks.hpp"
#include "compute/parallel.hpp"
#include "compute/partition_of_unity.hpp"
#include "solve/tail.hpp"
#include "train/interpolate/cover.hpp"
#include "train/interpolate/interpolant.hpp"
#include "train/interpolate/local_fits.hpp"

namespace rbfnet::interpolation {
namespace {

constexpr Index kPatchesPerTask = 64;

// Unit vectors along the axes and the diagonals.
std::vector<Place> compass(Index dims) {
  std::vector<Place> directions;
  for (Index k = 0; k < dims; ++k) {
    for (const double sign : {-1.0, 1.0}) directions.emplace_back()[k] = sign;
  }
  for (unsigned corner = 0; corner < 1U << dims && dims > 1; ++corner) {
    Place& diagonal = directions.emplace_back();
    for (Index k = 0; k < dims; ++k) diagonal[k] = ((corner >> k & 1U) != 0 ? 1 : -1) / std::sqrt(dims);
  }
  return directions;
}

class Patches final : public Interpolant {
 public:
  Patches(const Problem& problem, Index size, InterpolationReport& report)
      : local_(problem),
        size_(size),
        directions_(compass(problem.dims())),
        core_(size - std::ssize(directions_)),
        cover_(local_.problem.points, local_.tree, core_ / 2),
        record_size_(LocalFits(local_, size).record_size()) {
    const Index count = std::ssize(cover_.balls());
    require_memory(
        static_cast<double>(count) * static_cast<double>(sizeof(double) * record_size_ + sizeof(PointId) * size),
        text("Fitting ", count, " patches"), "Use neighbors=50 without method='patches', or fewer outputs.");
    members_.resize(count * size);
    records_ = Buffer<double>(count * record_size_);
    Vector misses = Vector::Zero(problem.outputs());
    Index done = 0;
    parallel_fold(
        count, kPatchesPerTask, [&](Index first, Index part) { return fit(first, part); },
        [&](const Vector& found) {
          misses = misses.cwiseMax(found);
          done = std::min(done + kPatchesPerTask, count);
          report_progress({.stage = "patches", .done = done, .total = count});
        });
    report.method = "patches";
    report.n_patches = count;
    report.residual = misses.maxCoeff();
    report.warnings = warnings_for(misses, local_.spreads, problem.kernel);
  }

  std::vector<std::string> evaluate(const DataView& x, bool gradients, Index whole_dims, double* out) const override {
    constexpr Index kQueriesPerTask = 512;
    const std::vector<PointId> order = spatial_order(x);
    SpanWatch watch(whole_dims);
    parallel_ranges(x.rows(), kQueriesPerTask, [&](Index first, Index count) {
      blend(x, std::span(order).subspan(first, count), gradients, watch, out);
    });
    std::vector<std::string> warnings;
    watch.add_warning(warnings);
    return warnings;
  }

  // With the patches held fixed, a point's residual is the blend of its residuals in each.
  Matrix leave_one_out() const override {
    const Problem& problem = local_.problem;
    Matrix residuals(problem.size(), problem.outputs());
    std::vector<Cover::Share> shares;
    parallel_fold(
        std::ssize(cover_.balls()), 1,
        [&](Index patch, Index /*one*/) {
          const Index count = count_in_ball(patch);
          if (count == 0) return std::pair(patch, Matrix());
          const Problem part = problem.subset(members_of(patch));
          const KernelSystem system = system_of(part);
          Matrix found = interpolation::leave_one_out(system, system.solve(part.values).network.weights, count);
          return std::pair(patch, std::move(found));
        },
        [&](const std::pair<Index, Matrix>& result) {
          const auto& [patch, found] = result;
          for (Index i = 0; i < found.rows(); ++i) {
            const PointId point = members_of(patch)[i];
            cover_.shares_at(problem.points.row(point), shares);
            const auto share = std::ranges::find(shares, patch, &Cover::Share::ball);
            if (share != shares.end()) transposed(residuals).col(point) += share->weight * transposed(found).col(i);
          }
        });
    return local_.in_original_order(residuals);
  }

  std::unique_ptr<Interpolant> with_values(Problem problem, InterpolationReport& report) const override {
    return fit_patches(problem, size_, report);
  }

 private:
  std::span<const PointId> members_of(Index patch) const { return std::span(members_).subspan(patch * size_, size_); }

  Index count_in_ball(Index patch) const {
    const Cover::Ball& ball = cover_.balls()[patch];
    const auto core = members_of(patch).first(core_);
    const auto inside = [&](PointId id) { return local_.tree.distance(ball.center.data(), id) <= ball.radius; };
    return std::ranges::partition_point(core, inside) - core.begin();
  }

  // Returns the misses.
  Vector fit(Index first, Index count) {
    std::vector<Index> essential;
    for (Index patch = first; patch < first + count; ++patch) {
      choose_members(cover_.balls()[patch].center, std::span(members_).subspan(patch * size_, size_));
      essential.push_back(count_in_ball(patch));
    }
    LocalFits fits(local_, size_);
    fits.fit(std::span(members_).subspan(first * size_, count * size_), &records_[first * record_size_], essential);
    return fits.misses();
  }

  // The nearest points may all lie on one survey line, or on one side of a hole, and say nothing of
  // the slope across it. So the farthest of them give way to the next point in each direction.
  void choose_members(const Place& center, std::span<PointId> members) const {
    constexpr int kDoublings = 7;
    constexpr double kCone = 0.6;
    local_.tree.nearest(center.data(), members);
    const double radius = local_.tree.distance(center.data(), members.back());
    auto replaced = members.end();
    for (const Place& direction : directions_) {
      for (int doubling = 1; doubling <= kDoublings; ++doubling) {
        const double reach = std::ldexp(radius, doubling);
        Place probe{};
        for (Index k = 0; k < kMostCoverDims; ++k) probe[k] = center[k] + reach * direction[k];
        const std::optional<PointId> found = local_.tree.nearest_within(probe.data(), kCone * reach);
        if (!found || std::ranges::find(members, *found) != members.end()) continue;
        *--replaced = *found;
        break;
      }
    }
  }

  void blend(const DataView& x, std::span<const PointId> rows, bool gradients, SpanWatch& watch, double* out) const {
    const Index dims = x.cols();
    const Index outputs = local_.problem.outputs();
    const Index each = outputs * (gradients ? dims : 1);
    LocalFits fits(local_, size_);
    std::vector<Cover::Share> shares;
    std::vector<double> values(outputs);
    std::vector<double> slopes(outputs * dims);
    std::vector<double> base(outputs);
    for (const PointId row : rows) {
      Place query{};
      for (Index k = 0; k < dims; ++k) query[k] = x(row, k);
      cover_.shares_at(query.data(), shares);
      double* to = out + row * each;
      std::fill_n(to, each, 0.0);
      LocalBlend sum(to, outputs);
      for (const Cover::Share& share : shares) {
        fits.evaluate(members_of(share.ball).data(), &records_[share.ball * record_size_], query.data(), values.data(),
                      gradients ? slopes.data() : nullptr);
        fits.watch_span(members_of(share.ball).data(), x, row, watch);
        if (&share == shares.data()) base = values;
        gradients ? sum.add_slopes(share.weight, std::span(share.slope).first(dims), values.data(), base.data(),
                                   slopes.data())
                  : sum.add_values(share.weight, values.data());
      }
    }
  }

  LocalProblem local_;
  Index size_;
  std::vector<Place> directions_;
  Index core_;  // a patch begins with this many nearest points, in order, and they include its ball's
  Cover cover_;
  Index record_size_;
  std::vector<PointId> members_;
  Buffer<double> records_;
};

}  // namespace

std::unique_ptr<Interpolant> fit_patches(const Problem& problem, Index patch_size, InterpolationReport& report) {
  return std::make_unique<Patches>(problem, patch_size, report);
}

Index patch_size(std::optional<Index> asked, Index dims, int degree) {
  require(dims <= kMostCoverDims, "method='patches' takes points in 1 to 3 dimensions, not ", dims,
          ". Use neighbors=50 instead.");
  constexpr std::array<Index, 4> kDefault{0, 32, 112, 128};
  const auto terms = static_cast<Index>(count_terms(dims, degree));
  const Index least = 2 * std::ssize(compass(dims)) + terms;
  require(asked.value_or(least) >= least, "with method='patches', `neighbors` must be at least ", least);
  return asked.value_or(std::max(kDefault[dims], least + 2 * terms));
}

}  // namespace rbfnet::interpolation
