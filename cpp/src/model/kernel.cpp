#include "model/kernel.hpp"

#include <algorithm>

#include "compute/tiles/warp.hpp"
#include "model/evaluator.hpp"

namespace rbfnet {

HiddenLayer units_on(const RadialKernel& radial, Matrix centers) {
  std::vector<double> widths(centers.rows(), radial.width);
  return {.centers = std::move(centers), .widths = std::move(widths), .basis = radial.basis, .input = radial.input};
}

Dense<> radial_coordinates(const RadialKernel& radial, const DataView& x, const DataView& origin) {
  const InputMap& input = radial.input;
  Matrix z = warped(input.warp, x);
  const Matrix zero = warped(input.warp, origin);
  auto columns = transposed(z);
  columns.colwise() -= transposed(zero).col(0);
  if (!input.scales.empty()) columns.array().colwise() *= as_vector(input.scales).array();
  columns /= radial.width;
  if (input.mixing.empty()) return columns.transpose();
  return columns.transpose() * transposed(input.mixing);
}

Dense<> term_values(const Term& term, const DataView& x) {
  const Index outputs = term.weights.cols();
  Dense<> values(x.rows(), outputs);
  GroupEvaluator<double>(term.hidden, term.weights)
      .outputs(columns_of(term, x), nullptr, {}, [&](Index first, Index count, const double* block) {
        values.middleRows(first, count) = Eigen::Map<const Dense<>>(block, outputs, count).transpose();
      });
  return values;
}

Index count_kernel_features(const Kernel& kernel) {
  Index columns = std::ranges::count_if(kernel.slopes, [](double slope) { return slope > 0; });
  for (const Term& curve : kernel.curves) columns += curve.weights.cols();
  return columns;
}

Dense<> kernel_features(const Kernel& kernel, const DataView& x) {
  Dense<> features(x.rows(), count_kernel_features(kernel));
  Index column = 0;
  for (Index k = 0; k < std::ssize(kernel.slopes); ++k) {
    if (kernel.slopes[k] == 0) continue;
    for (Index i = 0; i < x.rows(); ++i) features(i, column) = (x(i, k) - kernel.origin[k]) * kernel.slopes[k];
    ++column;
  }
  for (const Term& curve : kernel.curves) {
    features.middleCols(column, curve.weights.cols()) = term_values(curve, x);
    column += curve.weights.cols();
  }
  return features;
}

Vector variance_factors(const std::vector<Term>& curves, const DataView& x, const Vector& predictions) {
  Vector sums = Vector::Zero(x.rows());
  for (Term curve : curves) {
    const bool of_prediction = curve.feature == x.cols();
    if (of_prediction) curve.feature = 0;
    sums += term_values(curve, of_prediction ? DataView(predictions.data(), x.rows(), 1) : x);
  }
  return sums.unaryExpr([](double sum) { return std::exp(sum); });  // which rounds one row as it does many
}

}  // namespace rbfnet
