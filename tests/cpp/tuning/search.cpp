// The kernel search's derivatives against finite differences, and its scores against refitting.
#include <doctest/doctest.h>

#include <Eigen/LU>

#include "rbfnet/fit.hpp"
#include "rbfnet/model_file.hpp"
#include "support.hpp"
#include "trainers/tuning/kernel_objective.hpp"
#include "trainers/tuning/neighborhoods.hpp"

namespace rbfnet::test {
namespace {

Sample labelled_sample(Index rows, Index outputs) {
  Random random(1);
  Sample sample;
  sample.x = uniform(random, rows, 3);
  sample.y = Matrix(rows, outputs, -1);
  for (Index i = 0; i < rows; ++i) {
    const Index label = random.below(std::max<Index>(outputs, 2));
    if (label < outputs) sample.y(i, label) = 1;
    sample.weights.push_back(0.5 + random.uniform());
  }
  return sample;
}

void check_gradient(ScoreKind kind, Basis basis, Index outputs) {
  const Sample sample = labelled_sample(25, outputs);
  KernelRequest request;
  request.classifies = kind == ScoreKind::log_loss;
  KernelObjective objective(sample, request);
  Candidate at;
  at.basis = basis;
  at.prior = {.relevance = 0.5, .warp = 0.7, .mixing = 0.4};
  Random random(2);
  at.map = to_dense(uniform(random, objective.family().n_parameters(at.prior), 1, -1, 1));
  objective.choose_blocks(at);
  Vector gradient;
  objective.evaluate(at, kind, gradient);

  const auto moved = [&](Index parameter, double step) {
    Candidate there = at;
    (parameter == 0 ? there.log_alpha : parameter == 1 ? there.log_sharpness : there.map[parameter - 2]) += step;
    Vector ignored;
    return objective.evaluate(there, kind, ignored);
  };
  for (Index p = 0; p < gradient.size(); ++p) {
    CHECK(gradient[p] == doctest::Approx((moved(p, 1e-5) - moved(p, -1e-5)) / 2e-5).epsilon(1e-6));
  }
}

TEST_CASE("the search's gradient is that of its value") {
  for (const ScoreKind kind : {ScoreKind::evidence, ScoreKind::squared_error, ScoreKind::log_loss}) {
    check_gradient(kind, Basis::matern32, 1);
    check_gradient(kind, Basis::gaussian, 3);
    check_gradient(kind, Basis::laplace, 3);
  }
}

TEST_CASE("a block's log loss is that of fits that each leave a row out") {
  constexpr Index kRows = 12;
  const Sample sample = labelled_sample(kRows, 1);
  const Dense<> x = to_dense(sample.x);
  const Dense<> y = to_dense(sample.y);
  double expected = 0;
  for (Index out = 0; out < kRows; ++out) {
    Dense<> system = Dense<>::Ones(kRows + 1, kRows + 1);
    for (Index i = 0; i < kRows; ++i) {
      for (Index j = 0; j < kRows; ++j) system(i, j) = std::exp(-(x.row(i) - x.row(j)).squaredNorm() / 2);
      system(i, i) += i == out ? 1e14 : 0.1 / sample.weights[i];
    }
    system(kRows, kRows) = 0;
    Vector right(kRows + 1);
    right << y, 0;
    const Vector solution = system.partialPivLu().solve(right);
    system(out, out) = 1;
    expected += sample.weights[out] * std::log1p(std::exp(-2 * y(out, 0) * system.row(out).dot(solution)));
  }
  BlockScorer scorer(y, as_vector(sample.weights), {kRows}, true);
  const auto score = scorer(x, {.criterion = ScoreKind::log_loss, .basis = Basis::gaussian, .alpha = 0.1});
  CHECK(score.value().value == doctest::Approx(expected).epsilon(1e-9));
}

TEST_CASE("neighbourhoods hold each row once, and keep far groups apart") {
  Random random(0);
  Dense<> points = to_dense(uniform(random, 90, 2));
  for (Index i = 0; i < 90; ++i) points(i, 1) += static_cast<double>(10 * (i % 3));
  std::vector<int> seen(90);
  for (const auto& block : neighborhoods(points, 3)) {
    for (const Index row : block) {
      ++seen[row];
      CHECK(row % 3 == block[0] % 3);
    }
  }
  CHECK(seen == std::vector(90, 1));
}

TEST_CASE("a warped network's outputs and gradient follow the formula") {
  Random random(0);
  NetworkParameters parameters;
  parameters.hidden.centers = uniform(random, 7, 3, -20, 20);
  parameters.hidden.widths.assign(7, 4);
  parameters.hidden.input.scales = {1, 0.1, 2};
  parameters.hidden.input.mixing = uniform(random, 2, 3);
  parameters.hidden.input.warp = {.origins = {1, 0, -3}, .reaches = {2, 0, 0.5}};
  parameters.weights = uniform(random, 7, 1);
  const Matrix x = uniform(random, 70, 3, -30, 30);
  for_each_instruction_set([&] {
    const Network network = ModelFile(Network(parameters)).network();
    CHECK(largest_difference(network.predict(x), direct_outputs(parameters, x)) < 1e-12);
    Matrix slopes(70, 3);
    network.gradient(x, slopes.data());
    for (Index k = 0; k < 3; ++k) {
      Matrix above = x;
      Matrix below = x;
      above(5, k) += 1e-5;
      below(5, k) -= 1e-5;
      const double rise = direct_outputs(parameters, above)(5, 0) - direct_outputs(parameters, below)(5, 0);
      CHECK(slopes(5, k) == doctest::Approx(rise / 2e-5).epsilon(1e-7));
    }
  });
  parameters.hidden.input.warp.reaches[0] = -1;
  CHECK_THROWS_AS(Network{parameters}, std::invalid_argument);
}

TEST_CASE("a default fit is accurate and knows it") {
  Random random(0);
  const Matrix x = uniform(random, 40, 2);
  const Matrix y = wave(x);
  const Network network = fit({.x = x, .y = y}).network;
  const Matrix queries = uniform(random, 50, 2, 0.2, 0.8);
  CHECK(largest_difference(network.predict(queries), wave(queries)) < 1e-2);
  const Network::Interval near = network.predict_interval(queries);
  CHECK(largest_difference(near.low, near.high) < 0.05);
  CHECK(network.predict_std(Matrix{{5, 5}})(0, 0) > 0.3);
}

}  // namespace
}  // namespace rbfnet::test
