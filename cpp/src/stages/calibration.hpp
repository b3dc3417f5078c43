// Turning a classifier's scores into probabilities.
#pragma once

#include "compute/linalg/dense.hpp"
#include "rbfnet/network.hpp"
#include "stages/rows/sample.hpp"

namespace rbfnet {

/// A class is rare below this share of the weight.
inline constexpr double kRareShare = 0.02;
Vector class_shares(const Sample& sample, Index n_classes);

/// How many times fewer the rows count as, for their uneven weights (Kish's formula). The heaviest
/// hundredth is capped, since a few much-repeated rows take nothing from what the others say.
double design_effect(Vector weights);

/// The link with the least log loss, given held-out `outputs` for the rows of `truth`. Against the
/// prior, the average row counts `evidence` times.
Link calibrate(const Matrix& outputs, const Sample& truth, Index n_classes, double evidence = 1);

}  // namespace rbfnet
