// Refusing options that are out of range or contradict each other, before any work.
#pragma once

#include "data/survey.hpp"
#include "rbfnet/options.hpp"

namespace rbfnet {

/// Those that are about the columns, for the rows as they were given.
void check_columns(const FitOptions& options, const Survey& survey);

/// The others, for the rows of features.
void check_options(const FitOptions& options, const Survey& survey);

/// The most centers that the options can lead to, or 0 if they give no number.
Index centers_asked(const FitOptions& options, const Survey& survey);

}  // namespace rbfnet
