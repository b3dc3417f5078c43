#include "rbfnet/network.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>

#include "base/checks.hpp"
#include "compute/tiles/tile.hpp"
#include "model/attribution.hpp"
#include "model/encoding.hpp"
#include "model/link.hpp"
#include "model/table_evaluator.hpp"
#include "model/uncertainty.hpp"
#include "model/validate.hpp"

namespace rbfnet {
namespace {

NetworkParameters checked(NetworkParameters parameters) {
  if (parameters.bias.empty()) parameters.bias.resize(parameters.weights.cols());
  validate(parameters);
  return parameters;
}

template <Real T>
auto copy_to(T* out, Index each) {
  return [out, each](Index first, Index count, const auto* values) {
    std::copy_n(values, count * each, out + first * each);
  };
}

// An ill-conditioned fit has huge weights that cancel, and float32 would return their rounding
// errors. Compares the precisions at some of the centers, against the outputs' spread there.
bool float_suffices(const Matrix& centers, Index outputs, const Evaluator<float>& fast,
                    const Evaluator<double>& exact) {
  constexpr Index kProbes = 64;
  constexpr double kTolerance = 1e-5;
  const Index stride = ceil_div(centers.rows(), kProbes);
  const DataView probes(centers.data(), ceil_div(centers.rows(), stride), centers.cols(), stride * centers.cols(), 1);
  Matrix found(probes.rows(), outputs);
  Matrix wanted = found;
  fast.outputs(probes, copy_to(found.data(), outputs));
  exact.outputs(probes, copy_to(wanted.data(), outputs));
  for (Index k = 0; k < outputs; ++k) {
    double low = wanted(0, k);
    double high = low;
    for (Index i = 0; i < probes.rows(); ++i) {
      low = std::min(low, wanted(i, k));
      high = std::max(high, wanted(i, k));
    }
    for (Index i = 0; i < probes.rows(); ++i) {
      if (!(std::abs(found(i, k) - wanted(i, k)) <= kTolerance * (high - low))) return false;
    }
  }
  return true;
}

// Between very narrow units a normalised network needs scaled distances that overflow float32.
bool too_narrow_for_float(const PackedLayer<float>& layer) {
  constexpr float kSharpest = 1e20F;
  const float* sharpness = layer.units.packed().sharpness;
  return layer.normalize && *std::max_element(sharpness, sharpness + layer.units.count()) > kSharpest;
}

// Fills `out` with `convert` of each row's scores: class_probabilities or its like.
template <Real T, class Convert>
auto convert_scores(const NetworkParameters& network, T* out, Convert convert) {
  const Index classes = count_labels(network.classes);
  const Index outputs = network.weights.cols();
  require(classes > 0 || network.multilabel, "this network has no classes");
  return [=, &network](Index first, Index count, const auto* values) {
    std::vector<double> scores(outputs);
    std::vector<double> converted(network.multilabel ? 2 : classes);
    for (Index row = first; row < first + count; ++row, values += outputs) {
      std::copy_n(values, outputs, scores.data());
      for (Index k = 0; network.multilabel && k < outputs; ++k) {
        convert(network.link, std::span(scores).subspan(k, 1), converted);
        out[row * outputs + k] = static_cast<T>(converted[1]);
      }
      if (classes > 0) convert(network.link, scores, converted);
      for (Index k = 0; k < classes; ++k) out[row * classes + k] = static_cast<T>(converted[k]);
    }
  };
}

}  // namespace

// The centers are packed for each precision when it is first used.
class Network::State {
 public:
  explicit State(NetworkParameters parameters) : parameters_(checked(std::move(parameters))) {}

  const NetworkParameters& parameters() const { return parameters_; }
  const Evaluator<double>& exact() const {
    std::call_once(exact_packed_, [this] { exact_.emplace(parameters_); });
    return *exact_;
  }

  const ErrorModel& errors() const {
    const std::scoped_lock lock(errors_mutex_);
    return errors_ ? *errors_ : errors_.emplace(parameters_, exact());
  }

  const TableEvaluator<double>& exact_on_tables() const {
    std::call_once(table_packed_, [this] { table_.emplace(parameters_, exact()); });
    return *table_;
  }

  void check(const DataView& x) const {
    const Index columns = count_columns(parameters_);
    require(x.cols() == columns, "X has ", x.cols(), " features, but the network is expecting ", columns);
  }

  /// Checks `x`, then calls use(evaluator) in `precision`, or in float64 if the network needs that.
  template <class Use>
  void run(const DataView& x, Precision precision, const Execution& execution, Use use) const {
    check(x);
    const ExecutionScope scope(execution);
    if (!parameters_.encoder.is_plain() || !parameters_.ensembles.empty()) return use(exact_on_tables());
    if (precision == Precision::float32 && parameters_.cells.empty())
      std::call_once(float_tried_, [this] { try_float(); });
    precision == Precision::float32&& fast_ ? run_plain(*fast_, x, use) : run_plain(exact(), x, use);
  }

 private:
  // The layers refuse gaps and sparse rows, so complete rows are never searched for any.
  template <Real T, class Use>
  void run_plain(const Evaluator<T>& layers, const DataView& x, Use use) const {
    if (parameters_.encoder.typical.empty()) return use(layers);
    try {
      use(layers);
    } catch (const std::invalid_argument&) {
      if (!x.is_sparse() && !first_non_finite(x)) throw;
      use(TableEvaluator<T>(parameters_, layers));
    }
  }

  void try_float() const {
    fast_.emplace(parameters_);
    if (too_narrow_for_float(fast_->layer()) ||
        std::ranges::any_of(fast_->terms(), too_narrow_for_float, &GroupEvaluator<float>::layer) ||
        !float_suffices(parameters_.hidden.centers, parameters_.weights.cols(), *fast_, exact())) {
      fast_.reset();
    }
  }

