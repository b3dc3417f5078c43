#include "train/ensemble/input_basis.hpp"

#include <cmath>

#include "base/statistics.hpp"

namespace rbfnet {
namespace {

using Eigen::ArrayXd;
using Point = Eigen::Matrix<float, kInputCoordinates, 1>;

// Rounded, so that the same data in other units is trained alike.
Eigen::VectorXf rounded(const ArrayXd& values) { return ((values * 0x1p14 + 0.3).floor() * 0x1p-14).cast<float>(); }

// About (value - median) / interquartile range near the median, and within 3 of 0 everywhere.
ArrayXd softly_clipped(const ArrayXd& values, const std::vector<double>& among) {
  double spread = quantile(among, 0.75) - quantile(among, 0.25);
  const double range = values.maxCoeff() - values.minCoeff();
  if (!(spread > 1e-9 * range)) spread = range > 0 ? range / 2 : 1;
  const ArrayXd scaled = (values - quantile(among, 0.5)) / spread;
  return scaled * (1 + scaled.square() / 9).rsqrt();
}

}  // namespace

InputBasis::InputBasis(Embedding embedding, const std::vector<double>& inputs, double freedom)
    : embedding_(std::move(embedding)), counts_(Bins(embedding_, inputs).counts) {
  const auto counted = counts_.head(is_curve() ? rows() - 1 : rows());
  shares_ = (counted / std::max(counted.sum(), 1.0)).cast<float>();
  is_curve() ? set_up_curve(inputs) : set_up_levels(freedom);
}

void InputBasis::set_up_curve(const std::vector<double>& inputs) {
  constexpr double kWalkVariance = 4;  // from the first knot to the last
  constexpr float kGapAmplitude = 2;
  const Index knots = rows() - 1;
  trends_ = Dense<float>::Zero(2, rows());
  if (embedding_.period == 0 && knots > 1) {
    const ArrayXd line = softly_clipped(as_vector(embedding_.knots), inputs);
    trends_.row(0).head(knots) = rounded(line - line.matrix().dot(shares_.cast<double>()));
  }
  trends_(1, knots) = counts_[knots] > 0 ? kGapAmplitude : 0;
  query_trends_ = trends_;
  // Half of the walk's time follows the rows, and half the knots.
  const ArrayXd times =
      (shares_.head(knots - 1) + shares_.tail(knots - 1)).cast<double>().array() / 2 + 1 / static_cast<double>(knots);
  amplitudes_ = (kWalkVariance * times / times.sum()).sqrt().cast<float>();
  closing_ = (times / times.sum()).cast<float>() * (embedding_.period > 0 ? 1 : 0);
}

void InputBasis::set_up_levels(double freedom) {
  constexpr Index kFewLevels = 30;
  amplitudes_ = Eigen::VectorXf::Constant(rows(), static_cast<float>(freedom));
  amplitudes_[rows() - 1] = 0;
  trends_ = query_trends_ = Dense<float>::Zero(rows() > kFewLevels ? 2 : 0, rows());
  if (trends_.rows() == 0) return;
  // The pairs that have no knot came once.
  ArrayXd logs = counts_.array().max(1).log();
  logs[rows() - 1] = 0;
  ArrayXd query_logs = (counts_.array() + 1).log().min(logs.maxCoeff());
  query_logs[rows() - 1] = 0;
  const double mean = logs.matrix().dot(shares_.cast<double>());
  const double spread = std::sqrt((logs - mean).square().matrix().dot(shares_.cast<double>())) + 1;
  const auto of_logs = [&](const ArrayXd& values, Dense<float>& trends) {
    trends.row(0) = ((values - mean) / spread).cast<float>();
    trends.row(1) = (-values).exp().cast<float>();
  };
  of_logs(logs, trends_);
  of_logs(query_logs, query_trends_);
}

Index InputBasis::effective_size() const {
  constexpr Index kBroadShapes = 4;
  constexpr Index kMostInBatch = 256;
  return is_curve() || amplitudes_.isZero(0) ? kBroadShapes : std::min(size(), kMostInBatch);
}

void InputBasis::shape_start(Eigen::Ref<Coordinates> parameters) const {
  constexpr float kWalk = 0.3F;
  constexpr double kCommon = 30;  // rows, for a level to start well apart from the others
  if (is_curve()) {
    parameters *= kWalk;
  } else {
    parameters.leftCols(trends_.rows()) *= kWalk;
    parameters.rightCols(rows()) *=
        (counts_.array() / (counts_.array() + kCommon)).sqrt().cast<float>().matrix().asDiagonal();
  }
  if (trends_.rows() > 0) parameters.col(0) = Point::UnitX();
}

void InputBasis::tabulate(const Eigen::Ref<const Coordinates>& parameters, bool for_queries,
                          Eigen::Ref<Coordinates> values) const {
  const Dense<float>& trends = for_queries ? query_trends_ : trends_;
  const auto own = parameters.rightCols(amplitudes_.size());
  if (is_curve()) {
    Point drift = Point::Zero();
    for (Index i = 0; i < own.cols() && embedding_.period > 0; ++i) drift += amplitudes_[i] * own.col(i);
    Point walk = Point::Zero();
    Point mean = Point::Zero();
    for (Index i = 0; i < shares_.size(); ++i) {
      if (i > 0) walk += amplitudes_[i - 1] * own.col(i - 1) - closing_[i - 1] * drift;
      values.col(i) = walk;
      mean += shares_[i] * walk;
    }
    values.colwise() -= mean;
    values.col(rows() - 1).setZero();
  } else {
    for (Index i = 0; i < rows(); ++i) values.col(i) = amplitudes_[i] * own.col(i);
  }
  for (Index t = 0; t < trends.rows(); ++t) {
    const Point factor = parameters.col(t);
    for (Index i = 0; i < rows(); ++i) values.col(i) += trends(t, i) * factor;
  }
  // No training row has an unseen level. It is taken to be like the others, and most like the rare ones.
  if (for_queries && counts_[rows() - 1] == 0 && !is_curve()) {
    const Eigen::VectorXf rarities = counts_.head(rows() - 1).cwiseMax(1).cwiseInverse().cast<float>();
    values.col(rows() - 1) = Point(values.leftCols(rows() - 1) * rarities / rarities.sum());
  }
}

void InputBasis::pull_back(const Eigen::Ref<const Coordinates>& by_values,
                           Eigen::Ref<Coordinates> by_parameters) const {
  for (Index t = 0; t < trends_.rows(); ++t) {
    Point sum = Point::Zero();
    for (Index i = 0; i < rows(); ++i) sum += trends_(t, i) * by_values.col(i);
    by_parameters.col(t) = sum;
  }
  auto own = by_parameters.rightCols(amplitudes_.size());
  Point drift = Point::Zero();
  if (is_curve()) {
    const Point total = by_values.leftCols(shares_.size()).rowwise().sum();
    Point later = Point::Zero();
    for (Index i = own.cols(); i > 0; --i) {
      later += by_values.col(i) - shares_[i] * total;
      own.col(i - 1) = later;
      drift += closing_[i - 1] * later;
    }
  } else {
    own = by_values;
  }
  for (Index i = 0; i < own.cols(); ++i) own.col(i) = amplitudes_[i] * (own.col(i) - drift);
}

}  // namespace rbfnet
