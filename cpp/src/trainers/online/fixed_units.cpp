// LMS, normalised LMS and recursive least squares on the weights of fixed units.
#include <utility>

#include "compute/simd/stepwise.hpp"
#include "compute/tiles/tile.hpp"
#include "stages/weights/lms.hpp"
#include "trainers/online/covariance.hpp"
#include "trainers/online/stream_model.hpp"

namespace rbfnet {
namespace {

// The bias's starting variance, relative to the weights': as good as unpenalised.
constexpr double kFreeBias = 1e30;
// Keeps a step bounded where, without a bias, every activation is close to 0.
constexpr double kLeastEnergy = 1e-6;

template <class Options, class Visit>
void for_each_option(Options& options, const Visit& visit) {
  visit("update", options.update);
  visit("learning_rate", options.learning_rate);
  visit("alpha", options.alpha);
  visit("forgetting", options.forgetting);
  visit("fit_intercept", options.fit_intercept);
}

// A row's inputs are 1 for the bias (0 if that is fixed), its activations, then padding. In first
// place, the bias's vast starting variance costs the covariance no digits.
class FixedUnits final : public StreamModel {
 public:
  FixedUnits(const Network& start, const WeightOptions& options)
      : StreamModel({.features = start.n_features(),
                     .outputs = start.n_outputs(),
                     .classes = start.n_classes(),
                     .takes_weights = true}),
        start_(start),
        options_(options),
        centers_(start.n_centers()),
        width_(round_up(centers_ + 1, kPad)),
        layer_(start.parameters().hidden),
        tile_(layer_),
        panel_(std::max(centers_ * kBlockRows<double>, round_up(centers_, kChunk))),
        inputs_(kBlockRows<double> * width_),
        weights_(start.n_outputs() * width_),
        targets_(start.n_outputs()),
        awaits_bias_(!options.keep_weights && options.fit_intercept),
        covariance_(recursive() ? centers_ + 1 : 0) {
    set_learning_rate(options.learning_rate);
    set_forgetting(options.forgetting);
    std::fill_n(inputs_.data(), kBlockRows<double> * width_, 0.0);
    for (Index i = 0; i < kBlockRows<double>; ++i) inputs_[i * width_] = options.fit_intercept ? 1 : 0;
    std::fill_n(weights_.data(), shape().outputs * width_, 0.0);
    for (Index k = 0; k < shape().outputs && options.keep_weights; ++k) {
      for (Index j = 0; j < centers_; ++j) weights_[k * width_ + 1 + j] = start.parameters().weights(j, k);
      weights_[k * width_] = start.parameters().bias[k];
    }
    if (!recursive()) return;
    covariance_.append(kFreeBias / options.alpha, kFreeBias / options.alpha);
    for (Index j = 0; j < centers_; ++j) covariance_.append(1 / options.alpha, 1 / options.alpha);
  }

  Index n_centers() const override { return centers_; }
  std::string rule() const override { return name(options_.update); }
  Index cost() const override { return layer_.cost() + width_ * (2 * shape().outputs + 2 * covariance_.size()); }

  // Far from its center, a basis that grows could overflow the update.
  void check(const DataView& x) override {
    if (definiteness(layer_.basis).degree < 0) return;
    tile_.for_each_block(x, 0, x.rows(), [&](Index first) {
      fill_inputs();
      for (Index i = 0; i < tile_.rows(); ++i) {
        const double* inputs = &inputs_[i * width_];
        require(stepwise().dot(inputs, inputs, width_) <= kLargestValue, "X is too far from the centers at row ",
                first + i);
      }
    });
  }

  void learn(const Dataset& rows, Index first, Index count) override {
    tile_.for_each_block(rows.x, first, count, [&](Index from) {
      fill_inputs();
      for (Index i = 0; i < tile_.rows(); ++i) {
        const double weight = rows.weight(from + i);
        if (weight == 0) continue;
        for (Index k = 0; k < shape().outputs; ++k) targets_[k] = rows.target(from + i, k);
        step(&inputs_[i * width_], weight);
      }
    });
  }

  void predict(const double* x, double* y) override {
    tile_.for_each_block(DataView(x, 1, shape().features), 0, 1, [&](Index) { fill_inputs(); });
    for (Index k = 0; k < shape().outputs; ++k) y[k] = output(inputs_.data(), k);
  }

  Rates rates() const override { return {.learning = *options_.learning_rate, .forgetting = options_.forgetting}; }
  void set_learning_rate(std::optional<double> asked) override {
    options_.learning_rate = checked_learning_rate(asked.value_or(options_.update == WeightUpdate::lms ? 0.05 : 0.5));
  }
  void set_forgetting(double forgetting) override { options_.forgetting = checked_forgetting(forgetting); }