  NetworkParameters parameters_;
  mutable std::once_flag exact_packed_;
  mutable std::optional<Evaluator<double>> exact_;
  mutable std::once_flag table_packed_;
  mutable std::optional<TableEvaluator<double>> table_;
  mutable std::once_flag float_tried_;
  mutable std::optional<Evaluator<float>> fast_;
  mutable std::mutex errors_mutex_;
  mutable std::optional<ErrorModel> errors_;
};

Network::Network(NetworkParameters parameters) : state_(std::make_shared<const State>(std::move(parameters))) {}

const NetworkParameters& Network::parameters() const { return state_->parameters(); }

Index Network::n_features() const { return count_columns(parameters()); }

Index Network::n_classes() const { return count_labels(parameters().classes); }

Matrix Network::predict(const DataView& x, const Execution& execution) const {
  Matrix out(x.rows(), n_outputs());
  predict(x, out.data(), execution);
  return out;
}

template <Real T>
void Network::predict(const DataView& x, T* out, const Execution& execution) const {
  state_->run(x, kPrecisionOf<T>, execution,
              [&](const auto& evaluator) { evaluator.outputs(x, copy_to(out, n_outputs())); });
}

Matrix Network::predict_std(const DataView& x, const Execution& execution) const {
  const ExecutionScope scope(execution);
  const ErrorModel& errors = state_->errors();
  return errors.deviations(x, predict(x, execution));
}

std::vector<Matrix> Network::predict_quantiles(const DataView& x, std::span<const double> levels,
                                               const Execution& execution) const {
  for (const double level : levels) require(level > 0 && level < 1, "quantiles must be between 0 and 1, not ", level);
  const ExecutionScope scope(execution);
  const ErrorModel& errors = state_->errors();
  const Matrix outputs = predict(x, execution);
  const Matrix deviations = errors.deviations(x, outputs);
  std::vector<Matrix> quantiles;
  quantiles.reserve(levels.size());
  for (const double level : levels) quantiles.push_back(errors.quantiles(outputs, deviations, level));
  return quantiles;
}

Network::Interval Network::predict_interval(const DataView& x, double coverage, const Execution& execution) const {
  require(coverage > 0 && coverage < 1, "coverage must be between 0 and 1, not ", coverage);
  const double tail = std::max((1 - coverage) / 2, std::numeric_limits<double>::epsilon());
  std::vector<Matrix> bounds = predict_quantiles(x, std::array{tail, 1 - tail}, execution);
  return {.low = std::move(bounds[0]), .high = std::move(bounds[1])};
}

template <Real T>
void Network::activations(const DataView& x, T* out, const Execution& execution) const {
  state_->run(x, kPrecisionOf<T>, execution, [&](const auto& evaluator) {
    if constexpr (requires { evaluator.layer(); }) {
      write_activation_rows(evaluator.layer(), x, out, n_centers());
    } else {
      evaluator.for_each_block(x, [&](Index first, const DataView& /*rows*/, const Matrix& inputs) {
        write_activation_rows(evaluator.layers().layer(), evaluator.features(inputs), out + first * n_centers(),
                              n_centers());
      });
    }
  });
}

template <Real T>
void Network::gradient(const DataView& x, T* out, const Execution& execution) const {
  state_->run(x, kPrecisionOf<T>, execution,
              [&](const auto& evaluator) { evaluator.gradients(x, copy_to(out, n_outputs() * n_features())); });
}

Matrix Network::explain(const DataView& x, const Execution& execution) const {
  require(!parameters().encoder.typical.empty(),
          "this network has no typical row to compare with: only a batch fit gives one");
  state_->check(x);
  const ExecutionScope scope(execution);
  return explanations(state_->exact_on_tables(), x);
}

template <Real T>
void Network::predict_proba(const DataView& x, T* out, const Execution& execution) const {
  const auto sink = convert_scores(parameters(), out, class_probabilities);
  state_->run(x, kPrecisionOf<T>, execution, [&](const auto& evaluator) { evaluator.outputs(x, sink); });
}

template <Real T>
void Network::predict_log_proba(const DataView& x, T* out, const Execution& execution) const {
  const auto sink = convert_scores(parameters(), out, class_log_probabilities);
  state_->run(x, kPrecisionOf<T>, execution, [&](const auto& evaluator) { evaluator.outputs(x, sink); });
}

std::vector<Index> Network::classify(const DataView& x, const Execution& execution) const {
  const Index outputs = n_outputs();
  require(n_classes() > 0, "this network has no classes");
  std::vector<Index> classes(x.rows());
  state_->run(x, x.precision(), execution, [&](const auto& evaluator) {
    evaluator.outputs(x, [&](Index first, Index count, const auto* values) {
      const std::vector<double> scores(values, values + count * outputs);
      for (Index i = 0; i < count; ++i)
        classes[first + i] = best_class(std::span(scores).subspan(i * outputs, outputs));
    });
  });
  return classes;
}

template void Network::predict(const DataView&, float*, const Execution&) const;
template void Network::predict(const DataView&, double*, const Execution&) const;
template void Network::activations(const DataView&, float*, const Execution&) const;
template void Network::activations(const DataView&, double*, const Execution&) const;
template void Network::gradient(const DataView&, float*, const Execution&) const;
template void Network::gradient(const DataView&, double*, const Execution&) const;
template void Network::predict_proba(const DataView&, float*, const Execution&) const;
template void Network::predict_proba(const DataView&, double*, const Execution&) const;
template void Network::predict_log_proba(const DataView&, float*, const Execution&) const;
template void Network::predict_log_proba(const DataView&, double*, const Execution&) const;

}  // namespace rbfnet
