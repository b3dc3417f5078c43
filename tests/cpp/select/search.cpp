// The search's derivatives against finite differences, and its scores against refitting.
#include <doctest/doctest.h>

#include <Eigen/LU>

#include "compute/neighborhoods.hpp"
#include "rbfnet/fit.hpp"
#include "rbfnet/model_file.hpp"
#include "select/objective.hpp"
#include "support.hpp"

namespace rbfnet::test {
namespace {

// Three features, with some points repeated, in groups of five rows.
Table random_table(Index rows, Index outputs, bool labels) {
  Random random(1);
  Sample sample{.x = uniform(random, rows, 3),
                .y = labels ? Matrix(rows, outputs, -1) : uniform(random, rows, outputs)};
  for (Index i = 0; i < rows; ++i) {
    const Index label = random.below(std::max<Index>(outputs, 2));
    if (labels && label < outputs) sample.y(i, label) = 1;
    if (i % 10 == 9) std::copy_n(sample.x.row(i - 1), 3, sample.x.row(i));
    sample.x(i, 2) = std::round(sample.x(i, 2));
    sample.weights.push_back(0.5 + random.uniform() / 2);
    sample.groups.push_back(i / 5);
  }
  return {sample, labels ? std::max<Index>(outputs, 2) : 0, true};
}

void check_gradient(Index rows, Index outputs, Basis basis, ScoreKind kind, Family family) {
  const Table table = random_table(rows, outputs, kind == ScoreKind::log_loss || family == Family::softmax);
  const Request request{.may_round = false};
  SearchObjective objective(table, request);
  const auto term = [&](Basis own, MapPrior prior) {
    return RadialGuess{.basis = own, .prior = prior, .map = Vector::Zero(objective.family().n_parameters(prior))};
  };
  Candidate at{.radial = {term(basis, {.relevance = 0.5, .warp = 0.7, .mixing = 0.4}), term(Basis::matern52, {})},
               .slopes = {.features = {0, 2}, .spread = 1.2, .relevances = Vector::Zero(2)},
               .curves = {.features = {1}, .spread = 0.8, .relevances = Vector::Zero(1)},
               .log_group_variance = 0,
               .criterion = kind,
               .likelihood = {.family = family}};
  Random random(2);
  const Vector start = to_dense(uniform(random, parameters(at).size(), 1, -1, 1));
  set_parameters(at, start);
  objective.choose_blocks(at, 2);
  Vector gradient;
  const double value = objective.evaluate(at, gradient);
  CHECK(objective.estimate(at) == value);

  // Along a few random directions, since a large table has several blocks.
  for (int direction = 0; direction < (rows < 100 ? 6 : 1); ++direction) {
    const Vector step = 1e-5 * to_dense(uniform(random, start.size(), 1, -1, 1));
    const auto moved = [&](double sign) {
      set_parameters(at, start + sign * step);
      return objective.estimate(at);
    };
    CHECK(1e5 * gradient.dot(step) == doctest::Approx(1e5 * (moved(1) - moved(-1)) / 2).epsilon(1e-5));
  }
}

TEST_CASE("the search's gradient is that of its value") {
  for (const Basis basis : {Basis::matern32, Basis::gaussian, Basis::laplace}) {
    for (const Index outputs : {1, 3}) {
      check_gradient(30, outputs, basis, ScoreKind::evidence, Family::gaussian);
      check_gradient(30, outputs, basis, ScoreKind::evidence, Family::softmax);
      check_gradient(30, outputs, basis, ScoreKind::log_loss, Family::gaussian);
    }
  }
  check_gradient(30, 1, Basis::matern32, ScoreKind::evidence, Family::gamma);
  check_gradient(680, 1, Basis::matern32, ScoreKind::evidence, Family::gaussian);
  check_gradient(680, 3, Basis::matern32, ScoreKind::log_loss, Family::gaussian);
}

TEST_CASE("held-out rows are predicted as by a dense fit without them") {
  const Table table = random_table(30, 1, false);
  const Dense<> x = to_dense(table.points.x);
  const BlockCovariance covariance{.radial = {{x, Basis::gaussian, 0.7}},
                                   .features = by_point(x.leftCols(2), true),
                                   .sizes = Vector::Ones(2),
                                   .alpha = 0.1};
  const Observations observed(table, true, 0);
  BlockPosterior posterior({12, table.size()}, false);
  REQUIRE(posterior.condition(covariance, observed));
  const HeldOut held_out = held_out_rows(table, first_indices(table.size()), posterior.left_out().value(), Unseen::row);

  // Over the rows, bordered by the bias. The radial term is 0 between the blocks.
  const Index n = table.rows();
  const std::vector<Index> points = table.point_of_each_row();
  Dense<> prior = Dense<>::Ones(n + 1, n + 1);
  prior(n, n) = 0;
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) {
      const auto a = x.row(points[i]);
      const auto b = x.row(points[j]);
      const bool together = (points[i] < 12) == (points[j] < 12);
      prior(i, j) = a.head(2).dot(b.head(2)) + (together ? 0.7 * std::exp(-(a - b).squaredNorm() / 2) : 0);
    }
  }
  Vector right(n + 1);
  right << to_dense(table.targets), 0;
  for (Index out = 0; out < n; ++out) {
    Dense<> system = prior;
    for (Index i = 0; i < n; ++i) system(i, i) += i == out ? 1e14 : 0.1 / table.weights[i];
    const Vector solved = system.partialPivLu().solve(prior.col(out));
    CHECK(held_out.sums(out, 0) == doctest::Approx(solved.dot(right)).epsilon(1e-6));
    CHECK(0.1 * held_out.variances[out] == doctest::Approx(prior(out, out) - solved.dot(prior.col(out))).epsilon(1e-6));
  }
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
