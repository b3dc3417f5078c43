// Compiles the kernels once for each instruction set.
#include "compute/simd/kernels.hpp"

#include "compute/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/simd/kernels.cpp"
#include "hwy/foreach_target.h"
// These must follow foreach_target.h.
#include "compute/simd/bases-inl.hpp"
#include "compute/simd/distances-inl.hpp"
#include "compute/simd/offsets-inl.hpp"
#include "compute/simd/packing-inl.hpp"
#include "compute/simd/panels-inl.hpp"

namespace rbfnet::HWY_NAMESPACE {
namespace {

template <class T>
constexpr Kernels<T> kKernels{
    .lanes = kLanes<T>,
    .pack = &pack<T>,
    .unpack = &unpack<T>,
    .half_norms = &half_norms<T>,
    .distances = &distances<T>,
    .lone_distances = &lone_distances<T>,
    .sum_offsets = &sum_offsets<T>,
    .combine = &combine<T>,
    .lone_outputs = &lone_outputs<T>,
    .correlate = &correlate<T>,
    .pulls = &pulls<T>,
    .scale_lanes = &scale_lanes<T>,
    .track_nearest = &track_nearest<T>,
    .sum_capped = &sum_capped<T>,
    .bases = kBases<T>,
};

}  // namespace
}  // namespace rbfnet::HWY_NAMESPACE

#if HWY_ONCE
namespace rbfnet {

template <Real T>
const Kernels<T>& kernels() {
  return *RBFNET_DISPATCH(kKernels<T>);
}

template const Kernels<float>& kernels();
template const Kernels<double>& kernels();

}  // namespace rbfnet
#endif
