// Least squares without the Gram matrix of all rows: each iteration is one pass over them.
#include <cmath>
#include <limits>

#include "compute/linalg/linalg.hpp"
#include "compute/parallel.hpp"
#include "solve/least_squares.hpp"

namespace rbfnet {
namespace {

using Row = Eigen::Array<double, 1, Eigen::Dynamic>;

Row column_dots(const Dense<>& a, const Dense<>& b) { return a.cwiseProduct(b).colwise().sum().array(); }

Row ratio_or_zero(const Row& above, const Row& below) { return (below > 0).select(above / below, 0); }

// The state of conjugate gradients, run on every output at once.
class Descent {
 public:
  Descent(const LeastSquares& problem, LinearFit& fit) : problem_(problem), fit_(fit) {}

  /// For each output, about how far the objective is above its least value.
  const Row& gaps() const { return gaps_; }

  /// Starts afresh from the true gradient, in float64. Returns each output's objective.
  Row restart() {
    const Dense<> sum = pass({.coefficients = fit_.coefficients, .with_targets = true});
    const Dense<> penalised = problem_.penalty.times(fit_.coefficients);
    fit_.squared_error = sum.bottomRows(1).sum();
    gradient_ = sum.topRows(unknowns()) + penalised;
    direction_ = -precondition();
    return sum.bottomRows(1).array() + column_dots(fit_.coefficients, penalised);
  }

  void step(Precision precision) {
    // Scaled to about 1, whatever the targets' units, for the sake of float32.
    const Row sizes = direction_.cwiseAbs().colwise().maxCoeff().array().max(std::numeric_limits<double>::min());
    const Dense<> unit = direction_.array().rowwise() / sizes;
    const Dense<> curvature =
        pass({.coefficients = unit, .precision = precision}).topRows(unknowns()) + problem_.penalty.times(unit);
    const Row lengths = ratio_or_zero(-column_dots(gradient_, unit), column_dots(unit, curvature));
    if (!lengths.allFinite() || !curvature.allFinite()) {
      gaps_.setZero();  // forces a restart
      return;
    }
    fit_.coefficients.array() += unit.array().rowwise() * lengths;
    gradient_.array() += curvature.array().rowwise() * lengths;
    const Row previous = gaps_;
    const Dense<> preconditioned = precondition();
    direction_ = (direction_.array().rowwise() * ratio_or_zero(gaps_, previous)).matrix() - preconditioned;
  }

 private:
  Index unknowns() const { return problem_.design.unknowns(); }

  Dense<> pass(const NormalProduct& product) {
    ++fit_.iterations;
    return problem_.rows.normal_product(problem_.design, product);
  }

  Dense<> precondition() {
    Dense<> result = gradient_;
    solve_cholesky(fit_.factor.topLeftCorner(unknowns(), unknowns()), result);
    gaps_ = column_dots(gradient_, result);
    return result;
  }

