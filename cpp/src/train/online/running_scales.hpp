// The units in which a growing network measures a stream whose range is not known in advance.
#pragma once

#include "train/online/moments.hpp"

namespace rbfnet {

/// A spread for each feature, then each target. They follow the running standard deviations in
/// steps, so that between steps the network holds still. After the first rows they only grow:
/// a plant at rest must not magnify its sensors' noise.
class RunningScales {
 public:
  /// A classifier's targets, which are -1 and 1, keep a spread of 1.
  RunningScales(Index features, Index outputs, bool classifies);

  /// Takes in a row's features and targets. Returns the factor by which distances have changed:
  /// the geometric mean over the features.
  /// `expected` may hold the network's predictions: a target is no outlier where a like one was expected.
  double add(const double* row, const double* expected = nullptr);
  /// Whether a target of this row is far enough from its mean to be taken for an outlier.
  bool has_remote_target(const double* row) const;

  /// 0 for a column that has not varied.
  const double* spreads() const { return spreads_.data(); }
  /// 1 / spread, or 0. For a feature, also divided by the root of how many vary, so that the rows'
  /// root-mean-square radius is 1.
  const double* scales() const { return scales_.data(); }
  bool features_vary() const;
  const Moments& moments() const { return moments_; }
  void clear();

  template <class Self, class Visit>
  static void for_each_record(Self& self, const Visit& visit) {
    Moments::for_each_record(self.moments_, visit);
    visit("spreads", self.spreads_);
    visit("scales", self.scales_);
  }

 private:
  double adopt();

  Index features_;
  Index followed_;  // the columns whose spreads are not fixed
  Moments moments_;
  std::vector<double> spreads_;
  std::vector<double> scales_;
};

/// With standardisation, a value or an error counts as at most this many spreads.
inline constexpr double kOutlier = 5;

}  // namespace rbfnet
