#include "select/map_family.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "compute/linalg/linalg.hpp"
#include "compute/parallel.hpp"
#include "compute/simd/asinh.hpp"
#include "compute/simd/kernels.hpp"

namespace rbfnet {
namespace {

constexpr double kZoomPrior = 3;
constexpr double kStudentDegrees = 3;
constexpr double kBendPrior = 0.5;
constexpr double kStraight = 0.1;  // the squared distance between a feature's two values, in widths
constexpr double kUsualBend = 0.35;
constexpr double kMostLogBend = 6;
constexpr double kBinaryGain = 1.4826;  // which puts a feature's two values 1 apart

// The first if none varies.
std::vector<Index> varying_features(const DataView& x, const std::vector<double>& scales) {
  std::vector<Index> varying;
  for (Index k = 0; k < x.cols(); ++k) {
    Index row = 1;
    while (row < x.rows() && x(row, k) == x(0, k)) ++row;
    if (row < x.rows() && (scales.empty() || scales[k] > 0)) varying.push_back(k);
  }
  if (varying.empty()) varying.push_back(0);
  return varying;
}

double variance(const Eigen::Ref<const Vector>& values) { return (values.array() - values.mean()).square().mean(); }

}  // namespace

MapPrior prior_for(Metric metric, const MapPrior& full) {
  return {.relevance = metric == Metric::automatic || metric == Metric::euclidean ? 0 : full.relevance,
          .warp = metric == Metric::warped || metric == Metric::warped_full ? full.warp : 0,
          .mixing = metric == Metric::full || metric == Metric::warped_full ? full.mixing : 0};
}

Metric metric_of(const MapPrior& prior) {
  if (prior.warp > 0) return prior.mixing > 0 ? Metric::warped_full : Metric::warped;
  if (prior.mixing > 0) return Metric::full;
  return prior.relevance > 0 ? Metric::diagonal : Metric::euclidean;
}

double student_prior(const ConstBlock<>& values, Block<> gradient) {
  gradient.array() += (kStudentDegrees + 1) * values.array() / (kStudentDegrees + values.array().square());
  return (kStudentDegrees + 1) * (values.array().square() / kStudentDegrees).log1p().sum() / 2;
}

double moved_from_prior(const ConstBlock<>& parameters) { return (4 * parameters.array()).square().min(1).sum(); }

MapFamily::MapFamily(const DataView& x, const std::vector<double>& scales, bool standard)
    : all_features_(x.cols()),
      varying_(varying_features(x, scales)),
      standardized_(x.rows(), std::ssize(varying_)),
      medians_(features()),
      deviations_(features()),
      plain_gains_(features()),
      standard_(standard) {
  std::vector<int> many_valued(features());
  parallel_ranges(features(), task_size(features(), 200 * x.rows()), [&](Index first, Index count) {
    for (Index k = first; k < first + count; ++k) {
      auto u = standardized_.col(k);
      for (Index i = 0; i < x.rows(); ++i) u[i] = x(i, varying_[k]);
      const RobustSpread spread = robust_spread(to_vector(u));
      medians_[k] = spread.median;
      u.array() -= medians_[k];
      const double scale = scales.empty() ? 1 : scales[varying_[k]];
      deviations_[k] = scale == 0 ? 0 : spread.deviation;
      for (double& value : u) value = deviations_[k] > 0 ? snap(std::clamp(value / deviations_[k], -1e100, 1e100)) : 0;
      const double low = u.minCoeff();
      const double high = u.maxCoeff();
      many_valued[k] = std::any_of(u.begin(), u.end(), [&](double value) { return low < value && value < high; });
      plain_gains_[k] = deviations_[k] * scale;
    }
  });
  many_valued_.assign(many_valued.begin(), many_valued.end());
  double total = 0;
  for (Index k = 0; k < features(); ++k) total += variance(standardized_.col(k) * plain_gains_[k]);
  if (total > 0) plain_radius_ = std::sqrt(total);
  const double factor = std::sqrt(static_cast<double>(features())) / plain_radius_;
  for (double& gain : plain_gains_) gain = static_cast<float>(gain * factor);
  // The last bits of the scales follow the order of the rows, and must not reach the widths either.
  int exponent = 0;
  const auto mantissa = static_cast<float>(std::frexp(plain_radius_, &exponent));
  plain_radius_ = std::ldexp(double{mantissa}, exponent);
}

// At variance 1, a rare category would put its rows far from all others. So where relevance is
// learned from standard scales, the two values of a feature start 1 apart.
double MapFamily::gain(Index feature, const MapPrior& prior) const {
  return prior.relevance > 0 && standard_ && !many_valued_[feature] ? kBinaryGain : plain_gains_[feature];
}

Index MapFamily::n_parameters(const MapPrior& prior) const {
  return 1 + features() * (3 + (prior.mixing > 0 ? features() : 0));
}

Vector MapFamily::plain_spreads() const {
  return Vector::NullaryExpr(features(),
                             [&](Index k) { return plain_gains_[k] * std::sqrt(variance(standardized_.col(k))); });
}

bool MapFamily::heavy_tailed() const { return standardized_.cwiseAbs().maxCoeff() > 6; }

MapFamily::Bend MapFamily::bend(Index feature, const Vector& parameters, const MapPrior& prior) const {
  return {.rate = kUsualBend *
                  std::exp(std::clamp(prior.warp * parameters[1 + features() + feature], -kMostLogBend, kMostLogBend)),
          .shift = prior.warp * parameters[1 + 2 * features() + feature]};
}

MapFamily::Image MapFamily::apply(const Dense<>& rows, const Vector& parameters, const MapPrior& prior) const {
  const Index d = features();
  const double root = std::sqrt(static_cast<double>(d));
  Image image;
  image.unmixed.resize(rows.rows(), d);
  image.warp_slopes.resize(rows.rows(), prior.warp > 0 ? d : 0);
  image.gains.resize(d);
  image.spreads = (parameters[0] + prior.relevance * parameters.segment(1, d).array()).exp() / root;
  parallel_ranges(d, task_size(d, (prior.warp > 0 ? 300 : 20) * rows.rows()), [&](Index first, Index count) {
    const Index padded = round_up(rows.rows(), kernels<double>().lanes);
    Buffer<double> lanes(padded);
    std::fill_n(lanes.data(), padded, 0.0);
    for (Index k = first; k < first + count; ++k) {
      auto z = image.unmixed.col(k).array();
      if (warps(k, prior)) {
        const auto [rate, shift] = bend(k, parameters, prior);
        auto slopes = image.warp_slopes.col(k).array();
        z = rate * rows.col(k).array() + shift;
        slopes = (1 + z.square()).rsqrt();
        std::copy(z.begin(), z.end(), lanes.data());
        asinh_in_place(lanes.data(), padded);
        std::copy_n(lanes.data(), z.size(), z.begin());
        const bool varies = z.minCoeff() < z.maxCoeff();
        image.gains[k] = varies ? image.spreads[k] / std::sqrt(variance(z.matrix())) : 0;
      } else {
        z = rows.col(k);
        image.gains[k] = image.spreads[k] * gain(k, prior);
      }
      z = (z - z.mean()) * image.gains[k];
    }
  });
  if (prior.mixing > 0) {
    image.mixing = Dense<>::Identity(d, d) + prior.mixing / root * parameters.tail(d * d).reshaped(d, d);
    image.coordinates = product(image.unmixed, Op::none, image.mixing);
  } else {
    image.coordinates = image.unmixed;
  }
  return image;
}

Vector MapFamily::pull_back(const Dense<>& rows, const Vector& parameters, const MapPrior& prior, const Image& image,
                            const Dense<>& by_coordinates) const {
  const Index d = features();
  Vector gradient = Vector::Zero(parameters.size());
  Dense<> unmixed;
  if (prior.mixing > 0) {
    gradient.tail(d * d) = prior.mixing / std::sqrt(static_cast<double>(d)) *
                           product(image.unmixed, Op::transpose, by_coordinates).reshaped();
    unmixed = product(by_coordinates, Op::none, image.mixing, Op::transpose);
  }
  const Dense<>& by_unmixed = prior.mixing > 0 ? unmixed : by_coordinates;
  for (Index k = 0; k < d; ++k) {
    const double by_log_spread = by_unmixed.col(k).dot(image.unmixed.col(k));
    gradient[0] += by_log_spread;
    gradient[1 + k] = prior.relevance * by_log_spread;
    if (!warps(k, prior) || image.gains[k] == 0) continue;
    // The rescaling to variance 1 cancels the part along the column itself.
    const double along = by_log_spread / image.unmixed.col(k).squaredNorm();
    const Vector by_argument =
        image.gains[k] * (by_unmixed.col(k) - along * image.unmixed.col(k)).cwiseProduct(image.warp_slopes.col(k));
    gradient[1 + d + k] = prior.warp * bend(k, parameters, prior).rate * by_argument.dot(rows.col(k));
    gradient[1 + 2 * d + k] = prior.warp * by_argument.sum();
  }
  return gradient;
}

double MapFamily::penalty(const Vector& parameters, const MapPrior& prior, Vector& gradient) const {
  const Index d = features();
  const double zoom = parameters[0] / kZoomPrior;
  const auto rest = parameters.tail(parameters.size() - 1 - d);
  gradient[0] += zoom / kZoomPrior;
  gradient.tail(rest.size()) += rest;
  // Two values cannot show how the function runs between them, so the straighter way is preferred.
  double bends = 0;
  for (Index k = 0; k < d && prior.relevance > 0; ++k) {
    if (many_valued_[k]) continue;
    const double square = std::exp(2 * (parameters[0] + prior.relevance * parameters[1 + k])) / static_cast<double>(d);
    const double by_log_spread = 2 * kBendPrior * square / (kStraight + square);
    bends += kBendPrior * std::log1p(square / kStraight);
    gradient[0] += by_log_spread;
    gradient[1 + k] += prior.relevance * by_log_spread;
  }
  return bends + (zoom * zoom + rest.squaredNorm()) / 2 +
         student_prior(parameters.segment(1, d), gradient.segment(1, d));
}

// At most those of the features that matter, and fewer if they have hardly left the prior's center.
double MapFamily::fitted_parameters(const Vector& parameters, const MapPrior& prior) const {
  const Index d = features();
  const Eigen::ArrayXd spreads = (prior.relevance * parameters.segment(1, d).array()).exp();
  const double active = (spreads / (0.05 * spreads.maxCoeff())).square().min(1).sum();
  const auto count = [&](Index first, Index size, double most) {
    return std::min(most, moved_from_prior(parameters.segment(first, size)));
  };
  double total = 2 + count(1, d, active) + count(1 + d, 2 * d, 2 * active);
  if (prior.mixing > 0) total += count(1 + 3 * d, d * d, active * active);
  return total;
}

InputMap MapFamily::input_map(const Vector& parameters, const MapPrior& prior, const Image& image, double width) const {
  InputMap map{.scales = std::vector<double>(all_features_)};
  if (prior.warp > 0) map.warp.origins = map.warp.reaches = map.scales;
  if (prior.mixing > 0) map.mixing = Matrix(features(), all_features_);
  for (Index k = 0; k < features(); ++k) {
    const Index feature = varying_[k];
    if (prior.mixing > 0) transposed(map.mixing).row(feature) = image.mixing.row(k);
    if (warps(k, prior)) {
      const auto [rate, shift] = bend(k, parameters, prior);
      const double reach = deviations_[k] / rate;
      map.warp.origins[feature] = medians_[k] - shift * reach;
      map.warp.reaches[feature] = reach;
      map.scales[feature] = width * image.gains[k] / reach;
    } else if (deviations_[k] > 0) {
      map.scales[feature] = width * image.gains[k] / deviations_[k];
    }
  }
  return map;
}

}  // namespace rbfnet
