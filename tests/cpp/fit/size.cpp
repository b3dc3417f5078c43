// Cells and inducing points through the C++ API, and float32 blocks against float64.
#include <doctest/doctest.h>

#include <cmath>

#include "data/table.hpp"
#include "rbfnet/fit.hpp"
#include "rbfnet/model_file.hpp"
#include "solve/block_system.hpp"
#include "support.hpp"

namespace rbfnet::test {
namespace {

double ripples(const double* x) { return std::abs(std::sin(9 * x[0] + 5 * x[1] * x[1])); }

Fitted fit_in_two_blocks(Index rows, double noise) {
  Random random(1);
  const Matrix x = uniform(random, rows, 2, 0, 1);
  Matrix y = uniform(random, rows, 1, -noise, noise);
  for (Index i = 0; i < rows; ++i) y(i, 0) += ripples(x.row(i));
  const BlockSource source = [&](const auto& visit) {
    for (const Index first : {Index{0}, rows / 2})
      visit({.x = DataView(x).slice(first, rows / 2), .y = DataView(y).slice(first, rows / 2)});
  };
  const RecipePart part{.outputs = {0}, .kernel = {.radial = {{.width = 0.2}}}, .alpha = 1e-6 + 3 * noise * noise};
  return fit(source, {.recipe = {.n_features = 2, .parts = {part}}});
}

double error_of(const Network& network) {
  Random random(2);
  const Matrix x = uniform(random, 100, 2, 0, 1);
  const Matrix found = network.predict(x);
  double squares = 0;
  for (Index i = 0; i < x.rows(); ++i) squares += std::pow(found(i, 0) - ripples(x.row(i)), 2);
  return std::sqrt(squares / 100);
}

TEST_CASE("detail from a block source gets cells, which survive the file") {
  const Fitted fitted = fit_in_two_blocks(2600, 0);
  REQUIRE(fitted.report.centers == "cells");
  CHECK(error_of(fitted.network) < 0.03);
  const Network loaded = ModelFile::from_bytes(ModelFile(fitted.network).to_bytes()).network();
  const Matrix x{{0.3, 0.6}};
  CHECK(loaded.predict(x) == fitted.network.predict(x));
  CHECK(loaded.predict_std(x)(0, 0) < 0.1);
}

TEST_CASE("noise gets inducing points") {
  const Fitted fitted = fit_in_two_blocks(2600, 2);
  CHECK(fitted.report.centers == "inducing");
  CHECK(error_of(fitted.network) < 0.3);  // The noise's deviation is 1.15.
}

TEST_CASE("a block in float32 agrees with float64, even at a point of next to no weight") {
  constexpr Index kSize = 150;
  Random random(3);
  const std::vector<RadialTerm> terms{{to_dense(uniform(random, kSize, 3, -2, 2)), Basis::matern32, 1}};
  const Dense<> targets = to_dense(uniform(random, kSize, 2, -1, 1));
  Vector noise = Vector::Constant(kSize, 0.01);
  noise[7] = 1e8;
  const std::vector<Index> points = first_indices(kSize);
  const auto weights_and_variances = [&](bool may_round) {
    PrecisionChoice precision{.may_round = may_round};
    const auto system = BlockSystem::of(terms, points, noise, precision);
    return std::pair(system->solve(targets), Vector(system->inverse_diagonal(points).cwiseInverse() - noise));
  };
  const auto [weights, variances] = weights_and_variances(true);
  const auto [exact_weights, exact_variances] = weights_and_variances(false);
  CHECK(weights != exact_weights);
  CHECK((weights - exact_weights).norm() < 1e-4 * exact_weights.norm());
  CHECK((variances - exact_variances).cwiseAbs().maxCoeff() < 1e-4);
}

}  // namespace
}  // namespace rbfnet::test
