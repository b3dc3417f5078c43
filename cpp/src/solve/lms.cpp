#include "solve/lms.hpp"

#include <cmath>

#include "base/checks.hpp"
#include "base/random.hpp"
#include "compute/simd/stepwise.hpp"
#include "compute/tiles/tile.hpp"
#include "solve/least_squares.hpp"

namespace rbfnet {
namespace {

constexpr Index kDefaultEpochs = 1000;
constexpr double kDefaultTolerance = 1e-5;
constexpr Index kDrawRows = 32768;
constexpr Index kBatchRows = 256;

// Coefficients are as a Design orders them: the bias if any, then the weights.
class Epochs {
 public:
  Epochs(const Plan& plan, const RowSource& rows, bool intercept)
      : rows_(rows),
        penalty_(plan),
        layer_(plan.hidden),
        design_{.hidden = plan.hidden,
                .intercept = intercept,
                .activation_offsets = Vector::Zero(plan.hidden.centers.rows()),
                .target_offsets = intercept ? Vector(rows.survey().mean.tail(rows.survey().outputs))
                                            : Vector::Zero(rows.survey().outputs)},
        width_(round_up(design_.unknowns(), kernels<double>().lanes)),
        inputs_(kBatchRows * width_),
        weights_(design_.outputs() * width_) {
    std::fill_n(weights_.data(), design_.outputs() * width_, 0.0);
    std::fill_n(inputs_.data(), kBatchRows * width_, 0.0);
    for (Index i = 0; i < kBatchRows && intercept; ++i) inputs_[i * width_] = 1;
  }

  const Design& design() const { return design_; }

  /// The squared error and the whole objective.
  std::pair<double, double> measure(const Dense<>& coefficients) const {
    const double error =
        rows_.normal_product(design_, {.coefficients = coefficients, .with_targets = true}).bottomRows(1).sum();
    return {error, error + coefficients.cwiseProduct(penalty_.times(coefficients)).sum()};
  }

  /// The rate at which no step overshoots its own row.
  double safe_rate(Random& random) const {
    const Sample sample = rows_.sample_by_weight(kBatchRows, random.next());
    const double largest =
        design_rows(design_, sample.view()).leftCols(design_.unknowns()).rowwise().squaredNorm().maxCoeff();
    return largest > 0 ? as_vector(sample.weights).mean() / largest : 1;
  }

  /// Beyond kDrawRows rows, an epoch is as many rows again, drawn in several samples.
  Dense<> run(const Dense<>& start, double rate, Random& random) {
    Eigen::Map<Dense<>> padded(weights_.data(), width_, design_.outputs());
    auto coefficients = padded.topRows(design_.unknowns());
    coefficients = start;
    for (Index draw = 0; draw < ceil_div(rows_.survey().rows, kDrawRows); ++draw) {
      const Sample drawn = rows_.sample_by_weight(kDrawRows, random.next());
      const Sample sample = drawn.subset(random.permutation(drawn.rows()));
      const double rate_per_weight = rate / as_vector(sample.weights).mean();
      for (Index first = 0; first < sample.rows(); first += kBatchRows) {
        const Index count = std::min(kBatchRows, sample.rows() - first);
        run_batch(sample, first, count, rate_per_weight);
        coefficients -= rate_per_weight * static_cast<double>(count) / static_cast<double>(sample.rows()) *
                        penalty_.times(coefficients);
        poll();
      }
    }
    return coefficients;
  }

 private:
  void run_batch(const Sample& sample, Index first, Index count, double rate_per_weight) {
    double* activations = inputs_.data() + (design_.intercept ? 1 : 0);
    write_activation_rows(layer_, DataView(sample.x).slice(first, count), activations, width_);
    Vector targets(design_.outputs());
    for (Index i = 0; i < count; ++i) {
      targets = transposed(sample.y).col(first + i) - design_.target_offsets;
      lms_step(&inputs_[i * width_], width_, design_.outputs(), rate_per_weight * sample.weights[first + i],
               targets.data(), weights_.data());
    }
  }

