#include "train/fit/unit_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "train/descent/refine.hpp"

namespace rbfnet {
namespace {

Index affordable_steps(const HiddenLayer& hidden, const Sample& sample) {
  constexpr double kBudget = 4e11;  // multiply-adds
  const Index units = hidden.centers.rows();
  const Index per_row = units * (units / 2 + 4 * sample.x.cols() + 4 * sample.y.cols() + 100);
  return static_cast<Index>(kBudget / static_cast<double>(per_row) / static_cast<double>(sample.rows()));
}

}  // namespace

bool worth_training(const HiddenLayer& hidden, const Sample& sample) {
  return sample.rows() >= std::max<Index>(60, 2 * hidden.centers.rows()) && affordable_steps(hidden, sample) >= 20;
}

HiddenLayer trained_units(const Plan& plan, const Sample& sample, const Survey& survey, const FitOptions& options,
                          Report& report) {
  FitOptions training;
  training.fit_intercept = options.fit_intercept;
  training.seed = options.seed;
  training.refine = Refine::lbfgs;
  training.descent = options.descent;
  training.descent.loss = Loss::squared_error;
  training.descent.early_stopping = true;
  training.descent.max_epochs = std::min<Index>(affordable_steps(plan.hidden, sample), 400);
  NetworkParameters start;
  start.hidden = plan.hidden;
  start.weights = Matrix(plan.hidden.centers.rows(), survey.outputs);
  if (survey.n_classes > 0 || survey.outputs == 1)
    return refine_network(std::move(start), plan, sample.view(), sample.error_among_repeats(), survey, training, report)
        .hidden;

  // Several outputs count equally, whatever their units. Their root-mean-square deviation is kept.
  const Vector deviations = survey.deviation().tail(survey.outputs);
  const double common = deviations.stableNorm() / std::sqrt(static_cast<double>(survey.outputs));
  const Vector factors = (deviations.array() > 0).select(common / deviations.array(), 0);
  Sample even = sample;
  transposed(even.y).array().colwise() *= factors.array();
  for (Index k = 0; k < std::ssize(even.scatter); ++k) even.scatter[k] *= factors[k] * factors[k];
  return refine_network(std::move(start), plan, even.view(), even.error_among_repeats(), rbfnet::survey(even.view()),
                        training, report)
      .hidden;
}

}  // namespace rbfnet
