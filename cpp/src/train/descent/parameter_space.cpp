#include "train/descent/parameter_space.hpp"

#include <algorithm>
#include <cmath>

namespace rbfnet {
namespace {

Vector inverse_or_zero(const Vector& factors) { return (factors.array() == 0).select(0, factors.cwiseInverse()); }

Vector scales_of(const HiddenLayer& layer) {
  return layer.input.scales.empty() ? Vector::Ones(layer.centers.cols()) : Vector(as_vector(layer.input.scales));
}

}  // namespace

ParameterSpace::ParameterSpace(const HiddenLayer& start, const Survey& survey, Standardizer targets, Metric metric)
    : start_(start), targets_(std::move(targets)), metric_(metric), mixing_(to_dense(start.input.mixing)) {
  const Vector scales = scales_of(start);
  const Vector spreads = survey.deviation().head(n_features()).cwiseProduct(scales);
  const auto varying = static_cast<double>((spreads.array() != 0).count());
  unit_ = varying > 0 ? spreads.stableNorm() / std::sqrt(varying) : start.widths[0];
  features_.origin = survey.mean.head(n_features());
  features_.factors = scales / unit_;

  if (metric_ == Metric::automatic) metric_ = Metric::euclidean;
  if (metric_ == Metric::diagonal && mixing_.size() > 0) metric_ = Metric::full;
  if (metric_ == Metric::full && mixing_.size() == 0) mixing_.setIdentity(n_features(), n_features());
  const Index metric_size = metric_ == Metric::full ? mixing_.size() : metric_ == Metric::diagonal ? n_features() : 0;

  start_vector_.setZero(metric_at() + metric_size);
  centers(start_vector_) =
      (to_dense(start.centers).rowwise() - features_.origin.transpose()) * features_.factors.asDiagonal();
  for (Index j = 0; j < n_centers(); ++j) log_widths(start_vector_)[j] = std::log(start.widths[j] / unit_);
  if (metric_ == Metric::full) this->metric(start_vector_) = mixing_.reshaped();

  constexpr double kMostDeviations = 20;
  center_limits_ = centers(start_vector_).cwiseAbs().colwise().maxCoeff();
  center_limits_ = center_limits_.cwiseMax(kMostDeviations / unit_ * spreads);
}

double ParameterSpace::typical_width() const { return std::exp(log_widths(start_vector_).mean()); }

Eigen::Map<const Dense<>> ParameterSpace::mixing(const Vector& parameters) const {
  return matrix_at(metric_ == Metric::full ? parameters.data() + metric_at() : mixing_.data(), mixing_.rows(),
                   mixing_.cols());
}

void ParameterSpace::set_output_layer(Vector& parameters, const ConstBlock<>& user_weights,
                                      const Vector& user_bias) const {
  weights(parameters) = user_weights * targets_.factors.asDiagonal();
  bias(parameters) = (user_bias - targets_.origin).cwiseProduct(targets_.factors);
}

bool ParameterSpace::contains(const Vector& parameters) const {
  constexpr double kMostLogChange = 20;
  const Index logs = (metric_ == Metric::diagonal ? size() : metric_at()) - widths_at();
  return parameters.allFinite() &&
         (parameters - start_vector_).segment(widths_at(), logs).cwiseAbs().maxCoeff() < kMostLogChange;
}

void ParameterSpace::confine_centers(Vector& parameters) const {
  for (Index k = 0; k < n_features(); ++k) {
    const double limit = center_limits_[k];
    for (double& coordinate : centers(parameters).col(k)) coordinate = std::clamp(coordinate, -limit, limit);
  }
}

// As changes to the start, so that whatever did not move stays exactly as it was.
HiddenLayer ParameterSpace::hidden(const Vector& parameters) const {
  const Vector change = parameters - start_vector_;
  HiddenLayer layer = start_;
  transposed(layer.centers) += inverse_or_zero(features_.factors).asDiagonal() * centers(change).transpose();
  for (Index j = 0; j < n_centers(); ++j) layer.widths[j] *= std::exp(log_widths(change)[j]);
  if (metric_ == Metric::diagonal) {
    layer.input.scales = to_vector(scales_of(start_).array() * metric(parameters).array().exp());
  }
  if (metric_ == Metric::full) layer.input.mixing = to_matrix(mixing(parameters));
  return layer;
}

NetworkParameters ParameterSpace::network(const Vector& parameters) const {
  const Vector spreads = inverse_or_zero(targets_.factors);
  NetworkParameters result;
  result.hidden = hidden(parameters);
  result.weights = to_matrix(weights(parameters) * spreads.asDiagonal());
  result.bias = to_vector(targets_.origin + bias(parameters).cwiseProduct(spreads));
  return result;
}

}  // namespace rbfnet
