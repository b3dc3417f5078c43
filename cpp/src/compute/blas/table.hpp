// BLAS and LAPACK behind one table of functions with the Fortran interface. Python fills it from
// SciPy; a C++ build links one source that defines linked_blas().
#pragma once

#include <functional>
#include <string>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

template <Real T>
struct BlasRoutines {
  void (*gemm)(const char* op_a, const char* op_b, const int* m, const int* n, const int* k, const T* alpha, const T* a,
               const int* lda, const T* b, const int* ldb, const T* beta, T* c, const int* ldc);
  void (*gemv)(const char* op, const int* m, const int* n, const T* alpha, const T* a, const int* lda, const T* x,
               const int* x_step, const T* beta, T* y, const int* y_step);
  void (*syrk)(const char* triangle, const char* op, const int* n, const int* k, const T* alpha, const T* a,
               const int* lda, const T* beta, T* c, const int* ldc);
  void (*trsm)(const char* side, const char* triangle, const char* op, const char* diagonal, const int* m, const int* n,
               const T* alpha, const T* a, const int* lda, T* b, const int* ldb);
};

struct BlasTable {
  std::string provider;
  BlasRoutines<float> float32{};
  BlasRoutines<double> float64{};
  void (*dgesdd)(const char* job, const int* m, const int* n, double* a, const int* lda, double* values, double* u,
                 const int* ldu, double* vt, const int* ldvt, double* work, const int* work_size, int* int_work,
                 int* info) = nullptr;
  void (*dsyevd)(const char* job, const char* triangle, const int* n, double* a, const int* lda, double* values,
                 double* work, const int* work_size, int* int_work, const int* int_work_size, int* info) = nullptr;
  /// Limits the provider to one thread, and returns what undoes that. May be empty.
  std::function<std::function<void()>()> limit_threads = {};
};

BlasTable linked_blas();
const BlasTable& blas();

template <Real T>
const BlasRoutines<T>& routines() {
  if constexpr (std::same_as<T, float>) {
    return blas().float32;
  } else {
    return blas().float64;
  }
}

/// While any of these lives, BLAS keeps to the thread that calls it: its own workers would spin
/// against OpenMP's. The limit is global to the process, so it is counted. Trainers hold one.
class SerialBlas {
 public:
  SerialBlas();
  ~SerialBlas();
  SerialBlas(const SerialBlas&) = delete;
  SerialBlas& operator=(const SerialBlas&) = delete;
};

}  // namespace rbfnet
