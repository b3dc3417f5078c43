// The packed factor, against an inverse that is known.
#include "compute/linalg/packed_cholesky.hpp"

#include <doctest/doctest.h>

#include "compute/parallel.hpp"
#include "support.hpp"

namespace rbfnet::test {
namespace {

// A(i, j) = kRatio^|i - j|, whose inverse is tridiagonal and whose factor has no zeros.
constexpr double kRatio = 0.97;

template <Real T>
std::optional<PackedCholesky<T>> factor_of(Index size, Index spoiled_row = -1, T spoiled = 0) {
  constexpr Index kSide = PackedCholesky<T>::kSide;
  std::vector<T> powers(size);
  for (Index i = 0; i < size; ++i) powers[i] = static_cast<T>(std::pow(kRatio, i));
  const T* power = powers.data();
  return PackedCholesky<T>::of(size, [&](Index top, Index left, T* tile) {
    for (Index i = top; i < top + kSide && i < size; ++i) {
      for (Index j = left; j < left + kSide && j <= i; ++j) {
        tile[(j - left) * kSide + i - top] = i == spoiled_row && i == j ? spoiled : power[i - j];
      }
    }
  });
}

double inverse_entry(Index size, Index i, Index j) {
  if (size == 1) return 1;
  const double diagonal = i == 0 || i == size - 1 ? 1 : 1 + kRatio * kRatio;
  return (i == j ? diagonal : std::abs(i - j) == 1 ? -kRatio : 0) / (1 - kRatio * kRatio);
}

template <Real T>
void check_inverse(Index size, Index count) {
  CAPTURE(size);
  CAPTURE(count);
  const PackedCholesky<T> factor = factor_of<T>(size).value();
  std::vector<Index> rows(count);
  Dense<T> columns = Dense<T>::Zero(size, count);
  for (Index k = 0; k < count; ++k) columns(rows[k] = (size / 2 + 7 * k) % size, k) = 1;
  factor.solve(columns);
  const Vector diagonal = factor.inverse_diagonal(rows);
  Index wrong = 0;
  const auto note = [&](double error) { wrong += std::abs(error) < 2e4 * std::numeric_limits<T>::epsilon() ? 0 : 1; };
  for (Index k = 0; k < count; ++k) {
    note(diagonal[k] - inverse_entry(size, rows[k], rows[k]));
    for (Index i = 0; i < size; ++i) note(columns(i, k) - inverse_entry(size, i, rows[k]));
  }
  CHECK(wrong == 0);
}

TEST_CASE_TEMPLATE("a packed factor inverts its matrix", T, float, double) {
  const FlushSubnormals flush;
  for_each_instruction_set([] {
    for (const Index size : {1, 31, 64, 137}) {
      for (const Index count : {1, 3, 70}) check_inverse<T>(size, count);
    }
  });
  // Tasks are shared among threads, and then take several tiles each.
  check_inverse<T>(333, 2);
  if (std::same_as<T, double>) check_inverse<T>(1290, 1);
}

TEST_CASE("a packed factor refuses a matrix that is not positive definite") {
  for (const Index row : {0, 40, 332}) {
    for (const double entry : {0.0, static_cast<double>(NAN), static_cast<double>(INFINITY)}) {
      CHECK_FALSE(factor_of<double>(333, row, entry));
    }
  }
}

TEST_CASE("a packed factor's threads stop when one of them throws") {
  const auto fill = [](Index top, Index left, double* tile) {
    if (top == 64 && left == 64) throw std::runtime_error("cancelled");
    for (Index i = 0; i < 32 * 32; ++i) tile[i] = top == left && i % 33 == 0 ? 1 : 0;
  };
  CHECK_THROWS_AS(PackedCholesky<double>::of(384, fill), std::runtime_error);
}

}  // namespace
}  // namespace rbfnet::test
