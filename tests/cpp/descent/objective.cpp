// The objective against a direct sum, and its derivatives against finite differences.
#include "train/descent/objective.hpp"

#include <doctest/doctest.h>

#include "compute/blas/table.hpp"
#include "support.hpp"
#include "train/descent/output_layer.hpp"

using namespace rbfnet;
using namespace rbfnet::test;

namespace {

struct Case {
  Basis basis = Basis::gaussian;
  bool normalize = false;
  Metric metric = Metric::euclidean;
  Criterion criterion = {.strength = 0.03};
  Index outputs = 2;
  Index centers = 7;
  Index features = 3;
  bool mixed = false;  // the start has a mixing matrix with fewer rows than features
};

// Weighted rows, one of them ignored, and parameters some way from the start.
struct Problem {
  explicit Problem(const Case& c) : c(c), x(uniform(random, 70, c.features, 2, 5)) {
    y = uniform(random, x.rows(), c.outputs, -1, 1);
    for (Index i = 0; i < x.rows(); ++i) {
      weights.push_back(i == 3 ? 0 : 0.5 + random.uniform());
      labels.push_back(static_cast<std::int32_t>(random.below(std::max<Index>(2, c.outputs))));
    }
    data.x = x;
    data.weights = weights;
    if (c.criterion.loss == Loss::cross_entropy) {
      data.labels = labels;
      data.n_classes = std::max<Index>(2, c.outputs);
    } else {
      data.y = y;
    }
    HiddenLayer start;
    start.centers = uniform(random, c.centers, c.features, 2, 5);
    start.widths.assign(c.centers, 0.7 * std::sqrt(static_cast<double>(c.features)));
    start.basis = c.basis;
    start.normalize = c.normalize;
    for (Index k = 0; k < c.features; ++k) start.input.scales.push_back(0.5 + random.uniform());
    if (c.mixed) start.input.mixing = uniform(random, c.features - 1, c.features, -1, 1);
    Standardizer targets;
    targets.origin.setZero(c.outputs);
    targets.factors.setOnes(c.outputs);
    space.emplace(start, survey(data), targets, c.metric);
    parameters = space->start_vector() + 0.3 * direction(0, space->size());
  }

  /// Random in `size` parameters from `first` on. Under smoothness the widths move as one.
  Vector direction(Index first, Index size) {
    Vector result = Vector::Zero(space->size());
    for (Index i = first; i < first + size; ++i) result[i] = 2 * random.uniform() - 1;
    if (c.criterion.penalty == Penalty::smoothness) space->log_widths(result).setConstant(result[space->widths_at()]);
    return result;
  }

  double direct_objective() const {
    NetworkParameters network = space->network(parameters);
    const Matrix outputs = direct_outputs(network, x);
    double sum = 0;
    for (Index i = 0; i < x.rows(); ++i) sum += weights[i] * direct_loss(outputs.row(i), i);
    network.bias.clear();
    const Matrix paired =
        c.criterion.penalty == Penalty::ridge ? network.weights : direct_outputs(network, network.hidden.centers);
    return sum / as_vector(weights).sum() +
           c.criterion.strength / 2 * transposed(paired).cwiseProduct(transposed(network.weights)).sum();
  }

  double direct_loss(const double* outputs, Index row) const {
    double sum = 0;
    if (data.n_classes == 0) {
      for (Index k = 0; k < c.outputs; ++k) sum += std::pow(outputs[k] - y(row, k), 2) / 2;
      return sum;
    }
    const auto logit = [&](Index k) { return c.outputs > 1 ? outputs[k] : k == 1 ? outputs[0] : -outputs[0]; };
    for (Index k = 0; k < data.n_classes; ++k) sum += std::exp(logit(k));
    return std::log(sum) - logit(labels[row]);
  }

