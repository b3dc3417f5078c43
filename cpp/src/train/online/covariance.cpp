#include "train/online/covariance.hpp"

#include "compute/simd/stepwise.hpp"

namespace rbfnet {
namespace {

Index triangle_size(Index capacity) {
  const auto side = static_cast<double>(capacity);
  require_memory(sizeof(double) * side * side / 2, text("A covariance of ", capacity, " parameters"),
                 "Use fewer centers, or an update that keeps none: 'platt', 'lms' or 'nlms'.");
  return packed_start(round_up(capacity, kPad) + kPad);  // measure() prefetches past its last column
}

}  // namespace

Covariance::Covariance(Index capacity)
    : u_(triangle_size(capacity)), d_(capacity + kPad), caps_(capacity), gain_(capacity + kPad) {}

double* Covariance::column(Index j) { return u_.data() + packed_start(j); }

// A spare column, which measurements leave as it is.
void Covariance::reset(Index j) {
  std::fill_n(column(j), packed_height(j), 0.0);
  column(j)[j] = 1;
  d_[j] = 0;
}

void Covariance::append(double variance, double cap) {
  for (Index j = size_; j < packed_height(size_); ++j) reset(j);
  d_[size_] = variance;
  caps_[size_++] = cap;
}

void Covariance::insert(Index position, double variance, double cap) {
  append(variance, cap);
  for (Index j = size_ - 1; j > position; --j) {
    const double* from = column(j - 1);
    *std::copy_n(from, position, column(j)) = 0;
    std::copy(from + position, from + j, column(j) + position + 1);
    d_[j] = d_[j - 1];
    caps_[j] = caps_[j - 1];
  }
  reset(position);
  d_[position] = variance;
  caps_[position] = cap;
}

// Adds share * a a' to the covariance of the first `count` parameters (Agee and Turner's update). Overwrites a.
void Covariance::add_outer_product(double share, double* a, Index count) {
  for (Index j = count - 1; j >= 0; --j) {
    const double along = a[j];
    const double grown = d_[j] + share * along * along;
    if (grown == 0) continue;
    const double step = share * along / grown;
    share *= d_[j] / grown;
    d_[j] = grown;
    double* u = column(j);
    for (Index i = 0; i < j; ++i) u[i] += step * (a[i] -= along * u[i]);
  }
}

void Covariance::remove(Index parameter) {
  // Its column's share of the covariance passes to the earlier ones.
  add_outer_product(d_[parameter], column(parameter), parameter);
  --size_;
  for (Index j = parameter; j < size_; ++j) {
    const double* from = column(j + 1);
    std::copy_n(from, parameter, column(j));
    std::copy(from + parameter + 1, from + j + 2, column(j) + parameter);
    d_[j] = d_[j + 1];
    caps_[j] = caps_[j + 1];
  }
  reset(size_);
}

const double* Covariance::measure(const double* slopes, double noise) {
  const Index width = round_up(size_, kPad);
  const double inverse = 1 / stepwise().measure(u_.data(), d_.data(), width, slopes, noise, gain_.data());
  for (Index j = 0; j < width; ++j) gain_[j] *= inverse;
  return gain_.data();
}

void Covariance::forget(double forgetting) {
  if (forgetting == 1) return;
  const double growth = 1 / forgetting;
  for (Index j = 0; j < size_; ++j) d_[j] = std::max(d_[j], std::min(d_[j] * growth, caps_[j]));
}

// U's entries above the diagonal go column by column.
void Covariance::write(const StateWriter& out) const {
  Matrix upper(1, size_ * (size_ - 1) / 2);
  for (Index j = 0; j < size_; ++j) std::copy_n(u_.data() + packed_start(j), j, upper.data() + j * (j - 1) / 2);
  out("u", upper);
  out("d", Runs{d_.data(), size_});
}

void Covariance::read(const StateReader& in) {
  const Matrix& upper = in.matrix("u", 1, size_ * (size_ - 1) / 2);
  for (Index j = 0; j < size_; ++j) std::copy_n(upper.data() + j * (j - 1) / 2, j, column(j));
  in("d", Runs{d_.data(), size_});
  for (Index j = 0; j < size_; ++j) require_non_negative(d_[j], "a variance");
}

// The covariance is the sum of d[j] u_j u_j' over U's columns, whose entries may be put in any order.
void Covariance::read_reordered(const StateReader& in, std::span<const Index> positions) {
  Covariance stored(size_);
  while (stored.size_ < size_) stored.append(0, 0);
  stored.read(in);
  for (Index j = 0; j < size_; ++j) reset(j);
  for (Index j = 0; j < size_; ++j) {
    std::vector<double> moved(size_);
    for (Index i = 0; i <= j; ++i) moved[positions[i]] = stored.column(j)[i];
    add_outer_product(stored.d_[j], moved.data(), size_);
  }
}

}  // namespace rbfnet
