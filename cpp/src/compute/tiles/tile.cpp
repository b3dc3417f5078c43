#include "compute/tiles/tile.hpp"

#include <cmath>

namespace rbfnet {
namespace {

// A sum of activations below this may be missing terms that underflowed.
template <Real T>
constexpr T kLeastSum = std::same_as<T, float> ? static_cast<T>(1e-15) : static_cast<T>(1e-150);

}  // namespace

template <Real T>
Tile<T>::Tile(const PackedLayer<T>& layer, Index capacity)
    : layer_(layer),
      simd_(kernels<T>()),
      block_(layer.frame, capacity),
      storage_((2 * kChunk + 2) * round_up(capacity, simd_.lanes)),
      values_(storage_.data()),
      slopes_(values_ + kChunk * round_up(capacity, simd_.lanes)),
      factors_(slopes_ + kChunk * round_up(capacity, simd_.lanes)),
      least_(factors_ + round_up(capacity, simd_.lanes)) {}

// Calls start(), then use(first, count, values) for each chunk, with unnormalised activations at
// `values`: their place in `destination` if there is one. If a normalised row is so far away that
// its sum underflows, does it all again with that row's activations relative to its largest.
template <Real T>
template <class Start, class Use>
void Tile<T>::sweep(T* destination, bool with_slopes, Start start, Use use) {
  const BasisKernels<T>& basis = simd_.of(layer_.basis);
  T* slopes = with_slopes ? slopes_ : nullptr;
  T* sums = factors_;
  const auto pass = [&](bool relative) {
    start();
    if (layer_.normalize) std::fill_n(sums, width(), T{0});
    layer_.units.for_each_chunk(block_.packed(), values_, [&](Index first, Index count) {
      T* values = destination != nullptr ? destination + first * width() : values_;
      if (relative) {
        basis.respond_relative(values_, count, width(), least_, values, slopes);
      } else {
        basis.respond(values_, count * width(), values, slopes);
      }
      const T one = 1;
      if (layer_.normalize) simd_.combine({&one, 0, 0}, 1, count, values, width(), sums);
      use(first, count, values);
    });
  };
  pass(false);
  if (!layer_.normalize) return;

  const auto underflowed = [](T sum) { return std::abs(sum) < kLeastSum<T>; };
  if (std::any_of(sums, sums + width(), underflowed)) {
    layer_.units.find_nearest(block_.packed(), values_, least_, slopes_);
    for (Index lane = 0; lane < width(); ++lane) {
      if (!underflowed(sums[lane])) least_[lane] = 0;
    }
    pass(true);
  }
  for (Index lane = 0; lane < width(); ++lane) factors_[lane] = sums[lane] != 0 ? 1 / sums[lane] : 0;
}

// Sums what add(first, count, scratch panel, sums) adds for each chunk. A lone block of rows on a
// large layer shares the chunks among the threads, and adds their sums in the same order.
template <Real T>
template <class Add>
void Tile<T>::sum_over_chunks(Index size, T* out, Add add) {
  constexpr Index kWorthSharing = 500'000;  // vector multiply-adds
  const Units<T>& units = layer_.units;
  std::fill_n(out, size, T{0});
  const Index work = units.count() * ((units.dims() + 16) * width() + size) / simd_.lanes;
  const Index chunks = ceil_div(units.count(), kChunk);
  if (work < kWorthSharing || thread_count() == 1 || chunks * size > kWorthSharing) {
    for (Index first = 0; first < units.count(); first += kChunk)
      add(first, std::min(kChunk, units.count() - first), values_, out);
    return;
  }
  Buffer<T> parts(chunks * size);
  parallel_ranges(units.count(), ceil_div(chunks, thread_count()) * kChunk, [&](Index begin, Index total) {
    Buffer<T> v(kChunk * width());
    for (Index first = begin; first < begin + total; first += kChunk) {
      T* sums = &parts[first / kChunk * size];
      std::fill_n(sums, size, T{0});
      add(first, std::min(kChunk, units.count() - first), v.data(), sums);
    }
  });
  for (Index chunk = 0; chunk < chunks; ++chunk) {
    for (Index i = 0; i < size; ++i) out[i] += parts[chunk * size + i];
  }
}

template <Real T>
void Tile<T>::normalize(T* panel, Index count) {
  if (layer_.normalize) simd_.scale_lanes(panel, count, width(), factors_);
}

template <Real T>
void Tile<T>::activations(T* out) {
  sweep(out, false, [] {}, [](Index, Index, const T*) {});
  normalize(out, layer_.units.count());
}

template <Real T>
void Tile<T>::lone_activations(T* out) {
  constexpr Index kCached = 1U << 17U;  // numbers that one core's cache holds
  const Index units = layer_.units.count();
  const PackedCenters<T> centers = layer_.units.packed();
  const int threads = units * (centers.dims + 2) < kCached ? 1 : thread_count();
  parallel_ranges(units, round_up(ceil_div(units, threads), kChunk), [&](Index begin, Index total) {
    alignas(64) std::array<T, kChunk + kOverread> v;
    for (Index first = begin; first < begin + total; first += kChunk) {
      const Index count = std::min(kChunk, units - first);
      simd_.lone_distances(block_.packed(), centers, first, count, v.data());
      simd_.of(layer_.basis).respond(v.data(), round_up(count, simd_.lanes), out + first, nullptr);
    }
  });
}

template <Real T>
Coefficients<T> Tile<T>::activation_matrix(T* panel) {
  const bool lone = block_.packed().single && !layer_.normalize;
  lone ? lone_activations(panel) : activations(panel);
  return {.data = panel, .row_stride = 1, .col_stride = lone ? 1 : width()};
}

template <Real T>
void Tile<T>::outputs(const T* weights, Index n_outputs, T* out) {
  const Index size = n_outputs * width();
  const auto add_products = [&](Index first, Index count, const T* values, T* sums) {
    simd_.combine({weights + first * n_outputs, 1, n_outputs}, n_outputs, count, values, width(), sums);
  };
  if (layer_.normalize) {
    sweep(
        nullptr, false, [&] { std::fill_n(out, size, T{0}); },
        [&](Index first, Index count, const T* values) { add_products(first, count, values, out); });
    normalize(out, n_outputs);
    return;
  }
  if (block_.packed().single) {
    Buffer<T> values(round_up(layer_.units.count(), kChunk));
    lone_activations(values.data());
    std::fill_n(out, n_outputs, T{0});
    simd_.lone_outputs(values.data(), layer_.units.count(), weights, n_outputs, out);
    for (Index k = n_outputs - 1; k > 0; --k) out[k * width()] = out[k];
    return;
  }
  const BasisKernels<T>& basis = simd_.of(layer_.basis);
  const PackedRows<T>& rows = block_.packed();
  const PackedCenters<T> centers = layer_.units.packed();
  sum_over_chunks(size, out, [&](Index first, Index count, T* v, T* sums) {
    simd_.distances(rows, centers, first, count, v);
    if (n_outputs == 1) {
      basis.respond_and_sum(v, count, width(), weights + first, sums);
    } else {
      basis.respond(v, count * width(), v, nullptr);
      add_products(first, count, v, sums);
    }
  });
}

// out[output][dim][lane] = dF/dz = sum over j of (w_j - F) * slope_j * 2 sharpness_j (z - c_j) / (sum of
// activations), where F and the sum appear only in a normalised layer.
template <Real T>
void Tile<T>::gradients_in_frame(const T* weights, Index n_outputs, T* out) {
  const PackedCenters<T> centers = layer_.units.packed();
  const Index lanes = width();
  const Index each = centers.dims * lanes;
  Buffer<T> means(n_outputs * lanes);
  std::fill_n(means.data(), n_outputs * lanes, T{0});
  if (layer_.normalize) outputs(weights, n_outputs, means.data());

  // A single row's lanes are free to take an output each.
  PackedRows<T> rows = block_.packed();
  const Index step = rows.single && n_outputs > 2 ? lanes : 1;
  rows.single = rows.single && step == 1;
  for (Index k = 1; k < n_outputs && step > 1; ++k) means[k] = means[k * lanes];
  sweep(
      nullptr, true, [&] { std::fill_n(out, n_outputs * each, T{0}); },
      [&](Index first, Index count, T* factors) {
        for (Index pass = 0, output = 0; output < n_outputs; ++pass, output += step) {
          simd_.pulls(weights + first * n_outputs + output, n_outputs, step > 1 ? n_outputs - output : 0,
                      &means[pass * lanes], slopes_, centers.sharpness + first, count, lanes, factors);
          simd_.sum_offsets(rows, centers, first, count, factors, out + pass * each);
        }
      });
  for (Index output = n_outputs - 1; output > 0 && step > 1; --output) {
    const T* from = out + output / step * each + output % step;
    for (Index at = 0; at < each; at += lanes) out[output * each + at] = from[at];
  }
  normalize(out, n_outputs * centers.dims);
}

template <Real T>
void Tile<T>::gradients(const T* weights, Index n_outputs, T* out) {
  const Frame<T>& frame = layer_.frame;
  const Index lanes = width();
  const Index each = frame.dims * lanes;
  Buffer<T> unmixed(frame.mixing.empty() ? 0 : n_outputs * each);
  T* by_z = frame.mixing.empty() ? out : unmixed.data();
  gradients_in_frame(weights, n_outputs, by_z);
  for (Index output = 0; output < n_outputs; ++output, out += frame.features() * lanes) {
    if (!frame.mixing.empty()) {
      std::fill_n(out, frame.features() * lanes, T{0});
      simd_.combine({frame.mixing.data(), 1, frame.features()}, frame.features(), frame.dims, by_z + output * each,
                    lanes, out);
    }
    for (Index k = 0; k < frame.features(); ++k) {
      for (Index at = k * lanes; at < k * lanes + rows(); ++at) out[at] = static_cast<T>(out[at] * frame.scales[k]);
    }
  }
}

template class Tile<float>;
template class Tile<double>;

}  // namespace rbfnet
