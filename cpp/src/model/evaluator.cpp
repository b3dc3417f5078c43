#include "model/evaluator.hpp"

#include "base/checks.hpp"
#include "compute/tiles/warp.hpp"
#include "model/link.hpp"
#include "model/monomials.hpp"

namespace rbfnet {
namespace {

template <Real T>
Index rows_per_task(const PackedLayer<T>& layer, Index rows, Index results_each, Index further_cost) {
  const Index cost = layer.cost() + results_each * (layer.units.count() + 16) + further_cost;
  const Index least = task_size(rows, cost, kBlockRows<T>);
  if (rows <= least) return least;
  // Wide results need large buffers, whose fresh pages a task should use several times.
  const Index reuse = round_up(std::min({results_each / 16, rows / 16, 8 * kBlockRows<T>}), kBlockRows<T>);
  return std::min(std::max(least, reuse), round_up(ceil_div(rows, thread_count()), kernels<T>().lanes));
}

// Runs fill(tile, scratch, rows) on each block, for `each` results a row with `scratch` values a lane
// to work in. Then applies any `finish`, and hands the rows to `sink`.
template <Real T, class Fill>
void run(const PackedLayer<T>& layer, const DataView& x, Index each, Index scratch, Fill fill,
         const typename GroupEvaluator<T>::Finish& finish, const RowSink<T>& sink) {
  parallel_ranges(x.rows(), rows_per_task(layer, x.rows(), each, finish.cost), [&](Index from, Index count) {
    const Index capacity = std::min(count, kBlockRows<T>);
    Tile<T> tile(layer, capacity);
    Buffer<T> panel(scratch * round_up(capacity, kernels<T>().lanes));
    Buffer<T> rows(each * capacity);
    std::vector<double> widened;
    tile.for_each_block(x, from, count, [&](Index first) {
      fill(tile, panel.data(), rows.data());
      if constexpr (std::same_as<T, double>) {
        if (finish.apply) finish.apply(first, tile.rows(), rows.data());
      } else if (finish.apply) {
        widened.assign(rows.data(), rows.data() + tile.rows() * each);
        finish.apply(first, tile.rows(), widened.data());
        std::ranges::transform(widened, rows.data(), [](double value) { return static_cast<T>(value); });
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

// Adds `each` results a row to every `stride`-th of `sums`.
template <Real T>
RowSink<T> add_to(double* sums, Index each, Index stride) {
  return [=](Index first, Index count, const T* values) {
    for (Index i = 0; i < count * each; ++i) sums[(first * each + i) * stride] += values[i];
  };
}

bool is_one_layer(const NetworkParameters& network) {
  return network.tail.degree == 0 && network.terms.empty() && network.log_links.empty() && network.ensembles.empty() &&
         network.cells.empty();
}

}  // namespace

DataView columns_of(const DataView& x, Index first, Index count) {
  return x.visit([&](const auto* data) {
    return DataView(data + first * x.col_stride(), x.rows(), count, x.row_stride(), x.col_stride());
  });
}

DataView columns_of(const Term& term, const DataView& x) {
  return term.feature == kAllFeatures ? x : columns_of(x, term.feature, 1);
}

template <Real T>
GroupEvaluator<T>::GroupEvaluator(const HiddenLayer& hidden, const Matrix& weights)
    : layer_(hidden), outputs_(weights.cols()) {
  if constexpr (std::same_as<T, double>) {
    weights_ = weights.data();
  } else {
    rounded_.assign(weights.data(), weights.data() + weights.size());
    weights_ = rounded_.data();
  }
  if (outputs_ >= WeightSlabs<T>::kWidth) slabs_.emplace(weights);
}

template <Real T>
void GroupEvaluator<T>::outputs(const DataView& x, const T* shifts, const Finish& finish,
                                const RowSink<T>& sink) const {
  constexpr Index kMostCachedOutputs = 1024;
  // Both ways round alike unless the layer is normalised, and then the number of rows must not choose.
  const bool by_slabs = slabs_ && (outputs_ > kMostCachedOutputs || (x.rows() < kBlockRows<T> && !layer_.normalize));
  const auto fill = [&](Tile<T>& tile, T* panel, T* rows) {
    if (by_slabs) return slabs_->multiply(tile.activation_matrix(panel), tile.rows(), shifts, rows);
    tile.outputs(weights_, outputs_, panel);
    tile.unpack(panel, outputs_, shifts, rows);
  };
  run<T>(layer_, x, outputs_, by_slabs ? layer_.units.count() : outputs_, fill, finish, sink);
}

template <Real T>
void GroupEvaluator<T>::gradients(const DataView& x, const Finish& finish, const RowSink<T>& sink) const {
  const Index each = outputs_ * x.cols();
  const Warp& warp = layer_.frame.warp;
  const auto fill = [&](Tile<T>& tile, T* panel, T* rows) {
    tile.gradients(weights_, outputs_, panel);
    tile.unpack(panel, each, nullptr, rows);
  };
  const auto through_warp = [&](Index first, Index count, double* values) {
    for (Index row = 0; row < count; ++row) {
      for (Index k = 0; k < x.cols(); ++k) {
        const double slope = warp_slope(warp, k, x(first + row, k));
        for (Index output = 0; output < outputs_; ++output) values[row * each + output * x.cols() + k] *= slope;
      }
    }
    if (finish.apply) finish.apply(first, count, values);
  };
  run<T>(layer_, x, each, each, fill, warp.reaches.empty() ? finish : Finish{std::ref(through_warp), finish.cost},
         sink);
}

template <Real T>
Evaluator<T>::Evaluator(const NetworkParameters& parameters)
    : parameters_(parameters),
      idle_(!parameters.cells.empty() && transposed(parameters.weights).isZero(0)),
      bias_(parameters.bias.begin(), parameters.bias.end()) {
  for (const Term& term : parameters.terms) {
    terms_cost_ += terms_.emplace_back(term.hidden, term.weights).layer().cost() + term.weights.size();
  }
  for (const Cells& cells : parameters.cells) cells_.emplace_back(cells, centers_of(cells, parameters));
  if (!idle_) main_.emplace(parameters.hidden, parameters.weights);
  constexpr Index kFewFeatures = 3;
  const Polynomial& tail = parameters.tail;
  if (tail.degree == 1 && tail.axes.cols() > kFewFeatures)
    slopes_ = transposed(tail.axes).lazyProduct(transposed(tail.coefficients).transpose());
}

template <Real T>
const GroupEvaluator<T>& Evaluator<T>::main() const {
  if (idle_) std::call_once(packed_, [this] { main_.emplace(parameters_.hidden, parameters_.weights); });
  return *main_;  // NOLINT(bugprone-unchecked-optional-access)
}

template <Real T>
Index Evaluator<T>::cost() const {
  Index cost = terms_cost_ + (idle_ ? 0 : layer().cost() + parameters_.weights.size());
  for (const CellEvaluator& cells : cells_) cost += cells.cost();
  return cost;
}

template <Real T>
Index Evaluator<T>::rows_at_once() const {
  constexpr Index kMostNumbers = Index{1} << 21;
  constexpr Index kRowsPerCell = 64;
  const Index cells = parameters_.cells.empty() ? 1 : parameters_.cells[0].seeds.rows();
  const Index width = parameters_.hidden.centers.cols() * parameters_.weights.cols();
  return std::clamp(kMostNumbers / width, kBlockRows<T>, std::max<Index>(kRowsPerCell * cells, 16384));
}

template <Real T>
void Evaluator<T>::run_main(const DataView& x, bool gradients, const Finish& finish, const RowSink<T>& sink) const {
  if (!idle_) return gradients ? main().gradients(x, finish, sink) : main().outputs(x, nullptr, finish, sink);
  const Index each = parameters_.weights.cols() * (gradients ? x.cols() : 1);
  parallel_ranges(x.rows(), task_size(x.rows(), finish.cost + 100 * x.cols(), kBlockRows<T>),
                  [&](Index first, Index count) {
                    std::vector<double> values(count * each);
                    finish.apply(first, count, values.data());
                    sink(first, count, std::vector<T>(values.begin(), values.end()).data());
                  });
}

// The cells' sums join the offsets.
template <Real T>
void Evaluator<T>::with_cells(const DataView& x, bool gradients, const RowSink<T>& sink, const double* offsets) const {
  const Index outputs = parameters_.weights.cols();
  for (Index top = 0; top < x.rows(); top += rows_at_once()) {
    const DataView rows = x.slice(top, std::min(rows_at_once(), x.rows() - top));
    require(!rows.is_sparse(), "X is sparse, and dense data is required");
    require_finite(rows, "X", top);
    std::vector<double> sums(rows.rows() * outputs);
    if (offsets != nullptr) std::copy_n(from_row(offsets, top), sums.size(), sums.begin());
    std::vector<double> slopes(gradients ? sums.size() * x.cols() : 0);
    for (const CellEvaluator& cells : cells_) {
      if (!gradients || !parameters_.log_links.empty()) cells.add_sums(rows, outputs, sums.data());
      if (gradients) cells.add_slopes(rows, outputs, slopes.data());
    }
    const auto finish = [&](Index first, Index count, double* values) {
      if (!gradients) return finish_outputs(rows.slice(first, count), from_row(sums.data(), first), values);
      const Index each = outputs * x.cols();
      Vector::Map(values, count * each) += Vector::Map(&slopes[first * each], count * each);
      finish_gradients(rows.slice(first, count), from_row(sums.data(), first), values);
    };
    run_main(rows, gradients, {std::ref(finish), terms_cost_},
             [&](Index first, Index count, const T* values) { sink(top + first, count, values); });
  }
}

template <Real T>
void Evaluator<T>::outputs(const DataView& x, const RowSink<T>& sink, const double* offsets) const {
  if (is_one_layer(parameters_)) return main().outputs(x, bias_.data(), {}, sink);
  cells_.empty() ? outputs_given(x, sink, offsets) : with_cells(x, false, sink, offsets);
}

// The bias may cancel against the other terms, so it waits with them for float64.
template <Real T>
void Evaluator<T>::outputs_given(const DataView& x, const RowSink<T>& sink, const double* offsets) const {
  const auto finish = [&](Index first, Index count, double* values) {
    finish_outputs(x.slice(first, count), from_row(offsets, first), values);
  };
  run_main(x, false, {std::ref(finish), terms_cost_}, sink);
}

template <Real T>
void Evaluator<T>::finish_outputs(const DataView& rows, const double* offsets, double* values) const {
  const Index outputs = parameters_.weights.cols();
  for (std::size_t t = 0; t < terms_.size(); ++t) {
    terms_[t].outputs(columns_of(parameters_.terms[t], rows), nullptr, {}, add_to<T>(values, outputs, 1));
  }
  for (Index i = 0; offsets != nullptr && i < rows.rows() * outputs; ++i) values[i] += offsets[i];
  const Polynomial& tail = parameters_.tail;
  std::optional<Monomials> monomials;
  if (tail.degree > 0 && slopes_.size() == 0) monomials.emplace(tail);
  for (Index f = 0; f < slopes_.rows(); ++f) {
    for (Index k = 0; k < outputs; ++k) {
      for (Index row = 0; row < rows.rows(); ++row)
        values[row * outputs + k] += slopes_(f, k) * (rows(row, f) - tail.origin[f]);
    }
  }
  for (Index row = 0; row < rows.rows(); ++row, values += outputs) {
    if (monomials) add_tail(tail, monomials->at(rows, row), values, 1);
    for (Index k = 0; k < outputs; ++k) values[k] += parameters_.bias[k];
    for (const LogLink& link : parameters_.log_links) values[link.output] = linked(link, values[link.output]);
  }
}

template <Real T>
void Evaluator<T>::gradients(const DataView& x, const RowSink<T>& sink, const double* offsets) const {
  if (is_one_layer(parameters_)) return main().gradients(x, {}, sink);
  if (!cells_.empty()) return with_cells(x, true, sink, offsets);
  const auto finish = [&](Index first, Index count, double* values) {
    finish_gradients(x.slice(first, count), from_row(offsets, first), values);
  };
  run_main(x, true, {std::ref(finish), 2 * terms_cost_}, sink);
}

template <Real T>
void Evaluator<T>::finish_gradients(const DataView& rows, const double* offsets, double* values) const {
  const Index outputs = parameters_.weights.cols();
  const Index features = rows.cols();
  for (std::size_t t = 0; t < terms_.size(); ++t) {
    const Term& term = parameters_.terms[t];
    terms_[t].gradients(columns_of(term, rows), {},
                        term.feature == kAllFeatures ? add_to<T>(values, outputs * features, 1)
                                                     : add_to<T>(values + term.feature, outputs, features));
  }
  std::vector<double> means(parameters_.log_links.empty() ? 0 : rows.rows() * outputs);
  if (!means.empty()) outputs_given(rows, add_to<T>(means.data(), outputs, 1), offsets);
  Monomials monomials(parameters_.tail);
  for (Index row = 0; row < rows.rows(); ++row, values += outputs * features) {
    if (parameters_.tail.degree > 0) {
      monomials.at(rows, row);
      for (Index k = 0; k < features; ++k) add_tail(parameters_.tail, monomials.derivatives(k), values + k, features);
    }
    for (const LogLink& link : parameters_.log_links) {
      const double slope = link_slope(link, means[row * outputs + link.output]);
      for (Index k = 0; k < features; ++k) values[link.output * features + k] *= slope;
    }
  }
}

Dense<> sums_at(const NetworkParameters& network, const DataView& x) {
  Matrix sums(x.rows(), network.weights.cols());
  Evaluator<double>(network).outputs(x, add_to<double>(sums.data(), sums.cols(), 1));
  return to_dense(sums);
}

template class GroupEvaluator<float>;
template class GroupEvaluator<double>;
template class Evaluator<float>;
template class Evaluator<double>;

}  // namespace rbfnet
