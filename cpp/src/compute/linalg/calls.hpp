// Single BLAS calls on Eigen blocks, for the blocked algorithms in this folder.
#pragma once

#include "compute/blas/table.hpp"
#include "compute/linalg/linalg.hpp"

namespace rbfnet::call {

/// An argument that Fortran takes by address.
template <class Value>
class In {
 public:
  template <class From>
  explicit In(From value) : value_(static_cast<Value>(value)) {}
  operator const Value*() const { return &value_; }

 private:
  Value value_;
};
using Int = In<int>;
using Letter = In<char>;

template <class AnyBlock>
Int stride(const AnyBlock& a) {
  return Int(std::max({a.outerStride(), a.rows(), Index{1}}));
}

inline void gemm(double alpha, const ConstBlock<>& a, Op op_a, const ConstBlock<>& b, Op op_b, double beta, Block<> c) {
  // gemm would repack all of `a` for one column.
  if (c.cols() == 1 && op_b == Op::none && a.size() > 0) {
    blas().gemv(Letter(op_a), Int(a.rows()), Int(a.cols()), In<double>(alpha), a.data(), stride(a), b.data(), Int(1),
                In<double>(beta), c.data(), Int(1));
    return;
  }
  blas().gemm(Letter(op_a), Letter(op_b), Int(c.rows()), Int(c.cols()), Int(op_a == Op::none ? a.cols() : a.rows()),
              In<double>(alpha), a.data(), stride(a), b.data(), stride(b), In<double>(beta), c.data(), stride(c));
}

inline void syrk(double alpha, const ConstBlock<>& a, Op op, Block<> c) {
  blas().syrk("L", Letter(op), Int(c.rows()), Int(op == Op::none ? a.cols() : a.rows()), In<double>(alpha), a.data(),
              stride(a), In<double>(1), c.data(), stride(c));
}

/// `side` is "L" for op(lower)^-1 * b and "R" for b * op(lower)^-1.
inline void trsm(const char* side, const ConstBlock<>& lower, Op op, Block<> b) {
  blas().trsm(side, "L", Letter(op), "N", Int(b.rows()), Int(b.cols()), In<double>(1), lower.data(), stride(lower),
              b.data(), stride(b));
}

}  // namespace rbfnet::call
