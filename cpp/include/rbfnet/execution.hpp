// Threads, progress, cancellation and the choice of instruction set.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rbfnet/matrix.hpp"

namespace rbfnet {

struct Progress {
  std::string_view stage;  ///< Such as "k-means". Empty until a stage has begun.
  Index done = 0;
  Index total = 0;
  std::optional<double> loss = {};
};

/// How a call runs. Neither field changes its result.
struct Execution {
  /// 0 is OpenMP's default: every core, or OMP_NUM_THREADS. set_cpu_quota() bounds it.
  int threads = 0;
  /// Called on the calling thread about 20 times a second. To cancel, throw: the exception
  /// reaches the caller unchanged.
  std::function<void(const Progress&)> on_progress = {};
};

/// The instruction sets that this build and this processor can run, fastest first.
std::vector<std::string> instruction_sets();
/// The one in use: the fastest, unless the environment variable RBFNET_SIMD names another.
std::string instruction_set();
/// Changes it for the whole process. No other call may be running.
void use_instruction_set(std::string_view name);

/// Where matrix products and factorisations come from.
std::string blas_provider();
int default_threads();
/// Holds every call in the process to this many threads. OpenMP counts the host's cores, whatever
/// share of them a container is allowed.
void set_cpu_quota(int cores);

}  // namespace rbfnet
