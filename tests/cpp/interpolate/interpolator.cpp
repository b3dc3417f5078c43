#include <doctest/doctest.h>

#include <Eigen/LU>

#include "rbfnet/interpolate.hpp"
#include "solve/kernel_system.hpp"
#include "solve/tail.hpp"
#include "support.hpp"

namespace rbfnet::test {
namespace {

// The whole indefinite system in long double, by LU, for points in the plane and a tail of degree 2 or less.
Matrix direct_interpolant(const Matrix& points, const Matrix& values, Basis basis, double width, int degree,
                          double smoothing, const Matrix& queries) {
  using Wide = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic>;
  const Index n = points.rows();
  const Index terms = (degree + 1) * (degree + 2) / 2;
  const auto row_at = [&](long double x, long double y) {
    Wide row(1, n + terms);
    for (Index j = 0; j < n; ++j) {
      row(0, j) =
          definiteness(basis).sign * direct_basis(basis, std::hypot(x - points(j, 0), y - points(j, 1)) / width);
    }
    const std::array<long double, 6> monomials{1, x, y, x * x, x * y, y * y};
    for (Index j = 0; j < terms; ++j) row(0, n + j) = monomials[j];
    return row;
  };
  Wide system = Wide::Zero(n + terms, n + terms);
  Wide targets = Wide::Zero(n + terms, 1);
  for (Index i = 0; i < n; ++i) {
    system.row(i) = row_at(points(i, 0), points(i, 1));
    system(i, i) += smoothing;
    for (Index j = n; j < n + terms; ++j) system(j, i) = system(i, j);
    targets(i, 0) = values(i, 0);
  }
  const Wide solution = system.partialPivLu().solve(targets);
  Matrix result(queries.rows(), 1);
  for (Index i = 0; i < queries.rows(); ++i) {
    result(i, 0) = static_cast<double>(row_at(queries(i, 0), queries(i, 1)).transpose().cwiseProduct(solution).sum());
  }
  return result;
}

std::vector<InterpolationOptions> every_method() {
  return {{}, {.neighbors = 15}, {.neighbors = 30, .method = InterpolationMethod::patches}};
}

TEST_CASE("global and local solvers match a long-double LU, for every basis and degree") {
  Random random(1);
  const Matrix near = uniform(random, 21, 2);
  const Matrix queries = uniform(random, 9, 2);
  // One more point, too far away to be anyone's neighbor.
  Matrix points(22, 2, 50);
  std::copy_n(near.data(), near.size(), points.data());
  for (std::size_t index = 0; index < names_of(Basis{}).size(); ++index) {
    for (int degree = -1; degree <= 2; ++degree) {
      const auto basis = static_cast<Basis>(index);
      const double smoothing = degree % 2 == 0 ? 0.01 : 0;
      const double width = basis == Basis::gaussian ? std::sqrt(0.5) / 3 : 1.0 / 3;
      CAPTURE(name(basis));
      CAPTURE(degree);
      const Matrix expected = direct_interpolant(near, wave(near), basis, width, degree, smoothing, queries);
      InterpolationOptions options{.kernel = basis, .epsilon = 3, .smoothing = {smoothing}, .degree = degree};
      CHECK(largest_difference(Interpolator(near, wave(near), options).predict(queries).values, expected) < 1e-9);
      options.neighbors = near.rows();
      const Interpolator local(points, wave(points), options);
      for_each_instruction_set([&] { CHECK(largest_difference(local.predict(queries).values, expected) < 1e-9); });
    }
  }
}

TEST_CASE("a float32 factor is refined to float64's accuracy, or replaced") {
  Random random(2);
  Matrix points = uniform(random, 100, 3);
  const Matrix values = uniform(random, 100, 2);
  for (const double gap : {0.1, 1e-5}) {
    for (Index k = 0; k < 3; ++k) points(1, k) = points(0, k) + gap;
    const HiddenLayer layer{
        .centers = points, .widths = std::vector<double>(100, 1), .basis = Basis::thin_plate_spline};
    std::shared_ptr<const KernelSystem> system;
    const KernelFit fit = solve_fully(system, values, [&](bool exact) {
      return KernelSystem(layer, Vector::Zero(100), 1, exact ? Precision::float64 : Precision::float32);
    });
    CHECK(system->precision() == (gap == 0.1 ? Precision::float32 : Precision::float64));
    CHECK(largest_difference(Network(fit.network).predict(points), values) < (gap == 0.1 ? 1e-11 : 1e-6));
  }
}

TEST_CASE("a tail's axes stay within the points' line, at the metric's right angles") {
  const Matrix points{{1, 10}, {2, 20}, {4, 40}};
  Polynomial tail;
  fit_axes(points, {}, tail);
  CHECK(tail.axes(0, 1) / tail.axes(0, 0) == doctest::Approx(10));
  CHECK((tail.axes(1, 0) == 0 && tail.axes(1, 1) == 0));
  fit_axes(points, {1, 0.1}, tail);
  CHECK(tail.axes(0, 1) / tail.axes(0, 0) == doctest::Approx(0.1));
}

TEST_CASE("every method meets its data, takes new values and survives its file") {
  Random random(3);
  const Matrix points = uniform(random, 80, 2);
  const Matrix other = uniform(random, 80, 3);
  for (const InterpolationOptions& options : every_method()) {
    const Interpolator fit(points, wave(points), options);
    CHECK(largest_difference(fit.predict(points).values, wave(points)) < 1e-12);
    CHECK(largest_difference(fit.with_values(other).predict(points).values, other) < 1e-10);
    CHECK(largest_difference(fit.leave_one_out(), Matrix(80, 1)) < 0.2);

    ModelFile file = ModelFile::from_bytes(fit.to_file().to_bytes());
    CHECK(Interpolator::from_file(file).gradient(points).values == fit.gradient(points).values);
    CHECK(file.contains("network.centers") == fit.network().has_value());
    file.set("interpolator.smoothing", std::vector<double>{1, 2});
    CHECK_THROWS_AS(Interpolator::from_file(file), BadModelFile);
  }
}

TEST_CASE("every method reports queries that leave the points' plane") {
  Random random(5);
  Matrix points = uniform(random, 80, 3);
  for (Index i = 0; i < 80; ++i) points(i, 2) = points(i, 0) - points(i, 1);
  for (InterpolationOptions options : every_method()) {
    if (options.neighbors) options.neighbors = 40;
    const Interpolator fit(points, wave(points), options);
    CHECK(fit.predict(Matrix{{0.5, 0.2, 0.3}}).warnings.empty());
    CHECK(fit.predict(Matrix{{0.5, 0.2, 0.4}}).warnings.at(0).starts_with("The points span only a plane"));
  }
}

TEST_CASE("options left empty are chosen") {
  Random random(4);
  const Matrix points = uniform(random, 40, 2);
  Matrix values = wave(points);
  for (Index i = 0; i < 40; ++i) values(i, 0) += 0.4 * (random.uniform() - 0.5);
  const Interpolator fit(points, values, {.kernel = Basis::matern52, .smoothing = {}});
  CHECK(fit.options().smoothing.at(0) > 0);
  CHECK(fit.options().degree == 0);
  CHECK(fit.report().validation_error.value() < 0.2);
}

}  // namespace
}  // namespace rbfnet::test