  const RowSource& rows_;
  PenaltyTerm penalty_;
  PackedLayer<double> layer_;
  Design design_;
  Index width_;
  Buffer<double> inputs_;
  Buffer<double> weights_;
};

Dense<> starting_coefficients(const Design& design, const std::optional<Network>& start) {
  Dense<> coefficients = Dense<>::Zero(design.unknowns(), design.outputs());
  if (!start) return coefficients;
  coefficients.bottomRows(design.centers()) = to_dense(start->parameters().weights);
  if (design.intercept) coefficients.row(0) = as_vector(start->parameters().bias) - design.target_offsets;
  return coefficients;
}

}  // namespace

void lms_step(const double* inputs, Index width, Index outputs, double rate, const double* targets, double* weights) {
  const StepwiseKernels& simd = stepwise();
  for (Index k = 0; k < outputs; ++k, weights += width) {
    simd.add_scaled(rate * (targets[k] - simd.dot(weights, inputs, width)), inputs, width, weights);
  }
}

Solution solve_by_lms(const Plan& plan, const RowSource& rows, const FitOptions& options) {
  const DescentOptions& descent = options.descent;
  const Index most_epochs = descent.max_epochs.value_or(kDefaultEpochs);
  const double values = rows.survey().weight * static_cast<double>(rows.survey().outputs);
  Random random(options.seed);
  Epochs epochs(plan, rows, options.fit_intercept);
  const Design& design = epochs.design();
  const double safe_rate = epochs.safe_rate(random);
  double rate = descent.learning_rates ? descent.learning_rates->weights : safe_rate;

  Dense<> best = starting_coefficients(design, options.start);
  auto [error, objective] = epochs.measure(best);
  Solution solution{.solver = Solver::lms, .iterations = 0, .stop_reason = "max_epochs"};
  // One epoch's gain is noisy, so progress is judged over several.
  constexpr Index kWindow = 10;
  std::vector<double> objectives;
  while (solution.iterations < most_epochs && solution.stop_reason == "max_epochs") {
    report_progress({.stage = "LMS", .done = solution.iterations++, .total = most_epochs, .loss = error / values});
    const Dense<> trial = epochs.run(best, rate, random);
    if (const auto measured = epochs.measure(trial); measured.second <= objective) {
      best = trial;
      std::tie(error, objective) = measured;
    } else {
      rate = std::min(rate / 2, safe_rate);
    }
    solution.loss_curve.push_back(error / values);
    objectives.push_back(objective);
    const double tolerance = descent.tol.value_or(kDefaultTolerance);
    if (solution.iterations > kWindow &&
        *(objectives.end() - 1 - kWindow) - objective < kWindow * tolerance * objective) {
      solution.stop_reason = "tol";
    }
    if (error / values <= descent.goal) solution.stop_reason = "goal";
  }
  if (solution.stop_reason == "max_epochs" && !descent.max_epochs) {
    solution.warnings.push_back(
        text("LMS was still improving after ", most_epochs, " epochs. Raise max_epochs, or use solver='auto'."));
  }

  solution.squared_error = error;
  solution.weights = to_matrix(best.bottomRows(design.centers()));
  solution.bias =
      to_vector(design.intercept ? Vector(design.target_offsets + best.row(0).transpose()) : design.target_offsets);
  solution.left_out = [network = Network({.hidden = plan.hidden, .weights = solution.weights, .bias = solution.bias})](
                          const Sample& sample, std::span<const Index> chosen) {
    const Sample rows = sample.subset(chosen);
    return LeftOut{.residuals = to_dense(rows.y) - to_dense(network.predict(rows.x)),
                   .freedom = Vector::Ones(rows.rows())};
  };
  return solution;
}

}  // namespace rbfnet
