#include "solve/solve.hpp"

#include <algorithm>
#include <atomic>

#include "base/checks.hpp"
#include "base/memory.hpp"
#include "compute/parallel.hpp"
#include "rbfnet/errors.hpp"
#include "solve/least_squares.hpp"
#include "solve/lms.hpp"

namespace rbfnet {
namespace {

Solution solve_automatically(const LeastSquares& problem, std::uint64_t seed) {
  constexpr double kTolerance = 1e-4;
  std::optional<LinearFit> fit;
  if (const Index passes = cg_passes_affordable(problem); passes > 0)
    fit = solve_by_cg(problem, kTolerance, passes, seed);
  if (!fit || !fit->accurate) fit = solve_by_cholesky(problem);
  if (!fit || !fit->accurate) fit = solve_by_qr(problem, Solver::qr);
  return problem.solution(std::move(*fit));
}

Solution solve_as_asked(const LeastSquares& problem, const FitOptions& options) {
  if (options.solver == Solver::qr || options.solver == Solver::svd) {
    return problem.solution(solve_by_qr(problem, options.solver));
  }
  constexpr double kTolerance = 1e-6;
  constexpr Index kMostPasses = 200;
  std::optional<LinearFit> fit = options.solver == Solver::cg
                                     ? solve_by_cg(problem, options.descent.tol.value_or(kTolerance),
                                                   options.descent.max_epochs.value_or(kMostPasses), options.seed)
                                     : solve_by_cholesky(problem);
  constexpr const char* kWayOut = "Use solver='auto', a larger alpha or narrower widths.";
  if (!fit) {
    throw NumericalError(
        text("the activations are too ill-conditioned for solver='", name(options.solver), "'. ", kWayOut));
  }
  const bool accurate = fit->accurate;
  Solution solution = problem.solution(std::move(*fit));
  if (!accurate) {
    solution.stop_reason = "not converged";
    solution.warnings.push_back(
        text("solver='", name(options.solver), "' did not reach the least-squares solution. ", kWayOut));
  }
  return solution;
}

// Each thread maps a stack and a buffer for OpenBLAS, which tries for ever if it cannot have one. Both are kept.
void require_room_for_threads(double bytes, std::string_view job) {
  constexpr double kMappedByThread = 48e6;
  static std::atomic<int> with_room = 0;
  const int threads = thread_count();
  if (bytes < kWorthChecking || threads <= with_room) return;
  require_within(tightest_ulimit(), bytes + kMappedByThread * (threads - with_room),
                 text(job, " on ", threads, " threads"), "Use fewer threads (n_jobs) or a smaller n_centers.");
  with_room = threads;
}

}  // namespace

bool has_kernel_system(const HiddenLayer& hidden) {
  // A growing basis needs polynomials of the coordinates that it sees, and a tail is not warped.
  const bool warped = std::ranges::any_of(hidden.input.warp.reaches, [](double reach) { return reach > 0; });
  if (warped && definiteness(hidden.basis).degree > 0) return false;
  return !hidden.normalize && std::ranges::min(hidden.widths) == std::ranges::max(hidden.widths);
}

bool has_smoothness_norm(const HiddenLayer& hidden) {
  return definiteness(hidden.basis).degree < 0 && has_kernel_system(hidden);
}

void require_memory_for_solve(Index centers, bool every_row_a_center, Solver solver) {
  const double matrix = sizeof(double) * static_cast<double>(centers) * static_cast<double>(centers);
  if (solver == Solver::svd) {
    // LAPACK counts its workspace, 3 n^2 + 7 n numbers, in a 32-bit integer.
    constexpr Index kMostForSvd = 26'000;
    constexpr const char* kWayOut = "Use solver='qr' or a smaller n_centers.";
    require(centers <= kMostForSvd, "solver='svd' takes at most ", kMostForSvd, " centers, not ", centers, ". ",
            kWayOut);
    // That workspace, the factor and a copy, the two sets of singular vectors, and the penalty.
    require_memory(8 * matrix, text("solver='svd' with ", centers, " centers"), kWayOut);
  }
  require_memory(
      (every_row_a_center ? 1 : 3) * matrix, text("Solving for ", centers, " centers"),
      every_row_a_center ? "Use centers='kmeans' with a few thousand n_centers." : "Use a smaller n_centers.");
  if (!every_row_a_center) require_room_for_threads(3 * matrix, text("Solving for ", centers, " centers"));
}

Solution solve_weights(const Plan& plan, const RowSource& rows, const Sample& sample, const FitOptions& options) {
  const bool smoothness = plan.penalty == Penalty::smoothness;
  require(!smoothness || has_kernel_system(plan.hidden),
          "penalty='smoothness' needs one shared width and normalize=False; use penalty='ridge'");
  const bool every_row_a_center = sample.complete && plan.hidden.centers == sample.x;
  if (smoothness && every_row_a_center && (options.solver == Solver::automatic || options.solver == Solver::cholesky)) {
    require_memory_for_solve(sample.rows(), true);
    return solve_kernel_system(plan.hidden, sample, plan.alpha, options.fit_intercept);
  }

  require(
      !smoothness || has_smoothness_norm(plan.hidden),
      "penalty='smoothness' needs a basis that decays, or else centers='all' and solver='auto'; use penalty='ridge'");

  std::optional<LocalRows> merged;
  const RowSource& source = sample.complete ? merged.emplace(sample.view()) : rows;
  if (options.solver == Solver::lms) return solve_by_lms(plan, source, options);
  require_memory_for_solve(plan.hidden.centers.rows(), false, options.solver);
  const LeastSquares problem(plan, source, sample, options.fit_intercept);
  return options.solver == Solver::automatic ? solve_automatically(problem, options.seed)
                                             : solve_as_asked(problem, options);
}

}  // namespace rbfnet
