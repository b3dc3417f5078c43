// LMS, normalised LMS and recursive least squares on the weights of fixed units.
#include <numeric>
#include <utility>

#include "compute/simd/stepwise.hpp"
#include "model/link.hpp"
#include "model/monomials.hpp"
#include "solve/lms.hpp"
#include "train/online/covariance.hpp"
#include "train/online/fixed_terms.hpp"
#include "train/online/stream_model.hpp"

namespace rbfnet {
namespace {

// The bias's starting variance, relative to the weights': as good as unpenalised.
constexpr double kFreeBias = 1e30;
// Keeps a step bounded where, without a bias, every activation is close to 0.
constexpr double kLeastEnergy = 1e-6;
constexpr Index kRows = kBlockRows<double>;

double sum_of_squares(const double* values, Index count) {
  return std::inner_product(values, values + count, values, 0.0);
}

// A step moves its own row's sum by `share` of the error. Returns the error for which the output, after the link,
// then moves by that share of the way to the target, as it does with no link. So a bias alone is the running mean.
double error_before_link(const LogLink& link, double sum, double target, double share) {
  constexpr double kLeastShare = 1e-6;  // below which the difference is lost to rounding
  constexpr double kLongestFall = 1;    // or a target of 0 could take the sum to minus infinity
  share = std::max(share, kLeastShare);
  const double moved = unlinked(link, std::lerp(linked(link, sum), target, share));
  return std::max(moved - sum, -kLongestFall) / share;
}

template <class Options, class Visit>
void for_each_option(Options& options, const Visit& visit) {
  visit("update", options.update);
  visit("learning_rate", options.learning_rate);
  visit("alpha", options.alpha);
  visit("forgetting", options.forgetting);
  visit("fit_intercept", options.fit_intercept);
}

// A row's inputs are 1 for the bias (0 if that is fixed), its activations, any tail's monomials, then padding.
// In first place, the bias's vast starting variance costs the covariance no digits.
class FixedUnits final : public StreamModel {
 public:
  FixedUnits(const Network& start, const WeightOptions& options)
      : StreamModel({.features = start.n_features(),
                     .outputs = start.n_outputs(),
                     .classes = start.n_classes(),
                     .takes_weights = true}),
        start_(function_of(start.parameters(), options.keep_weights)),
        options_(options),
        centers_(start.n_centers()),
        monomials_(start_.tail),
        unknowns_(1 + centers_ + monomials_.count()),
        width_(round_up(unknowns_, kPad)),
        layer_(start.parameters().hidden),
        terms_(start_),
        inputs_(kRows * width_),
        weights_(start.n_outputs() * width_),
        targets_(start.n_outputs()),
        awaits_bias_(!options.keep_weights && options.fit_intercept),
        covariance_(recursive() ? unknowns_ : 0) {
    set_learning_rate(options.learning_rate);
    set_forgetting(options.forgetting);
    std::fill_n(inputs_.data(), kRows * width_, 0.0);
    for (Index i = 0; i < kRows; ++i) inputs_[i * width_] = options.fit_intercept ? 1 : 0;
    std::fill_n(weights_.data(), shape().outputs * width_, 0.0);
    for (Index k = 0; k < shape().outputs && options.keep_weights; ++k) {
      for (Index j = 0; j < centers_; ++j) weights_[k * width_ + 1 + j] = start_.weights(j, k);
      for (Index j = 0; j < monomials_.count(); ++j) {
        weights_[k * width_ + 1 + centers_ + j] = start_.tail.coefficients(j, k);
      }
      weights_[k * width_] = start_.bias[k];
    }
    if (!recursive()) return;
    covariance_.append(kFreeBias / options.alpha, kFreeBias / options.alpha);
    for (Index j = 1; j < unknowns_; ++j) covariance_.append(1 / options.alpha, 1 / options.alpha);
  }

  Index n_centers() const override { return centers_; }
  std::string rule() const override { return name(options_.update); }
  Index cost() const override {
    return layer_.cost() + terms_.cost() + width_ * (2 * shape().outputs + 2 * covariance_.size());
  }

  // Far from the centers, a basis that grows or a tail could overflow the update.
  void check(const DataView& x) override {
    const bool has_tail = monomials_.count() > 0;
    for (Index first = 0; first < x.rows() && (layer_.grows() || has_tail || terms_.grows()); first += kRows) {
      const Index count = std::min(kRows, x.rows() - first);
      if (layer_.grows()) fill_inputs(x, first, count);
      const double* sums = terms_.sums(x, first, count, true);
      for (Index i = 0; i < count; ++i) {
        const double* inputs = &inputs_[i * width_];
        const double energy = (layer_.grows() ? stepwise().dot(inputs, inputs, width_) : 0) +
                              sum_of_squares(monomials_.at(x, first + i), monomials_.count());
        require(energy <= kLargestValue &&
                    std::sqrt(sum_of_squares(sums + i * shape().outputs, shape().outputs)) <= kLargestValue,
                "X is too far from the centers at row ", first + i);
      }
    }
  }

