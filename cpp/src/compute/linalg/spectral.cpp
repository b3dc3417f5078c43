// Singular value and symmetric eigenvalue decompositions, by LAPACK.
#include "compute/linalg/calls.hpp"
#include "rbfnet/errors.hpp"

namespace rbfnet {
namespace {

// Calls `routine(work, work_size, info)` once to learn the workspace it wants, then with it.
template <class Routine>
void with_workspace(Routine routine) {
  int info = 0;
  double wanted = 0;
  routine(&wanted, -1, &info);
  Vector work(static_cast<Index>(wanted));
  routine(work.data(), work.size(), &info);
  if (info != 0) throw NumericalError("LAPACK's decomposition did not converge");
}

}  // namespace

SingularValues singular_values(Dense<> a) {
  const Index n = a.rows();
  SingularValues result{.u = Dense<>(n, n), .values = Vector(n), .vt = Dense<>(n, n)};
  std::vector<int> int_work(8 * n);
  const call::Int size(n);
  with_workspace([&](double* work, Index work_size, int* info) {
    blas().gesdd("S", size, size, a.data(), size, result.values.data(), result.u.data(), size, result.vt.data(), size,
                 work, call::Int(work_size), int_work.data(), info);
  });
  return result;
}

Eigenpairs eigenpairs(Dense<> a) {
  Vector values(a.rows());
  std::vector<int> int_work(3 + 5 * a.rows());
  const call::Int size(a.rows());
  with_workspace([&](double* work, Index work_size, int* info) {
    blas().syevd("V", "L", size, a.data(), size, values.data(), work, call::Int(work_size), int_work.data(),
                 call::Int(int_work.size()), info);
  });
  return {.values = std::move(values), .vectors = std::move(a)};
}

}  // namespace rbfnet
