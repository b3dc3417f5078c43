// OnlineLearner: the checks, progress and files that every online model shares.
#include "compute/parallel.hpp"
#include "train/online/opening.hpp"
#include "train/online/shuffled_rows.hpp"
#include "train/online/state_records.hpp"
#include "train/online/stream_model.hpp"

namespace rbfnet {
namespace {

bool is_moderate(double value) { return std::abs(value) <= kLargestValue; }

// Passes over rows of weight 0.
void require_moderate(const DataView& values, std::string_view name, std::span<const double> weights = {}) {
  values.visit([&](const auto* data) {
    for (Index i = 0; i < values.rows(); ++i) {
      for (Index k = 0; k < values.cols(); ++k) {
        const double value = data[i * values.row_stride() + k * values.col_stride()];
        if (is_moderate(value) || (!weights.empty() && weights[i] == 0)) continue;
        require_finite(values.slice(i, 1), name, i);
        require(false, name, " is ", value, " at row ", i, ", but online learning takes values up to ", kLargestValue);
      }
    }
  });
}

void check(StreamModel& model, const Dataset& rows) {
  const StreamModel::Shape& shape = model.shape();
  require(rows.x.cols() == shape.features, "X has ", rows.x.cols(), " features, but the learner is expecting ",
          shape.features);
  require(rows.n_outputs() == shape.outputs, "y has ", rows.n_outputs(), " outputs, but the learner is expecting ",
          shape.outputs);
  const bool labelled = rows.n_classes != 0;
  require(!labelled || rows.n_classes == shape.classes, "the rows have ", rows.n_classes,
          " classes, but the learner has ", shape.classes);
  const Index targets = labelled ? std::ssize(rows.labels) : rows.y.rows();
  require(targets == rows.rows(), "X has ", rows.rows(), " rows, but y has ", targets);
  require(rows.weights.empty() || std::ssize(rows.weights) == rows.rows(), "X has ", rows.rows(),
          " rows, but sample_weight has ", rows.weights.size());
  require_moderate(rows.x, "X");
  require_moderate(rows.y, "y", rows.weights);
  model.check(rows.x);
  for (Index i = 0; i < std::ssize(rows.labels); ++i) {
    if (rows.weight(i) == 0) continue;
    require(rows.labels[i] >= 0 && rows.labels[i] < rows.n_classes, "the label at row ", i, " is not a class");
  }
  if (rows.weights.empty()) return;
  require(shape.takes_weights, "a growing network takes no sample_weight");
  for (Index i = 0; i < rows.rows(); ++i) {
    const double weight = rows.weights[i];
    require(weight == 0 || (weight > 0 && is_moderate(weight) && is_moderate(1 / weight)),
            "sample_weight must be 0 or from 1e-100 to 1e100, and so not negative, but is ", weight, " at row ", i);
  }
}

DataView as_row(std::span<const double> values) { return {values.data(), 1, std::ssize(values)}; }

// Rows between two looks at the clock: about a millisecond's work.
Index rows_per_poll(const StreamModel& model) { return ceil_div(10'000'000, model.cost()); }

// Each row is learned at the rates of its own time.
void replay(const Opening& opening, const Dataset& kept, StreamModel& model) {
  const auto use = [&](Rates rates) {
    model.set_learning_rate(rates.learning);
    model.set_forgetting(rates.forgetting);
  };
  const Rates present = model.rates();
  for (Index first = 0, end = 0; first < kept.rows(); first = end) {
    const Index most = std::min(first + rows_per_poll(model), kept.rows());
    while (end < most && opening.rates(end) == opening.rates(first)) ++end;
    use(opening.rates(first));
    model.learn(kept, first, end - first);
    poll();
  }
  use(present);
}

}  // namespace

double checked_learning_rate(double rate) {
  require_positive(rate, "learning_rate");
  return std::max(rate, 1 / kLargestValue);  // A subnormal one would be flushed to 0.
}

double checked_forgetting(double forgetting) {
  require(forgetting > 0 && forgetting <= 1, "forgetting must be above 0 and at most 1, not ", forgetting);
  return std::max(forgetting, 1 / kLargestValue);
}

OnlineLearner::OnlineLearner(std::unique_ptr<StreamModel> model) : model_(std::move(model)) {}
OnlineLearner::OnlineLearner(const OnlineLearner& other) : OnlineLearner(from_file(other.to_file({.rows = true}))) {}
OnlineLearner::OnlineLearner(OnlineLearner&& other) noexcept = default;
OnlineLearner::~OnlineLearner() = default;

OnlineLearner& OnlineLearner::operator=(OnlineLearner other) noexcept {
  model_ = std::move(other.model_);
  opening_ = std::move(other.opening_);
  rows_seen_ = other.rows_seen_;
  return *this;
}

OnlineLearner OnlineLearner::growing(Index n_features, Index n_outputs, const RanOptions& options) {
  return OnlineLearner(make_ran(n_features, n_outputs, options));
}

OnlineLearner OnlineLearner::fixed(const Network& start, const WeightOptions& options) {
  return OnlineLearner(make_fixed_units(start, options));
}

OnlineLearner OnlineLearner::fixed(Index n_features, Index n_outputs, const UnitOptions& units,
                                   const WeightOptions& options) {
  require(n_features >= 1 && n_outputs >= 1, "a learner needs at least one feature and one output");
  require(units.centers.empty() || units.centers.cols() == n_features, "X has ", n_features,
          " features, but centers has ", units.centers.cols());
  auto opening = units.centers.empty() ? std::make_unique<Opening>(n_features, n_outputs, units) : nullptr;
  // Any one unit serves until a row has weight.
  const Matrix origin(1, n_features);
  WeightOptions afresh = options;
  afresh.keep_weights = false;
  OnlineLearner learner = fixed(place_fixed_units(units, {.x = origin}, n_outputs), afresh);
  learner.opening_ = std::move(opening);
  return learner;
}

OnlineLearner OnlineLearner::from_file(const ModelFile& file) {
  if (!file.contains("online.rows_seen")) throw BadModelFile("the model file holds no online learner");
  try {
    return rbfnet::from_file([&] {
      const bool grows = file.contains("online.ran.update");
      OnlineLearner learner(grows ? read_ran(file) : read_fixed_units(file));
      if (!grows) learner.opening_ = Opening::read(file);
      if (learner.opening_) check(*learner.model_, learner.opening_->rows(learner.opening_->targets()));
      StateReader{file, "online."}("rows_seen", learner.rows_seen_);
      return learner;
    });
  } catch (const TooLarge& error) {
    throw BadModelFile(text("the model file's learner cannot be resumed. ", error.what()));
  }
}

ModelFile OnlineLearner::to_file(const SaveOptions& options) const {
  ModelFile file(network());
  StateWriter{file, "online."}("rows_seen", rows_seen_);
  model_->write(file, options);
  if (opening_) (options.rows ? *opening_ : opening_->stand_ins(network())).write(file);
  return file;
}

void OnlineLearner::update(std::span<const double> x, std::span<const double> y) {
  const Dataset row{.x = as_row(x), .y = as_row(y)};
  if (opening_) {
    update(row);
    return;
  }
  check(*model_, row);
  const FlushSubnormals flush;
  model_->learn(row, 0, 1);
  ++rows_seen_;
}

// If the units are due to move within these rows, a new model takes over that has been through all
// the rows kept. Returns how many of `rows` it has had. A failure changes nothing.
Index OnlineLearner::place(const Dataset& rows, std::vector<std::string>& warnings) {
  const Index cut = opening_->rows_to_placing(rows);
  if (cut == 0) return 0;
  Opening opening = *opening_;
  opening.keep(rows, 0, cut, model_->rates());
  const Matrix targets = opening.targets();
  const Dataset kept = opening.rows(targets);
  OnlineLearner moved(model_->restarted(place_fixed_units(opening.options(), kept, n_outputs())));
  moved.model_->check(rows.x);
  moved.model_->check(kept.x);
  replay(opening, kept, *moved.model_);
  if (!opening.full()) {
    moved.opening_ = std::make_unique<Opening>(std::move(opening));
  } else if (opening.is_outrun_by(rows, cut)) {
    warnings.push_back(text("The centers were placed on the first ", opening.size(),
                            " rows, and many later rows lie beyond those. Shuffle the rows, give the centers, or use a "
                            "growing network."));
  }
  moved.rows_seen_ = rows_seen_ + cut;
  *this = std::move(moved);
  return cut;
}

std::vector<std::string> OnlineLearner::update(const Dataset& rows, const Execution& execution) {
  check(*model_, rows);
  const ExecutionScope scope(execution);
  return learn(rows);
}

std::vector<std::string> OnlineLearner::learn(const Dataset& rows) {
  std::vector<std::string> warnings;
  for (Index done = opening_ ? place(rows, warnings) : 0; done < rows.rows();) {
    if (done > 0) report_progress({.stage = "learning", .done = done, .total = rows.rows()});
    const Index count = std::min(rows_per_poll(*model_), rows.rows() - done);
    if (opening_) opening_->keep(rows, done, count, model_->rates());
    model_->learn(rows, done, count);
    rows_seen_ += count;
    done += count;
  }
  return warnings;
}

void OnlineLearner::finish_placing(const Dataset& rows, const Execution& execution) {
  // Rows kept so far would be lost to the new units, so those stay where they are.
  if (opening_ && opening_->size() == 0) {
    check(*model_, rows);
    const ExecutionScope scope(execution);
    std::unique_ptr<StreamModel> placed = model_->restarted(place_fixed_units(opening_->options(), rows, n_outputs()));
    placed->check(rows.x);
    model_ = std::move(placed);
  }
  opening_.reset();
}

void OnlineLearner::update_shuffled(const Dataset& rows, Index epochs, std::uint64_t seed, const Execution& execution) {
  constexpr Index kShuffledBlockRows = 256;
  require(epochs >= 1, "epochs must be at least 1, not ", epochs);
  check(*model_, rows);
  if (epochs > 1) finish_placing(rows, execution);
  const ExecutionScope scope(execution);
  ShuffledRows shuffled(rows, seed);
  for (Index epoch = 0; epoch < epochs; ++epoch) {
    shuffled.begin_pass();
    rows_seen_ += rows.rows() - shuffled.size();
    while (shuffled.taken() < shuffled.size()) {
      // A block that fills the opening places the units once, and not at each of its steps.
      const bool placed_here = placing();
      learn(shuffled.take(placed_here ? opening_->capacity() : kShuffledBlockRows));
      if (placed_here) model_->check(rows.x);
      report_progress({.stage = "learning", .done = shuffled.taken(), .total = shuffled.size()});
    }
  }
}

void OnlineLearner::predict(std::span<const double> x, std::span<double> y) {
  require(std::ssize(x) == n_features() && std::ssize(y) == n_outputs(), "the learner maps ", n_features(),
          " features to ", n_outputs(), " outputs, not ", x.size(), " to ", y.size());
  require_moderate(as_row(x), "X");
  const FlushSubnormals flush;
  model_->predict(x.data(), y.data());
}

void OnlineLearner::set_learning_rate(std::optional<double> rate) { model_->set_learning_rate(rate); }
void OnlineLearner::set_forgetting(double forgetting) { model_->set_forgetting(forgetting); }
Index OnlineLearner::n_features() const { return model_->shape().features; }
Index OnlineLearner::n_outputs() const { return model_->shape().outputs; }
Index OnlineLearner::n_centers() const { return model_->n_centers(); }
std::string OnlineLearner::rule() const { return model_->rule(); }
Network OnlineLearner::network() const { return Network(model_->network()); }

}  // namespace rbfnet
