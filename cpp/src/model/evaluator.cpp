#include "model/evaluator.hpp"

#include "compute/tiles/tile.hpp"
#include "compute/tiles/warp.hpp"
#include "model/monomials.hpp"

namespace rbfnet {
namespace {

// What a row of results still needs, in float64: add(monomials, row, values).
using Finish = std::function<void(Monomials& monomials, Index row, double* values)>;

// Runs fill(tile, panel) on each block, turns the panel of `each` values a row into rows, adds any
// `shifts`, applies any `finish`, and hands them to `sink`.
template <Real T, class Fill>
void run(const PackedLayer<T>& layer, const Polynomial& tail, const DataView& x, Index each, Fill fill, const T* shifts,
         const Finish& finish, const RowSink<T>& sink) {
  const Index step = task_size(x.rows(), layer.cost() + each * (layer.units.count() + 16), kBlockRows<T>);
  parallel_ranges(x.rows(), step, [&](Index from, Index count) {
    const Index capacity = std::min(count, kBlockRows<T>);
    Tile<T> tile(layer, capacity);
    Monomials monomials(tail);
    Buffer<T> panel(each * round_up(capacity, kernels<T>().lanes));
    Buffer<T> rows(each * capacity);
    std::vector<double> widened(finish ? each : 0);
    tile.for_each_block(x, from, count, [&](Index first) {
      fill(tile, panel.data());
      kernels<T>().unpack(panel.data(), each, tile.width(), tile.rows(), shifts, rows.data(), each);
      for (Index lane = 0; finish && lane < tile.rows(); ++lane) {
        T* values = rows.data() + lane * each;
        for (Index k = 0; k < each; ++k) widened[k] = values[k];
        finish(monomials, first + lane, widened.data());
        for (Index k = 0; k < each; ++k) values[k] = static_cast<T>(widened[k]);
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
    : parameters_(parameters),
      layer_(parameters.hidden),
      weights_(parameters.weights.data(), parameters.weights.data() + parameters.weights.size()),
      bias_(parameters.bias.begin(), parameters.bias.end()) {}

template <Real T>
void Evaluator<T>::outputs(const DataView& x, const RowSink<T>& sink) const {
  const Index n_outputs = parameters_.weights.cols();
  const Polynomial& tail = parameters_.tail;
  const auto fill = [&](Tile<T>& tile, T* panel) { tile.outputs(weights_.data(), n_outputs, panel); };
  if (tail.degree == 0) return run(layer_, tail, x, n_outputs, fill, bias_.data(), {}, sink);
  // The bias may cancel against the tail.
  const auto finish = [&](Monomials& monomials, Index row, double* values) {
    add_tail(tail, monomials.at(x, row), values, 1);
    for (Index k = 0; k < n_outputs; ++k) values[k] += parameters_.bias[k];
  };
  run<T>(layer_, tail, x, n_outputs, fill, nullptr, std::ref(finish), sink);
}

template <Real T>
void Evaluator<T>::gradients(const DataView& x, const RowSink<T>& sink) const {
  const Index n_outputs = parameters_.weights.cols();
  const Polynomial& tail = parameters_.tail;
  const Warp& warp = parameters_.hidden.input.warp;
  const auto fill = [&](Tile<T>& tile, T* panel) { tile.gradients(weights_.data(), n_outputs, panel); };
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
  run<T>(layer_, tail, x, n_outputs * x.cols(), fill, nullptr, plain ? Finish() : std::ref(finish), sink);
}

template class Evaluator<float>;
template class Evaluator<double>;

}  // namespace rbfnet
