#include "model/evaluator.hpp"

#include "compute/tiles/warp.hpp"
#include "model/monomials.hpp"

namespace rbfnet {
namespace {

// Adds what a row of results still needs, in float64.
using Finish = std::function<void(Monomials& monomials, Index row, double* values)>;

template <Real T>
Index rows_per_task(const PackedLayer<T>& layer, Index rows, Index results_each) {
  const Index least = task_size(rows, layer.cost() + results_each * (layer.units.count() + 16), kBlockRows<T>);
  if (rows <= least) return least;
  // Wide results need large buffers, whose fresh pages a task should use several times.
  const Index reuse = round_up(std::min({results_each / 16, rows / 16, 8 * kBlockRows<T>}), kBlockRows<T>);
  return std::min(std::max(least, reuse), round_up(ceil_div(rows, thread_count()), kernels<T>().lanes));
}

// Runs fill(tile, scratch, rows) on each block, for `each` results a row with `scratch` values a lane
// to work in. Then applies any `finish`, and hands the rows to `sink`.
template <Real T, class Fill>
void run(const PackedLayer<T>& layer, const Polynomial& tail, const DataView& x, Index each, Index scratch, Fill fill,
         const Finish& finish, const RowSink<T>& sink) {
  parallel_ranges(x.rows(), rows_per_task(layer, x.rows(), each), [&](Index from, Index count) {
    const Index capacity = std::min(count, kBlockRows<T>);
    Tile<T> tile(layer, capacity);
    Monomials monomials(tail);
    Buffer<T> panel(scratch * round_up(capacity, kernels<T>().lanes));
    Buffer<T> rows(each * capacity);
    std::vector<double> widened;
    tile.for_each_block(x, from, count, [&](Index first) {
      fill(tile, panel.data(), rows.data());
      for (Index lane = 0; finish && lane < tile.rows(); ++lane) {
        T* values = rows.data() + lane * each;
        if constexpr (std::same_as<T, double>) {
          finish(monomials, first + lane, values);
        } else {
          widened.assign(values, values + each);
          finish(monomials, first + lane, widened.data());
          for (Index k = 0; k < each; ++k) values[k] = static_cast<T>(widened[k]);
        }
      }
      sink(first, tile.rows(), rows.data());
    });
  });
}

// out[output * stride] += sum over monomials of term * coefficient.
void add_tail(const Polynomial& tail, const double* terms, double* out, Index stride) {
  for (Index i = 0; i < tail.coefficients.rows(); ++i) {
    for (Index k = 0; k < tail.coefficients.cols(); ++k) out[k * stride] += terms[i] * tail.coefficients(i, k);
  }
}

}  // namespace

template <Real T>
Evaluator<T>::Evaluator(const NetworkParameters& parameters)
    : parameters_(parameters), layer_(parameters.hidden), bias_(parameters.bias.begin(), parameters.bias.end()) {
  if constexpr (std::same_as<T, double>) {
    weights_ = parameters.weights.data();
  } else {
    rounded_.assign(parameters.weights.data(), parameters.weights.data() + parameters.weights.size());
    weights_ = rounded_.data();
  }
  if (parameters.weights.cols() >= WeightSlabs<T>::kWidth) slabs_.emplace(parameters.weights);
}

template <Real T>
void Evaluator<T>::outputs(const DataView& x, const RowSink<T>& sink) const {
  const Index n_outputs = parameters_.weights.cols();
  const Polynomial& tail = parameters_.tail;
  // The bias may cancel against a tail, so then both wait for float64.
  const T* shifts = tail.degree == 0 ? bias_.data() : nullptr;
  const auto finish = [&](Monomials& monomials, Index row, double* values) {
    add_tail(tail, monomials.at(x, row), values, 1);
    for (Index k = 0; k < n_outputs; ++k) values[k] += parameters_.bias[k];
  };
  constexpr Index kMostCachedOutputs = 1024;
  // Both ways round alike unless the layer is normalised, and then the number of rows must not choose.
  const bool by_slabs = slabs_ && (n_outputs > kMostCachedOutputs || (x.rows() < kBlockRows<T> && !layer_.normalize));
  const auto fill = [&](Tile<T>& tile, T* panel, T* rows) {
    if (by_slabs) return slabs_->multiply(tile.activation_matrix(panel), tile.rows(), shifts, rows);
    tile.outputs(weights_, n_outputs, panel);
    tile.unpack(panel, n_outputs, shifts, rows);
  };
  run<T>(layer_, tail, x, n_outputs, by_slabs ? layer_.units.count() : n_outputs, fill,
         tail.degree == 0 ? Finish() : std::ref(finish), sink);
}

template <Real T>
void Evaluator<T>::gradients(const DataView& x, const RowSink<T>& sink) const {
  const Index n_outputs = parameters_.weights.cols();
  const Index each = n_outputs * x.cols();
  const Polynomial& tail = parameters_.tail;
  const Warp& warp = parameters_.hidden.input.warp;
  const auto fill = [&](Tile<T>& tile, T* panel, T* rows) {
    tile.gradients(weights_, n_outputs, panel);
    tile.unpack(panel, each, nullptr, rows);
  };
  const auto finish = [&](Monomials& monomials, Index row, double* values) {
    for (Index k = 0; k < std::ssize(warp.reaches); ++k) {
      const double slope = warp_slope(warp, k, x(row, k));
      for (Index output = 0; output < n_outputs; ++output) values[output * x.cols() + k] *= slope;
    }
    if (tail.degree == 0) return;
    monomials.at(x, row);
    for (Index k = 0; k < x.cols(); ++k) add_tail(tail, monomials.derivatives(k), values + k, x.cols());
  };
  const bool plain = tail.degree == 0 && warp.reaches.empty();
  run<T>(layer_, tail, x, each, each, fill, plain ? Finish() : std::ref(finish), sink);
}

template class Evaluator<float>;
template class Evaluator<double>;

}  // namespace rbfnet
