#include "trainers/batch/implied.hpp"

#include "stages/hidden/widths.hpp"

namespace rbfnet {

bool metric_is_asked(const FitOptions& options) {
  return options.metric == Metric::diagonal || options.metric == Metric::full;
}

Refine refinement_asked(const FitOptions& options) {
  if (options.refine != Refine::automatic) return options.refine;
  const DescentOptions& descent = options.descent;
  // LMS and conjugate gradients read these options too, and given widths or centers stay as they are.
  const bool ours = options.solver != Solver::lms && options.solver != Solver::cg && !widths_are_fixed(options) &&
                    options.centers.empty();
  if (ours && (descent.learning_rates || descent.batch_size)) return Refine::adam;
  if (ours && (descent.max_epochs || descent.early_stopping)) return Refine::lbfgs;
  return descent.loss == Loss::cross_entropy ? Refine::lbfgs : Refine::none;
}

bool all_is_given(const FitOptions& options) {
  return options.alpha && (options.start || (widths_are_fixed(options) && !metric_is_asked(options)));
}

bool layout_is_free(const FitOptions& options) {
  return options.center_rule == CenterRule::automatic && options.centers.empty() && !widths_are_fixed(options) &&
         !options.start;
}

// LMS and the random starts are asked for as methods, and would not converge from wide units.
bool is_textbook(const FitOptions& options) {
  return widths_are_fixed(options) || options.solver == Solver::lms || options.center_rule == CenterRule::autoencoder ||
         (options.center_rule == CenterRule::random && refinement_asked(options) != Refine::none);
}

bool basis_decays(const FitOptions& options) {
  return definiteness(options.basis.value_or(Basis::gaussian)).degree < 0;
}

bool may_train_units(const FitOptions& options) {
  return options.n_centers && layout_is_free(options) && options.width_factor == 1 && basis_decays(options) &&
         options.refine == Refine::automatic && refinement_asked(options) == Refine::none;
}

}  // namespace rbfnet
