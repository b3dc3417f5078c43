// Raw tables through the public API.
#include <doctest/doctest.h>

#include <cmath>

#include "rbfnet/rbfnet.hpp"
#include "support.hpp"

namespace rbfnet::test {
namespace {

constexpr double kGap = std::numeric_limits<double>::quiet_NaN();

struct Shops {
  Shops(Index rows, Index shops) {
    Random random(rows);
    std::vector<double> sizes;
    std::vector<std::string> names;
    for (Index i = 0; i < rows; ++i) {
      const Index shop = random.below(shops);
      sizes.push_back(i % 7 == 0 ? kGap : random.uniform());
      names.push_back("shop " + std::to_string(shop));
      means.push_back((i % 7 == 0 ? -1 : sizes.back()) + std::sin(static_cast<double>(shop * shop)));
      y.push_back(means.back() + 0.1 * random.standardized());
    }
    frame.add_numbers("size", sizes).add_categories("shop", names);
  }

  DataFrame frame;
  std::vector<double> means;
  std::vector<double> y;
};

TEST_CASE("a frame's levels are matched by value, also after saving") {
  const Shops known(400, 40);
  const Matrix x = known.frame.rows();
  const Fitted fitted =
      fit({.x = x, .y = known.y}, {.feature_names = known.frame.names(), .columns = known.frame.columns()});
  const Network network = ModelFile::from_bytes(ModelFile(fitted.network).to_bytes()).network();
  CHECK(network.parameters().ensembles.size() == 1);

  const Shops fewer(50, 12);
  const Matrix queries = fewer.frame.rows_for(network);
  const Matrix found = network.predict(queries);
  const Matrix shares = network.explain(queries);
  const double base = network.predict(DataView(network.parameters().encoder.typical.data(), 1, 2))(0, 0);
  for (Index i = 0; i < found.rows(); ++i) {
    CHECK(std::abs(found(i, 0) - fewer.means[i]) < 0.3);
    CHECK(base + shares(i, 0) + shares(i, 1) == doctest::Approx(found(i, 0)));
  }

  DataFrame other;
  other.add_numbers("size", {0.5, 0.5}).add_categories("shop", {"shop 1", "new"});
  const Matrix deviations = network.predict_std(other.rows_for(network));
  CHECK(deviations(1, 0) > 2 * deviations(0, 0));
  CHECK_THROWS_WITH(DataFrame().add_numbers("size", {1}).add_numbers("shop", {1}).rows_for(network),
                    "column 'shop' is of the kind 'number', but was 'text' in the fit");
}

TEST_CASE("sparse rows are the same as dense ones") {
  constexpr Index kRows = 120;
  for (const Index width : {Index{20}, Index{300}}) {
    Random random(1);
    Matrix dense(kRows, width);
    std::vector<double> values;
    std::vector<std::int32_t> columns;
    std::vector<std::int64_t> starts{0};
    std::vector<double> y;
    for (Index i = 0; i < kRows; ++i) {
      for (std::int32_t k = 0; k < width; ++k) {
        if (k > 0 && random.uniform() > 0.05) continue;
        values.push_back(dense(i, k) = random.uniform());
        columns.push_back(k);
      }
      starts.push_back(std::ssize(values));
      y.push_back(dense(i, 0));
    }
    const SparseRows sparse{values.data(), columns.data(), starts.data(), kRows, width};
    const Network network = fit({.x = sparse, .y = y}).network;
    CHECK(network.parameters().encoder.projection.empty() == (width == 20));
    CHECK(largest_difference(network.predict(sparse), fit({.x = dense, .y = y}).network.predict(dense)) < 1e-9);
    CHECK_THROWS_WITH(DataView(SparseRows{values.data(), columns.data(), starts.data(), kRows, 2}),
                      doctest::Contains("must increase"));
  }
}

}  // namespace
}  // namespace rbfnet::test
