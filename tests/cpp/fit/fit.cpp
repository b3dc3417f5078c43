// Batch fits through the public API.
#include <doctest/doctest.h>

#include <set>

#include "rbfnet/rbfnet.hpp"
#include "support.hpp"

namespace rbfnet::test {
namespace {

struct Problem {
  explicit Problem(Index rows) {
    Random random(rows);
    x = uniform(random, rows, 2);
    y = wave(x);
    for (Index i = 0; i < rows; ++i) {
      y(i, 0) += 0.1 * (random.uniform() - 0.5);
      labels.push_back(y(i, 0) < 0 ? 0 : y(i, 0) < 0.4 ? 1 : 2);
      weights.push_back(static_cast<double>(random.below(4)));
    }
  }
  Dataset regression() const { return {.x = x, .y = y, .weights = weights}; }
  Dataset classification() const { return {.x = x, .labels = labels, .n_classes = 3, .weights = weights}; }

  Matrix x;
  Matrix y;
  std::vector<std::int32_t> labels;
  std::vector<double> weights;
};

FitOptions textbook(Index centers, Solver solver = Solver::automatic) {
  FitOptions options;
  options.n_centers = centers;
  options.center_rule = CenterRule::kmeans;
  options.width_rule = WidthRule::nearest;
  options.alpha = 0.01;
  options.solver = solver;
  return options;
}

// Blocks of uneven size, the first empty, each a copy that dies after its visit.
BlockSource in_blocks(const Dataset& data) {
  return [data](const auto& visit) {
    for (Index first = 0, size = 0; first < data.rows(); first += size, size = 3 * size + 1) {
      size = std::min(size, data.rows() - first);
      const Matrix x = data.x.slice(first, size).copy();
      Dataset block{.x = x, .n_classes = data.n_classes, .weights = data.weights.subspan(first, size)};
      if (data.n_classes > 0) {
        block.labels = data.labels.subspan(first, size);
      } else {
        block.y = data.y.slice(first, size);
      }
      visit(block);
    }
  };
}

// The steepest slope of the ridge objective in any weight or the bias: 0 at its minimum.
double steepest_slope(const NetworkParameters& network, const Dataset& data, double alpha) {
  const Matrix outputs = direct_outputs(network, data.x);
  const Index centers = network.weights.rows();
  std::vector<long double> slopes(centers + 1);
  for (Index j = 0; j < centers; ++j) slopes[j] = alpha * network.weights(j, 0);
  for (Index i = 0; i < data.rows(); ++i) {
    std::vector<long double> inputs = direct_activations(network.hidden, data.x, i);
    inputs.push_back(1);
    for (Index j = 0; j <= centers; ++j) slopes[j] += data.weight(i) * (outputs(i, 0) - data.y(i, 0)) * inputs[j];
  }
  return static_cast<double>(std::max(std::ranges::max(slopes), -std::ranges::min(slopes)));
}

TEST_CASE("a row of weight 0 may have any target or label") {
  const Problem clean(150);
  Problem spoiled(150);
  for (Index i = 0; i < spoiled.x.rows(); ++i) {
    if (spoiled.weights[i] > 0) continue;
    spoiled.y(i, 0) = NAN;
    spoiled.labels[i] = -1;
  }
  for (const auto view : {&Problem::regression, &Problem::classification}) {
    for (const Solver solver : {Solver::cholesky, Solver::qr, Solver::cg}) {
      const auto outputs = [&](const Problem& problem) {
        return fit(in_blocks((problem.*view)()), textbook(10, solver)).network.predict(clean.x);
      };
      CHECK(largest_difference(outputs(spoiled), outputs(clean)) == 0);
    }
  }
}

TEST_CASE("every solver reaches the minimum on every instruction set") {
  const Problem problem(150);
  for_each_instruction_set([&] {
    for (const Solver solver : {Solver::automatic, Solver::cholesky, Solver::qr, Solver::svd, Solver::cg}) {
      CAPTURE(name(solver));
      const Fitted fitted = fit(problem.regression(), textbook(13, solver));
      CHECK(fitted.report.warnings.empty());
      CHECK(steepest_slope(fitted.network.parameters(), problem.regression(), 0.01) < 1e-5);
    }
  });
}

TEST_CASE("with every row a center and no smoothing, the network meets its data") {
  const Problem problem(40);
  FitOptions options;
  options.center_rule = CenterRule::all;
  options.width_rule = WidthRule::max_distance;
  options.alpha = 0;
  const Network network = fit(Dataset{.x = problem.x, .y = problem.y}, options).network;
  CHECK(network.parameters().hidden.centers == problem.x);
  CHECK(largest_difference(direct_outputs(network.parameters(), problem.x), problem.y) < 1e-9);
}

TEST_CASE("every center rule gives distinct centers within the rows' box, on every instruction set") {
  const Problem problem(100);
  for_each_instruction_set([&] {
    for (const CenterRule rule : {CenterRule::sample, CenterRule::grid, CenterRule::kmeans, CenterRule::random}) {
      FitOptions options = textbook(16);
      options.center_rule = rule;
      const Matrix centers = fit_features(problem.regression(), options).network.parameters().hidden.centers;
      std::set<std::pair<double, double>> inside;
      for (Index j = 0; j < centers.rows(); ++j) {
        const auto [low, high] = std::minmax({centers(j, 0), centers(j, 1)});
        if (low >= 0 && high <= 1) inside.emplace(centers(j, 0), centers(j, 1));
      }
      CHECK(inside.size() == 16);
    }
  });
}

TEST_CASE("a fit from blocks equals the fit in memory") {
  const Matrix queries = Problem(20).x;
  const auto compare = [&](const Dataset& data, const FitOptions& options) {
    CAPTURE(data.rows());
    CAPTURE(name(options.solver));
    const Fitted whole = fit(data, options);
    const Fitted blocks = fit(in_blocks(data), options);
    CHECK(largest_difference(whole.network.predict(queries), blocks.network.predict(queries)) < 1e-6);
    CHECK(*whole.report.training_rmse == doctest::Approx(*blocks.report.training_rmse));
  };
  const Problem small(80);
  compare(small.regression(), {});
  compare(small.classification(), textbook(10));

  const Problem large(50'000);  // more than a fit's working sample
  for (const Solver solver : {Solver::cholesky, Solver::qr, Solver::cg}) {
    FitOptions options = textbook(5, solver);
    options.center_rule = CenterRule::sample;
    compare(solver == Solver::qr ? large.classification() : large.regression(), options);
  }
}

TEST_CASE("a source that changes between passes is refused") {
  const Problem problem(50);
  Index rows = 50;
  const BlockSource shrinking = [&](const auto& visit) {
    --rows;
    visit(Dataset{.x = DataView(problem.x).slice(0, rows), .y = DataView(problem.y).slice(0, rows)});
  };
  CHECK_THROWS_WITH(fit(shrinking, textbook(5)), doctest::Contains("same rows"));
}

TEST_CASE("a classifier learns its labels and keeps their names") {
  const Problem problem(200);
  FitOptions options = textbook(25);
  options.classes = std::vector<std::string>{"low", "middle", "high"};
  const Network network = fit(problem.classification(), options).network;
  const std::vector<Index> found = network.classify(problem.x);
  Index right = 0;
  for (Index i = 0; i < 200; ++i) right += Index{found[i] == problem.labels[i]};
  CHECK(right > 165);
  CHECK((network.parameters().classes == options.classes));
}

TEST_CASE("bad data is refused, with its row counted across blocks") {
  const auto refused = [](const Dataset& data, const char* cause) {
    CHECK_THROWS_WITH_AS(fit(in_blocks(data), textbook(5)), doctest::Contains(cause), std::invalid_argument);
  };
  Problem problem(50);
  problem.labels[44] = 3;
  refused(problem.classification(), "label at row 44");
  problem.y(30, 0) = INFINITY;
  refused(problem.regression(), "y contains infinity at row 30");
  problem.weights[9] = -1;
  refused(problem.regression(), "at row 9");
  CHECK_THROWS_WITH(fit(Dataset{.x = problem.x}), doctest::Contains("needs targets"));
  CHECK_THROWS_AS(fit(Dataset{.x = problem.x, .y = DataView(problem.y).slice(0, 9)}), std::invalid_argument);
  CHECK_THROWS_AS(fit(Dataset{}), std::invalid_argument);
}

}  // namespace
}  // namespace rbfnet::test
