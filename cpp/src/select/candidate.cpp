#include "select/candidate.hpp"

#include <cmath>

namespace rbfnet {
namespace {

// Calls visit(first value, count, unit) on each run of parameters.
template <class AnyCandidate, class Visit>
void for_each_parameter(AnyCandidate& candidate, Visit visit) {
  visit(&candidate.log_alpha, 1, 1.0);
  visit(&candidate.log_sharpness, 1, 0.3);
  if (candidate.log_group_variance) visit(&*candidate.log_group_variance, 1, 1.0);
  for (auto* pool : {&candidate.slopes, &candidate.curves}) {
    visit(&pool->log_variance, 1, 1.5);
    visit(pool->relevances.data(), pool->relevances.size(), 1.0);
  }
  for (auto& term : candidate.radial) {
    visit(&term.log_variance, 1, 1.0);
    visit(term.map.data(), 1, 0.5);
    visit(term.map.data() + 1, term.map.size() - 1, 1.0);
  }
}

// With `power` -1, parameters in their units; with 1, derivatives by those.
Vector flattened(const Candidate& candidate, double power) {
  std::vector<double> values;
  for_each_parameter(candidate, [&](const double* first, Index count, double unit) {
    for (const double value : std::span(first, count)) values.push_back(value * std::pow(unit, power));
  });
  return as_vector(values);
}

}  // namespace

double Candidate::variance() const {
  double sum = slopes.variances().sum() + curves.variances().sum();
  for (const RadialGuess& term : radial) sum += std::exp(term.log_variance);
  return sum + (log_group_variance ? std::exp(*log_group_variance) : 0);
}

Vector parameters(const Candidate& candidate) { return flattened(candidate, -1); }

void set_parameters(Candidate& candidate, const Vector& values) {
  Index next = 0;
  for_each_parameter(candidate, [&](double* first, Index count, double unit) {
    for (double& value : std::span(first, count)) value = values[next++] * unit;
  });
}

Vector as_gradient(const Candidate& derivatives) { return flattened(derivatives, 1); }

}  // namespace rbfnet
