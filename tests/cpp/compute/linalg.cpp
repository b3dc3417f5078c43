// Dense linear algebra, against plain long-double loops and each factorisation's definition.
#include "compute/linalg/linalg.hpp"

#include <doctest/doctest.h>

#include <limits>

#include "compute/blas/table.hpp"
#include "compute/parallel.hpp"
#include "support.hpp"

namespace rbfnet::test {
namespace {

Dense<> random_dense(Random& random, Index rows, Index cols) {
  Dense<> a(rows, cols);
  std::generate_n(a.data(), a.size(), [&] { return 2 * random.uniform() - 1; });
  return a;
}

// Large matrices are compared by what they do to a random vector, which costs rows x columns.
using Probe = std::vector<long double>;
enum class Part { whole, lower, symmetric };

Probe random_probe(Random& random, Index size) {
  const Matrix values = uniform(random, size, 1, -1, 1);
  return {values.data(), values.data() + size};
}

Probe times(const Dense<>& a, Op op, const Probe& v, Part part = Part::whole) {
  const Index rows = a.rows();
  const Index cols = a.cols();
  Probe result(op == Op::none ? rows : cols);
  long double* out = result.data();
  const long double* in = v.data();
  const double* values = a.data();
  for (Index j = 0; j < cols; ++j) {
    for (Index i = part == Part::whole ? 0 : j; i < rows; ++i) {
      const bool mirrored = part == Part::symmetric && i != j;
      if (op == Op::none || mirrored) out[i] += values[j * rows + i] * in[j];
      if (op == Op::transpose || mirrored) out[j] += values[j * rows + i] * in[i];
    }
  }
  return result;
}

Probe sum(long double a, Probe x, long double b, const Probe& y) {
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = a * x[i] + b * y[i];
  return x;
}

void check_close(const Probe& found, const Probe& wanted) {
  REQUIRE(found.size() == wanted.size());
  long double error = 0;
  long double size = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    error += std::abs(found[i] - wanted[i]);
    size += std::abs(wanted[i]);
  }
  CHECK(static_cast<double>(error / size) < 200 * std::numeric_limits<double>::epsilon());
}

Op flipped(Op op) { return op == Op::none ? Op::transpose : Op::none; }

// Only its lower triangle means anything.
Dense<> positive_definite(Random& random, Index size) {
  Dense<> a = random_dense(random, size, size);
  for (Index i = 0; i < size; ++i) a(i, i) = 2 + 2 * std::sqrt(size);
  return a;
}

TEST_CASE("multiply and add_gram") {
  const SerialBlas serial;
  Random random(1);
  for (const auto& shape : std::vector<std::array<Index, 3>>{{1, 1, 1}, {7, 1, 5}, {3, 4, 900}, {530, 300, 70}}) {
    const auto [rows, cols, depth] = shape;
    for (const Op op_a : {Op::none, Op::transpose}) {
      const Dense<> a = op_a == Op::none ? random_dense(random, rows, depth) : random_dense(random, depth, rows);
      for (const Op op_b : {Op::none, Op::transpose}) {
        const Dense<> b = op_b == Op::none ? random_dense(random, depth, cols) : random_dense(random, cols, depth);
        Dense<> c = random_dense(random, rows, cols);
        const Probe v = random_probe(random, cols);
        const Probe wanted = sum(2, times(a, op_a, times(b, op_b, v)), -0.5, times(c, Op::none, v));
        multiply(2, a, op_a, b, op_b, -0.5, c);
        check_close(times(c, Op::none, v), wanted);
      }
      Dense<> gram = random_dense(random, rows, rows);
      const Probe v = random_probe(random, rows);
      const Probe wanted =
          sum(3, times(a, op_a, times(a, flipped(op_a), v)), 1, times(gram, Op::none, v, Part::symmetric));
      add_gram(3, a, op_a, gram);
      check_close(times(gram, Op::none, v, Part::symmetric), wanted);
    }
  }
}

TEST_CASE("cholesky and its solves") {
  const SerialBlas serial;
  Random random(2);
  for (const Index size : {1, 2, 65, 601, 1100}) {
    CAPTURE(size);
    Dense<> a = positive_definite(random, size);
    Dense<> lower = a;
    REQUIRE(cholesky(lower));
    const Probe v = random_probe(random, size);
    check_close(times(lower, Op::none, times(lower, Op::transpose, v, Part::lower), Part::lower),
                times(a, Op::none, v, Part::symmetric));
    for (const Index columns : {1, 70}) {
      const Dense<> b = random_dense(random, size, columns);
      Dense<> x = b;
      solve_cholesky(lower, x);
      const Probe mix = random_probe(random, columns);
      check_close(times(a, Op::none, times(x, Op::none, mix), Part::symmetric), times(b, Op::none, mix));
    }
    a(size - 1, size - 1) = -1;
    CHECK_FALSE(cholesky(a));
  }
}

TEST_CASE("a factorisation ignores the thread count") {
  const SerialBlas serial;
  const auto factor = [](int threads) {
    const Execution execution{.threads = threads};
    const ExecutionScope scope(execution);
    Random random(3);
    Dense<> a = positive_definite(random, 601);
    REQUIRE(cholesky(a));
    return std::vector(a.data(), a.data() + a.size());
  };
  CHECK((factor(1) == factor(2)));
}

TEST_CASE("QR by blocks of rows gives the factor of their Gram matrix") {
  const SerialBlas serial;
  Random random(4);
  for (const Index columns : {1, 5, 150}) {
    Dense<> lower = Dense<>::Zero(columns, columns);
    const Probe v = random_probe(random, columns);
    Probe wanted(columns);
    for (const Index count : {1, 3, 200}) {
      Dense<> rows = random_dense(random, count, columns);
      if (columns > 1) std::fill_n(&rows(0, 1), count, 0);
      wanted = sum(1, wanted, 1, times(rows, Op::transpose, times(rows, Op::none, v)));
      add_rows_to_factor(lower, rows);
      check_close(times(lower, Op::none, times(lower, Op::transpose, v, Part::lower), Part::lower), wanted);
    }
  }
}

TEST_CASE("singular values and eigenpairs") {
  const SerialBlas serial;
  Random random(5);
  for (const Index size : {1, 40}) {
    const Dense<> a = positive_definite(random, size);
    const Probe v = random_probe(random, size);
    const auto scaled = [](const Vector& factors, Probe values) {
      for (Index i = 0; i < factors.size(); ++i) values[i] *= factors[i];
      return values;
    };
    const SingularValues svd = singular_values(a);
    check_close(times(svd.u, Op::none, scaled(svd.values, times(svd.vt, Op::none, v))), times(a, Op::none, v));
    check_close(times(svd.u, Op::transpose, times(svd.u, Op::none, v)), v);
    CHECK(std::ranges::is_sorted(to_vector(svd.values), std::greater()));

    const Eigenpairs eigen = eigenpairs(a);
    check_close(times(eigen.vectors, Op::none, scaled(eigen.values, times(eigen.vectors, Op::transpose, v))),
                times(a, Op::none, v, Part::symmetric));
    CHECK(std::ranges::is_sorted(to_vector(eigen.values)));

    Dense<> lower = a;
    REQUIRE(cholesky(lower));
    CHECK(least_eigenvalue(lower) >= 0.999 * eigen.values[0]);
    CHECK(least_eigenvalue(lower) <= 3 * eigen.values[0]);
  }
}

}  // namespace
}  // namespace rbfnet::test
