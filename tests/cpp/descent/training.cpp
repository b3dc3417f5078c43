// The minimiser, the shuffles, and training through the public API.
#include <doctest/doctest.h>

#include <set>

#include "compute/lbfgs.hpp"
#include "rbfnet/autoencoder.hpp"
#include "rbfnet/fit.hpp"
#include "support.hpp"
#include "train/descent/row_set.hpp"

using namespace rbfnet;
using namespace rbfnet::test;

TEST_CASE("descent: L-BFGS finds Rosenbrock's minimum, though its first step leaves the domain") {
  const auto rosenbrock = [](const Vector& x, Vector& gradient) {
    if (x[0] > -0.3 && x[1] > 1.3) return std::numeric_limits<double>::infinity();
    const double valley = x[1] - x[0] * x[0];
    gradient = Eigen::Vector2d(2 * (x[0] - 1) - 400 * x[0] * valley, 200 * valley);
    return std::pow(1 - x[0], 2) + 100 * valley * valley;
  };
  int steps = 0;
  const Vector least = minimize_lbfgs(rosenbrock, Eigen::Vector2d(-1.2, 1), [&] { return ++steps < 60; });
  CHECK((least - Vector::Ones(2)).norm() < 1e-7);
}

TEST_CASE("descent: a split and its shuffles visit each row once") {
  Random random(0);
  for (const Index count : {2, 3, 64, 65, 300}) {
    const Matrix x = uniform(random, count, 1);
    const auto [rest, held] = RowSet({.x = x, .y = x}).split(0.1, random);
    std::multiset<double> seen;
    for (const RowSet& rows : {rest.shuffled(random), held}) {
      Sample buffer = rows.buffer(rows.size());
      rows.gather(0, rows.size(), buffer);
      seen.insert(buffer.x.data(), buffer.x.data() + rows.size());
    }
    CHECK(held.size() == (count + 9) / 10);
    CHECK(seen == std::multiset(x.data(), x.data() + count));
  }
}

TEST_CASE("descent: every method improves on the unrefined network") {
  Random random(0);
  const Matrix x = uniform(random, 100, 2);
  const Matrix y = wave(x);
  const Dataset data{.x = x, .y = y};
  FitOptions options{.n_centers = 4, .center_rule = CenterRule::kmeans, .widths = {1.0}, .alpha = 1e-4};
  options.descent.max_epochs = 40;
  const double unrefined = *fit(data, options).report.training_rmse;
  for (const Refine method : {Refine::gd, Refine::adam, Refine::lbfgs}) {
    options.refine = method;
    const Fitted fitted = fit(data, options);
    const Matrix outputs = direct_outputs(fitted.network.parameters(), x);
    const double rmse = (transposed(outputs) - transposed(y)).norm() / 10;
    CHECK(rmse < 0.8 * unrefined);
    CHECK(*fitted.report.training_rmse == doctest::Approx(rmse));
  }
}

TEST_CASE("descent: an autoencoder decodes its own code") {
  Random random(0);
  const Matrix x = uniform(random, 70, 2, 10, 11);
  FitOptions options{.n_centers = 5};
  options.descent.max_epochs = 20;
  const Network network = fit_autoencoder({.x = x}, options).network;
  Matrix code(70, 5);
  Matrix decoded(70, 2);
  network.activations(x, code.data());
  decode(network, code, decoded.data());
  CHECK(largest_difference(decoded, direct_outputs(network.parameters(), x)) < 1e-12);
  CHECK(largest_difference(decoded, x) < 0.05);
  CHECK_THROWS_AS(decode(network, x, decoded.data()), std::invalid_argument);
}

TEST_CASE("descent: decoding applies a log link, and refuses further terms") {
  NetworkParameters parameters{.hidden = {.centers = {{0}}, .widths = {1}}, .weights = {{2, 2}}};
  parameters.log_links = {{.output = 1, .knee = 5}};
  const Matrix code{{0.5}};
  Matrix decoded(1, 2);
  decode(Network(parameters), code, decoded.data());
  CHECK(largest_difference(decoded, Matrix{{1, std::exp(1.0)}}) < 1e-15);
  parameters.terms = {{.hidden = parameters.hidden, .weights = parameters.weights}};
  CHECK_THROWS_AS(decode(Network(parameters), code, decoded.data()), std::invalid_argument);
}
