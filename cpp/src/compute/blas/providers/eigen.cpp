// The table filled from Eigen, for builds with no LAPACK. It has the cases that linalg/ uses.
#include <Eigen/Eigenvalues>
#include <Eigen/SVD>

#include "compute/blas/table.hpp"
#include "compute/linalg/dense.hpp"

namespace rbfnet {
namespace {

template <class T>
auto view(T* data, int rows, int cols, int stride) {
  using Plain = Dense<std::remove_const_t<T>>;
  using Viewed = std::conditional_t<std::is_const_v<T>, const Plain, Plain>;
  return Eigen::Map<Viewed, 0, Eigen::OuterStride<>>(data, rows, cols, Eigen::OuterStride<>(stride));
}

// A copy of op(a), which is rows x cols. Copying keeps Eigen to one instantiation of each product.
Dense<> operand(char op, const double* a, int rows, int cols, int stride) {
  if (op == 'N') return view(a, rows, cols, stride);
  return view(a, cols, rows, stride).transpose();
}

void gemm(const char* op_a, const char* op_b, const int* m, const int* n, const int* k, const double* alpha,
          const double* a, const int* lda, const double* b, const int* ldb, const double* beta, double* c,
          const int* ldc) {
  auto result = view(c, *m, *n, *ldc);
  const Dense<> product = operand(*op_a, a, *m, *k, *lda) * operand(*op_b, b, *k, *n, *ldb);
  if (*beta == 0) result.setZero();
  result = *beta * result + *alpha * product;
}

void gemv(const char* op, const int* m, const int* n, const double* alpha, const double* a, const int* lda,
          const double* x, const int*, const double* beta, double* y, const int*) {
  const auto matrix = view(a, *m, *n, *lda);
  const int size = *op == 'N' ? *m : *n;
  auto result = view(y, size, 1, size).col(0).eval();
  if (*beta == 0) result.setZero();
  result *= *beta;
  for (int j = 0; j < *n; ++j) {
    if (*op == 'N') {
      result += *alpha * x[j] * matrix.col(j);
    } else {
      result[j] += *alpha * matrix.col(j).dot(view(x, *m, 1, *m).col(0));
    }
  }
  view(y, size, 1, size) = result;
}

void syrk(const char*, const char* op, const int* n, const int* k, const double* alpha, const double* a, const int* lda,
          const double* beta, double* c, const int* ldc) {
  auto result = view(c, *n, *n, *ldc);
  result.triangularView<Eigen::Lower>() *= *beta;
  result.selfadjointView<Eigen::Lower>().rankUpdate(operand(*op, a, *n, *k, *lda), *alpha);
}

void trsm(const char* side, const char*, const char* op, const char*, const int* m, const int* n, const double* alpha,
          const double* a, const int* lda, double* b, const int* ldb) {
  const bool left = *side == 'L';
  const int size = left ? *m : *n;
  Dense<> solution = *alpha * operand(left ? 'N' : 'T', b, size, left ? *n : *m, *ldb);
  const auto lower = view(a, size, size, *lda);
  if ((*op == 'N') == left) {
    lower.triangularView<Eigen::Lower>().solveInPlace(solution);
  } else {
    lower.transpose().triangularView<Eigen::Upper>().solveInPlace(solution);
  }
  view(b, *m, *n, *ldb) = operand(left ? 'N' : 'T', solution.data(), *m, *n, size);
}

// Answers a query for the size of the workspace, if this is one.
bool is_query(double* work, const int* work_size, int* int_work, int* info) {
  *work = *int_work = 1;
  *info = 0;
  return *work_size < 0;
}

void gesdd(const char*, const int* m, const int* n, double* a, const int* lda, double* values, double* u,
           const int* ldu, double* vt, const int* ldvt, double* work, const int* work_size, int* int_work, int* info) {
  if (is_query(work, work_size, int_work, info)) return;
  constexpr int kSquare = int{Eigen::NoQRPreconditioner} | Eigen::ComputeFullU | Eigen::ComputeFullV;
  const Eigen::JacobiSVD<Dense<>, kSquare> svd(Dense<>(view(a, *m, *n, *lda)));
  view(values, *n, 1, *n) = svd.singularValues();
  view(u, *m, *m, *ldu) = svd.matrixU();
  view(vt, *n, *n, *ldvt) = svd.matrixV().transpose();
  *info = svd.info() == Eigen::Success ? 0 : 1;
}

void syevd(const char*, const char*, const int* n, double* a, const int* lda, double* values, double* work,
           const int* work_size, int* int_work, const int*, int* info) {
  if (is_query(work, work_size, int_work, info)) return;
  const Eigen::SelfAdjointEigenSolver<Dense<>> solver(Dense<>(view(a, *n, *n, *lda)));
  view(values, *n, 1, *n) = solver.eigenvalues();
  view(a, *n, *n, *lda) = solver.eigenvectors();
  *info = solver.info() == Eigen::Success ? 0 : 1;
}

}  // namespace

BlasTable linked_blas() {
  return {.provider = "Eigen", .gemm = gemm, .gemv = gemv, .syrk = syrk, .trsm = trsm, .gesdd = gesdd, .syevd = syevd};
}

}  // namespace rbfnet
