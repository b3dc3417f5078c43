// Bad arguments throw std::invalid_argument and failed file access std::system_error.
// These are the library's other exceptions.
#pragma once

#include <stdexcept>

namespace rbfnet {

/// The job needs more memory than the machine, the container or `ulimit` leaves. Thrown before the allocation.
struct TooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The method that was asked for cannot solve this problem, or training diverged.
struct NumericalError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The bytes are not a model that this release can read.
struct BadModelFile : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace rbfnet
