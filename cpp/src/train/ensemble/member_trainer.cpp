#include "train/ensemble/member_trainer.hpp"

#include <algorithm>
#include <cmath>

#include "compute/simd/descent_kernels.hpp"

namespace rbfnet {
namespace {

using Point = Eigen::Matrix<float, kInputCoordinates, 1>;

constexpr Index kDimensions = 4;
constexpr Index kUnits = 4;
constexpr double kFirstMixing = 0.45;  // over the root of the number of inputs, as is its rate
constexpr double kFirstCenters = 0.55;

// Adam's rates.
constexpr double kInputRate = 0.066;
constexpr double kMixingRate = 0.022;
constexpr double kCenterRate = 0.0033;
constexpr double kUnitRate = 0.011;    // of the weights on the units
constexpr double kPointRate = 0.0018;  // and on the points
constexpr double kBiasRate = 0.0022;
constexpr double kDecay = 0.01;  // of the mixing and the weights, at each step
constexpr double kMeanDecay = 0.8;
constexpr double kSquareDecay = 0.98;
constexpr double kEpsilon = 1e-6;
constexpr double kWarmUpSteps = 10;

constexpr Index kRoundsAveraged = 2;
constexpr Index kMostJudges = 16384;
constexpr Index kPatience = 5;  // rounds, and a third of those that led to the best
constexpr double kLeastGain = 5e-4;

Matrix matrix_at(const float* values, Index rows, Index cols) { return DataView(values, rows, cols).copy(); }

}  // namespace

MemberTrainer::MemberTrainer(const TrainingRows& rows, Index fold, std::uint64_t seed)
    : rows_(rows),
      shape_{.coordinates = kInputCoordinates * std::ssize(rows.inputs),
             .dims = kDimensions,
             .units = kUnits,
             .outputs = rows.targets.rows()},
      random_(seed),
      batch_(std::clamp<Index>(round_up(std::ssize(rows.folds) / 16, kEnsembleGroups), 32, 256)),
      size_(inputs_at()),
      coordinates_(batch_ * shape_.coordinates),
      panels_(batch_ * (2 * shape_.outputs + 1)),
      pass_(shape_, batch_) {
  for (Index i = 0; i < std::ssize(rows.folds); ++i) {
    if (rows.folds[i] == fold || rows.weights[i] > 0) (rows.folds[i] == fold ? own_ : training_).push_back(i);
  }
  round_steps_ =
      std::clamp<Index>(std::ssize(training_) / batch_, 8, std::max<Index>(32, std::ssize(training_) / batch_ / 4));
  Index values = 1;  // A gap's row has one after it.
  for (const InputBasis& input : rows.inputs) {
    size_ += kInputCoordinates * input.size();
    values += input.rows();
  }
  values_ = by_values_ = Coordinates::Zero(kInputCoordinates, values);
  for (Buffer<float>* buffer : {&parameters_, &gradient_, &mean_, &square_, &average_, &best_}) {
    *buffer = Buffer<float>(size_);
    all_of(*buffer).setZero();
  }
  start();
  done_ = training_.empty();
}

void MemberTrainer::start() {
  const double mixing = kFirstMixing / std::sqrt(rows_.inputs.size());
  for (Index i = 0; i < shape_.weights(); ++i)
    parameters_[i] = static_cast<float>(random_.standardized() * (i < shape_.centers() ? mixing : kFirstCenters));
  for (Index k = 0; k < shape_.outputs; ++k) parameters_[bias_at() + k] = static_cast<float>(rows_.first_bias[k]);
  for (Index i = inputs_at(); i < size_; ++i) parameters_[i] = static_cast<float>(random_.standardized());
  float* own = &parameters_[inputs_at()];
  for (const InputBasis& input : rows_.inputs) {
    auto block = Coordinates::Map(own, kInputCoordinates, input.size());
    input.shape_start(block);
    own += block.size();
  }
  all_of(average_) = all_of(best_) = all_of(parameters_);
  next_ = std::ssize(training_);
}

void MemberTrainer::tabulate(const float* parameters, bool for_queries, Coordinates& values) const {
  parameters += inputs_at();
  Index first = 0;
  for (const InputBasis& input : rows_.inputs) {
    input.tabulate(Coordinates::Map(parameters, kInputCoordinates, input.size()), for_queries,
                   values.middleCols(first, input.rows()));
    parameters += kInputCoordinates * input.size();
    first += input.rows();
  }
}

// Returns the width of the panel of outputs, whose spare lanes repeat the last row.
Index MemberTrainer::forward(const float* parameters, std::span<const Index> rows) {
  const Index width = round_up(std::ssize(rows), kEnsembleGroups);
  const Index inputs = std::ssize(rows_.inputs);
  float* out = coordinates_.data();
  const float* values = values_.data();
  for (Index i = 0; i < width; ++i) {
    for (const auto [row, fraction] :
         std::span(rows_.cells).subspan(rows[std::min(i, std::ssize(rows) - 1)] * inputs, inputs)) {
      const Point lower = Point::Map(values + row * kInputCoordinates);
      Point::Map(out) = lower + fraction * (Point::Map(values + (row + 1) * kInputCoordinates) - lower);
      out += kInputCoordinates;
    }
  }
  for (Index k = 0; k < shape_.outputs; ++k) std::fill_n(&panels_[k * width], width, parameters[bias_at() + k]);
  pass_.forward(parameters, {coordinates_.data(), shape_.coordinates, 1}, width, panels_.data());
  return width;
}

// The outputs become the derivatives by them.
double MemberTrainer::loss(std::span<const Index> rows, Index width) {
  auto given = Dense<float>::Map(&panels_[shape_.outputs * width], width, shape_.outputs + 1);
  given.setZero();
  for (Index i = 0; i < std::ssize(rows); ++i) {
    for (Index k = 0; k < shape_.outputs; ++k) given(i, k) = rows_.targets(k, rows[i]);
    given(i, shape_.outputs) = rows_.weights[rows[i]];
  }
  return panel_loss(rows_.loss, panels_.data(), given.data(), &given(0, shape_.outputs), shape_.outputs, width);
}

void MemberTrainer::backward(std::span<const Index> rows) {
  const Index inputs = std::ssize(rows_.inputs);
  const Index width = round_up(std::ssize(rows), kEnsembleGroups);
  std::fill_n(gradient_.data(), bias_at(), 0.0F);
  const float* by_coordinates = pass_.backward(panels_.data(), gradient_.data());
  for (Index k = 0; k < shape_.outputs; ++k)
    gradient_[bias_at() + k] = Eigen::ArrayXf::Map(&panels_[k * width], width).sum();
  by_values_.setZero();
  float* by_values = by_values_.data();
  for (Index i = 0; i < std::ssize(rows); ++i) {
    const float* own = by_coordinates + i * shape_.padded_coordinates();
    for (const auto [row, fraction] : std::span(rows_.cells).subspan(rows[i] * inputs, inputs)) {
      const Point whole = Point::Map(own);
      Point::Map(by_values + row * kInputCoordinates) += whole - fraction * whole;
      Point::Map(by_values + (row + 1) * kInputCoordinates) += fraction * whole;
      own += kInputCoordinates;
    }
  }
  float* gradient = &gradient_[inputs_at()];
  Index first = 0;
  for (const InputBasis& input : rows_.inputs) {
    auto block = Coordinates::Map(gradient, kInputCoordinates, input.size());
    input.pull_back(by_values_.middleCols(first, input.rows()), block);
    gradient += block.size();
    first += input.rows();
  }
}

void MemberTrainer::update() {
  const auto step = static_cast<double>(++steps_);
  const double pace = std::min(1.0, step / kWarmUpSteps);
  const double corrected = pace * std::sqrt(1 - std::pow(kSquareDecay, step)) / (1 - std::pow(kMeanDecay, step));
  const auto adam = [&](Index first, Index end, double rate, double decay) {
    all_of(parameters_).segment(first, end - first) *= static_cast<float>(1 - pace * decay);
    descent_kernels<float>().adam({corrected * rate, kEpsilon, kMeanDecay, kSquareDecay}, &gradient_[first],
                                  end - first, &mean_[first], &square_[first], &parameters_[first]);
  };
  const bool half_logits =
      rows_.loss == OutputLoss::labels || (rows_.loss == OutputLoss::classes && shape_.outputs == 1);
  const double size = half_logits ? 0.5 : 1;
  adam(0, shape_.centers(), kMixingRate / std::sqrt(rows_.inputs.size()), kDecay);
  adam(shape_.centers(), shape_.weights(), kCenterRate, 0);
  for (Index first = shape_.weights(); first < bias_at(); first += shape_.response_size()) {
    adam(first, first + shape_.units * kEnsembleGroups, size * kUnitRate, kDecay);
    adam(first + shape_.units * kEnsembleGroups, first + shape_.response_size(), size * kPointRate, kDecay);
  }
  adam(bias_at(), inputs_at(), kBiasRate, 0);
  // With one scale for all of an input's parameters, those that few rows bear on move little.
  Index first = inputs_at();
  for (const InputBasis& input : rows_.inputs) {
    const Index count = kInputCoordinates * input.size();
    const auto gradient = all_of(gradient_).segment(first, count);
    auto mean = all_of(mean_).segment(first, count);
    const double square = gradient.square().sum() / static_cast<double>(kInputCoordinates * input.effective_size());
    square_[first] = static_cast<float>(std::lerp(square, double{square_[first]}, kSquareDecay));
    mean = gradient + static_cast<float>(kMeanDecay) * (mean - gradient);
    all_of(parameters_).segment(first, count) -=
        static_cast<float>(corrected * kInputRate / (std::sqrt(square_[first]) + kEpsilon)) * mean;
    first += count;
  }
  const double share = std::max(1 / static_cast<double>(kRoundsAveraged * round_steps_), 2 / (step + 1));
  all_of(average_) += static_cast<float>(share) * (all_of(parameters_) - all_of(average_));
}

void MemberTrainer::train_round() {
  for (Index step = 0; step < round_steps_; ++step) {
    const Index count = std::min(batch_, std::ssize(training_));
    if (next_ + count > std::ssize(training_)) {
      random_.shuffle(training_);
      next_ = 0;
    }
    const auto batch = std::span<const Index>(training_).subspan(std::exchange(next_, next_ + count), count);
    tabulate(parameters_.data(), false, values_);
    loss(batch, forward(parameters_.data(), batch));
    backward(batch);
    update();
  }
  tabulate(average_.data(), false, values_);
  double total = 0;
  for (Index first = 0; first < std::min(std::ssize(own_), kMostJudges); first += batch_) {
    const auto batch = std::span<const Index>(own_).subspan(first, std::min(batch_, std::ssize(own_) - first));
    total += loss(batch, forward(average_.data(), batch));
  }
  ++rounds_;
  if (total < least_loss_) {
    if (total < (1 - kLeastGain) * least_loss_) best_round_ = rounds_;
    least_loss_ = total;
    all_of(best_) = all_of(average_);
  }
  done_ = rounds_ - best_round_ > kPatience + best_round_ / 3;
}

Member MemberTrainer::member() const {
  return {.mixing = matrix_at(best_.data(), shape_.coordinates, shape_.point_size()),
          .centers = matrix_at(&best_[shape_.centers()], shape_.units, shape_.point_size()),
          .weights = matrix_at(&best_[shape_.weights()], shape_.outputs, shape_.response_size())};
}

Vector MemberTrainer::bias() const { return Eigen::VectorXf::Map(&best_[bias_at()], shape_.outputs).cast<double>(); }

Coordinates MemberTrainer::values() const {
  Coordinates values = values_;
  tabulate(best_.data(), true, values);
  return values;
}

void MemberTrainer::predict_fold(Dense<>& held_out) {
  tabulate(best_.data(), false, values_);
  for (Index first = 0; first < std::ssize(own_); first += batch_) {
    const auto batch = std::span<const Index>(own_).subspan(first, std::min(batch_, std::ssize(own_) - first));
    const Index width = forward(best_.data(), batch);
    held_out(batch, Eigen::placeholders::all) =
        Dense<float>::Map(panels_.data(), width, shape_.outputs).topRows(std::ssize(batch)).cast<double>();
  }
}

}  // namespace rbfnet
