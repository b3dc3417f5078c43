// The public Interpolator: its checks, its choice of method and its file.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <iomanip>
#include <mutex>

#include "base/checks.hpp"
#include "compute/parallel.hpp"
#include "model/file/records.hpp"
#include "solve/tail.hpp"
#include "train/interpolate/interpolant.hpp"
#include "train/interpolate/span.hpp"
#include "train/interpolate/tuning.hpp"

namespace rbfnet {
namespace {

using namespace interpolation;

void check_values(const DataView& values, Index rows) {
  require(values.rows() == rows, "Expected the first axis of `d` to have length ", rows, ".");
  require(values.cols() > 0, "`d` must hold at least one value for each point.");
  require_finite(values, "`d`");
}

// Fills in the defaults that need no search.
void check_and_complete(const DataView& points, const DataView& values, InterpolationOptions& options) {
  const Index rows = points.rows();
  require(points.cols() > 0, "`y` must have at least one column.");
  require_finite(points, "`y`");
  check_values(values, rows);
  require(options.smoothing.size() <= 1 || std::ssize(options.smoothing) == rows,
          "Expected `smoothing` to be a scalar or have shape (", rows, ",).");
  if (options.smoothing.size() > 1) require_finite(options.smoothing, "`smoothing`");
  for (const double smoothing : options.smoothing) require_non_negative(smoothing, "`smoothing`");
  if (!options.epsilon && is_scale_invariant(options.kernel)) options.epsilon = 1;
  require_positive(options.epsilon.value_or(1), "`epsilon`");
  require(options.neighbors.value_or(1) >= 1, "`neighbors` must be at least 1.");
  require(options.feature_names.empty() || std::ssize(options.feature_names) == points.cols(),
          "feature_names must have one name for each column of `y`.");

  constexpr int kHighestDegree = 1000;
  const int degree = options.degree.emplace(options.degree.value_or(std::max(definiteness(options.kernel).degree, 0)));
  require(degree >= -1, "`degree` must be at least -1.");
  require(degree <= kHighestDegree, "`degree` must be at most ", kHighestDegree, ".");
  const double needed = std::max(1.0, count_terms(points.cols(), degree));
  require(static_cast<double>(std::min(rows, options.neighbors.value_or(rows))) >= needed, "At least ", std::fixed,
          std::setprecision(0), needed, " data points are required when `degree` is ", degree,
          " and the number of dimensions is ", points.cols(), ".");
}

// Smoothing that is yet to be chosen is 1, and epsilon likewise.
Merged problem_of(const Matrix& points, const Matrix& values, const InterpolationOptions& options) {
  const std::vector<double> one{1};
  Merged merged = merge_rows(points, values, options.smoothing.empty() ? one : options.smoothing);
  merged.problem.kernel = {.basis = options.kernel, .epsilon = options.epsilon.value_or(1), .degree = *options.degree};
  merged.problem.feature_names = options.feature_names;
  return merged;
}

// The points in each system that is solved.
Index system_size(const Problem& problem, const InterpolationOptions& options) {
  const bool patches = options.method == InterpolationMethod::patches;
  return std::min(problem.size(), patches ? patch_size(options.neighbors, problem.dims(), problem.kernel.degree)
                                          : options.neighbors.value_or(problem.size()));
}

std::unique_ptr<Interpolant> fit_as_asked(Problem problem, const InterpolationOptions& options,
                                          InterpolationReport& report) {
  const Index size = system_size(problem, options);
  if (size == problem.size()) return fit_global(std::move(problem), report);
  if (options.method == InterpolationMethod::patches) return fit_patches(problem, size, report);
  return fit_neighbors(problem, size, report);
}

// Chooses what `options` leaves open, and records the choices there.
std::unique_ptr<Interpolant> tune_and_fit(Problem problem, InterpolationOptions& options, InterpolationReport& report) {
  const bool free_epsilon = !options.epsilon;
  const bool free_smoothing = options.smoothing.empty();
  const Index size = system_size(problem, options);
  require_memory_for_system(size);
  if (!free_epsilon && !free_smoothing) return fit_as_asked(std::move(problem), options, report);

  const Tuned tuned = tune(problem, free_epsilon, free_smoothing, size);
  problem.kernel.epsilon = tuned.epsilon;
  problem.smoothing *= tuned.smoothing;
  if (free_smoothing) options.smoothing = {tuned.smoothing};
  if (std::isfinite(tuned.error)) report.validation_error = tuned.error;
  // The whole problem can be worse conditioned than the clusters that chose epsilon.
  constexpr int kMostRetreats = 6;
  for (int retreat = 0;; ++retreat, problem.kernel.epsilon *= 1.5) {
    options.epsilon = problem.kernel.epsilon;
    std::unique_ptr<Interpolant> interpolant = fit_as_asked(problem, options, report);
    if (!free_epsilon || report.warnings.empty() || retreat == kMostRetreats) return interpolant;
    report.validation_error.reset();
    report.condition.reset();
  }
}

// The span of all the points, which is found when the first queries come.
class WholeSpan {
 public:
  /// Returns its dimensions, and adds a warning if any of the queries leaves it.
  Index check(const Matrix& points, int degree, const DataView& x, std::vector<std::string>& warnings) const {
    // Beyond space, points seldom fill their dimensions, and only a linear tail relies on it.
    if (degree < 1 && points.cols() > 3) return points.cols();
    std::call_once(found_, [&] {
      Polynomial frame;
      fit_axes(points, {}, frame);
      dims_ = spanned_dims(frame);
      if (dims_ < points.cols()) flat_.emplace(points, std::move(frame));
    });
    if (!flat_) return dims_;
    std::atomic<bool> left = false;
    parallel_ranges(x.rows(), task_size(x.rows(), 100 * x.cols()), [&](Index first, Index count) {
      for (Index row = first; row < first + count && !left; ++row) {
        if (flat_->excludes(x, row)) left = true;
      }
    });
    if (left) warnings.push_back(span_warning(dims_, false));
    return dims_;
  }

