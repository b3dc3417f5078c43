#include "train/descent/first_order.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "compute/simd/descent_kernels.hpp"

namespace rbfnet {
namespace {

// All that undoing an epoch must restore.
struct State {
  Vector parameters;
  Vector gradient;  // with one batch, that at `parameters` between epochs
  Vector mean;      // Adam's moments
  Vector square;
  double steps = 0;
  Vector average;  // of the parameters over the latest epoch's second half
};

// Parameters that share a rate.
struct Group {
  Index first;
  Index size;
  double rate;
  double longest_step;  // beyond it a unit may be thrown clear of the data, never to return
  bool capped;
};

// In the space's units.
LearningRates rates_of(const ParameterSpace& space, const FirstOrderOptions& options) {
  const bool adam = options.method == Refine::adam;
  if (options.rates) {
    LearningRates rates = *options.rates;
    rates.centers /= adam ? space.unit() : space.unit() * space.unit();
    return rates;
  }
  const double length = std::min(1.0, space.typical_width());
  return adam ? LearningRates{0.1, 0.05 * length, 0.02} : LearningRates{0.1, 3 * length * length, 0.1};
}

// Backing off lowers all rates together, so one absurd rate would freeze the others. Each is
// therefore held to a ceiling first. An Adam step is about as long as its rate.
std::array<Group, 3> groups_of(const ParameterSpace& space, const FirstOrderOptions& options) {
  const LearningRates rates = rates_of(space, options);
  const double width = space.typical_width();
  const LearningRates longest{std::numeric_limits<double>::infinity(), width, 0.5};
  const LearningRates ceilings = options.method == Refine::adam ? LearningRates{10, longest.centers, longest.widths}
                                                                : LearningRates{10, 100 * width * width, 10};
  const auto group = [&](Index first, Index end, double LearningRates::* kind) {
    return Group{.first = first,
                 .size = end - first,
                 .rate = std::min(rates.*kind, ceilings.*kind),
                 .longest_step = longest.*kind,
                 .capped = rates.*kind > ceilings.*kind};
  };
  return {group(0, space.centers_at(), &LearningRates::weights),
          group(space.centers_at(), space.widths_at(), &LearningRates::centers),
          group(space.widths_at(), space.size(), &LearningRates::widths)};
}

// Returns false, leaving the state unusable, rather than take too long a step.
bool gd_step(const std::array<Group, 3>& groups, double factor, State& state) {
  for (const Group& group : groups) {
    const auto step = factor * group.rate * state.gradient.segment(group.first, group.size);
    if (!(step.cwiseAbs().maxCoeff() <= group.longest_step)) return false;
    state.parameters.segment(group.first, group.size) -= step;
  }
  return true;
}

// Kingma and Ba (2015), with their constants.
void adam_step(const std::array<Group, 3>& groups, double factor, State& state) {
  AdamStep step{.rate = 0, .epsilon = 1e-8, .mean_decay = 0.9, .square_decay = 0.999};
  ++state.steps;
  const double root_correction = std::sqrt(1 - std::pow(step.square_decay, state.steps));
  const double correction = root_correction / (1 - std::pow(step.mean_decay, state.steps));
  step.epsilon *= root_correction;
  for (const Group& group : groups) {
    step.rate = factor * group.rate * correction;
    descent_kernels<double>().adam(step, &state.gradient[group.first], group.size, &state.mean[group.first],
                                   &state.square[group.first], &state.parameters[group.first]);
  }
}

}  // namespace

bool run_first_order(Objective& objective, const ParameterSpace& space, const RowSet& rows, const RowSet& probe,
                     const Vector& start, const FirstOrderOptions& options, Random& random, Monitor& monitor) {
  const std::array<Group, 3> groups = groups_of(space, options);
  const bool adam = options.method == Refine::adam;
  const bool one_batch = options.batch_size >= rows.size();
  const bool noisy = adam || !one_batch;
  const bool adaptive = !options.rates;

  const auto run_epoch = [&](State& state, double factor) -> Value {
    const RowSet order = one_batch ? rows : rows.shuffled(random);
    // Equal batches: a short last one would end each epoch on its noisiest step.
    const Index batches = one_batch ? 1 : (rows.size() - 1) / options.batch_size + 1;
    const Index stride = batches / 64 + 1;
    double averaged = 0;
    for (Index batch = 0, first = 0; batch < batches; ++batch) {
      const Index count = (rows.size() - first) / (batches - batch);
      if (!one_batch) objective.estimate(state.parameters, order, first, count, &state.gradient);
      if (adam) {
        adam_step(groups, factor, state);
      } else if (!gd_step(groups, factor, state)) {
        return {.loss = kInfinity, .objective = kInfinity};
      }
      first += count;
      if ((batches - 1 - batch) % stride != 0) continue;
      space.confine_centers(state.parameters);
      if (2 * batch >= batches) state.average += (state.parameters - state.average) / ++averaged;
    }
    return objective.evaluate(state.parameters, probe, one_batch ? &state.gradient : nullptr);
  };

  State state;
  state.parameters = state.average = start;
  state.gradient.setZero(start.size());
  if (adam) state.mean = state.square = state.gradient;
  if (one_batch) objective.evaluate(start, rows, &state.gradient);

  constexpr int kMostRetries = 30;
  double factor = 1;
  double last_gainful_factor = 1;
  for (int retries = 0; monitor.running();) {
    // Noise dies down as adaptive rates fall to zero over the second half of the epochs.
    const double left = 1 - static_cast<double>(monitor.epochs()) / static_cast<double>(monitor.max_epochs());
    const double least = monitor.least_objective();
    State trial = state;
    const Value value = run_epoch(trial, factor * (adaptive && noisy ? std::min(1.0, 2 * left) : 1));
    if (value.objective > (noisy ? 1.5 : 1) * least) {
      const bool blew_up = value.objective > 100 * least;
      factor /= blew_up ? 4 : 2;
      // A step that only rounding keeps from lowering the objective cannot be mended.
      if ((!blew_up && ++retries > kMostRetries) || factor == 0) monitor.stop_converged();
      continue;
    }
    retries = 0;
    if (monitor.epochs() == 0 || value.objective < 0.999 * least) last_gainful_factor = factor;
    if (adaptive) factor = value.objective < least ? std::min(1.1 * factor, adam ? 1 : 1e6) : 0.85 * factor;
    state = std::move(trial);
    monitor.record(state.parameters, value);
  }
  if (!one_batch) monitor.offer(state.average, objective.evaluate(state.average, probe, nullptr));
  return !adaptive && (last_gainful_factor < 0.01 || std::ranges::any_of(groups, &Group::capped));
}

}  // namespace rbfnet
