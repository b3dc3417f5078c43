#include "model/rescale.hpp"

namespace rbfnet {

void scale_outputs(NetworkParameters& network, std::span<const double> factors) {
  const auto scale_columns = [&](Matrix& weights) {
    for (Index i = 0; i < weights.size(); ++i) weights.data()[i] *= factors[i % weights.cols()];
  };
  scale_columns(network.weights);
  scale_columns(network.tail.coefficients);
  for (Term& term : network.terms) scale_columns(term.weights);
  for (std::size_t k = 0; k < network.bias.size(); ++k) network.bias[k] *= factors[k];
  for (Cells& cells : network.cells) {
    for (Index i = 0; i < cells.weights.size(); ++i)
      cells.weights.data()[i] *= factors[cells.outputs[i % cells.weights.cols()]];
  }
  for (Ensemble& ensemble : network.ensembles) {
    for (Index k = 0; k < std::ssize(ensemble.outputs); ++k) {
      const double factor = factors[ensemble.outputs[k]];
      for (Index f = 0; f < ensemble.slopes.rows(); ++f) ensemble.slopes(f, k) *= factor;
      for (Member& member : ensemble.members) {
        for (double& weight : std::span(member.weights.row(k), member.weights.cols())) weight *= factor;
      }
    }
  }
}

}  // namespace rbfnet
