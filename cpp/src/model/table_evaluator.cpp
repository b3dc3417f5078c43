#include "model/table_evaluator.hpp"

#include <cmath>
#include <numeric>

#include "base/checks.hpp"
#include "model/encoding.hpp"
#include "model/link.hpp"

namespace rbfnet {

double Slot::dot(const double* a, const double* b) const {
  double sum = 0;
  for (Index t = 0; t < count_coordinates(*embedding); ++t) {
    const Index at = first + t / kInputCoordinates * stride + t % kInputCoordinates;
    sum += a[at] * b[at];
  }
  return sum;
}

double slope_by_column(const Encoder& encoder, Index column, const double* by_features) {
  const Matrix& projection = encoder.projection;
  if (projection.empty()) return by_features[column];
  return std::inner_product(projection.row(column), projection.row(column + 1), by_features, 0.0);
}

template <Real T>
TableEvaluator<T>::TableEvaluator(const NetworkParameters& parameters, const Evaluator<T>& layers)
    : parameters_(parameters), layers_(layers), width_(parameters.hidden.centers.cols()), cost_(layers.cost()) {
  Index first = 0;
  for (const Embedding& embedding : parameters.encoder.embeddings) {
    slots_.push_back({&embedding, first, kInputCoordinates});
    first += count_coordinates(embedding);
  }
  for (const Ensemble& ensemble : parameters.ensembles) {
    const EnsembleEvaluator& evaluator = ensembles_.emplace_back(ensemble);
    for (Index j = 0; j < std::ssize(ensemble.inputs); ++j)
      slots_.push_back({&ensemble.inputs[j], width_ + j * kInputCoordinates, evaluator.stride()});
    firsts_.push_back(width_);
    width_ += evaluator.width();
    cost_ += evaluator.cost();
  }
  cost_ += 64 * width_;
}

template <Real T>
Matrix TableEvaluator<T>::inputs(const DataView& x, Index first_row) const {
  require_no_infinity(x, parameters_.feature_names, first_row);
  Matrix inputs(x.rows(), width_);
  encode(parameters_.encoder, x, inputs.data(), width_);
  for (std::size_t e = 0; e < ensembles_.size(); ++e) ensembles_[e].embed_rows(x, firsts_[e], inputs);
  return inputs;
}

template <Real T>
void TableEvaluator<T>::for_each_block(const DataView& x,
                                       const std::function<void(Index, const DataView&, const Matrix&)>& use,
                                       Index passes) const {
  constexpr Index kRows = kBlockRows<T>;
  parallel_ranges(x.rows(), task_size(x.rows(), passes * cost_, kRows), [&](Index first, Index count) {
    for (const Index end = first + count; first < end; first += kRows) {
      const DataView rows = x.slice(first, std::min(kRows, end - first));
      use(first, rows, inputs(rows, first));
    }
  });
}

template <Real T>
Matrix TableEvaluator<T>::ensemble_sums(const Matrix& inputs) const {
  if (ensembles_.empty()) return {};
  Matrix sums(inputs.rows(), parameters_.weights.cols());
  for (std::size_t e = 0; e < ensembles_.size(); ++e) ensembles_[e].add_sums(inputs, firsts_[e], sums);
  return sums;
}

template <Real T>
Matrix TableEvaluator<T>::outputs_at(const Matrix& inputs) const {
  Matrix outputs(inputs.rows(), parameters_.weights.cols());
  const Matrix sums = ensemble_sums(inputs);
  const auto keep = [&](Index first, Index count, const T* values) {
    std::copy_n(values, count * outputs.cols(), outputs.row(first));
  };
  layers_.outputs(features(inputs), keep, sums.empty() ? nullptr : sums.data());
  return outputs;
}

template <Real T>
Matrix TableEvaluator<T>::slopes_at(const Matrix& inputs) const {
  const Index outputs = parameters_.weights.cols();
  const DataView own = features(inputs);
  Matrix slopes(inputs.rows(), outputs * width_);
  for (std::size_t e = 0; e < ensembles_.size(); ++e) ensembles_[e].add_slopes(inputs, firsts_[e], slopes);
  Matrix sums;
  if (!ensembles_.empty() && !parameters_.log_links.empty()) {
    sums = ensemble_sums(inputs);
    const Matrix means = outputs_at(inputs);
    for (const LogLink& link : parameters_.log_links) {
      for (Index i = 0; i < inputs.rows(); ++i) {
        const double factor = link_slope(link, means(i, link.output));
        for (double& slope : std::span(&slopes(i, link.output * width_), width_)) slope *= factor;
      }
    }
  }
  const auto add = [&](Index first, Index count, const T* values) {
    for (Index at = first * outputs; at < (first + count) * outputs; ++at) {
      for (Index f = 0; f < own.cols(); ++f) slopes.data()[at * width_ + f] += *values++;
    }
  };
  layers_.gradients(own, add, sums.empty() ? nullptr : sums.data());
  return slopes;
}

template <Real T>
void TableEvaluator<T>::outputs(const DataView& x, const RowSink<double>& sink) const {
  if (!parameters_.cells.empty()) return outputs_by_slabs(x, sink);
  for_each_block(x, [&](Index first, const DataView& rows, const Matrix& inputs) {
    sink(first, rows.rows(), outputs_at(inputs).data());
  });
}

// Cells want many rows at once, and the ensembles few.
template <Real T>
void TableEvaluator<T>::outputs_by_slabs(const DataView& x, const RowSink<double>& sink) const {
  for (Index top = 0; top < x.rows(); top += layers_.rows_at_once()) {
    const DataView slab = x.slice(top, std::min(layers_.rows_at_once(), x.rows() - top));
    Matrix own(slab.rows(), parameters_.hidden.centers.cols());
    Matrix sums(slab.rows(), parameters_.weights.cols());
    const Index step = task_size(slab.rows(), cost_ - layers_.cost(), kBlockRows<T>);
    parallel_ranges(slab.rows(), step, [&](Index first, Index count) {
      for (const Index end = first + count; first < end; first += kBlockRows<T>) {
        const Matrix all = inputs(slab.slice(first, std::min(kBlockRows<T>, end - first)), top + first);
        for (Index i = 0; i < all.rows(); ++i) std::copy_n(all.row(i), own.cols(), own.row(first + i));
        const Matrix part = ensemble_sums(all);
        std::copy_n(part.data(), part.size(), sums.row(first));
      }
    });
    const auto pass_on = [&](Index first, Index count, const T* values) {
      sink(top + first, count, std::vector<double>(values, values + count * sums.cols()).data());
    };
    layers_.outputs(own, pass_on, sums.data());
  }
}

template <Real T>
void TableEvaluator<T>::gradients(const DataView& x, const RowSink<double>& sink) const {
  const Index outputs = parameters_.weights.cols();
  const Encoder& encoder = parameters_.encoder;
  const auto of_block = [&](Index first, const DataView& rows, const Matrix& inputs) {
    const Matrix slopes = slopes_at(inputs);
    std::vector<double> rates(width_);
    for (Index i = 0; i < rows.rows(); ++i) {
      Matrix by_columns(outputs, x.cols());
      for (const auto& [embedding, at, stride] : slots_)
        embed_slopes(*embedding, input_of(*embedding, rows, i), &rates[at], stride);
      for (Index k = 0; k < outputs; ++k) {
        const double* by_inputs = slopes.row(i) + k * width_;
        for (Index column = 0; column < x.cols() && encoder.embeddings.empty(); ++column) {
          if (!std::isnan(rows(i, column))) by_columns(k, column) = slope_by_column(encoder, column, by_inputs);
        }
        for (const Slot& slot : slots_) {
          const double slope = slot.dot(by_inputs, rates.data());
          by_columns(k, slot.embedding->column) += slope;
          if (slot.embedding->other != kNoColumn)
            by_columns(k, slot.embedding->other) -= slot.embedding->factor * slope;
        }
      }
      sink(first + i, 1, by_columns.data());
    }
  };
  for_each_block(x, of_block, 2 + outputs);
}

template class TableEvaluator<float>;
template class TableEvaluator<double>;

}  // namespace rbfnet
