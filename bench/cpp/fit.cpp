// Batch fits through the C++ API, on the problems of test_fit.py.
#include <cmath>
#include <rbfnet/rbfnet.hpp>
#include <thread>

#include "timing.hpp"

namespace {

using namespace rbfnet;

struct Table {
  Table(Index rows, Index features) : x(normal(rows, features)), y(normal(rows, 1)) {
    for (Index i = 0; i < rows; ++i) y(i, 0) = std::sin(x(i, 0)) + x(i, 1) * x(i, 2) + 0.1 * y(i, 0);
  }
  Matrix x;
  Matrix y;
};

FitOptions plain(double width) {
  FitOptions options;
  options.widths = {width};
  options.scaling = Scaling::none;
  options.alpha = 1e-3;
  return options;
}

void time_fit(const char* label, const Table& table, const FitOptions& options, bool with_targets = true) {
  Index centers = 0;
  const double seconds = least_seconds(3, [&] {
    const Dataset data{.x = table.x, .y = table.y};
    centers = (with_targets ? fit(data, options) : fit_features(data, options)).network.n_centers();
  });
  std::printf("%s, %td x %td, %td centers: %.4g ms\n", label, table.x.rows(), table.x.cols(), centers, 1e3 * seconds);
}

void time_solver(Solver solver, Index rows, Index centers) {
  const Table table(rows, 16);
  FitOptions options = plain(4);
  options.centers = DataView(table.x).slice(0, centers).copy();
  options.solver = solver;
  if (solver != Solver::automatic) options.alpha = 0;
  time_fit(("least squares by " + name(solver)).c_str(), table, options);
}

}  // namespace

int main() {
  std::printf("%s, %d threads, %s\n", instruction_set().c_str(), default_threads(), blas_provider().c_str());
  std::this_thread::sleep_for(std::chrono::milliseconds(300));  // OpenBLAS's threads spin after it loads.
  for (const auto& [rows, features, centers] : {std::array{1000, 8, 50}, {20'000, 64, 300}, {200'000, 16, 1024}}) {
    FitOptions options = plain(std::sqrt(2.0 * features));
    options.n_centers = centers;
    options.center_rule = CenterRule::kmeans;
    time_fit("k-means + least squares", Table(rows, features), options);
  }
  time_fit("k-means", Table(30'000, 16), {.n_centers = 500, .scaling = Scaling::none}, false);
  for (const auto& [rows, centers] : {std::pair{30'000, 100}, {20'000, 256}, {30'000, 700}, {200'000, 4096}}) {
    time_solver(Solver::automatic, rows, centers);
  }
  for (const Solver solver : {Solver::qr, Solver::svd}) time_solver(solver, 30'000, 500);
  for (const Index rows : {300, 6000}) {
    FitOptions options = plain(2);
    options.center_rule = CenterRule::all;
    options.fit_intercept = false;
    time_fit("every row a center", Table(rows, 8), options);
  }
  for (const Index rows : {300, 5000}) time_fit("automatic", Table(rows, 8), {});
}
