// A member of an ensemble on a block of rows, forward and back. Training and prediction share it.
#pragma once

#include "base/buffer.hpp"
#include "compute/simd/kernels.hpp"
#include "rbfnet/encoder.hpp"

namespace rbfnet {

/// Where a Member's matrices lie in one aligned array: the mixing, the centers, then the weights.
struct MemberShape {
  Index coordinates;
  Index dims;
  Index units;
  Index outputs;

  bool operator==(const MemberShape&) const = default;
  Index point_size() const { return dims * kEnsembleGroups; }
  Index response_size() const { return (units + dims) * kEnsembleGroups; }
  Index centers() const { return coordinates * point_size(); }
  Index weights() const { return centers() + units * point_size(); }
  Index size() const { return weights() + outputs * response_size(); }
  /// What a row of derivatives by the coordinates is padded to.
  Index padded_coordinates() const { return round_up(coordinates, kEnsembleGroups); }
};

template <Real T>
class MemberPass {
 public:
  /// For at most `capacity` rows at a time.
  MemberPass(const MemberShape& shape, Index capacity);

  /// Adds to outputs[k * rows + i]. `x` is rows x coordinates. It and the parameters must last until any backward().
  void forward(const T* parameters, const Coefficients<T>& x, Index rows, T* outputs);
  /// Given a function's derivatives by those outputs, adds those by the parameters to `gradient`, and returns those
  /// by the coordinates, in padded rows that last until the next call.
  const T* backward(const T* by_outputs, T* gradient);

 private:
  MemberShape shape_;
  Index capacity_;
  const T* parameters_ = nullptr;
  Coefficients<T> x_{};
  Index rows_ = 0;
  Buffer<T> points_;  // and later the derivatives by them
  Buffer<T> responses_;
  Buffer<T> scratch_;  // for backward()
};

}  // namespace rbfnet
