#include "base/memory.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <limits>
#include <vector>

#include "base/checks.hpp"
#include "rbfnet/errors.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace rbfnet {
namespace {

namespace fs = std::filesystem;

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

std::string describe_bytes(double bytes) {
  const bool large = bytes >= 1e9;
  return text(std::fixed, std::setprecision(large ? 1 : 0), bytes / (large ? 1e9 : 1e6), large ? " GB" : " MB");
}

}  // namespace

#ifdef _WIN32

MemoryLimit tightest_memory_limit(const fs::path& /*root*/) {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof(status);
  GlobalMemoryStatusEx(&status);
  return {static_cast<double>(status.ullTotalPhys), 0, "this machine has"};
}

MemoryLimit tightest_ulimit(const fs::path& /*root*/) { return {kUnlimited, 0, "Windows allows"}; }

#else

namespace {

// The numbers with which a file begins: none if it is missing, or says "max".
std::vector<double> numbers_in(const fs::path& path) {
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  std::vector<double> numbers;
  for (double number = 0; file >> number;) numbers.push_back(number);
  return numbers;
}

// Each line of /proc/self/cgroup is "id:controllers:group", with no controllers in version 2. A group
// is also bound by those above it, and a container may see its own group as the topmost.
double control_group_limit(const fs::path& root) {
  double least = kUnlimited;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, group;
       std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);) {
    if (!controllers.empty() && controllers != "memory") continue;
    const char* file = controllers.empty() ? "memory.max" : "memory.limit_in_bytes";
    for (fs::path level = fs::path(group).relative_path();; level = level.parent_path()) {
      for (const double limit : numbers_in(root / "sys/fs/cgroup" / controllers / level / file)) {
        least = std::min(least, limit);
      }
      if (level.empty()) break;
    }
  }
  return least;
}

double soft_limit(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur == RLIM_INFINITY ? kUnlimited : static_cast<double>(limit.rlim_cur);
}

double page_size() { return static_cast<double>(sysconf(_SC_PAGE_SIZE)); }

// Bytes that the process holds: 0 where there is no /proc.
struct Usage {
  double mapped;
  double resident;  // less the pages of files, which are given up on demand
  double data;
};

Usage usage(const fs::path& root) {
  std::vector<double> pages = numbers_in(root / "proc/self/statm");
  pages.resize(6);
  return {.mapped = page_size() * pages[0],
          .resident = page_size() * (pages[1] - pages[2]),
          .data = page_size() * pages[5]};
}

}  // namespace

MemoryLimit tightest_ulimit(const fs::path& root) {
  const Usage held = usage(root);
  return std::ranges::min(MemoryLimit{soft_limit(RLIMIT_DATA), held.data, "`ulimit -d` allows"},
                          MemoryLimit{soft_limit(RLIMIT_AS), held.mapped, "`ulimit -v` allows"}, {},
                          &MemoryLimit::left);
}

MemoryLimit tightest_memory_limit(const fs::path& root) {
  const double held = usage(root).resident;
  return std::ranges::min(
      {MemoryLimit{page_size() * static_cast<double>(sysconf(_SC_PHYS_PAGES)), held, "this machine has"},
       MemoryLimit{control_group_limit(root), held, "this container or job is allowed"}, tightest_ulimit(root)},
      {}, &MemoryLimit::left);
}

#endif

std::string MemoryLimit::describe() const {
  return text(describe_bytes(left()), " is left of the ", describe_bytes(total), " that ", source);
}

void require_within(const MemoryLimit& limit, double bytes, std::string_view job, std::string_view alternative) {
  if (bytes <= limit.left()) return;
  throw TooLarge(text(job, " needs ", describe_bytes(bytes), " of memory, and ", limit.describe(), ". ", alternative));
}

}  // namespace rbfnet
