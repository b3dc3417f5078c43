// A network's output layer alone.
#include "base/checks.hpp"
#include "compute/parallel.hpp"
#include "compute/tiles/row_block.hpp"
#include "model/link.hpp"
#include "rbfnet/autoencoder.hpp"

namespace rbfnet {

template <Real T>
void decode(const Network& network, const DataView& activations, T* out, const Execution& execution) {
  const ExecutionScope scope(execution);
  const NetworkParameters& parameters = network.parameters();
  const Index centers = network.n_centers();
  const Index outputs = network.n_outputs();
  require(activations.cols() == centers, "there are ", activations.cols(), " activations a row, but the network has ",
          centers, " centers");
  require(parameters.tail.degree == 0 && parameters.terms.empty() && parameters.ensembles.empty() &&
              parameters.cells.empty(),
          "the outputs of a network with a polynomial tail or further terms need more than activations");

  constexpr Index kRows = kBlockRows<double>;
  const Frame<double> identity(centers);
  const Index step = task_size(activations.rows(), centers * (outputs + 16), kRows);
  parallel_ranges(activations.rows(), step, [&](Index first, Index count) {
    RowBlock<double> block(identity);
    Buffer<double> panel(outputs * kRows);
    for (const Index end = first + count; first < end; first += kRows) {
      block.load(activations, first, std::min(kRows, end - first));
      const Index width = block.width();
      for (Index k = 0; k < outputs; ++k) std::fill_n(&panel[k * width], width, parameters.bias[k]);
      kernels<double>().combine({parameters.weights.data(), 1, outputs}, outputs, centers, block.packed().coordinates,
                                width, panel.data());
      for (Index i = 0; i < block.rows(); ++i) {
        for (const LogLink& link : parameters.log_links) {
          double& value = panel[link.output * width + i];
          value = linked(link, value);
        }
        for (Index k = 0; k < outputs; ++k) out[(first + i) * outputs + k] = static_cast<T>(panel[k * width + i]);
      }
    }
  });
}

template void decode(const Network&, const DataView&, float*, const Execution&);
template void decode(const Network&, const DataView&, double*, const Execution&);

}  // namespace rbfnet
