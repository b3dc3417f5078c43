// The library's only use of OpenMP. Work on a shared sum is cut into tasks by its size alone, and
// they are combined in order, so no result depends on the number of threads.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "base/buffer.hpp"
#include "rbfnet/execution.hpp"

namespace rbfnet {

/// While it lives, this thread rounds to nearest and flushes subnormal results to zero.
class FlushSubnormals {
 public:
  FlushSubnormals();
  ~FlushSubnormals();
  FlushSubnormals(const FlushSubnormals&) = delete;
  FlushSubnormals& operator=(const FlushSubnormals&) = delete;

 private:
  friend class CallersCode;
  unsigned long long previous_mode_;
};

/// Opened by each public entry point, it governs the loops below on this thread.
/// A scope opened inside another has no effect.
class ExecutionScope {
 public:
  explicit ExecutionScope(const Execution& execution);
  ExecutionScope(Execution&&) = delete;
  ~ExecutionScope();
  ExecutionScope(const ExecutionScope&) = delete;
  ExecutionScope& operator=(const ExecutionScope&) = delete;

 private:
  friend void report_progress(const Progress& progress);
  friend void poll();
  friend int thread_count();
  friend class CallersCode;
  void call_back();

  const Execution& execution_;
  FlushSubnormals flush_;
  Progress progress_;
  std::chrono::steady_clock::time_point last_call_;
};

/// Surrounds a call back into the caller's code. That runs in the caller's floating-point mode,
/// which any threads it starts inherit, and may use the library afresh.
class CallersCode {
 public:
  CallersCode();
  ~CallersCode();
  CallersCode(const CallersCode&) = delete;
  CallersCode& operator=(const CallersCode&) = delete;

  /// Runs the library's own `work` from within that code.
  void resume(const std::function<void()>& work) const;

 private:
  ExecutionScope* scope_;
  FlushSubnormals restore_mode_;
};

/// Records how far the work is, then polls. `progress.stage` must be a literal.
void report_progress(const Progress& progress);
/// Calls the caller's on_progress if it is due, which may throw to cancel. Long serial loops call it.
void poll();

int thread_count();
/// True within a task of a loop that has several: loops nested there run on one thread.
bool inside_parallel_loop();

/// Runs task(0) to task(count - 1), polling between them. Rethrows the earliest task's exception.
/// A task should take from 50 microseconds to 100 milliseconds.
void parallel_for(Index count, const std::function<void(Index)>& task);

/// Runs task(first, count) over [0, total) in ranges of `step`.
template <class Task>
void parallel_ranges(Index total, Index step, Task task) {
  if (total <= step) {
    if (total > 0) task(Index{0}, total);
    return;
  }
  parallel_for(ceil_div(total, step), [&](Index i) { task(i * step, std::min(step, total - i * step)); });
}

/// Runs produce(first, count) over the same ranges in parallel, and consume(result) in order.
/// At most four results a thread exist at once.
template <class Produce, class Consume>
void parallel_fold(Index total, Index step, Produce produce, Consume consume) {
  const Index tasks = ceil_div(total, step);
  std::vector<std::optional<decltype(produce(total, step))>> results(std::min(tasks, Index{4} * thread_count()));
  for (Index done = 0; done < tasks; done += std::ssize(results)) {
    const Index wave = std::min(std::ssize(results), tasks - done);
    // A last wave of one task still counts as a parallel loop, as it would with more threads.
    parallel_for(std::max(wave, std::min(tasks, Index{2})), [&](Index i) {
      const Index first = (done + i) * step;
      if (i < wave) results[i].emplace(produce(first, std::min(step, total - first)));
    });
    for (Index i = 0; i < wave; ++i) {
      consume(std::move(*results[i]));
      results[i].reset();
    }
  }
}

/// How many of `total` items of `cost` multiply-adds each make a task, as a multiple of `multiple`:
/// enough to be worth waking a thread for, and few enough to share out evenly.
Index task_size(Index total, Index cost, Index multiple = 1);

}  // namespace rbfnet
