#include "compute/simd/group_kernels.hpp"

#include "compute/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/simd/group_kernels.cpp"
#include "hwy/foreach_target.h"
// This must follow foreach_target.h.
#include "compute/simd/batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rbfnet::HWY_NAMESPACE {
namespace {

constexpr Index kStep = kEnsembleGroups;
template <class T>
using Groups = Batch<T, kStep / kLanes<T>>;

template <class T>
void respond(const UnitGroups<T>& given, const T* points, Index rows, T* responses) {
  using B = Groups<T>;
  const UnitGroups<T> groups = given;  // a copy cannot alias the arrays
  for (Index i = 0; i < rows; ++i, points += groups.dims * kStep) {
    const T* center = groups.centers;
    for (Index u = 0; u < groups.units; ++u, responses += kStep) {
      B sum = 1;
      for (Index d = 0; d < groups.dims; ++d, center += kStep) {
        const B offset = B::load(points + d * kStep) - B::load(center);
        sum = mul_add(offset, offset, sum);
      }
      (B(1) / sum).store(responses);
    }
    for (Index d = 0; d < groups.dims; ++d, responses += kStep) B::load(points + d * kStep).store(responses);
  }
}

// The response h = 1 / (1 + |z - c|^2) has the derivative 2 h^2 (z - c) by c, and minus that by z.
template <class T>
void pull_back(const UnitGroups<T>& given, const T* responses, const T* by_responses, Index rows, T* by_points,
               T* by_centers) {
  using B = Groups<T>;
  const UnitGroups<T> groups = given;
  const Index width = (groups.units + groups.dims) * kStep;
  for (Index i = 0; i < rows; ++i, responses += width, by_responses += width) {
    for (Index d = 0; d < groups.dims; ++d, by_points += kStep) {
      const B point = B::load(responses + (groups.units + d) * kStep);
      B sum = B::load(by_responses + (groups.units + d) * kStep);
      for (Index u = 0, at = d * kStep; u < groups.units; ++u, at += groups.dims * kStep) {
        const B response = B::load(responses + u * kStep);
        const B pull = (response + response) * response * B::load(by_responses + u * kStep) *
                       (point - B::load(groups.centers + at));
        (B::load(by_centers + at) + pull).store(by_centers + at);
        sum = sum - pull;
      }
      sum.store(by_points);
    }
  }
}

template <class T>
constexpr GroupKernels<T> kGroupKernels{.respond = &respond<T>, .pull_back = &pull_back<T>};

}  // namespace
}  // namespace rbfnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rbfnet {

template <Real T>
const GroupKernels<T>& group_kernels() {
  return *RBFNET_DISPATCH(kGroupKernels<T>);
}

template const GroupKernels<float>& group_kernels();
template const GroupKernels<double>& group_kernels();

}  // namespace rbfnet
#endif
