// Thin-plate interpolation in the unit cube, by each method.
#include <cmath>
#include <cstdio>
#include <random>
#include <rbfnet/interpolate.hpp>

#include "timing.hpp"

using namespace rbfnet;

namespace {

Matrix in_cube(Index count, unsigned seed) {
  std::mt19937_64 engine(seed);
  Matrix points(count, 3);
  std::generate_n(points.data(), points.size(), [&] { return std::uniform_real_distribution()(engine); });
  return points;
}

void run(Index count, Index query_count, const InterpolationOptions& options) {
  const Matrix points = in_cube(count, 0);
  const Matrix queries = in_cube(query_count, 1);
  Matrix values(count, 1);
  for (Index i = 0; i < count; ++i) {
    for (Index k = 0; k < 3; ++k) values(i, 0) += std::sin(4 * points(i, k));
  }
  std::optional<Interpolator> fitted;
  const double fit = least_seconds(count <= 2000 ? 5 : 2, [&] { fitted.emplace(points, values, options); });
  const double predict = least_seconds(2, [&] { fitted->predict(queries); });
  const double gradient = least_seconds(2, [&] { fitted->gradient(queries); });
  std::printf("%-9s %7td points: fit %8.3f ms; %6td queries: values %7.2f ms, gradients %7.2f ms\n",
              fitted->report().method.c_str(), count, 1e3 * fit, query_count, 1e3 * predict, 1e3 * gradient);
}

}  // namespace

int main() {
  for (const Index count : {20, 100, 200, 500, 2000, 8000}) run(count, 20'000, {});
  run(8000, 20'000, {.neighbors = 30});
  for (const Index count : {10'000, 100'000}) run(count, count, {.method = InterpolationMethod::patches});
}
