#include "trainers/batch/refinement.hpp"

#include <cmath>
#include <utility>

#include "trainers/batch/assessment.hpp"
#include "trainers/batch/implied.hpp"
#include "trainers/descent/refine.hpp"

namespace rbfnet {

void refine_as_asked(Draft& draft, const RowSource& rows, const Sample& sample, const FitOptions& options,
                     Random& random) {
  const Survey& survey = rows.survey();
  FitOptions asked = options;
  asked.refine = refinement_asked(options);
  if (draft.held_out) assess(*draft.held_out, sample, survey, draft.network, draft.report, random);
  const ErrorBars before = draft.network.error_bars;
  draft.report.validation_error.reset();

  const Dataset data = sample.complete ? sample.view() : rows.in_memory().value();
  const NetworkParameters& start = options.start ? options.start->parameters() : draft.network;
  const double hidden = sample.error_among_repeats();
  draft.network = refine_network(start, draft.plan, data, hidden, survey, asked, draft.report);
  if (survey.n_classes > 0) return;

  // With a parameter for every few rows, the training error says little: keep the start's error bars.
  const Index parameters = draft.network.weights.rows() * (survey.features + 2);
  std::optional<double>& validation_error = draft.report.validation_error;
  const bool validated = validation_error.has_value();
  if (validated) validation_error = std::hypot(*validation_error, std::sqrt(hidden));
  const double rmse = validation_error.value_or(draft.report.training_rmse.value_or(0));
  const double squared_error =
      std::max(rmse * rmse - hidden, 0.0) * survey.weight * static_cast<double>(survey.outputs);
  assess_by_training_error(squared_error, validated ? 0 : parameters, sample, survey, draft.network, random);
  if (validated || 2 * parameters < survey.rows || before.noise.empty()) return;
  for (Index k = 0; k < survey.outputs; ++k) {
    double& noise = draft.network.error_bars.noise[k];
    noise = std::max(noise, std::hypot(before.noise[k], before.growth[k] * before.reach / 2));
  }
}

}  // namespace rbfnet
