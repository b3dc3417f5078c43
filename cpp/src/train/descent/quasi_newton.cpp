#include "train/descent/quasi_newton.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "compute/lbfgs.hpp"
#include "train/descent/output_layer.hpp"

namespace rbfnet {
namespace {

// Left free, L-BFGS ends by fitting the noise, with units narrowed into spikes. This is a normal
// prior on the moves from the start. With the noise's variance unknown, the most probable network
// minimises log(objective) + |moves / their deviations|^2 / (the number of targets). So it holds
// units back only from moves that gain as little as fitting noise would.
class Tether {
 public:
  Tether(const ParameterSpace& space, Index rows) : stiffness_(Vector::Zero(space.size())) {
    constexpr double kLogWidthDeviation = 0.35;
    const double center_deviation = std::min(space.typical_width(), 1.0);
    space.centers(stiffness_).setConstant(std::pow(center_deviation, -2));
    space.log_widths(stiffness_).setConstant(std::pow(kLogWidthDeviation, -2));
    stiffness_ /= static_cast<double>(rows * space.n_outputs());
  }

  void apply(const Vector& moves, double& objective, Vector& derivatives) const {
    const Vector pulls = stiffness_.cwiseProduct(moves);
    const double factor = std::exp(pulls.dot(moves));
    derivatives = factor * (derivatives + 2 * objective * pulls);
    objective *= factor;
  }

 private:
  Vector stiffness_;
};

}  // namespace

bool projects(const ParameterSpace& space, const Descent& descent) {
  constexpr Index kMostCenters = 1024;
  return descent.method == Refine::lbfgs && descent.criterion.loss == Loss::squared_error &&
         space.n_centers() <= kMostCenters;
}

// The objective is stationary in a solved output layer, so the other derivatives need no correction.
void run_lbfgs(Objective& objective, const ParameterSpace& space, const Descent& descent, const RowSet& rows,
               const Vector& start, Monitor& monitor) {
  const bool project = projects(space, descent);
  const Index free = space.size() - (project ? space.centers_at() : 0);
  const Tether tether(space, rows.size());
  // The minimiser's variables are changes in these units, which roughly even out the curvature.
  Vector stretch = Vector::Ones(space.size());
  stretch.head(space.centers_at()).setConstant(6);
  space.centers(stretch).setConstant(1.5 * space.typical_width());

  Vector parameters = start;
  Vector derivatives = Vector::Zero(space.size());
  Value value{};
  const auto function = [&](const Vector& x, Vector& gradient) {
    const Vector asked = start.tail(free) + x.cwiseProduct(stretch.tail(free));
    parameters.tail(free) = asked;
    space.confine_centers(parameters);
    if (project && !(space.contains(parameters) && solve_output_layer(space, descent.criterion, rows, parameters))) {
      return std::numeric_limits<double>::infinity();
    }
    value = objective.evaluate(parameters, rows, &derivatives);
    if (descent.tethered) tether.apply(parameters - start, value.objective, derivatives);
    gradient = (parameters.tail(free).array() == asked.array()).select(derivatives.cwiseProduct(stretch).tail(free), 0);
    return value.objective;
  };
  minimize_lbfgs(function, Vector::Zero(free), [&] {
    monitor.record(parameters, value);
    return monitor.running();
  });
  monitor.stop_converged();
}

}  // namespace rbfnet
