#include "model/member_pass.hpp"

#include <algorithm>

#include "compute/simd/group_kernels.hpp"

namespace rbfnet {

template <Real T>
MemberPass<T>::MemberPass(const MemberShape& shape, Index capacity)
    : shape_(shape),
      capacity_(capacity),
      points_(capacity * shape.point_size()),
      responses_(capacity * shape.response_size()) {}

template <Real T>
void MemberPass<T>::forward(const T* parameters, const Coefficients<T>& x, Index rows, T* outputs) {
  parameters_ = parameters;
  x_ = x;
  rows_ = rows;
  std::fill_n(points_.data(), rows * shape_.point_size(), T{0});
  kernels<T>().combine(x, rows, shape_.coordinates, parameters, shape_.point_size(), points_.data());
  group_kernels<T>().respond({parameters + shape_.centers(), shape_.units, shape_.dims}, points_.data(), rows,
                             responses_.data());
  kernels<T>().correlate(parameters + shape_.weights(), shape_.outputs, responses_.data(), rows, shape_.response_size(),
                         outputs);
}

template <Real T>
const T* MemberPass<T>::backward(const T* by_outputs, T* gradient) {
  const auto combine = kernels<T>().combine;
  const Index points = shape_.point_size();
  const Index responses = shape_.response_size();
  const Index padded = shape_.padded_coordinates();
  const Index scratch = capacity_ * (responses + padded) + points * padded;
  if (scratch_.data() == nullptr) scratch_ = Buffer<T>(scratch);
  std::fill_n(scratch_.data(), scratch, T{0});
  T* by_responses = scratch_.data();
  T* by_coordinates = by_responses + capacity_ * responses;
  T* transposed_mixing = by_coordinates + capacity_ * padded;

  combine({by_outputs, rows_, 1}, shape_.outputs, rows_, responses_.data(), responses, gradient + shape_.weights());
  combine({by_outputs, 1, rows_}, rows_, shape_.outputs, parameters_ + shape_.weights(), responses, by_responses);
  group_kernels<T>().pull_back({parameters_ + shape_.centers(), shape_.units, shape_.dims}, responses_.data(),
                               by_responses, rows_, points_.data(), gradient + shape_.centers());
  combine({x_.data, x_.col_stride, x_.row_stride}, shape_.coordinates, rows_, points_.data(), points, gradient);
  kernels<T>().unpack(parameters_, shape_.coordinates, points, points, nullptr, transposed_mixing, padded);
  combine({points_.data(), points, 1}, rows_, points, transposed_mixing, padded, by_coordinates);
  return by_coordinates;
}

template class MemberPass<float>;
template class MemberPass<double>;

}  // namespace rbfnet
