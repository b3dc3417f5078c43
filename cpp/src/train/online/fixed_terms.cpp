#include "train/online/fixed_terms.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "compute/simd/stepwise.hpp"
#include "model/evaluator.hpp"
#include "model/link.hpp"
#include "model/rescale.hpp"

namespace rbfnet {
namespace {

// Labels are learned as -1 and 1, and near even odds the mean label is half the logit. No probability changes.
void as_scores(NetworkParameters& network) {
  // A single output F stands for the two scores -F and F.
  const double factor = (logit(network.link, 1) - logit(network.link, 0)) / (network.weights.cols() == 1 ? 1 : 2);
  scale_outputs(network, std::vector(network.weights.cols(), factor));
  for (double& score : network.link.scores) score *= factor;
}

Index padded_centers(const Term& term) { return round_up(term.weights.rows(), kPad); }

}  // namespace

NetworkParameters function_of(NetworkParameters network, bool keep_weights) {
  require(network.encoder.is_plain(),
          "an online learner takes plain numbers, but this network was fitted to a table "
          "with categories, times, periods or gaps, or to sparse rows");
  const bool blends_logits = !network.ensembles.empty() && network.recipe.n_classes > 0;
  if (blends_logits || (!network.recipe.parts.empty() && network.recipe.parts[0].likelihood.family == Family::softmax))
    as_scores(network);
  network.multilabel = false;
  network.encoder.unseen_variances = {};
  network.error_bars = {};
  network.recipe = {};
  network.uncertainties = {};
  if (keep_weights) return network;
  network.tail = {};
  network.terms = {};
  network.log_links = {};
  network.ensembles = {};
  network.cells = {};
  return network;
}

RowActivations::RowActivations(const HiddenLayer& hidden)
    : layer_(hidden),
      tile_(layer_),
      panel_(std::max(hidden.centers.rows() * kBlockRows<double>, round_up(hidden.centers.rows(), kChunk))) {}

void RowActivations::fill(const DataView& x, Index first, Index count, double* out, Index stride) {
  constexpr Index kMostLoneCost = 100'000;  // beyond it the tile would use threads, which allocate
  const Index centers = layer_.units.count();
  tile_.for_each_block(x, first, count, [&](Index) {
    if (count == 1 && !layer_.normalize && layer_.cost() < kMostLoneCost) {
      tile_.lone_activations(panel_.data());
      std::copy_n(panel_.data(), centers, out);
      return;
    }
    tile_.activations(panel_.data());
    kernels<double>().unpack(panel_.data(), centers, tile_.width(), count, nullptr, out, stride);
  });
}

FixedTerms::FixedTerms(const NetworkParameters& network)
    : network_(network), sums_(kBlockRows<double> * network.weights.cols()) {
  const Index outputs = network.weights.cols();
  Index widest = 0;
  for (const Term& term : network.terms) {
    const RowActivations& layer = layers_.emplace_back(term.hidden);
    const Index width = padded_centers(term);
    Buffer<double>& weights = weights_.emplace_back(outputs * width);
    for (Index k = 0; k < outputs; ++k) {
      for (Index j = 0; j < width; ++j) weights[k * width + j] = j < term.weights.rows() ? term.weights(j, k) : 0;
    }
    widest = std::max(widest, width);
    cost_ += layer.cost() + outputs * width;
    grows_ = grows_ || layer.grows();
  }
  for (const Ensemble& ensemble : network.ensembles) cost_ += ensembles_.emplace_back(ensemble).cost();
  for (const Cells& cells : network.cells) cost_ += cells_.emplace_back(cells, centers_of(cells, network)).cost();
  activations_ = Buffer<double>(kBlockRows<double> * widest);
}

const double* FixedTerms::sums(const DataView& x, Index first, Index count, bool only_growing) {
  if (layers_.empty() && ensembles_.empty() && cells_.empty()) return sums_.data();
  const Index outputs = network_.weights.cols();
  std::fill_n(sums_.data(), count * outputs, 0.0);
  for (std::size_t t = 0; t < layers_.size(); ++t) {
    if (only_growing && !layers_[t].grows()) continue;
    const Term& term = network_.terms[t];
    const Index width = padded_centers(term);
    layers_[t].fill(columns_of(term, x), first, count, activations_.data(), width);
    for (Index i = 0; i < count; ++i) {
      double* row = &activations_[i * width];
      std::fill(row + term.weights.rows(), row + width, 0.0);
      for (Index k = 0; k < outputs; ++k) sums_[i * outputs + k] += stepwise().dot(&weights_[t][k * width], row, width);
    }
  }
  for (std::size_t e = 0; e < ensembles_.size() && !only_growing; ++e) {
    const Matrix own = ensembles_[e].sums_on(x.slice(first, count), x.slice(first, count), outputs);
    for (Index i = 0; i < own.size(); ++i) sums_[i] += own.data()[i];
  }
  for (std::size_t c = 0; c < cells_.size() && !only_growing; ++c)
    cells_[c].add_sums(x.slice(first, count), outputs, sums_.data());
  return sums_.data();
}

}  // namespace rbfnet
