#include "compute/linalg/packed_cholesky.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>

#include "base/random.hpp"
#include "compute/parallel.hpp"
#include "compute/simd/kernels.hpp"

namespace rbfnet {
namespace {

// Columns of a panel that stay in the first-level cache while they are used.
constexpr Index kDepth = 64;

}  // namespace

// A task is a square of tiles: it fills them, takes off the products of the columns to their left, and
// solves. Tasks start column by column and wait only for earlier ones, so there are no barriers.
template <Real T>
class PackedCholesky<T>::Factorization {
 public:
  Factorization(PackedCholesky& factor, const Fill& fill)
      : factor_(factor),
        fill_(fill),
        side_(std::clamp<Index>(factor.panels_ / 20, 1, 6)),
        finished_(ceil_div(factor.panels_, side_)) {}

  bool run() {
    constexpr Index kLeastShared = 320;
    const Index bands = std::ssize(finished_);
    const Index tasks = bands * (bands + 1) / 2;
    parallel_ranges(tasks, factor_.size_ < kLeastShared ? tasks : 1, [&](Index first, Index count) {
      try {
        for (Index task = first; task < first + count && !failed_; ++task) {
          Index column = 0;
          Index band = task;
          while (band >= bands) band -= bands - ++column;
          if (!finish(band, column)) failed_ = true;
        }
      } catch (...) {
        failed_ = true;
        throw;
      }
    });
    return !failed_;
  }

 private:
  bool finish(Index band, Index column) {
    const CholeskyTiles<T>& simd = cholesky_tiles<T>();
    const Index left = column * side_;
    const auto for_each_tile = [&](auto use) {
      for (Index i = band * side_; i < std::min((band + 1) * side_, factor_.panels_); ++i) {
        for (Index j = left; j < std::min(left + side_, i + 1); ++j) use(i, j, factor_.tile(i, j));
      }
    };
    const auto rows_in = [&](Index i) { return std::min(kSide, factor_.size_ - i * kSide); };
    const auto subtract = [&](Index i, Index j, Index from, Index to, T* x) {
      simd.subtract(factor_.tile(i, from), factor_.tile(j, from), (to - from) * kSide, rows_in(i), x);
    };

    for_each_tile([&](Index i, Index j, T* x) { fill(i, j, rows_in(i), x); });
    for (Index from = 0; from < left; from += kDepth / kSide) {
      const Index to = std::min(from + kDepth / kSide, left);
      if (!wait_for(band, to) || !wait_for(column, to)) return false;
      for_each_tile([&](Index i, Index j, T* x) { subtract(i, j, from, to, x); });
    }
    if (band != column && !wait_for(column, left + side_)) return false;
    bool definite = true;
    for_each_tile([&](Index i, Index j, T* x) {
      if (!definite) return;
      T* reciprocals = &factor_.reciprocals_[j * kSide];
      if (j > left) subtract(i, j, left, j, x);
      if (i == j) {
        definite = simd.factorize(x, reciprocals);
      } else {
        simd.solve(factor_.tile(j, j), reciprocals, rows_in(i), x);
      }
    });
    if (definite) finished_[band].store(left + side_, std::memory_order_release);
    return definite;
  }

  void fill(Index i, Index j, Index rows, T* x) const {
    if (i == j || rows < kSide) std::fill_n(x, kSide * kSide, T{0});
    fill_(i * kSide, j * kSide, x);
    for (Index k = rows; i == j && k < kSide; ++k) x[k * kSide + k] = 1;
  }

  bool wait_for(Index band, Index tiles) const {
    while (finished_[band].load(std::memory_order_acquire) < tiles) {
      if (failed_) return false;
      std::this_thread::yield();
    }
    return true;
  }

