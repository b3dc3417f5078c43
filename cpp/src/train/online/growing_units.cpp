#include "train/online/growing_units.hpp"

namespace rbfnet {
namespace {

constexpr double kMostSharpness = 1e100;

}  // namespace

GrowingUnits::GrowingUnits(Index features, Index outputs, Index capacity)
    : features_(features), outputs_(outputs), capacity_(capacity), stride_(round_up(capacity + 1, kPad)) {
  require_memory(sizeof(double) * static_cast<double>(rows()) * static_cast<double>(stride_),
                 text("Reserving ", capacity, " centers"), "Use a smaller max_centers.");
  lanes_ = Buffer<double>(rows() * stride_);
  clear();
}

void GrowingUnits::clear() {
  count_ = -1;
  open_lane();
}

void GrowingUnits::open_lane() {
  ++count_;
  for (Index i = 0; i < rows(); ++i) std::fill(row(i) + count_, row(i) + width(), 0.0);
  row(kPresent)[count_] = 1;
}

Index GrowingUnits::add(const double* center, double width) {
  open_lane();
  for (Index k = 0; k < features_; ++k) centers(k)[count_] = center[k];
  row(kValues)[count_] = row(kSharpness)[count_] = 1;
  widen(count_, width);
  return count_;
}

void GrowingUnits::remove(Index lane) {
  for (Index i = 0; i < rows(); ++i) *std::copy(row(i) + lane + 1, row(i) + count_ + 1, row(i) + lane) = 0;
  --count_;
}

void GrowingUnits::widen(Index lane, double factor) {
  double& sharpness = row(kSharpness)[lane];
  sharpness = std::clamp(sharpness / (factor * factor), 1 / kMostSharpness, kMostSharpness);
}

UnitLanes GrowingUnits::packed() {
  return {.centers = centers(0),
          .sharpness = sharpness(),
          .present = row(kPresent),
          .dims = features_,
          .stride = stride_,
          .width = width()};
}

void GrowingUnits::activate(const double* x, const double* scales) {
  stepwise().activate(packed(), x, scales, row(kSquares), row(kValues));
}

void GrowingUnits::pull_centers(const double* x, const double* pulls) {
  stepwise().pull_centers(packed(), x, values(), weights(0), pulls, outputs_);
}

NetworkParameters GrowingUnits::network() const {
  const Index count = std::max(count_, Index{1});
  NetworkParameters network;
  network.hidden.centers = DataView(row(kOwnRows) + 1, count, features_, 1, stride_).copy();
  network.hidden.widths.assign(count, 1);
  for (Index j = 0; j < count_; ++j) network.hidden.widths[j] = 1 / std::sqrt(sharpness()[j + 1]);
  network.weights = DataView(weights(0) + 1, count, outputs_, 1, stride_).copy();
  for (Index k = 0; k < outputs_; ++k) network.bias.push_back(weights(k)[0]);
  return network;
}

void GrowingUnits::write(const StateWriter& out) const {
  out("count", count_);
  out("units", Runs{row(kSharpness), count_ + 1, rows() - kSharpness, stride_});
}

void GrowingUnits::read(const StateReader& in) {
  Index count = 0;
  in("count", count);
  require(count <= capacity_, "there are more units than max_centers");
  in.matrix("units", rows() - kSharpness, count + 1);
  for (clear(); count_ < count;) open_lane();
  in("units", Runs{row(kSharpness), count_ + 1, rows() - kSharpness, stride_});
  require(sharpness()[0] == 0, "the bias has a width");
  for (Index lane = 1; lane <= count_; ++lane) require_positive(sharpness()[lane], "a width");
}

}  // namespace rbfnet