  void learn(const Dataset& rows, Index first, Index count) override {
    for (const Index end = first + count; first < end; first += kRows) {
      const Index size = std::min(kRows, end - first);
      fill_inputs(rows.x, first, size);
      const double* offsets = terms_.sums(rows.x, first, size);
      for (Index i = 0; i < size; ++i) {
        const double weight = rows.weight(first + i);
        if (weight == 0) continue;
        for (Index k = 0; k < shape().outputs; ++k) targets_[k] = rows.target(first + i, k);
        step(&inputs_[i * width_], offsets + i * shape().outputs, weight);
      }
    }
  }

  void predict(const double* x, double* y) override {
    const DataView row(x, 1, shape().features);
    fill_inputs(row, 0, 1);
    const double* offsets = terms_.sums(row, 0, 1);
    for (Index k = 0; k < shape().outputs; ++k) y[k] = output(inputs_.data(), k) + offsets[k];
    for (const LogLink& link : start_.log_links) y[link.output] = linked(link, y[link.output]);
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
    NetworkParameters network = start_;
    network.weights = DataView(weights_.data() + 1, centers_, shape().outputs, 1, width_).copy();
    if (monomials_.count() > 0) {
      network.tail.coefficients =
          DataView(weights_.data() + 1 + centers_, monomials_.count(), shape().outputs, 1, width_).copy();
    }
    for (Index k = 0; k < shape().outputs; ++k) network.bias[k] = weights_[k * width_];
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

  void fill_inputs(const DataView& x, Index first, Index count) {
    layer_.fill(x, first, count, inputs_.data() + 1, width_);
    for (Index i = 0; i < count && monomials_.count() > 0; ++i) {
      std::copy_n(monomials_.at(x, first + i), monomials_.count(), &inputs_[i * width_ + 1 + centers_]);
    }
  }

  double fixed_bias(Index k) const { return options_.fit_intercept ? 0 : weights_[k * width_]; }
  double output(const double* inputs, Index k) const {
    return stepwise().dot(&weights_[k * width_], inputs, width_) + fixed_bias(k);
  }

  // Makes the targets those of the learned part alone.
  void remove_fixed_part(const double* inputs, const double* offsets, double share) {
    for (const LogLink& link : start_.log_links) {
      const double sum = output(inputs, link.output) + offsets[link.output];
      targets_[link.output] = sum + error_before_link(link, sum, targets_[link.output], share);
    }
    for (Index k = 0; k < shape().outputs; ++k) targets_[k] -= offsets[k];
  }

  void step(const double* inputs, const double* offsets, double weight) {
    const StepwiseKernels& simd = stepwise();
    if (std::exchange(awaits_bias_, false)) {
      for (Index k = 0; k < shape().outputs; ++k) weights_[k * width_] = targets_[k];
    }
    if (recursive()) {
      covariance_.forget(options_.forgetting);
      const double* gain = covariance_.measure(inputs, 1 / weight);
      remove_fixed_part(inputs, offsets, start_.log_links.empty() ? 0 : simd.dot(gain, inputs, width_));
      for (Index k = 0; k < shape().outputs; ++k) {
        simd.add_scaled(targets_[k] - output(inputs, k), gain, width_, &weights_[k * width_]);
      }
      return;
    }
    const double energy = std::max(simd.dot(inputs, inputs, width_), kLeastEnergy);
    double rate = weight * *options_.learning_rate;
    if (options_.update == WeightUpdate::nlms) rate /= energy;
    rate = stable_rate(rate, energy);
    remove_fixed_part(inputs, offsets, rate * energy);
    for (Index k = 0; k < shape().outputs; ++k) targets_[k] -= fixed_bias(k);
    lms_step(inputs, width_, shape().outputs, rate, targets_.data(), weights_.data());
  }

  NetworkParameters start_;
  WeightOptions options_;
  Index centers_;
  Monomials monomials_;
  Index unknowns_;
  Index width_;
  RowActivations layer_;
  FixedTerms terms_;
  Buffer<double> inputs_;   // [rows][width]
  Buffer<double> weights_;  // [outputs][width]
  std::vector<double> targets_;
  bool awaits_bias_;
  Covariance covariance_;
};

std::unique_ptr<FixedUnits> checked_and_made(const Network& start, const WeightOptions& options) {
  require(start.n_outputs() > 0, "the network to start from has no outputs");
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
  const Index unknowns = 1 + network.n_centers() + Monomials(network.parameters().tail).count();
  if (options.update == WeightUpdate::rls) Covariance::require_stored(in, unknowns);
  std::unique_ptr<FixedUnits> model = checked_and_made(network, options);
  model->read(in);
  return model;
}

}  // namespace rbfnet
