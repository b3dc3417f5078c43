#include "place/scaling.hpp"

#include <cmath>
#include <limits>

#include "compute/linalg/linalg.hpp"
#include "compute/tiles/warp.hpp"

namespace rbfnet {

InputMap scaled_input(const Survey& survey, Scaling scaling) {
  if (scaling == Scaling::none) return {};
  const Vector deviation = survey.deviation();
  InputMap input{.scales = std::vector<double>(survey.features)};
  for (Index k = 0; k < survey.features; ++k) {
    const double range = survey.high[k] - survey.low[k];
    const double rounding = 4 * std::numeric_limits<double>::epsilon() * std::abs(survey.mean[k]);
    if (range > rounding && deviation[k] > 0) input.scales[k] = 1 / (scaling == Scaling::minmax ? range : deviation[k]);
  }
  return input;
}

Matrix centered_coordinates(const Sample& sample, const InputMap& input) {
  Matrix z = input.warp.reaches.empty() ? sample.x : warped(input.warp, sample.x);
  auto columns = transposed(z);
  columns.colwise() -= Vector(columns.col(0));  // first, so that a large offset costs no digits
  const Vector mean = columns * (as_vector(sample.weights) / as_vector(sample.weights).sum());
  columns.colwise() -= mean;
  if (!input.scales.empty()) columns.array().colwise() *= as_vector(input.scales).array();
  if (input.mixing.empty()) return z;
  Matrix mixed(z.rows(), input.mixing.rows());
  multiply(1, transposed(input.mixing), Op::transpose, columns, Op::none, 0, transposed(mixed));
  return mixed;
}

double rms_radius(const Sample& sample, const InputMap& input) {
  const Matrix z = centered_coordinates(sample, input);
  const auto weights = as_vector(sample.weights);
  const double radius = std::sqrt(transposed(z).colwise().squaredNorm().dot(weights) / weights.sum());
  return radius > 0 ? radius : 1;
}

}  // namespace rbfnet
