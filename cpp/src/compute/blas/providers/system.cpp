// The table filled from the LAPACK that CMake found.
#include <type_traits>

#include "compute/blas/table.hpp"

// NOLINTBEGIN(readability-identifier-naming): Fortran's names
extern "C" {
#define RBFNET_DECLARE(name, member) std::remove_pointer_t<decltype(rbfnet::BlasTable::member)> name
RBFNET_DECLARE(dgemm_, gemm);
RBFNET_DECLARE(dgemv_, gemv);
RBFNET_DECLARE(dsyrk_, syrk);
RBFNET_DECLARE(dtrsm_, trsm);
RBFNET_DECLARE(dgesdd_, gesdd);
RBFNET_DECLARE(dsyevd_, syevd);
int openblas_get_num_threads();
void openblas_set_num_threads(int threads);
int openblas_get_parallel();
}
// NOLINTEND(readability-identifier-naming)

namespace rbfnet {

BlasTable linked_blas() {
  BlasTable table{.provider = "system LAPACK",
                  .gemm = dgemm_,
                  .gemv = dgemv_,
                  .syrk = dsyrk_,
                  .trsm = dtrsm_,
                  .gesdd = dgesdd_,
                  .syevd = dsyevd_};
#ifdef RBFNET_OPENBLAS
  table.provider = "system OpenBLAS";
  // An OpenMP build shares our threads, and its limit would become OpenMP's.
  constexpr int kOwnThreads = 1;
  if (openblas_get_parallel() == kOwnThreads) {
    table.limit_threads = [] {
      const int threads = openblas_get_num_threads();
      openblas_set_num_threads(1);
      return [threads] { openblas_set_num_threads(threads); };
    };
  }
#endif
  return table;
}

}  // namespace rbfnet
