// Uninitialised storage aligned for vector loads.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

constexpr Index ceil_div(Index count, Index step) { return (count + step - 1) / step; }
constexpr Index round_up(Index count, Index step) { return ceil_div(count, step) * step; }

/// For large allocations, whose faults on small pages cost several times more than filling them.
void prefer_huge_pages(void* start, std::size_t bytes);

template <Real T>
std::vector<T> large_vector(Index size, T fill = 0) {
  std::vector<T> values;
  values.reserve(size);
  prefer_huge_pages(values.data(), size * sizeof(T));
  values.resize(size, fill);
  return values;
}

template <Real T>
class Buffer {
 public:
  Buffer() = default;
  // Aligned by hand: the aligned operator new costs several times a small prediction's other allocations.
  explicit Buffer(Index size) : storage_(new T[size + kAlignment / sizeof(T)]) {
    void* start = storage_.get();
    std::size_t space = size * sizeof(T) + kAlignment;
    data_ = static_cast<T*>(std::align(kAlignment, size * sizeof(T), start, space));
    prefer_huge_pages(start, space);
  }

  T* data() { return data_; }
  const T* data() const { return data_; }
  T& operator[](Index i) { return data_[i]; }
  const T& operator[](Index i) const { return data_[i]; }

 private:
  static constexpr std::size_t kAlignment = 64;
  std::unique_ptr<T[]> storage_;
  T* data_ = nullptr;
};

}  // namespace rbfnet