 private:
  mutable std::once_flag found_;
  mutable Index dims_ = 0;
  mutable std::optional<Span> flat_;
};

// Passes fields on to a RecordWriter or RecordReader under a prefix. An empty optional has no record.
template <class Visit>
struct Prefixed {
  Visit visit;
  std::string prefix;

  template <class Field>
  void operator()(const char* key, Field& field) const {
    if constexpr (!requires { field.has_value(); }) {
      visit(prefix + key, field);
    } else if constexpr (std::is_const_v<Field>) {
      if (field) visit(prefix + key, *field);
    } else {
      if (visit.file.contains(prefix + key)) visit(prefix + key, field.emplace());
    }
  }
};

template <class AnyState, class Visit>
void for_each_record(AnyState& state, Visit visit) {
  const Prefixed<Visit> record{visit, "interpolator."};
  record("points", state.points);
  record("values", state.values);
  record("kernel", state.options.kernel);
  record("epsilon", state.options.epsilon);
  record("smoothing", state.options.smoothing);
  record("degree", state.options.degree);
  record("neighbors", state.options.neighbors);
  record("method", state.options.method);
  record("feature_names", state.options.feature_names);
  for_each_interpolation_field(state.report, Prefixed<Visit>{visit, "interpolator.report."});
}

}  // namespace

struct Interpolator::State {
  /// Merges the rows, and returns the problem that they pose.
  Problem pose() {
    Merged merged = problem_of(points, values, options);
    point_of_row = std::move(merged.point_of_row);
    report.n_points = merged.problem.size();
    report.merged_rows = points.rows() - report.n_points;
    return std::move(merged.problem);
  }

