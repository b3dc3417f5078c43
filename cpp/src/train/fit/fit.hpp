// The batch fit, for rows wherever they are.
#pragma once

#include "data/row_source.hpp"
#include "rbfnet/fit.hpp"
#include "solve/cell_systems.hpp"

namespace rbfnet {

/// The caller holds an ExecutionScope and a SerialBlas.
Fitted fit_rows(const RowSource& rows, const FitOptions& given, const Workers& workers = {});

}  // namespace rbfnet
