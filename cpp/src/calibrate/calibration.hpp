// Turning a classifier's outputs into probabilities.
#pragma once

#include "rbfnet/network.hpp"
#include "solve/held_out.hpp"

namespace rbfnet {

/// Each class's share of the rows' weight.
Vector class_shares(const Sample& rows, Index n_classes);

/// The link with the least log loss on held-out rows, whose weights count rows against the prior. Outputs
/// fitted by least squares get a bent link. Logits get a straight one, near what their variance calls for.
Link calibrate(const HeldOut& held_out, const Sample& truth, Index n_classes, Family family);

/// The weighted mean over the rows.
double log_loss(const Link& link, const Dense<>& outputs, const Sample& truth, Index n_classes);

}  // namespace rbfnet
