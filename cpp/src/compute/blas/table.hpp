// BLAS and LAPACK behind one table of float64 functions with the Fortran interface. Python fills it
// from SciPy; a C++ build links one source that defines linked_blas().
#pragma once

#include <functional>
#include <string>

namespace rbfnet {

struct BlasTable {
  std::string provider;
  void (*gemm)(const char* op_a, const char* op_b, const int* m, const int* n, const int* k, const double* alpha,
               const double* a, const int* lda, const double* b, const int* ldb, const double* beta, double* c,
               const int* ldc);
  void (*gemv)(const char* op, const int* m, const int* n, const double* alpha, const double* a, const int* lda,
               const double* x, const int* x_step, const double* beta, double* y, const int* y_step);
  void (*syrk)(const char* triangle, const char* op, const int* n, const int* k, const double* alpha, const double* a,
               const int* lda, const double* beta, double* c, const int* ldc);
  void (*trsm)(const char* side, const char* triangle, const char* op, const char* diagonal, const int* m, const int* n,
               const double* alpha, const double* a, const int* lda, double* b, const int* ldb);
  void (*gesdd)(const char* job, const int* m, const int* n, double* a, const int* lda, double* values, double* u,
                const int* ldu, double* vt, const int* ldvt, double* work, const int* work_size, int* int_work,
                int* info);
  void (*syevd)(const char* job, const char* triangle, const int* n, double* a, const int* lda, double* values,
                double* work, const int* work_size, int* int_work, const int* int_work_size, int* info);
  /// Limits the provider to one thread, and returns what undoes that. May be empty.
  std::function<std::function<void()>()> limit_threads = {};
};

BlasTable linked_blas();
const BlasTable& blas();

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
