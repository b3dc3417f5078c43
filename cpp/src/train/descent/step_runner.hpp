// parallel_fold for the thousands of sub-millisecond steps of a descent.
#pragma once

#include <chrono>

#include "compute/parallel.hpp"

namespace rbfnet {

/// On a busy machine each such step can wait a whole time slice for a thread that is not running.
/// After a stall like that, steps run on one thread for a while. Their results are the same.
class StepRunner {
 public:
  /// Over `total` rows of `cost` multiply-adds each, in ranges that are multiples of `block`.
  template <class Produce, class Consume>
  void fold(Index total, Index cost, Index block, Produce produce, Consume consume) {
    constexpr Index kShortWork = 20'000'000;
    constexpr auto kStall = std::chrono::milliseconds(2);
    // Equal ranges, since a mini-batch may make only two.
    const Index step = round_up(ceil_div(total, ceil_div(total, task_size(total, cost, block))), block);
    const bool is_short = total < kShortWork / cost;
    const Clock::time_point start = Clock::now();
    if (is_short && start < alone_until_) {
      for (Index first = 0; first < total; first += step) consume(produce(first, std::min(step, total - first)));
      poll();
      return;
    }
    parallel_fold(total, step, produce, consume);
    const Clock::duration spent = Clock::now() - start;
    if (is_short && spent > kStall) alone_until_ = start + 10 * spent;
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point alone_until_;
};

}  // namespace rbfnet
