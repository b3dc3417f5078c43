// Choosing the likelihood, by held-out rows.
#pragma once

#include "select/term_search.hpp"

namespace rbfnet {

/// Whether an output of the search's best model shows signs of a log link or of varying noise.
bool strains_gaussian(TermSearch& search, const Request& request);

/// For one real output: moves the search to a log link, and to varying noise, where they suit it.
void choose_noise_model(TermSearch& search, const Request& request);

/// Smooths a part with a log link until its held-out predictions add up to the fitted ones.
void keep_the_mean(const Table& table, RecipePart& part);

/// For labels, after a search under squared error: goes on under the softmax, and keeps the better.
void choose_label_model(TermSearch& search, const Request& request);

}  // namespace rbfnet
