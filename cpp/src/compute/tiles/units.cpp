#include "compute/tiles/units.hpp"

#include <algorithm>
#include <limits>

#include "compute/simd/instruction_set.hpp"

namespace rbfnet {
namespace {

// Up to here, differences cost no more than the expansion.
constexpr Index kMostDirectDims = 4;

// The expansion's rounding error is about epsilon * |c|^2. It is used where the squared distance
// (plus, for a smooth basis, the squared width) is at least this fraction of |c|^2, which
// loses at most 4 bits of a float and 8 of a double.
template <Real T>
constexpr double kLeastShare = std::same_as<T, float> ? 1.0 / 16 : 1.0 / 256;

}  // namespace

template <Real T>
Units<T>::Units(Index count, Index dims, bool smooth)
    : count_(count),
      dims_(dims),
      smooth_(smooth),
      paired_(has_spare_adders()),
      expandable_(dims > kMostDirectDims),
      coordinates_(large_vector<T>(round_up(count, kGroup) * dims + kOverread)),
      sharpness_(round_up(count, kGroup) + kOverread),
      gains_(sharpness_.size()),
      offsets_(sharpness_.size()),
      exact_below_(sharpness_.size()) {}

template <Real T>
void Units<T>::place(Index j, const T* coordinates, Index stride, double sharpness) {
  T* to = &coordinates_[j / kGroup * kGroup * dims_ + j % kGroup];
  double norm = 0;
  double pairs = 0;
  for (Index k = 0; k < dims_; ++k) {
    const double z = to[k * kGroup] = coordinates[k * stride];
    norm += z * z;
  }
  for (Index k = 0; paired_ && k + 2 < dims_; k += 3)
    pairs += static_cast<double>(to[k * kGroup]) * to[(k + 1) * kGroup];

  const double largest = kLargestNorm<T>;
  sharpness = sharpness_[j] = static_cast<T>(std::clamp<double>(sharpness, std::numeric_limits<T>::min(), largest));
  expandable_ = expandable_ && norm * std::max(sharpness, 1.0) < largest;
  if (!expandable_) return;
  const double exact_below = kLeastShare<T> * norm * sharpness - (smooth_ ? 1 : 0);
  may_cancel_ = may_cancel_ || exact_below > 0;
  gains_[j] = static_cast<T>(2 * sharpness);
  offsets_[j] = static_cast<T>(sharpness * (norm + 2 * pairs));
  exact_below_[j] = static_cast<T>(exact_below > 0 ? exact_below : -largest);
}

template <Real T>
PackedCenters<T> Units<T>::packed() const {
  return {.coordinates = coordinates_.data(),
          .sharpness = sharpness_.data(),
          .gains = expandable_ ? gains_.data() : nullptr,
          .offsets = offsets_.data(),
          .exact_below = exact_below_.data(),
          .dims = dims_,
          .may_cancel = may_cancel_,
          .paired = paired_};
}

template <Real T>
void Units<T>::find_nearest(const PackedRows<T>& rows, T* v, T* least, T* index) const {
  std::fill_n(least, rows.width, std::numeric_limits<T>::infinity());
  std::fill_n(index, rows.width, T{0});
  const auto track_nearest = kernels<T>().track_nearest;
  for_each_chunk(rows, v, [&](Index first, Index count) { track_nearest(v, first, count, rows.width, least, index); });
}

template <Real T>
PackedLayer<T>::PackedLayer(const HiddenLayer& layer)
    : basis(layer.basis),
      normalize(layer.normalize),
      frame(layer),
      units(layer.centers.rows(), frame.dims, kernels<T>().of(basis).smooth) {
  // Centers take the rows' own path, so a row on a center is at distance exactly 0.
  const double rate = kernels<T>().of(basis).rate;
  RowBlock<T> block(frame);
  for (Index first = 0; first < units.count(); first += kBlockRows<T>) {
    block.load(layer.centers, first, std::min(kBlockRows<T>, units.count() - first));
    for (Index lane = 0; lane < block.rows(); ++lane) {
      const double width = layer.widths[first + lane] * frame.unit;
      units.place(first + lane, block.packed().coordinates + lane, block.width(), rate / width / width);
    }
  }
}

template class Units<float>;
template class Units<double>;
template struct PackedLayer<float>;
template struct PackedLayer<double>;

}  // namespace rbfnet
