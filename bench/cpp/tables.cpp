// One row from the default model of a raw table, as a server would ask for it.
#include <cmath>
#include <rbfnet/rbfnet.hpp>

#include "timing.hpp"

namespace {

using namespace rbfnet;

// Twelve columns of numbers, with gaps in one, and four categories of 5 to 40 levels.
DataFrame frame_of(const Matrix& values) {
  DataFrame frame;
  for (Index k = 0; k < 16; ++k) {
    std::vector<double> numbers;
    std::vector<std::string> words;
    for (Index i = 0; i < values.rows(); ++i) {
      numbers.push_back(k == 3 && values(i, k) > 1 ? NAN : values(i, k));
      words.push_back("level " + std::to_string(std::lround(values(i, k) * std::pow(2, k - 12.0) / 1.3)));
    }
    k < 12 ? frame.add_numbers("x" + std::to_string(k), numbers) : frame.add_categories("x" + std::to_string(k), words);
  }
  return frame;
}

void time_one_row(double noise) {
  constexpr Index kRows = 20'000;
  constexpr Index kQueries = 2000;
  const Matrix values = normal(kRows, 16);
  Matrix y = normal(kRows, 1);
  for (Index i = 0; i < kRows; ++i) {
    const double* x = values.row(i);
    y(i, 0) =
        noise * y(i, 0) + std::sin(2 * x[0] + x[1] * x[2]) + std::floor(x[4]) + std::sin(std::round(x[15] * 8 / 1.3));
    if (noise == 0) y(i, 0) = std::abs(std::sin(2 * x[0] + x[1] * x[2])) + std::round(x[12] / 1.3);
  }
  const DataFrame frame = frame_of(values);
  const Matrix x = frame.rows();
  const Fitted fitted = fit({.x = x, .y = y}, {.feature_names = frame.names(), .columns = frame.columns()});
  const Matrix queries = frame_of(normal(kQueries, 16)).rows_for(fitted.network);
  const DataFrame one = frame_of(normal(1, 16));
  double out = 0;
  const double coded = least_seconds(5, [&] {
    for (Index i = 0; i < kQueries; ++i) fitted.network.predict(DataView(queries).slice(i, 1), &out);
  });
  const double coding = least_seconds(5, [&] {
    for (Index i = 0; i < kQueries; ++i) out += one.rows_for(fitted.network)(0, 0);
  });
  std::printf("one row of 16 columns, %td %s, %zu ensemble: %.1f us, and %.1f us to read its text\n",
              fitted.report.n_centers, fitted.report.centers.c_str(), fitted.network.parameters().ensembles.size(),
              1e6 * coded / kQueries, 1e6 * coding / kQueries);
}

}  // namespace

int main() {
  std::printf("%s, %d threads\n", instruction_set().c_str(), default_threads());
  for (const double noise : {1.0, 0.0}) time_one_row(noise);
}
