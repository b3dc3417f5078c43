#include "compute/lbfgs.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <optional>
#include <vector>

namespace rbfnet {
namespace {

constexpr std::size_t kMemory = 20;

struct Point {
  Vector x;
  Vector gradient;
  double value = 0;
};

// A step, the gradient's change over it, and their inner product.
struct Secant {
  Vector step;
  Vector change;
  double curvature = 0;
};

// The two-loop recursion; `history` is newest first. Without one, a step of length 1.
Vector descent_direction(const std::deque<Secant>& history, const Vector& gradient) {
  if (history.empty()) return -gradient.stableNormalized();
  Vector direction = -gradient;
  std::vector<double> shares;
  for (const Secant& secant : history) {
    shares.push_back(secant.step.dot(direction) / secant.curvature);
    direction -= shares.back() * secant.change;
  }
  direction *= history.front().curvature / history.front().change.squaredNorm();
  for (std::size_t i = history.size(); i-- > 0;) {
    direction += (shares[i] - history[i].change.dot(direction) / history[i].curvature) * history[i].step;
  }
  return direction;
}

// Lengthens the step while the slope stays steep, and shortens it until the value falls enough.
// Once it has been shortened, that fall alone is asked of it.
std::optional<Point> search_line(const ValueAndGradient& function, const Point& from, const Vector& direction) {
  constexpr double kLeastFall = 1e-4;
  constexpr double kStillSteep = 0.9;
  constexpr double kLongest = 1000;
  constexpr int kMostTrials = 30;
  const double slope = from.gradient.dot(direction);
  if (!(slope < 0)) return std::nullopt;

  Point trial;
  double length = 1;
  bool shortened = false;
  for (int count = 0; count < kMostTrials; ++count) {
    trial.x = from.x + length * direction;
    trial.value = function(trial.x, trial.gradient);
    const double rise = trial.value - from.value;
    if (rise < kLeastFall * length * slope) {
      if (shortened || length > kLongest || trial.gradient.dot(direction) > kStillSteep * slope) return trial;
      length *= 4;
    } else {
      // To the least point of the parabola through what is known.
      length *= std::clamp(-slope * length / (2 * (rise - slope * length)), 0.1, 0.5);
      shortened = true;
      if (!(from.value + slope * length < from.value)) break;
    }
  }
  return std::nullopt;
}

}  // namespace

Vector minimize_lbfgs(const ValueAndGradient& function, Vector x, const std::function<bool()>& proceed) {
  Point point;
  point.x = std::move(x);
  point.value = function(point.x, point.gradient);
  std::deque<Secant> history;
  while (std::isfinite(point.value)) {
    std::optional<Point> next = search_line(function, point, descent_direction(history, point.gradient));
    if (!next) {
      if (history.empty()) break;
      history.clear();
      continue;
    }
    Secant secant;
    secant.step = next->x - point.x;
    secant.change = next->gradient - point.gradient;
    secant.curvature = secant.step.dot(secant.change);
    if (secant.curvature > 1e-10 * secant.step.norm() * secant.change.norm()) history.push_front(std::move(secant));
    if (history.size() > kMemory) history.pop_back();
    point = std::move(*next);
    if (!proceed()) break;
  }
  return point.x;
}

Vector minimize_within(const ValueAndGradient& objective, Vector x, Index evaluations, double tolerance,
                       double target) {
  constexpr double kLongestStep = 4;
  Vector reached = x;
  Vector latest;
  std::vector<double> values;
  double value = 0;
  const auto bounded = [&](const Vector& at, Vector& gradient) {
    if (evaluations <= 0 || (at - reached).cwiseAbs().maxCoeff() > kLongestStep)
      return std::numeric_limits<double>::infinity();
    --evaluations;
    latest = at;
    return value = objective(at, gradient);
  };
  return minimize_lbfgs(bounded, std::move(x), [&] {
    reached = latest;
    values.push_back(value);
    if (values.size() <= 3) return evaluations > 0;
    const double gain = values[values.size() - 4] - value;
    return evaluations > 0 && gain >= tolerance && value - gain * static_cast<double>(evaluations) / 3 < target;
  });
}

}  // namespace rbfnet
