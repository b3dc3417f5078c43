// The time of a step of gradient training, by method and size.
#include <cmath>
#include <cstdio>

#include "rbfnet/fit.hpp"
#include "timing.hpp"

namespace {

using rbfnet::Index;

void time_epochs(Index rows, Index features, Index centers, Index epochs) {
  const rbfnet::Matrix x = normal(rows, features);
  rbfnet::Matrix y(rows, 1);
  for (Index i = 0; i < rows; ++i) y(i, 0) = std::sin(x(i, 0)) + x(i, 1) * x(i, 2);

  rbfnet::FitOptions options;
  options.centers = rbfnet::DataView(x).slice(0, centers).copy();
  options.widths = {std::sqrt(static_cast<double>(features))};
  options.alpha = 1e-3;
  options.descent.max_epochs = epochs;
  options.descent.tol = 0;
  for (const auto method : {rbfnet::Refine::gd, rbfnet::Refine::adam, rbfnet::Refine::lbfgs}) {
    options.refine = method;
    rbfnet::Report report;
    const double seconds = least_seconds(2, [&] { report = rbfnet::fit({.x = x, .y = y}, options).report; });
    std::printf("%-5s %6td x %2td, %3td centers: %8.3f ms an epoch, RMSE %.3f after %td\n", report.refine.c_str(), rows,
                features, centers, 1e3 * seconds / static_cast<double>(report.iterations),
                report.training_rmse.value_or(0), report.iterations);
  }
}

}  // namespace

int main() {
  time_epochs(1'000, 4, 16, 200);
  time_epochs(100'000, 16, 256, 10);
}