  Case c;
  Random random{1};
  Matrix x;
  Matrix y;
  std::vector<double> weights;
  std::vector<std::int32_t> labels;
  Dataset data;
  std::optional<ParameterSpace> space;
  Vector parameters;
};

void check(const Case& c) {
  INFO(name(c.basis), " normalize ", c.normalize, " ", name(c.metric), " ", name(c.criterion.loss), " ",
       name(c.criterion.penalty), " outputs ", c.outputs, " mixed ", c.mixed);
  const SerialBlas serial;
  Problem problem(c);
  const ParameterSpace& space = *problem.space;
  const RowSet rows(problem.data);
  const auto objective = Objective::make(space, c.criterion, Precision::float64);
  Vector gradient;
  const double value = objective->evaluate(problem.parameters, rows, &gradient).objective;
  CHECK(value == doctest::Approx(problem.direct_objective()).epsilon(1e-10));

  const std::array<Index, 6> bounds{
      0, space.centers_at() - c.outputs, space.centers_at(), space.widths_at(), space.metric_at(), space.size()};
  for (int part = 0; part < 5; ++part) {
    CAPTURE(part);
    constexpr double kStep = 1e-6;
    const Vector direction = problem.direction(bounds[part], bounds[part + 1] - bounds[part]);
    const auto at = [&](double step) {
      return objective->evaluate(problem.parameters + step * direction, rows, nullptr).objective;
    };
    const double difference = (at(kStep) - at(-kStep)) / (2 * kStep);
    CHECK(std::abs(gradient.dot(direction) - difference) < 1e-6 * (std::abs(difference) + 0.01 * value));
  }

  Vector rounded;
  Objective::make(space, c.criterion, Precision::float32)->evaluate(problem.parameters, rows, &rounded);
  CHECK((rounded - gradient).norm() < 1e-3 * gradient.norm());
}

}  // namespace

TEST_CASE("descent: derivatives for every basis, normalised or not") {
  for (std::size_t basis = 0; basis < names_of(Basis{}).size(); ++basis) {
    for (const bool normalize : {false, true}) {
      check({.basis = static_cast<Basis>(basis), .normalize = normalize, .metric = Metric::diagonal});
    }
  }
}

TEST_CASE("descent: derivatives for every loss, penalty and metric") {
  for (const Loss loss : {Loss::squared_error, Loss::cross_entropy}) {
    for (const Penalty penalty : {Penalty::ridge, Penalty::smoothness}) {
      const Criterion criterion{.loss = loss, .penalty = penalty, .strength = 0.03};
      for (const Metric metric : {Metric::euclidean, Metric::diagonal, Metric::full}) {
        check({.basis = Basis::laplace, .metric = metric, .criterion = criterion, .outputs = 1});
        check({.metric = metric, .criterion = criterion, .outputs = 3, .mixed = true});
      }
    }
  }
}

TEST_CASE("descent: derivatives over several chunks, on every instruction set") {
  for_each_instruction_set([] {
    const Criterion cross_entropy{.loss = Loss::cross_entropy, .strength = 0.03};
    check({.normalize = true,
           .metric = Metric::full,
           .criterion = cross_entropy,
           .outputs = 3,
           .centers = 53,
           .features = 6});
    check(
        {.criterion = {.penalty = Penalty::smoothness, .strength = 0.03}, .outputs = 3, .centers = 67, .features = 5});
  });
}

TEST_CASE("descent: batches average to the whole gradient") {
  Problem problem({});
  const RowSet rows = RowSet(problem.data).shuffled(problem.random);
  const auto objective = Objective::make(*problem.space, problem.c.criterion, Precision::float64);
  Vector whole;
  Vector part;
  objective->evaluate(problem.parameters, RowSet(problem.data), &whole);
  for (Index first = 0; first < 70; first += 10) {
    objective->estimate(problem.parameters, rows, first, 10, &part);
    whole -= part / 7;
  }
  CHECK(whole.norm() < 1e-13);
}

TEST_CASE("descent: the solved output layer is stationary") {
  const SerialBlas serial;
  for (const Penalty penalty : {Penalty::ridge, Penalty::smoothness}) {
    Problem problem({.criterion = {.penalty = penalty, .strength = 0.03}});
    const RowSet rows(problem.data);
    REQUIRE(solve_output_layer(*problem.space, problem.c.criterion, rows, problem.parameters));
    Vector gradient;
    Objective::make(*problem.space, problem.c.criterion, Precision::float64)
        ->evaluate(problem.parameters, rows, &gradient);
    CHECK(gradient.head(problem.space->centers_at()).norm() < 1e-11);
  }
}
