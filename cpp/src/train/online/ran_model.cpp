// A growing network as a stream model: its options, its restart after a jump, and its probabilities.
#include <utility>

#include "model/link.hpp"
#include "model/validate.hpp"
#include "train/online/jump_watch.hpp"
#include "train/online/ran.hpp"
#include "train/online/stream_model.hpp"

namespace rbfnet {
namespace {

constexpr double kMostFilterWork = 4e6;

template <class Options, class Visit>
void for_each_option(Options& options, const Visit& visit) {
  visit("max_centers", options.max_centers);
  visit("update", options.update);
  visit("standardize", options.standardize);
  visit("error_threshold", options.error_threshold);
  visit("max_distance", options.max_distance);
  visit("min_distance", options.min_distance);
  visit("decay", options.decay);
  visit("overlap", options.overlap);
  visit("prune_threshold", options.prune_threshold);
  visit("rehearsal", options.rehearsal);
  visit("learning_rate", options.learning_rate);
  visit("forgetting", options.forgetting);
}

// Multiply-adds a row in the covariance, at the budget.
double filter_work(Index features, Index outputs, Index centers, RanUpdate update) {
  const bool moves = update == RanUpdate::kalman;
  const auto size = static_cast<double>(UnitFilter::parameters(features, outputs, centers, moves));
  return update == RanUpdate::platt ? 0 : size * size * static_cast<double>(moves ? outputs : 1);
}

RanOptions resolved(RanOptions options, Index features, Index outputs) {
  require(features >= 1 && outputs >= 1, "a learner needs at least one feature and one output");
  require(options.max_centers >= 1 && options.max_centers <= kMostCenters, "max_centers must be from 1 to ",
          kMostCenters, ", not ", options.max_centers);
  if (options.update == RanUpdate::automatic) {
    const bool affordable = filter_work(features, outputs, options.max_centers, RanUpdate::kalman) <= kMostFilterWork;
    options.update = affordable ? RanUpdate::kalman : RanUpdate::rls;
  }
  const auto positive = [](std::optional<double>& option, std::string_view name, double otherwise) {
    require_positive(option.emplace(option.value_or(otherwise)), name);
  };

  const auto budget = static_cast<double>(options.max_centers);
  if (options.min_distance) require_positive(*options.min_distance, "min_distance");
  positive(options.max_distance, "max_distance", std::max(0.7, options.min_distance.value_or(0)));
  double closest = std::min(std::cbrt(100 / budget) / 4, 1.0);
  // On a line, that spacing would leave most of a large budget unused.
  if (features == 1) closest = std::min(closest, 16 / budget);
  positive(options.min_distance, "min_distance", *options.max_distance * closest);
  require(*options.min_distance <= *options.max_distance, "min_distance must be at most max_distance");
  positive(options.decay, "decay", budget / 2);
  positive(options.overlap, "overlap", options.update == RanUpdate::rls ? 1.5 : 0.87);
  options.prune_threshold = options.prune_threshold.value_or(options.standardize ? 1e-3 : 0);
  require_non_negative(*options.prune_threshold, "prune_threshold");
  options.rehearsal = options.rehearsal.value_or(options.standardize && options.update != RanUpdate::platt ? 512 : 0);
  require(*options.rehearsal >= 0, "rehearsal must be at least 0, not ", *options.rehearsal);
  require_non_negative(options.error_threshold, "error_threshold");
  require_positive(options.learning_rate, "learning_rate");
  options.forgetting = checked_forgetting(options.forgetting);
  return options;
}

class RanModel final : public StreamModel {
 public:
  RanModel(Index features, Index outputs, const RanOptions& options)
      : StreamModel({.features = features, .outputs = outputs, .classes = count_labels(options.classes)}),
        options_(resolved(options, features, outputs)),
        ran_(std::make_unique<Ran>(features, outputs, options_)),
        challenger_(options.standardize ? std::make_unique<Ran>(features, outputs, options_) : nullptr),
        watch_(features, outputs),
        row_(features + outputs),
        predicted_(2 * outputs),
        probabilities_(shape().classes) {
    validate(network());
  }

  Index n_centers() const override { return ran_->n_centers(); }
  std::string rule() const override { return name(options_.update); }
  Index cost() const override {
    const double filter = filter_work(shape().features, shape().outputs, options_.max_centers, options_.update);
    return options_.max_centers * (2 * std::ssize(row_) + 16) + static_cast<Index>(filter) + 1000;
  }

  void learn(const Dataset& rows, Index first, Index count) override {
    for (Index i = first; i < first + count; ++i) {
      bool repeats = true;
      const auto take = [&](Index k, double value) { repeats = std::exchange(row_[k], value) == value && repeats; };
      for (Index k = 0; k < shape().features; ++k) take(k, rows.x(i, k));
      for (Index k = 0; k < shape().outputs; ++k) take(shape().features + k, rows.target(i, k));
      learn_row(repeats);
    }
  }

