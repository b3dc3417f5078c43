// Deciding when a stream has changed so much that a new network would serve it better.
#pragma once

#include "train/online/moments.hpp"

namespace rbfnet {

/// It compares successive windows of rows. After a jump in scale or position that leaves the
/// network failing, it has a new one learn alongside, and picks that only if it clearly wins.
/// So an outlier, a plant at rest or a slow drift never costs the network what it knows.
class JumpWatch {
 public:
  enum class Advice { carry_on, start_challenger, take_challenger };

  JumpWatch(Index features, Index outputs);

  bool has_challenger() const { return trial_windows_ > 0; }
  /// `row` is the features, then the targets. `challenger` is read only if has_challenger().
  Advice add(const double* row, const double* predicted, const double* challenger);
  /// Starts the current window again if its sums give its rows back.
  void drop_rows();

  template <class Self, class Visit>
  static void for_each_record(Self& self, const Visit& visit) {
    Moments::for_each_record(self.window_, visit.within("window"));
    Moments::for_each_record(self.previous_, visit.within("previous"));
    visit("errors", self.errors_);
    visit("challenger_errors", self.challenger_errors_);
    visit("trial_windows", self.trial_windows_);
  }

 private:
  void clear_window();
  Advice judge();
  bool differs(double spread_ratio, double shift) const;
  double unexplained(const std::vector<double>& errors) const;

  Index features_;
  Moments window_;
  Moments previous_;
  std::vector<double> errors_;  ///< Sums of squares over the window, one an output.
  std::vector<double> challenger_errors_;
  Index trial_windows_ = 0;  ///< Those that the challenger has left.
};

}  // namespace rbfnet
