#include "train/ensemble/output_loss.hpp"

#include "base/buffer.hpp"
#include "compute/simd/descent_kernels.hpp"

namespace rbfnet {

template <Real T>
double panel_loss(OutputLoss loss, T* outputs, const T* targets, const T* weights, Index count, Index width) {
  const DescentKernels<T>& simd = descent_kernels<T>();
  if (loss == OutputLoss::squares) return simd.squared_error(outputs, targets, weights, count, width);
  if (loss == OutputLoss::classes) return simd.cross_entropy(outputs, targets, weights, count, width);
  double sum = 0;
  for (Index k = 0; k < count; ++k, outputs += width, targets += width) {
    if (loss == OutputLoss::labels) sum += simd.cross_entropy(outputs, targets, weights, 1, width);
    for (Index i = 0; i < width && loss == OutputLoss::poisson; ++i) {
      constexpr T kLargestLog = 30;
      const T mean = std::exp(std::min(outputs[i], kLargestLog));
      sum += weights[i] * (mean - targets[i] + (targets[i] > 0 ? targets[i] * (std::log(targets[i]) - outputs[i]) : 0));
      outputs[i] = weights[i] * (mean - targets[i]);
    }
  }
  return sum;
}

double total_loss(OutputLoss loss, const Dense<>& outputs, const Dense<>& targets, const Vector& weights,
                  Dense<>* derivatives) {
  const Index width = round_up(outputs.rows(), kernels<double>().lanes);
  const Index count = outputs.cols();
  Buffer<double> buffer(width * (2 * count + 1));
  auto panels = Dense<>::Map(buffer.data(), width, 2 * count + 1);
  panels.setZero().topRows(outputs.rows()) << outputs, targets, weights;
  const double sum = panel_loss(loss, buffer.data(), &panels(0, count), &panels(0, 2 * count), count, width);
  if (derivatives != nullptr) *derivatives = panels.topLeftCorner(outputs.rows(), count);
  return sum;
}

template double panel_loss(OutputLoss, float*, const float*, const float*, Index, Index);

}  // namespace rbfnet
