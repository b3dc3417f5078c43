#include "rbfnet/network.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>

#include "base/checks.hpp"
#include "compute/tiles/tile.hpp"
#include "model/evaluator.hpp"
#include "model/link.hpp"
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
    return errors_ ? *errors_ : errors_.emplace(parameters_, exact().layer());
  }

  /// Checks `x`, then calls use(evaluator) in `precision`, or in float64 if the network needs that.
  template <class Use>
  void run(const DataView& x, Precision precision, const Execution& execution, Use use) const {
    const Index features = parameters_.hidden.centers.cols();
    require(x.cols() == features, "X has ", x.cols(), " features, but the network is expecting ", features);
    const ExecutionScope scope(execution);
    if (precision == Precision::float32) std::call_once(float_tried_, [this] { try_float(); });
    if (precision == Precision::float32 && fast_) {
      use(*fast_);
    } else {
      use(exact());
    }
  }

 private:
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
  mutable std::once_flag float_tried_;
  mutable std::optional<Evaluator<float>> fast_;
  mutable std::mutex errors_mutex_;
  mutable std::optional<ErrorModel> errors_;
};

Network::Network(NetworkParameters parameters) : state_(std::make_shared<const State>(std::move(parameters))) {}

const NetworkParameters& Network::parameters() const { return state_->parameters(); }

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
  state_->run(x, kPrecisionOf<T>, execution,
              [&](const auto& evaluator) { write_activation_rows(evaluator.layer(), x, out, n_centers()); });
}

template <Real T>
void Network::gradient(const DataView& x, T* out, const Execution& execution) const {
  state_->run(x, kPrecisionOf<T>, execution,
              [&](const auto& evaluator) { evaluator.gradients(x, copy_to(out, n_outputs() * n_features())); });
}

template <Real T>
void Network::predict_proba(const DataView& x, T* out, const Execution& execution) const {
  const Index classes = n_classes();
  const Index outputs = n_outputs();
  require(classes > 0, "this network has no classes");
  state_->run(x, kPrecisionOf<T>, execution, [&](const auto& evaluator) {
    evaluator.outputs(x, [&](Index first, Index count, const auto* values) {
      std::vector<double> scores(outputs);
      std::vector<double> probabilities(classes);
      for (Index row = first; row < first + count; ++row, values += outputs) {
        std::copy_n(values, outputs, scores.data());
        class_probabilities(parameters().link, scores, probabilities);
        for (Index k = 0; k < classes; ++k) out[row * classes + k] = static_cast<T>(probabilities[k]);
      }
    });
  });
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

}  // namespace rbfnet
