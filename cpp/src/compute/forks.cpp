#include "compute/forks.hpp"

#include <omp.h>

// LLVM's and Intel's run times start afresh in a child.
#if defined(__linux__) && !defined(KMP_VERSION_MAJOR)

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <string>

namespace rbfnet {
namespace {

// By the kernel's PF_FORKNOEXEC, in the ninth field of proc_pid_stat(5). The second is a name in parentheses.
bool process_is_a_fork() {
  constexpr unsigned long kForkedWithoutExec = 0x40;
  std::string line;
  std::getline(std::ifstream("/proc/self/stat"), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string flags;
  for (int field = 3; field <= 9; ++field) fields >> flags;
  return (std::strtoul(flags.c_str(), nullptr, 10) & kForkedWithoutExec) != 0;
}

// The loader lists objects in the order of loading, and a dependency after the first object that needs it.
bool libgomp_was_loaded_earlier() {
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&libgomp_was_loaded_earlier), &self);
  const auto first_of_the_two = [](dl_phdr_info* object, std::size_t /*size*/, void* own_base) {
    if (object->dlpi_addr == reinterpret_cast<ElfW(Addr)>(own_base)) return -1;
    return std::string_view(object->dlpi_name).find("libgomp") != std::string_view::npos ? 1 : 0;
  };
  return dl_iterate_phdr(first_of_the_two, self.dli_fbase) > 0;
}

bool watch_forks() noexcept {
  const auto release_pool = [] {
    if (!pool_may_be_stale()) omp_pause_resource_all(omp_pause_hard);
  };
  pthread_atfork(release_pool, nullptr, nullptr);
  return libgomp_was_loaded_earlier() && process_is_a_fork();
}

const bool missed_a_fork = watch_forks();

}  // namespace

// The thread that forked is the child's first.
bool pool_may_be_stale() { return missed_a_fork && syscall(SYS_gettid) == getpid(); }

}  // namespace rbfnet

#else

bool rbfnet::pool_may_be_stale() { return false; }

#endif
