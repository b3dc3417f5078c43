// Each query gets the interpolant of its nearest points.
#include <algorithm>
#include <limits>
#include <numeric>

#include "compute/parallel.hpp"
#include "train/interpolate/interpolant.hpp"
#include "train/interpolate/local_fits.hpp"

namespace rbfnet::interpolation {
namespace {

class Neighbors final : public Interpolant {
 public:
  Neighbors(const Problem& problem, Index size) : local_(problem), size_(size) {}

  std::vector<std::string> evaluate(const DataView& x, bool gradients, Index whole_dims, double* out) const override {
    SpanWatch watch(whole_dims);
    auto warnings = warnings_for(run(x, gradients, false, watch, out), local_.spreads, local_.problem.kernel);
    watch.add_warning(warnings);
    return warnings;
  }

  Matrix leave_one_out() const override {
    const Problem& problem = local_.problem;
    Matrix residuals(problem.size(), problem.outputs());
    SpanWatch unwatched(0);
    run(problem.points, false, true, unwatched, residuals.data());
    transposed(residuals) = transposed(problem.values) - transposed(residuals);
    return local_.in_original_order(residuals);
  }

  std::unique_ptr<Interpolant> with_values(Problem problem, InterpolationReport& report) const override {
    return fit_neighbors(problem, size_, report);
  }

 private:
  // Returns the misses.
  Vector run(const DataView& x, bool gradients, bool skip_own_row, SpanWatch& watch, double* out) const {
    const std::vector<PointId> order = spatial_order(x);
    // Groups are large enough to share neighborhoods, and small enough to be cancelled.
    const Index step = std::clamp<Index>(Index{1'000'000'000} / size_ / size_ / size_, 1, 256);
    Vector misses = Vector::Zero(local_.problem.outputs());
    Index done = 0;
    parallel_fold(
        x.rows(), step,
        [&](Index first, Index count) {
          return run_group(x, std::span(order).subspan(first, count), gradients, skip_own_row, watch, out);
        },
        [&](const Vector& found) {
          misses = misses.cwiseMax(found);
          report_progress({.stage = "neighbors", .done = done += step, .total = round_up(x.rows(), step)});
        });
    return misses;
  }

  Vector run_group(const DataView& x, std::span<const PointId> rows, bool gradients, bool skip_own_row,
                   SpanWatch& watch, double* out) const {
    const Index count = std::ssize(rows);
    Matrix queries(count, x.cols());
    std::vector<PointId> found(count * size_);
    std::vector<PointId> nearest(size_ + (skip_own_row ? 1 : 0));
    const auto neighborhood = [&](Index i) { return std::span(found).subspan(i * size_, size_); };
    double reach = std::numeric_limits<double>::infinity();
    for (Index i = 0; i < count; ++i) {
      for (Index k = 0; k < x.cols(); ++k) queries(i, k) = x(rows[i], k);
      reach = local_.tree.neighborhood(queries.row(i), nearest, reach);
      if (skip_own_row) std::ranges::stable_partition(nearest, [&](PointId id) { return id != rows[i]; });
      std::copy_n(nearest.begin(), size_, neighborhood(i).begin());
    }

    // Queries with the same neighborhood share a fit.
    std::vector<Index> sorted(count);
    std::iota(sorted.begin(), sorted.end(), Index{0});
    std::ranges::sort(sorted, [&](Index a, Index b) {
      return std::ranges::lexicographical_compare(neighborhood(a), neighborhood(b));
    });
    std::vector<PointId> members;
    members.reserve(found.size());
    std::vector<Index> fit_of(count);
    for (const Index i : sorted) {
      if (members.empty() || !std::ranges::equal(neighborhood(i), std::span(members).last(size_))) {
        members.insert(members.end(), neighborhood(i).begin(), neighborhood(i).end());
      }
      fit_of[i] = std::ssize(members) / size_ - 1;
    }

    LocalFits fits(local_, size_);
    Buffer<double> records(std::ssize(members) / size_ * fits.record_size());
    fits.fit(members, records.data());
    const Index outputs = local_.problem.outputs();
    std::vector<double> unused(outputs);
    for (Index i = 0; i < count; ++i) {
      double* to = out + rows[i] * outputs * (gradients ? x.cols() : 1);
      fits.evaluate(&members[fit_of[i] * size_], &records[fit_of[i] * fits.record_size()], queries.row(i),
                    gradients ? unused.data() : to, gradients ? to : nullptr);
      fits.watch_span(&members[fit_of[i] * size_], x, rows[i], watch);
    }
    return fits.misses();
  }

  LocalProblem local_;
  Index size_;
};

}  // namespace

std::unique_ptr<Interpolant> fit_neighbors(const Problem& problem, Index neighbors, InterpolationReport& report) {
  report.method = "neighbors";
  return std::make_unique<Neighbors>(problem, neighbors);
}

}  // namespace rbfnet::interpolation