  PackedCholesky& factor_;
  const Fill& fill_;
  Index side_;                                // of a task, in tiles
  std::vector<std::atomic<Index>> finished_;  // for each band of side_ panels, the tiles from its left
  std::atomic<bool> failed_ = false;
};

template <Real T>
PackedCholesky<T>::PackedCholesky(Index size)
    : size_(size), panels_(ceil_div(size, kSide)), entries_(start_of(panels_)), reciprocals_(panels_ * kSide) {}

template <Real T>
std::optional<PackedCholesky<T>> PackedCholesky<T>::of(Index size, const Fill& fill) {
  PackedCholesky factor(size);
  if (!Factorization(factor, fill).run()) return std::nullopt;
  return factor;
}

template <Real T>
void PackedCholesky<T>::unpack(Block<T> lower) const {
  for (Index j = 0; j < size_; ++j) {
    for (Index i = j; i < size_; i = round_up(i + 1, kSide)) {
      std::copy_n(tile(i / kSide, 0) + j * kSide + i % kSide, std::min(kSide - i % kSide, size_ - i), &lower(i, j));
    }
    lower(j, j) = 1 / reciprocals_[j];
  }
}

// Here the lanes hold rows of L, since one right-hand side would not fill them.
template <Real T>
void PackedCholesky<T>::solve_one(T* b) const {
  const Kernels<T>& simd = kernels<T>();
  Buffer<T> x(panels_ * kSide);
  std::fill_n(x.data(), panels_ * kSide, T{0});
  for (Index top = 0; top < size_; top += kSide) {
    const T* panel = tile(top / kSide, 0);
    const Index rows = std::min(kSide, size_ - top);
    T* part = &x[top];
    simd.combine({x.data(), 0, 1}, 1, top, panel, kSide, part);
    for (Index j = 0; j < rows; ++j) {
      const T solved = part[j] = (b[top + j] - part[j]) * reciprocals_[top + j];
      for (Index i = j + 1; i < rows; ++i) part[i] += solved * panel[(top + j) * kSide + i];
    }
  }
  std::copy_n(x.data(), size_, b);
  std::fill_n(x.data(), size_, T{0});
  for (Index top = (panels_ - 1) * kSide; top >= 0; top -= kSide) {
    const T* panel = tile(top / kSide, 0);
    T* part = &x[top];
    for (Index i = std::min(kSide, size_ - top) - 1; i >= 0; --i) {
      const T solved = part[i] = (b[top + i] - part[i]) * reciprocals_[top + i];
      for (Index j = 0; j < i; ++j) part[j] += solved * panel[(top + j) * kSide + i];
    }
    simd.correlate(panel, top, part, 1, kSide, x.data());
  }
  std::copy_n(x.data(), size_, b);
}

// x = x * L'^-1, for a panel x whose tiles before `first` are 0 and are not read.
template <Real T>
void PackedCholesky<T>::solve_forward(Index first, Index rows, T* x) const {
  const CholeskyTiles<T>& simd = cholesky_tiles<T>();
  for (Index j = first; j < panels_; ++j) {
    T* part = x + j * kSide * kSide;
    for (Index from = first * kSide; from < j * kSide; from += kDepth) {
      simd.subtract(x + from * kSide, tile(j, 0) + from * kSide, std::min(kDepth, j * kSide - from), rows, part);
    }
    simd.solve(tile(j, j), &reciprocals_[j * kSide], rows, part);
  }
}

// x = x * L^-1
template <Real T>
void PackedCholesky<T>::solve_back(Index rows, T* x) const {
  const CholeskyTiles<T>& simd = cholesky_tiles<T>();
  for (Index i = panels_ - 1; i >= 0; --i) {
    T* part = x + i * kSide * kSide;
    simd.solve_back(tile(i, i), &reciprocals_[i * kSide], rows, part);
    for (Index j = i - 1; j >= 0; --j) simd.subtract_back(part, tile(i, j), rows, x + j * kSide * kSide);
  }
}

template <Real T>
void PackedCholesky<T>::solve(Block<T> b) const {
  if (b.cols() == 1) {
    solve_one(b.data());
    poll();
    return;
  }
  parallel_ranges(b.cols(), task_size(0, size_ * size_, kSide), [&](Index from, Index count) {
    Buffer<T> storage(kSide * panels_ * kSide);
    Eigen::Map<Dense<T>> x(storage.data(), kSide, panels_ * kSide);
    for (Index first = from; first < from + count; first += kSide) {
      const Index rows = std::min(kSide, from + count - first);
      x.setZero();
      x.topLeftCorner(rows, size_) = b.middleCols(first, rows).transpose();
      solve_forward(0, rows, x.data());
      solve_back(rows, x.data());
      b.middleCols(first, rows) = x.topLeftCorner(rows, size_).transpose();
    }
  });
}

template <Real T>
void PackedCholesky<T>::whiten(Panels<T>& x) const {
  for_each_panel(x.count(), x.rows() * size_ * size_ / 2,
                 [&](Index p) { solve_forward(0, x.rows_in(p), x.tile(p, 0)); });
}

template <Real T>
Panels<T> PackedCholesky<T>::inverse_root() const {
  Panels<T> x(size_, size_);
  for_each_panel(panels_, size_ * size_ * size_ / 6, [&](Index p) {
    for (Index i = 0; i < x.rows_in(p); ++i) x.tile(p, p)[i * kSide + i] = 1;
    solve_forward(p, x.rows_in(p), x.tile(p, 0));
  });
  return x;
}

template <Real T>
Vector PackedCholesky<T>::reciprocals() const {
  return Eigen::Vector<T, Eigen::Dynamic>::Map(reciprocals_.data(), size_).template cast<double>();
}

template <Real T>
Vector PackedCholesky<T>::row_squares() const {
  Vector sums = Vector::Zero(size_);
  for (Index top = 0; top < size_; top += kSide)
    add_row_squares(tile(top / kSide, 0), top + kSide, std::min(kSide, size_ - top), &sums[top]);
  return sums;
}

// They are the squared norms of columns of L^-1, which begin with zeros.
template <Real T>
Vector PackedCholesky<T>::inverse_diagonal(std::span<const Index> rows) const {
  Vector result(std::ssize(rows));
  parallel_ranges(result.size(), task_size(0, size_ * size_ / 2, kSide), [&](Index from, Index count) {
    Buffer<T> storage(kSide * panels_ * kSide);
    Eigen::Map<Dense<T>> x(storage.data(), kSide, panels_ * kSide);
    for (Index first = from; first < from + count; first += kSide) {
      const auto part = rows.subspan(first, std::min(kSide, from + count - first));
      const Index skipped = std::ranges::min(part) / kSide;
      auto rest = x.rightCols((panels_ - skipped) * kSide).setZero();
      for (Index i = 0; i < std::ssize(part); ++i) x(i, part[i]) = 1;
      solve_forward(skipped, std::ssize(part), x.data());
      result.segment(first, part.size()) = rest.topRows(part.size()).template cast<double>().rowwise().squaredNorm();
    }
  });
  return result;
}

template <Real T>
double PackedCholesky<T>::least_eigenvalue() const {
  return inverse_iteration<T>(size_, [&](Dense<T>& x) { solve(x); });
}

// The squared norm of each column of L is a lower bound, and those of the first are close.
template <Real T>
double PackedCholesky<T>::largest_eigenvalue() const {
  constexpr Index kColumns = 16;
  double largest = 0;
  for (Index j = 0; j < std::min(kColumns, size_); ++j) {
    double sum = 1 / (static_cast<double>(reciprocals_[j]) * reciprocals_[j]);
    for (Index i = 0; i < panels_; ++i) {
      sum += Eigen::Map<const Eigen::Vector<T, Eigen::Dynamic>>(tile(i, 0) + j * kSide, kSide).squaredNorm();
    }
    largest = std::max(largest, sum);
  }
  return largest;
}

template <Real T>
double inverse_iteration(Index size, const std::function<void(Dense<T>&)>& solve) {
  Random random(0);
  Dense<T> x(size, 1);
  for (T& value : x.reshaped()) value = static_cast<T>(random.uniform() - 0.5);
  for (int iteration = 0; iteration < 3; ++iteration) {
    x /= x.norm();
    solve(x);
  }
  const double growth = x.norm();
  return std::isfinite(growth) ? 1 / growth : 0;
}

template class PackedCholesky<float>;
template class PackedCholesky<double>;
template double inverse_iteration(Index, const std::function<void(Dense<float>&)>&);
template double inverse_iteration(Index, const std::function<void(Dense<double>&)>&);

}  // namespace rbfnet
