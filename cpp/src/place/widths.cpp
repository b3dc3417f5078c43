#include "place/widths.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "base/checks.hpp"
#include "compute/tiles/tile.hpp"
#include "place/scaling.hpp"

namespace rbfnet {
namespace {

// Each center's distance to the nearest that differs from it, and to the farthest.
struct Spacing {
  Vector nearest;
  Vector farthest;
};

Spacing spacing_of(const Matrix& centers, const InputMap& input, double radius) {
  const Index count = centers.rows();
  Spacing spacing{.nearest = Vector::Constant(count, std::numeric_limits<double>::infinity()),
                  .farthest = Vector::Zero(count)};
  const PackedLayer<double> distances(
      {.centers = centers, .widths = std::vector(count, radius), .basis = Basis::linear, .input = input});
  for_each_activation_run(distances, centers, [&](Index, Index first, const double* values, Index rows) {
    for (Index i = 0; i < rows; ++i) {
      double& nearest = spacing.nearest[first + i];
      nearest = std::min(nearest, values[i] > 0 ? values[i] : nearest);
      spacing.farthest[first + i] = std::max(spacing.farthest[first + i], values[i]);
    }
  });
  if (spacing.farthest.minCoeff() == 0) spacing.nearest = spacing.farthest.setOnes();
  return {.nearest = radius * spacing.nearest, .farthest = radius * spacing.farthest};
}

Vector by_rule(WidthRule rule, const Matrix& centers, const InputMap& input, double radius, Random& random) {
  const Index count = centers.rows();
  switch (rule) {
    case WidthRule::max_distance:
      return Vector::Constant(
          count, spacing_of(centers, input, radius).farthest.maxCoeff() / std::sqrt(2 * static_cast<double>(count)));
    case WidthRule::nearest:
      return spacing_of(centers, input, radius).nearest;
    case WidthRule::random: {
      Vector widths(count);
      for (double& width : widths) width = radius * (0.5 + random.uniform());
      return widths;
    }
    default:
      return Vector::Constant(count, radius / std::numbers::sqrt2);
  }
}

}  // namespace

std::vector<double> choose_widths(const FitOptions& options, const Matrix& centers, const InputMap& input,
                                  const Sample& sample, Random& random) {
  if (options.widths.size() == 1) return std::vector(centers.rows(), options.widths[0]);
  if (!options.widths.empty()) {
    require(std::ssize(options.widths) == centers.rows(), "widths has ", options.widths.size(),
            " values, but the network has ", centers.rows(), " centers");
    return options.widths;
  }
  return to_vector(options.width_factor *
                   by_rule(options.width_rule, centers, input, rms_radius(sample, input), random));
}

}  // namespace rbfnet