  void predict(const double* x, double* y) override { ran_->predict(x, y); }

  Rates rates() const override { return {.learning = options_.learning_rate, .forgetting = options_.forgetting}; }
  void set_learning_rate(std::optional<double> asked) override {
    options_.learning_rate = checked_learning_rate(asked.value_or(RanOptions().learning_rate));
  }
  void set_forgetting(double forgetting) override { options_.forgetting = checked_forgetting(forgetting); }

  NetworkParameters network() const override {
    NetworkParameters network = ran_->network();
    network.classes = options_.classes;
    network.feature_names = options_.feature_names;
    network.link = link_;
    network.precision = options_.precision;
    return network;
  }

  void write(ModelFile& file, const SaveOptions& options) const override {
    const StateWriter out{file, "online.ran."};
    for_each_option(options_, out);
    for_each_record(*this, out);
    out("last_row", options.rows ? row_ : std::vector<double>(row_.size()));
    JumpWatch watch = watch_;
    if (!options.rows) watch.drop_rows();
    JumpWatch::for_each_record(watch, out.within("watch"));
    ran_->write(out.within("current"), options);
    if (!watch_.has_challenger()) return;
    if (options.rows || !challenger_->reveals_rows()) {
      challenger_->write(out.within("challenger"), options);
    } else {
      Ran(shape().features, shape().outputs, options_).write(out.within("challenger"), options);
    }
  }

  void read(const StateReader& in) {
    for_each_record(*this, in);
    in("last_row", row_);
    JumpWatch::for_each_record(watch_, in.within("watch"));
    require(link_.logits[0] == 0, "the link does not pass through 0");
    require_positive(link_.logits[1], "the link's slope");
    require_positive(evidence_, "the link's evidence");
    ran_->read(in.within("current"));
    if (!watch_.has_challenger()) return;
    require(options_.standardize, "only a standardising learner has a challenger");
    challenger_->read(in.within("challenger"));
  }

 private:
  template <class Self, class Visit>
  static void for_each_record(Self& self, const Visit& visit) {
    visit("logits", self.link_.logits);
    visit("evidence", self.evidence_);
  }

  void learn_row(bool repeats) {
    double* predicted = predicted_.data();
    ran_->learn(row_.data(), repeats, predicted);
    if (repeats) return;
    if (shape().classes > 0) calibrate();
    if (!options_.standardize) return;
    double* by_challenger = predicted + shape().outputs;
    if (watch_.has_challenger()) challenger_->learn(row_.data(), false, by_challenger);
    const JumpWatch::Advice advice = watch_.add(row_.data(), predicted, by_challenger);
    if (advice == JumpWatch::Advice::start_challenger) challenger_->clear();
    if (advice == JumpWatch::Advice::take_challenger) std::swap(ran_, challenger_);
  }

  // A Newton step on the link's slope, for the log loss of the scores that were predicted before
  // each row was learned. `evidence_` is that loss's curvature over the recent rows.
  void calibrate() {
    constexpr double kMemory = 0.998;
    const std::span<const double> outputs(predicted_.data(), shape().outputs);
    class_probabilities(link_, outputs, probabilities_);
    const auto score = [&](Index k) { return std::clamp(class_score(outputs, k), -2.0, 2.0); };
    double mean = 0;
    double square = 0;
    for (Index k = 0; k < shape().classes; ++k) {
      mean += probabilities_[k] * score(k);
      square += probabilities_[k] * score(k) * score(k);
    }
    evidence_ = std::max(kMemory * evidence_ + square - mean * mean, 1.0);
    const double step = (score(best_class(std::span(row_).last(shape().outputs))) - mean) / evidence_;
    double& slope = link_.logits[1];
    slope = std::clamp(slope + std::clamp(step, -0.1 * slope, 0.1 * slope), 0.1, 20.0);
  }

  RanOptions options_;
  std::unique_ptr<Ran> ran_;
  std::unique_ptr<Ran> challenger_;
  JumpWatch watch_;
  std::vector<double> row_;        // the features, then the targets
  std::vector<double> predicted_;  // by the network, then by its challenger
  std::vector<double> probabilities_;
  Link link_{.scores = {0, 1}, .logits = {0, 2}};
  double evidence_ = 1;
};

}  // namespace

std::unique_ptr<StreamModel> make_ran(Index features, Index outputs, const RanOptions& options) {
  return std::make_unique<RanModel>(features, outputs, options);
}

std::unique_ptr<StreamModel> read_ran(const ModelFile& file) {
  const StateReader in{file, "online.ran."};
  const Network network = file.network();
  RanOptions options;
  for_each_option(options, in);
  options.precision = network.parameters().precision;
  options.classes = network.parameters().classes;
  options.feature_names = network.parameters().feature_names;
  auto model = std::make_unique<RanModel>(network.n_features(), network.n_outputs(), options);
  model->read(in);
  return model;
}

}  // namespace rbfnet