  const LeastSquares& problem_;
  LinearFit& fit_;
  Dense<> gradient_;
  Dense<> direction_;
  Row gaps_;
};

// Costs are in float64 multiply-adds. A pass is in float32.
double pass_cost(const LeastSquares& problem) {
  const Survey& survey = problem.rows.survey();
  const Index per_pair = survey.features + 20 + 4 * survey.outputs;
  return static_cast<double>(survey.rows) * static_cast<double>(problem.design.centers() * per_pair) / 2;
}

double gram_cost(const LeastSquares& problem, Index rows) {
  const auto columns = static_cast<double>(problem.design.columns());
  return static_cast<double>(rows) * columns * (columns / 2 + static_cast<double>(problem.rows.survey().features + 60));
}

struct Preconditioning {
  Index rows;
  double cost;  ///< Of the whole solve.
};

// With r sampled rows an unknown, each pass has been seen to divide the gap by about 0.8 r.
Preconditioning cheapest_preconditioning(const LeastSquares& problem) {
  constexpr double kRestarts = 5;    // two float64 passes
  constexpr double kLogOfFall = 18;  // from the sample's solution to the usual tolerance
  constexpr Index kAlwaysCheap = 4096;
  Preconditioning best{.rows = 0, .cost = std::numeric_limits<double>::infinity()};
  for (const Index each : {3, 4, 6, 8, 12, 16, 24, 32, 48, 64}) {
    const Index rows = std::max(each * problem.design.unknowns(), kAlwaysCheap);
    const double passes = kRestarts + kLogOfFall / std::log(0.8 * static_cast<double>(each));
    const double cost = gram_cost(problem, rows) + passes * pass_cost(problem);
    if (cost < best.cost) best = {.rows = rows, .cost = cost};
  }
  return best;
}

}  // namespace

void run_cg(const LeastSquares& problem, LinearFit& fit, double tolerance, Index most_passes, Precision precision) {
  // Residuals below this share of the targets' size are rounding error.
  constexpr double kNegligible = 1e-6;
  // How far the gap can be trusted to fall between restarts.
  constexpr double kReach = 1e-10;
  const Survey& survey = problem.rows.survey();
  const Row uncentered = (survey.mean.tail(survey.outputs) - problem.design.target_offsets).transpose().array();
  const Row target_squares =
      survey.scatter.tail(survey.outputs).transpose().array() + survey.weight * uncentered.square();

  Descent descent(problem, fit);
  fit.iterations = 0;
  for (double previous = std::numeric_limits<double>::infinity();;) {
    const Row goals = tolerance * tolerance * descent.restart().max(kNegligible * kNegligible * target_squares);
    fit.accurate = (descent.gaps() <= goals).all();
    if (fit.accurate || fit.iterations + 1 >= most_passes) return;

    const double gap = ratio_or_zero(descent.gaps(), target_squares).maxCoeff();
    if (!(gap < previous / 10)) {
      // Rounding has stopped it. In float64, no other solver would get much closer.
      constexpr double kSlack = 1e4;
      fit.accurate = (descent.gaps() <= kSlack * goals).all() && precision == Precision::float64;
      if (precision == Precision::float64) return;
      precision = Precision::float64;
    }
    previous = gap;
    const Row enough = (goals / 2).max(kReach * descent.gaps());
    while ((descent.gaps() > enough).any() && fit.iterations + 1 < most_passes) {
      report_progress({.stage = "conjugate gradients", .done = fit.iterations, .total = most_passes});
      descent.step(precision);
    }
  }
}

Index cg_passes_affordable(const LeastSquares& problem) {
  // Below this, the direct solve is over too soon to be worth giving up its extra digits.
  constexpr double kQuick = 5e9;
  const double direct = gram_cost(problem, problem.rows.survey().rows);
  // Passes run nearer the processor's peak than products do, hence the allowance.
  const bool faster = direct > kQuick && cheapest_preconditioning(problem).cost < 1.2 * direct;
  return faster ? static_cast<Index>(direct / pass_cost(problem)) : 0;
}

std::optional<LinearFit> solve_by_cg(const LeastSquares& problem, double tolerance, Index most_passes,
                                     std::uint64_t seed) {
  // Products in float32 are off by about its epsilon times the square root of the condition.
  constexpr double kFloatCondition = 1e11;
  constexpr double kPastIterating = 1e15;
  const Design& design = problem.design;
  const Sample sample = problem.rows.sample(cheapest_preconditioning(problem).rows, seed + 1);
  Dense<> gram = Dense<>::Zero(design.columns(), design.columns());
  add_to_gram(design, sample.view(), gram);
  std::optional<LinearFit> fit = solve_gram(problem, std::move(gram));
  if (!fit) return fit;
  const double condition = condition_of(*fit);
  fit->solver = Solver::cg;
  fit->sampled = !sample.complete;
  run_cg(problem, *fit, tolerance, most_passes, condition < kFloatCondition ? Precision::float32 : Precision::float64);
  fit->accurate = fit->accurate && condition < kPastIterating;
  return fit;
}

}  // namespace rbfnet