  Matrix points;
  Matrix values;
  InterpolationOptions options;
  InterpolationReport report;
  std::vector<Index> point_of_row;
  std::unique_ptr<Interpolant> interpolant;
  WholeSpan span;
};

Interpolator::Interpolator(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Interpolator::Interpolator(const DataView& points, const DataView& values, InterpolationOptions options,
                           const Execution& execution) {
  const ExecutionScope scope(execution);
  check_and_complete(points, values, options);
  auto state = std::make_shared<State>();
  state->points = points.copy();
  state->values = values.copy();
  state->options = std::move(options);
  state->interpolant = tune_and_fit(state->pose(), state->options, state->report);
  state_ = std::move(state);
}

Interpolator Interpolator::with_values(const DataView& values, const Execution& execution) const {
  const ExecutionScope scope(execution);
  check_values(values, points().rows());
  auto state = std::make_shared<State>();
  state->points = points();
  state->values = values.copy();
  state->options = options();
  state->report.condition = report().condition;
  state->interpolant = state_->interpolant->with_values(state->pose(), state->report);
  return Interpolator(std::move(state));
}

std::vector<std::string> Interpolator::evaluate(const DataView& x, bool gradients, double* out,
                                                const Execution& execution) const {
  // Local methods sort their queries, a bounded number at a time.
  constexpr Index kMostAtOnce = Index{1} << 22;
  require(x.cols() == points().cols(), "Expected the second axis of `x` to have length ", points().cols(), ".");
  require_finite(x, "`x`");
  const ExecutionScope scope(execution);
  const Index each = values().cols() * (gradients ? x.cols() : 1);
  std::vector<std::string> warnings;
  const Index dims = state_->span.check(points(), *options().degree, x, warnings);
  for (Index first = 0; first < x.rows(); first += kMostAtOnce) {
    const DataView part = x.slice(first, std::min(kMostAtOnce, x.rows() - first));
    std::ranges::move(state_->interpolant->evaluate(part, gradients, dims, out + first * each),
                      std::back_inserter(warnings));
  }
  if (const auto at = first_non_finite(DataView(out, x.rows(), each))) {
    throw std::invalid_argument(text("`x` is so far from the data at row ", at->first, " that the kernel overflows"));
  }
  return warnings;
}

Interpolated Interpolator::predict(const DataView& x, const Execution& execution) const {
  Interpolated result{.values = Matrix(x.rows(), values().cols()), .warnings = {}};
  result.warnings = evaluate(x, false, result.values.data(), execution);
  return result;
}

Interpolated Interpolator::gradient(const DataView& x, const Execution& execution) const {
  Interpolated result{.values = Matrix(x.rows(), values().cols() * x.cols()), .warnings = {}};
  result.warnings = evaluate(x, true, result.values.data(), execution);
  return result;
}

Matrix Interpolator::leave_one_out(const Execution& execution) const {
  const ExecutionScope scope(execution);
  // The interpolant's residuals are those of the merged values.
  const Matrix of_points = state_->interpolant->leave_one_out();
  const Matrix merged = problem_of(points(), values(), options()).problem.values;
  Matrix residuals = values();
  for (Index row = 0; row < residuals.rows(); ++row) {
    const Index point = state_->point_of_row[row];
    for (Index k = 0; k < residuals.cols(); ++k) {
      residuals(row, k) = (residuals(row, k) - merged(point, k)) + of_points(point, k);
    }
  }
  return residuals;
}

const Matrix& Interpolator::points() const { return state_->points; }
const Matrix& Interpolator::values() const { return state_->values; }
const InterpolationOptions& Interpolator::options() const { return state_->options; }
const InterpolationReport& Interpolator::report() const { return state_->report; }
std::optional<Network> Interpolator::network() const { return state_->interpolant->network(); }

ModelFile Interpolator::to_file() const {
  const std::optional<Network> whole = network();
  ModelFile file = whole ? ModelFile(*whole) : ModelFile();
  for_each_record(*state_, RecordWriter{file});
  return file;
}

Interpolator Interpolator::from_file(const ModelFile& file, const Execution& execution) {
  const ExecutionScope scope(execution);
  return rbfnet::from_file([&] {
    auto state = std::make_shared<State>();
    for_each_record(*state, RecordReader{file});
    require(state->options.epsilon && !state->options.smoothing.empty(), "epsilon or smoothing is missing");
    check_and_complete(state->points, state->values, state->options);
    Problem problem = state->pose();
    const Index size = system_size(problem, state->options);
    if (size < problem.size()) {
      require_memory_for_system(size);
      state->interpolant = fit_as_asked(std::move(problem), state->options, state->report);
    } else {
      const Network whole = file.network();
      require(whole.n_features() == problem.dims() && whole.n_outputs() == problem.outputs(),
              "the network does not match the interpolator's data");
      state->interpolant = restore_global(std::move(problem), whole);
    }
    return Interpolator(std::move(state));
  });
}

}  // namespace rbfnet
