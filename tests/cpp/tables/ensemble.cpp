// The derivatives on which an ensemble is trained.
#include <doctest/doctest.h>

#include "base/random.hpp"
#include "model/member_pass.hpp"
#include "train/ensemble/input_basis.hpp"

namespace rbfnet::test {
namespace {

TEST_CASE("a member's derivatives match finite differences") {
  constexpr Index kRows = 3;
  const MemberShape shape{.coordinates = 8, .dims = 2, .units = 3, .outputs = 2};
  Random random(0);
  Buffer<double> parameters(shape.size());
  Buffer<double> gradient(shape.size());
  std::vector<double> x(kRows * shape.coordinates);
  std::vector<double> factors(shape.outputs * kRows);
  for (const auto values : {std::span(parameters.data(), shape.size()), std::span(x), std::span(factors)}) {
    for (double& value : values) value = 0.4 * random.standardized();
  }
  MemberPass<double> pass(shape, kRows);
  const auto sum = [&] {
    std::vector<double> outputs(factors.size());
    pass.forward(parameters.data(), {x.data(), shape.coordinates, 1}, kRows, outputs.data());
    return std::inner_product(outputs.begin(), outputs.end(), factors.begin(), 0.0);
  };
  const auto slope = [&](double& value) {
    constexpr double kStep = 1e-6;
    value += kStep;
    const double above = sum();
    value -= 2 * kStep;
    const double below = sum();
    value += kStep;
    return (above - below) / (2 * kStep);
  };
  sum();
  std::fill_n(gradient.data(), shape.size(), 0.0);
  const double* by_x = pass.backward(factors.data(), gradient.data());
  for (Index i = 0; i < shape.size(); ++i) CHECK(std::abs(gradient[i] - slope(parameters[i])) < 1e-7);
  for (Index i = 0; i < std::ssize(x); ++i)
    CHECK(std::abs(by_x[i / shape.coordinates * shape.padded_coordinates() + i % shape.coordinates] - slope(x[i])) <
          1e-7);
}

TEST_CASE("an input's pull_back is the transpose of its tabulate") {
  Random random(1);
  std::vector<double> inputs(300);
  for (double& input : inputs) input = static_cast<double>(random.below(41));
  const std::vector<double> knots = level_knots(inputs, 1);
  for (const Embedding& embedding : {Embedding{.lookup = Lookup::curve, .knots = knots},
                                     Embedding{.lookup = Lookup::curve, .period = 40, .knots = knots},
                                     Embedding{.lookup = Lookup::levels, .knots = knots}}) {
    const InputBasis basis(embedding, inputs, 1);
    const auto drawn = [&](Index count) -> Coordinates {
      return Coordinates::NullaryExpr(kInputCoordinates, count,
                                      [&] { return static_cast<float>(random.standardized()); });
    };
    const Coordinates parameters = drawn(basis.size());
    const Coordinates by_values = drawn(basis.rows());
    Coordinates values = by_values;
    Coordinates by_parameters = parameters;
    basis.tabulate(parameters, false, values);
    basis.pull_back(by_values, by_parameters);
    CHECK(values.cwiseProduct(by_values).sum() ==
          doctest::Approx(parameters.cwiseProduct(by_parameters).sum()).epsilon(1e-4));
    if (embedding.period > 0) CHECK((values.col(0) - values.col(basis.rows() - 2)).norm() < 1e-5);
  }
}

}  // namespace
}  // namespace rbfnet::test
