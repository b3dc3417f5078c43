// What the options imply, whatever the rows are.
#pragma once

#include "rbfnet/options.hpp"

namespace rbfnet {

/// The optimiser that the options call for, by name or through the options that only it reads.
Refine refinement_asked(const FitOptions& options);

/// Whether a diagonal or full metric is asked for by name.
bool metric_is_asked(const FitOptions& options);

/// Whether the options leave nothing to search for.
bool all_is_given(const FitOptions& options);

/// Whether the centers and the widths are all left to the fit.
bool layout_is_free(const FitOptions& options);

/// Whether the other automatic choices mean the textbook network, and not the best one.
bool is_textbook(const FitOptions& options);

/// Whether the basis falls to 0 far away, as every automatic one does.
bool basis_decays(const FitOptions& options);

/// Whether the size of the network is given, but where its units go is left to the fit.
bool may_train_units(const FitOptions& options);

}  // namespace rbfnet
