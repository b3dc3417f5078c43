// How much more memory this process may take.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rbfnet {

/// Reading the limits would slow a job of fewer bytes.
inline constexpr double kWorthChecking = 32e6;

struct MemoryLimit {
  double total;        ///< Bytes.
  double held;         ///< What the process has already taken of them, as far as is known.
  const char* source;  ///< Completes "the 2 GB that ...".

  double left() const { return total > held ? total - held : 0; }
  /// "1.5 GB is left of the 2.0 GB that this machine has"
  std::string describe() const;
};

/// Whichever leaves least, at this moment, of the machine's memory, the limits of the process's control
/// groups (a container's or a batch job's) and `ulimit -d` and `-v`. Linux's /proc and /sys are under `root`.
MemoryLimit tightest_memory_limit(const std::filesystem::path& root = "/");

/// Of `ulimit -d` and `-v` alone, which also count memory that is mapped and never touched.
MemoryLimit tightest_ulimit(const std::filesystem::path& root = "/");

/// Throws TooLarge if `bytes` exceeds what the limit leaves: "<job> needs ... <alternative>".
void require_within(const MemoryLimit& limit, double bytes, std::string_view job, std::string_view alternative);

}  // namespace rbfnet
