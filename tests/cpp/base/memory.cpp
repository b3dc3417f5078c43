// Memory limits, read from mock /proc and /sys folders.
#include "base/memory.hpp"

#include <doctest/doctest.h>

#include <fstream>
#include <map>
#include <random>

#ifndef _WIN32
#include <unistd.h>

namespace rbfnet::test {
namespace {

namespace fs = std::filesystem;

MemoryLimit limit_with(const std::map<std::string, std::string>& files) {
  const fs::path root = fs::temp_directory_path() / ("rbfnet-limits-" + std::to_string(std::random_device()()));
  for (const auto& [path, content] : files) {
    fs::create_directories((root / path).parent_path());
    std::ofstream(root / path) << content << '\n';
  }
  const MemoryLimit limit = tightest_memory_limit(root);
  fs::remove_all(root);
  return limit;
}

TEST_CASE("a container's memory limit counts, less what the process holds") {
  const MemoryLimit limit = limit_with({{"proc/self/cgroup", "0::/"},
                                        {"sys/fs/cgroup/memory.max", "200000000"},
                                        {"proc/self/statm", "9000 1500 500 1 0 4000 0"}});
  CHECK(limit.left() == 2e8 - 1000 * static_cast<double>(sysconf(_SC_PAGE_SIZE)));
  CHECK(limit.describe().ends_with("is left of the 200 MB that this container or job is allowed"));
}

TEST_CASE("a job is bound by every control group above it, and by no other") {
  CHECK(limit_with({{"proc/self/cgroup", "0::/jobs/7/step:1"},
                    {"sys/fs/cgroup/jobs/7/step:1/memory.max", "max"},
                    {"sys/fs/cgroup/jobs/7/memory.max", "300000000"},
                    {"sys/fs/cgroup/jobs/8/memory.max", "100000000"},
                    {"sys/fs/cgroup/jobs/memory.max", "400000000"}})
            .total == 3e8);
}

TEST_CASE("version 1 control groups count, though a container sees its own as the topmost") {
  CHECK(limit_with({{"proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n0::/"},
                    {"sys/fs/cgroup/memory/memory.limit_in_bytes", "100000000"}})
            .total == 1e8);
  CHECK(limit_with(
            {{"proc/self/cgroup", "4:memory:/"}, {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712"}})
            .total == limit_with({}).total);
}

}  // namespace
}  // namespace rbfnet::test
#endif
