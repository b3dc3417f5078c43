// A network as one vector of parameters, in units that do not depend on the user's.
#pragma once

#include "compute/linalg/dense.hpp"
#include "data/survey.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

/// The map (value - origin) * factors. A factor of 0 ignores its column.
struct Standardizer {
  Vector origin;
  Vector factors;
};

/// A row x becomes u by `features`, and then z = mixing * diag(exp(log_scales)) * u, either factor
/// of which may be absent. Centers are held as u is, widths as z is, and the output layer gives
/// the targets as `targets` maps them.
///
/// The vector holds, each matrix column by column: weights (centers x outputs), bias, centers
/// (centers x features), log widths and, if it is trained, the metric: log_scales or mixing.
class ParameterSpace {
 public:
  /// `metric` is diagonal or full to train it. A layer that already has a mixing matrix trains all of it.
  ParameterSpace(const HiddenLayer& start, const Survey& survey, Standardizer targets, Metric metric);

  const HiddenLayer& start() const { return start_; }
  const Standardizer& features() const { return features_; }
  const Standardizer& targets() const { return targets_; }
  Metric metric() const { return metric_; }
  /// The length in scaled units of one unit of u: the features' root-mean-square deviation.
  double unit() const { return unit_; }
  /// The geometric mean of the starting widths, in those units.
  double typical_width() const;

  Index n_centers() const { return start_.centers.rows(); }
  Index n_features() const { return start_.centers.cols(); }
  Index n_outputs() const { return targets_.origin.size(); }
  Index dims() const { return mixing_.size() > 0 ? mixing_.rows() : n_features(); }

  Index centers_at() const { return (n_centers() + 1) * n_outputs(); }
  Index widths_at() const { return centers_at() + n_centers() * n_features(); }
  Index metric_at() const { return widths_at() + n_centers(); }
  Index size() const { return start_vector_.size(); }

  // The parts of a vector of parameters or derivatives.
  auto weights(auto& values) const { return matrix_at(values.data(), n_centers(), n_outputs()); }
  auto bias(auto& values) const { return values.segment(n_centers() * n_outputs(), n_outputs()); }
  auto centers(auto& values) const { return matrix_at(values.data() + centers_at(), n_centers(), n_features()); }
  auto log_widths(auto& values) const { return values.segment(widths_at(), n_centers()); }
  auto metric(auto& values) const { return values.tail(size() - metric_at()); }
  /// Dims x features, trained or not; empty if there is none.
  Eigen::Map<const Dense<>> mixing(const Vector& parameters) const;

  /// The starting units, with the output layer all zero.
  const Vector& start_vector() const { return start_vector_; }
  /// From centers x outputs and a bias in the user's units.
  void set_output_layer(Vector& parameters, const ConstBlock<>& user_weights, const Vector& user_bias) const;
  /// False if a value is not finite, or a width or scale has run away to 0 or infinity.
  bool contains(const Vector& parameters) const;
  /// Holds each coordinate of the centers within 20 of that feature's deviations from its mean, or as
  /// far out as any started. Along a feature that the metric nearly ignores they would chase noise to
  /// any distance, and beyond what an input warp can map back.
  void confine_centers(Vector& parameters) const;

  HiddenLayer hidden(const Vector& parameters) const;
  NetworkParameters network(const Vector& parameters) const;

 private:
  static Eigen::Map<Dense<>> matrix_at(double* data, Index rows, Index cols) { return {data, rows, cols}; }
  static Eigen::Map<const Dense<>> matrix_at(const double* data, Index rows, Index cols) { return {data, rows, cols}; }

  HiddenLayer start_;
  Standardizer features_;
  Standardizer targets_;
  Metric metric_;
  double unit_ = 1;
  Dense<> mixing_;
  Vector start_vector_;
  Vector center_limits_;  // one a feature, as u
};

}  // namespace rbfnet
