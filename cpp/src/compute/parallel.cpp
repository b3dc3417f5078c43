#include "compute/parallel.hpp"

#include <omp.h>

#include <atomic>
#include <exception>
#include <limits>
#include <mutex>
#include <utility>

#include "base/checks.hpp"
#include "compute/forks.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace rbfnet {
namespace {

thread_local ExecutionScope* current_scope = nullptr;
thread_local bool in_loop = false;
std::atomic<int> cpu_quota = std::numeric_limits<int>::max();

constexpr auto kPollInterval = std::chrono::milliseconds(50);

#if defined(__x86_64__) || defined(_M_X64)
constexpr unsigned long long kFlushingMode = 0x9f80;  // MXCSR: exceptions masked, flush to zero
unsigned long long get_mode() { return _mm_getcsr(); }
void set_mode(unsigned long long mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr unsigned long long kFlushingMode = 1ULL << 24U;  // FPCR.FZ
unsigned long long get_mode() {
  unsigned long long mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void set_mode(unsigned long long mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
constexpr unsigned long long kFlushingMode = 0;
unsigned long long get_mode() { return 0; }
void set_mode(unsigned long long) {}
#endif

// Hands out tasks in order, and keeps the exception of the earliest one that failed.
class TaskQueue {
 public:
  TaskQueue(Index count, const std::function<void(Index)>& task) : count_(count), failed_task_(count), task_(task) {}

  void drain() noexcept {
    const FlushSubnormals flush;
    const bool was_in_loop = std::exchange(in_loop, true);
    for (Index i = next_++; i < count_; i = next_++) {
      try {
        task_(i);
        poll();
      } catch (...) {
        next_ = count_;
        const std::scoped_lock lock(mutex_);
        if (i < failed_task_) {
          failed_task_ = i;
          error_ = std::current_exception();
        }
      }
    }
    in_loop = was_in_loop;
  }
  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  Index count_;
  Index failed_task_;
  const std::function<void(Index)>& task_;
  std::atomic<Index> next_ = 0;
  std::mutex mutex_;
  std::exception_ptr error_;
};

}  // namespace

FlushSubnormals::FlushSubnormals() : previous_mode_(get_mode()) { set_mode(kFlushingMode); }
FlushSubnormals::~FlushSubnormals() { set_mode(previous_mode_); }

ExecutionScope::ExecutionScope(const Execution& execution) : execution_(execution) {
  require(execution.threads >= 0, "threads must be at least 0, not ", execution.threads);
  if (current_scope == nullptr && !in_loop) current_scope = this;
}

ExecutionScope::~ExecutionScope() {
  if (current_scope == this) current_scope = nullptr;
}

void ExecutionScope::call_back() {
  if (!execution_.on_progress) return;
  const auto now = std::chrono::steady_clock::now();
  if (last_call_ == decltype(now){}) last_call_ = now;
  if (now - last_call_ < kPollInterval) return;
  last_call_ = now;

  const CallersCode callers;
  execution_.on_progress(progress_);
}

CallersCode::CallersCode() : scope_(std::exchange(current_scope, nullptr)) {
  if (scope_ != nullptr) set_mode(scope_->flush_.previous_mode_);
}

CallersCode::~CallersCode() { current_scope = scope_; }

void CallersCode::resume(const std::function<void()>& work) const {
  const CallersCode restore_afterwards;
  const FlushSubnormals flush;
  current_scope = scope_;
  work();
}

void report_progress(const Progress& progress) {
  if (current_scope != nullptr && !in_loop) current_scope->progress_ = progress;
  poll();
}

void poll() {
  if (current_scope != nullptr) current_scope->call_back();
}

void set_cpu_quota(int cores) {
  require(cores >= 1, "the CPU quota must be at least 1, not ", cores);
  cpu_quota = cores;
}

int default_threads() { return std::min(omp_get_max_threads(), cpu_quota.load()); }

int thread_count() {
  if (in_loop) return 1;
  const int asked = current_scope != nullptr ? current_scope->execution_.threads : 0;
  if (asked == 0) return default_threads();
  return std::min({asked, std::max(omp_get_num_procs(), omp_get_max_threads()), cpu_quota.load()});
}

bool inside_parallel_loop() { return in_loop; }

void parallel_for(Index count, const std::function<void(Index)>& task) {
  if (count == 1) {
    task(0);
    poll();
    return;
  }
  TaskQueue queue(count, task);
  const int threads = thread_count();
  if (threads > 1 && count > 1) {
    // OpenMP's threads serve other libraries too, so they must start in the caller's mode.
    const CallersCode callers;
    const auto run_team = [&] {
#pragma omp parallel num_threads(threads)
      if (omp_get_thread_num() == 0) {
        callers.resume([&] { queue.drain(); });
      } else {
        queue.drain();
      }
    };
    if (pool_may_be_stale()) {
      // libgomp starts new threads for a nested team, and leaves the pool alone.
#pragma omp parallel num_threads(1)
      run_team();
    } else {
      run_team();
    }
  } else {
    queue.drain();
  }
  queue.rethrow();
}

Index task_size(Index total, Index cost, Index multiple) {
  constexpr Index kLeastWork = 2'000'000;
  constexpr Index kMostWork = 200'000'000;
  constexpr Index kTasks = 256;
  cost = std::max(cost, Index{1});
  return round_up(std::clamp(total / kTasks, ceil_div(kLeastWork, cost), ceil_div(kMostWork, cost)), multiple);
}

}  // namespace rbfnet
