#include <doctest/doctest.h>

#include <cstdlib>
#include <new>

#include "compute/linalg/dense.hpp"
#include "compute/simd/stepwise.hpp"
#include "rbfnet/fit.hpp"
#include "rbfnet/online.hpp"
#include "support.hpp"
#include "train/online/covariance.hpp"

namespace {

thread_local long allocations = 0;

void* counted(std::size_t size) noexcept {
  ++allocations;
  return std::malloc(size + (size == 0 ? 1 : 0));
}

}  // namespace

// These serve the whole test program.
void* operator new(std::size_t size) {
  if (void* memory = counted(size)) return memory;
  throw std::bad_alloc();
}
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return counted(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return counted(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete[](void* memory, std::size_t) noexcept { std::free(memory); }

namespace rbfnet::test {
namespace {

std::vector<OnlineLearner> every_learner() {
  std::vector<OnlineLearner> learners;
  for (const RanUpdate update : {RanUpdate::platt, RanUpdate::kalman, RanUpdate::rls}) {
    learners.push_back(OnlineLearner::growing(2, 1, {.max_centers = 10, .update = update, .prune_threshold = 0.05}));
  }
  Random random(1);
  NetworkParameters start;
  start.hidden.centers = uniform(random, 11, 2);
  start.hidden.widths.assign(11, 0.3);
  start.weights = Matrix(11, 1);
  for (const WeightUpdate update : {WeightUpdate::lms, WeightUpdate::nlms, WeightUpdate::rls}) {
    learners.push_back(OnlineLearner::fixed(Network(start), {.update = update}));
  }
  start.terms = {
      {.hidden = start.hidden, .weights = uniform(random, 11, 1)},
      {.hidden = {.centers = {{0}, {1}}, .widths = {1, 1}, .normalize = true}, .weights = {{1}, {-1}}, .feature = 1}};
  start.tail = {.degree = 1, .origin = {0, 0}, .axes = {{1, 2}}, .coefficients = {{1e-3}}};
  start.log_links = {{.knee = 1}};
  learners.push_back(OnlineLearner::fixed(Network(start)));
  return learners;
}

// Its second half jumps in scale, so that units are replaced and pruned and a challenger starts.
struct Stream {
  Stream() {
    Random random(0);
    y = wave(x = uniform(random, 800, 2));
    for (Index i = x.size() / 2; i < x.size(); ++i) x.data()[i] *= 1e3;
  }
  Matrix x;
  Matrix y;
};

TEST_CASE("one row at a time allocates nothing, and equals a batch") {
  const Stream stream;
  for (OnlineLearner& learner : every_learner()) {
    CAPTURE(learner.rule());
    OnlineLearner batch = learner;
    batch.update({.x = stream.x, .y = stream.y});
    Matrix predicted(1, 1);
    const long before = allocations;
    for (Index i = 0; i < stream.x.rows(); ++i) {
      learner.update({stream.x.row(i), 2}, {stream.y.row(i), 1});
      learner.predict({stream.x.row(799), 2}, {predicted.data(), 1});
    }
    const long made = allocations - before;
    CHECK(made == 0);
    CHECK(learner.to_file({.rows = true}).to_bytes() == batch.to_file({.rows = true}).to_bytes());
    const Network network = batch.network();
    const DataView last = DataView(stream.x).slice(799, 1);
    const bool one_layer = network.parameters().terms.empty();
    CHECK(largest_difference(predicted,
                             one_layer ? direct_outputs(network.parameters(), last) : network.predict(last)) < 1e-10);
  }
}

TEST_CASE("a learner's file holds its network, and a bad row changes nothing") {
  const Stream stream;
  for (OnlineLearner& learner : every_learner()) {
    learner.update({.x = DataView(stream.x).slice(0, 50), .y = DataView(stream.y).slice(0, 50)});
    const std::string bytes = learner.to_file({.rows = true}).to_bytes();
    CHECK(ModelFile::from_bytes(bytes).network().predict(stream.x) == learner.network().predict(stream.x));
    CHECK_THROWS_AS(learner.update(std::vector{0.0, std::nan("")}, std::vector{0.0}), std::invalid_argument);
    CHECK_THROWS_AS(learner.update(std::vector{0.0}, std::vector{0.0}), std::invalid_argument);
    CHECK(learner.to_file({.rows = true}).to_bytes() == bytes);
    CHECK_THROWS_AS(OnlineLearner::from_file(ModelFile(learner.network())), BadModelFile);
  }
}

TEST_CASE("a file holds the rows only if asked, and the learner goes on without them") {
  Random random(0);
  const Matrix x = uniform(random, 600, 2);
  const Matrix y = wave(x);
  const Dataset first{.x = DataView(x).slice(0, 129), .y = DataView(y).slice(0, 129)};
  const auto values_in = [&](const ModelFile& file) {
    const std::string bytes = file.to_bytes();
    const auto holds = [&](const double& value) {
      return bytes.find(std::string_view(reinterpret_cast<const char*>(&value), sizeof value)) != std::string::npos;
    };
    return std::count_if(x.data(), x.data() + x.size(), holds) + std::count_if(y.data(), y.data() + y.size(), holds);
  };
  for (OnlineLearner learner : {OnlineLearner::growing(2, 1, {.max_centers = 15}), OnlineLearner::fixed(2, 1, {})}) {
    learner.update(first);
    CHECK(values_in(learner.to_file({.rows = true})) == 3 * 129);
    CHECK(values_in(learner.to_file()) == 0);
    OnlineLearner resumed = OnlineLearner::from_file(learner.to_file());
    CHECK(resumed.network().predict(x) == learner.network().predict(x));
    resumed.update_shuffled({.x = x, .y = y}, 1, 0);
    CHECK(resumed.rows_seen() == 729);
    CHECK(largest_difference(resumed.network().predict(x), y) < 0.15);
  }
}

TEST_CASE("a number of fixed units is placed alike by rows, by batches and across a file") {
  Random random(0);
  const Matrix x = uniform(random, 4200, 2);
  const Matrix y = wave(x);
  OnlineLearner batch = OnlineLearner::fixed(2, 1, {.n_centers = 8});
  OnlineLearner learner = batch;
  CHECK(batch.update({.x = x, .y = y}).empty());
  CHECK(!batch.placing());
  for (Index i = 0; i < x.rows(); ++i) {
    learner.update({x.row(i), 2}, {y.row(i), 1});
    if (i % 1000 == 70) learner = OnlineLearner::from_file(learner.to_file({.rows = true}));
    CHECK(learner.placing() == (i < 4095));
  }
  CHECK(learner.to_file({.rows = true}).to_bytes() == batch.to_file({.rows = true}).to_bytes());
  CHECK(learner.n_centers() == 8);
}

TEST_CASE("the factored covariance follows the plain one as parameters come and go") {
  for_each_instruction_set([] {
    constexpr Index kCapacity = 19;
    Random random(0);
    Covariance covariance(kCapacity);
    Dense<> plain;
    Buffer<double> slopes(kCapacity + kPad);
    for (Index step = 0; step < 60; ++step) {
      if (covariance.size() == kCapacity || step % 5 == 4) {
        std::vector<Index> kept(plain.rows());
        std::iota(kept.begin(), kept.end(), 0);
        const Index dropped = random.below(plain.rows());
        kept.erase(kept.begin() + dropped);
        covariance.remove(dropped);
        plain = plain(kept, kept).eval();
      } else {
        plain.conservativeResizeLike(Dense<>::Zero(plain.rows() + 1, plain.rows() + 1));
        const Index position = random.below(plain.rows());
        covariance.insert(position, plain(plain.rows() - 1, plain.rows() - 1) = 1 + random.uniform(), 0);
        std::vector<Index> order(plain.rows() - 1);
        std::iota(order.begin(), order.end(), 0);
        order.insert(order.begin() + position, plain.rows() - 1);
        plain = plain(order, order).eval();
      }
      std::fill_n(slopes.data(), kCapacity + kPad, 0.0);
      std::generate_n(slopes.data(), plain.rows(), [&] { return random.uniform(); });
      const Eigen::Map<const Vector> a(slopes.data(), plain.rows());
      const Vector along = plain * a;
      const Vector gain = along / (0.1 + a.dot(along));
      plain -= gain * along.transpose();
      CHECK((Eigen::Map<const Vector>(covariance.measure(slopes.data(), 0.1), plain.rows()) - gain).norm() < 1e-11);
    }
  });
}

TEST_CASE("a learner that starts from a logistic classifier keeps its probabilities sound") {
  Random random(0);
  const Matrix x = uniform(random, 3000, 2, -1, 1);
  std::vector<std::int32_t> labels;
  const auto chance = [&](Index i) { return 1 / (1 + std::exp(-2 * x(i, 0))); };
  for (Index i = 0; i < x.rows(); ++i) labels.push_back(random.uniform() < chance(i) ? 1 : 0);
  const DataView first = DataView(x).slice(0, 100);
  const Network start = fit({.x = first, .labels = std::span(labels).first(100), .n_classes = 2},
                            {.descent = {.loss = Loss::cross_entropy}})
                            .network;
  const auto chances = [&](const Network& network) {
    Matrix found(100, 2);
    network.predict_proba(first, found.data());
    return found;
  };
  OnlineLearner learner = OnlineLearner::fixed(start, {.alpha = 10});
  CHECK(largest_difference(chances(learner.network()), chances(start)) < 1e-12);
  learner.update({.x = x, .labels = labels, .n_classes = 2});
  Matrix learned(100, 2);
  learner.network().predict_proba(DataView(x).slice(100, 100), learned.data());
  double squares = 0;
  for (Index i = 0; i < 100; ++i) squares += std::pow(learned(i, 1) - chance(100 + i), 2);
  CHECK(std::sqrt(squares / 100) < 0.06);
}

}  // namespace
}  // namespace rbfnet::test
