// Every instruction set, basis and precision against the long-double direct sum.
#include <doctest/doctest.h>

#include <cfenv>
#include <limits>

#include "support.hpp"

namespace rbfnet::test {
namespace {

template <class Check>
void for_each_set_and_basis(Check check) {
  for_each_instruction_set([&] {
    for (const char* basis_name : names_of(Basis{})) {
      CAPTURE(std::string(basis_name));
      check(parse<Basis>("basis", basis_name));
    }
  });
}

// The values that T can hold, so that the oracle and the library see the same problem.
template <Real T>
Matrix rounded(Matrix values) {
  for (double& value : std::span(values.data(), values.size())) value = static_cast<T>(value);
  return values;
}

template <Real T>
NetworkParameters random_network(Random& random, Basis basis, Index centers, Index features, Index outputs) {
  NetworkParameters network;
  network.hidden.centers = rounded<T>(uniform(random, centers, features, -1, 1));
  for (Index j = 0; j < centers; ++j) network.hidden.widths.push_back(std::sqrt(features) * (0.4 + random.uniform()));
  network.hidden.basis = basis;
  network.weights = uniform(random, centers, outputs, -1, 1);
  network.bias.assign(outputs, 0.25);
  return network;
}

// The largest error of the activations and outputs, in T's epsilon, relative to the terms summed.
template <Real T>
double error_in_epsilons(const NetworkParameters& parameters, const Matrix& exact_x) {
  const std::vector<T> values(exact_x.data(), exact_x.data() + exact_x.size());
  const DataView x(values.data(), exact_x.rows(), exact_x.cols());
  const Network network(parameters);
  std::vector<T> activations(x.rows() * network.n_centers());
  std::vector<T> outputs(x.rows() * network.n_outputs());
  network.activations(x, activations.data());
  network.predict(x, outputs.data());

  long double worst = 0;
  const auto note = [&](long double error) { worst = std::isnan(error) ? INFINITY : std::max(worst, std::abs(error)); };
  for (Index i = 0; i < x.rows(); ++i) {
    const std::vector<long double> direct = direct_activations(parameters.hidden, x, i);
    for (Index j = 0; j < network.n_centers(); ++j) {
      note((activations[i * network.n_centers() + j] - direct[j]) / (1 + std::abs(direct[j])));
    }
    for (Index k = 0; k < network.n_outputs(); ++k) {
      long double sum = parameters.bias[k];
      long double size = 1;
      for (Index j = 0; j < network.n_centers(); ++j) {
        sum += direct[j] * parameters.weights(j, k);
        size += std::abs(direct[j] * parameters.weights(j, k));
      }
      note((outputs[i * network.n_outputs() + k] - sum) / size);
    }
  }
  return static_cast<double>(worst / std::numeric_limits<T>::epsilon());
}

constexpr double kEpsilons = 200;

TEST_CASE_TEMPLATE("activations and outputs match the direct sum", T, float, double) {
  // Rows, centers, features and outputs on both sides of the vector, group and chunk sizes.
  constexpr std::array<std::array<Index, 4>, 6> kShapes{
      {{1, 1, 1, 1}, {67, 7, 2, 1}, {17, 49, 3, 7}, {33, 13, 17, 2}, {5, 6, 70, 13}, {7, 50, 2, 67}}};
  for_each_set_and_basis([&](Basis basis) {
    Random random(1);
    for (const auto& shape : kShapes) {
      const NetworkParameters network = random_network<T>(random, basis, shape[1], shape[2], shape[3]);
      Matrix x = rounded<T>(uniform(random, shape[0], shape[2], -1, 1));
      std::copy_n(network.hidden.centers.row(0), x.cols(), x.row(x.rows() / 2));
      CAPTURE(x.cols());
      CHECK(error_in_epsilons<T>(network, x) < kEpsilons);
    }
  });
}

TEST_CASE_TEMPLATE("scales, mixing and normalisation match the direct sum", T, float, double) {
  for_each_set_and_basis([](Basis basis) {
    Random random(2);
    NetworkParameters network = random_network<T>(random, basis, 11, 4, 2);
    const Matrix x = rounded<T>(uniform(random, 19, 4, -1, 1));
    network.hidden.input.scales = {2, 0, 0.5, 1.25};
    CHECK(error_in_epsilons<T>(network, x) < kEpsilons);
    network.hidden.input.mixing = uniform(random, 3, 4, -1, 1);
    CHECK(error_in_epsilons<T>(network, x) < kEpsilons);
    network.hidden.normalize = basis != Basis::thin_plate_spline;  // whose sum passes through 0
    CHECK(error_in_epsilons<T>(network, x) < kEpsilons);
  });
}

TEST_CASE_TEMPLATE("offsets and far-apart groups cost no accuracy", T, float, double) {
  const double far = std::same_as<T, float> ? 1e4 : 1e8;
  for_each_set_and_basis([&](Basis basis) {
    for (const Index every : {1, 2}) {
      Random random(3);
      NetworkParameters network = random_network<T>(random, basis, 8, 12, 1);
      Matrix x = uniform(random, 9, 12, -1, 1);
      for (Matrix* points : {&x, &network.hidden.centers}) {
        for (Index i = 0; i < points->rows(); i += every) {
          for (double& value : std::span(points->row(i), points->cols())) value += far;
        }
        *points = rounded<T>(*points);
      }
      CAPTURE(every);
      CHECK(error_in_epsilons<T>(network, x) < kEpsilons);
    }
  });
}

TEST_CASE_TEMPLATE("gradients match differences of the direct sum", T, float, double) {
  for_each_set_and_basis([](Basis basis) {
    for (const bool plain : {true, false}) {
      Random random(4);
      NetworkParameters network = random_network<T>(random, basis, 7, 3, 2);
      if (!plain) {
        network.hidden.input = {.scales = {2, 1, 0.5}, .mixing = uniform(random, 4, 3, -1, 1)};
        network.hidden.normalize = basis != Basis::thin_plate_spline;
      }
      const Matrix x = rounded<T>(uniform(random, 5, 3, -1, 1));
      std::vector<T> found(5 * 2 * 3);
      Network(network).gradient(x, found.data());
      for (Index k = 0; k < 3; ++k) {
        constexpr double kStep = 0x1p-18;
        const auto moved = [&](double step) {
          Matrix rows = x;
          for (Index i = 0; i < 5; ++i) rows(i, k) += step;
          return direct_outputs(network, rows);
        };
        const Matrix above = moved(kStep);
        const Matrix below = moved(-kStep);
        for (Index at = 0; at < above.size(); ++at) {
          const double slope = (above.data()[at] - below.data()[at]) / (2 * kStep);
          CHECK(found[at * 3 + k] == doctest::Approx(slope).epsilon(std::same_as<T, float> ? 1e-3 : 1e-7));
        }
      }
    }
  });
}

TEST_CASE_TEMPLATE("a row's result ignores the other rows, the strides and the threads", T, float, double) {
  for_each_instruction_set([] {
    constexpr Index kRows = 1500;
    Random random(5);
    const Network network(random_network<T>(random, Basis::gaussian, 100, 9, 1));
    const Matrix x = uniform(random, kRows, 9, -1, 1);
    std::vector<T> together(kRows);
    std::vector<T> other(kRows);
    network.predict(x, together.data(), {.threads = 1});
    network.predict(DataView(x.row(kRows - 1), kRows, 9, -9, 1), other.data(), {.threads = 2});
    std::ranges::reverse(other);
    for (Index i = 0; i < kRows; i += 97) network.predict(DataView(x).slice(i, 1), &other[i]);
    CHECK(together == other);
  });
}

TEST_CASE_TEMPLATE("one row rounds as it does in a batch", T, float, double) {
  for_each_instruction_set([] {
    Random random(6);
    for (const auto& [centers, features, outputs] :
         {std::array{1, 1, 1}, {12, 3, 7}, {53, 5, 2}, {250, 8, 1}, {530, 2, 19}, {101, 2, 70}, {1000, 130, 3}}) {
      for (const Basis basis : {Basis::gaussian, Basis::laplace, Basis::matern32}) {
        NetworkParameters parameters = random_network<T>(random, basis, centers, features, outputs);
        parameters.hidden.normalize = basis == Basis::matern32;
        const Network network(parameters);
        Matrix x = uniform(random, outputs > 64 ? 64 : 3, features, -1, 1);
        std::copy_n(network.parameters().hidden.centers.row(centers - 1), features, x.data());  // cancels
        std::vector<T> together(x.rows() * outputs);
        std::vector<T> alone = together;
        network.predict(x, together.data());
        for (Index i = 0; i < x.rows(); ++i) network.predict(DataView(x).slice(i, 1), &alone[i * outputs]);
        CHECK(together == alone);
        together.resize(together.size() * features);
        alone.resize(together.size());
        network.gradient(x, together.data());
        for (Index i = 0; i < x.rows(); ++i) network.gradient(DataView(x).slice(i, 1), &alone[i * outputs * features]);
        CHECK(together == alone);
      }
    }
  });
}

TEST_CASE_TEMPLATE("far from every center, a normalised network gives the nearest unit's weight", T, float, double) {
  for_each_instruction_set([] {
    for (const Basis basis : {Basis::gaussian, Basis::laplace, Basis::matern32, Basis::matern52}) {
      const HiddenLayer hidden{.centers = {{0}, {1}}, .widths = {1e-3, 1e-3}, .basis = basis, .normalize = true};
      const Network network({.hidden = hidden, .weights = {{3}, {7}}});
      std::vector<T> outputs(4);
      network.predict(std::vector<T>{-50, 0.25, 0.75, 50}, outputs.data());
      CHECK(largest_difference(DataView(outputs).copy(), {{3}, {3}, {7}, {7}}) < 1e-5);
    }
  });
}

TEST_CASE("the caller's floating-point mode neither changes nor matters") {
  Random random(6);
  const Network network(random_network<double>(random, Basis::gaussian, 5, 2, 1));
  const Matrix x = uniform(random, 10, 2);
  const Matrix usual = network.predict(x);
  std::fesetround(FE_UPWARD);
  const Matrix upward = network.predict(x);
  const volatile double tiny = std::numeric_limits<double>::min();
  const volatile double sum = 1 + tiny;
  const volatile double half = tiny / 2;
  std::fesetround(FE_TONEAREST);
  CHECK(upward == usual);
  CHECK(sum > 1);
  CHECK(half > 0);
}

}  // namespace
}  // namespace rbfnet::test