  std::unique_ptr<StreamModel> restarted(const Network& start) const override {
    WeightOptions options = options_;
    options.keep_weights = false;
    return make_fixed_units(start, options);
  }

  NetworkParameters network() const override {
    NetworkParameters network = start_.parameters();
    network.weights = DataView(weights_.data() + 1, centers_, shape().outputs, 1, width_).copy();
    for (Index k = 0; k < shape().outputs; ++k) network.bias[k] = weights_[k * width_];
    network.error_bars = {};  // They described the starting weights.
    return network;
  }

  void write(ModelFile& file, const SaveOptions& /*options*/) const override {
    const StateWriter out{file, "online.fixed."};
    for_each_option(options_, out);
    if (awaits_bias_) out("awaits_bias", true);
    if (recursive()) covariance_.write(out);
  }
  void read(const StateReader& in) {
    awaits_bias_ = in.file.contains(in.prefix + "awaits_bias");
    if (recursive()) covariance_.read(in);
  }

 private:
  bool recursive() const { return options_.update == WeightUpdate::rls; }

  void fill_inputs() {
    constexpr Index kMostLoneCost = 100'000;  // beyond it the tile would use threads, which allocate
    if (tile_.rows() == 1 && !layer_.normalize && layer_.cost() < kMostLoneCost) {
      tile_.lone_activations(panel_.data());
      std::copy_n(panel_.data(), centers_, inputs_.data() + 1);
      return;
    }
    tile_.activations(panel_.data());
    kernels<double>().unpack(panel_.data(), centers_, tile_.width(), tile_.rows(), nullptr, inputs_.data() + 1, width_);
  }

  double fixed_bias(Index k) const { return options_.fit_intercept ? 0 : weights_[k * width_]; }
  double output(const double* inputs, Index k) const {
    return stepwise().dot(&weights_[k * width_], inputs, width_) + fixed_bias(k);
  }

  void step(const double* inputs, double weight) {
    const StepwiseKernels& simd = stepwise();
    if (std::exchange(awaits_bias_, false)) {
      for (Index k = 0; k < shape().outputs; ++k) weights_[k * width_] = targets_[k];
    }
    if (recursive()) {
      covariance_.forget(options_.forgetting);
      const double* gain = covariance_.measure(inputs, 1 / weight);
      for (Index k = 0; k < shape().outputs; ++k) {
        simd.add_scaled(targets_[k] - output(inputs, k), gain, width_, &weights_[k * width_]);
      }
      return;
    }
    const double energy = std::max(simd.dot(inputs, inputs, width_), kLeastEnergy);
    double rate = weight * *options_.learning_rate;
    if (options_.update == WeightUpdate::nlms) rate /= energy;
    for (Index k = 0; k < shape().outputs; ++k) targets_[k] -= fixed_bias(k);
    lms_step(inputs, width_, shape().outputs, stable_rate(rate, energy), targets_.data(), weights_.data());
  }

  Network start_;
  WeightOptions options_;
  Index centers_;
  Index width_;
  PackedLayer<double> layer_;
  Tile<double> tile_;
  Buffer<double> panel_;    // [centers][rows]
  Buffer<double> inputs_;   // [rows][width]
  Buffer<double> weights_;  // [outputs][width]
  std::vector<double> targets_;
  bool awaits_bias_;
  Covariance covariance_;
};

std::unique_ptr<FixedUnits> checked_and_made(const Network& start, const WeightOptions& options) {
  require(start.n_outputs() > 0, "the network to start from has no outputs");
  require(start.parameters().tail.degree == 0, "online learning cannot start from a network with a polynomial tail");
  require_positive(options.alpha, "alpha");
  require(options.alpha >= 1 / kLargestValue, "alpha must be at least ", 1 / kLargestValue, ", not ", options.alpha);
  return std::make_unique<FixedUnits>(start, options);
}

}  // namespace

std::unique_ptr<StreamModel> make_fixed_units(const Network& start, const WeightOptions& options) {
  return checked_and_made(start, options);
}

std::unique_ptr<StreamModel> read_fixed_units(const ModelFile& file) {
  const StateReader in{file, "online.fixed."};
  const Network network = file.network();
  WeightOptions options;
  for_each_option(options, in);
  if (options.update == WeightUpdate::rls) Covariance::require_stored(in, network.n_centers() + 1);
  std::unique_ptr<FixedUnits> model = checked_and_made(network, options);
  model->read(in);
  return model;
}

}  // namespace rbfnet
