#include "model/ensemble_evaluator.hpp"

#include <algorithm>
#include <optional>

#include "compute/parallel.hpp"
#include "model/encoding.hpp"

namespace rbfnet {
namespace {

// Calls use(row, feature, how far) for each feature that is beyond the ensemble's range.
template <class Use>
void for_each_excess(const Ensemble& ensemble, const Matrix& inputs, Use use) {
  for (Index i = 0; i < inputs.rows() && !ensemble.slopes.empty(); ++i) {
    for (Index f = 0; f < ensemble.slopes.rows(); ++f) {
      const double excess = inputs(i, f) - std::clamp(inputs(i, f), ensemble.low[f], ensemble.high[f]);
      if (excess != 0) use(i, f, excess);
    }
  }
}

}  // namespace

EnsembleEvaluator::EnsembleEvaluator(const Ensemble& ensemble) : ensemble_(ensemble) {
  for (const Member& member : ensemble.members) {
    shapes_.push_back({.coordinates = member.mixing.rows(),
                       .dims = member.mixing.cols() / kEnsembleGroups,
                       .units = member.centers.rows(),
                       .outputs = member.weights.rows()});
    double* packed = parameters_.emplace_back(shapes_.back().size()).data();
    for (const Matrix* part : {&member.mixing, &member.centers, &member.weights})
      packed = std::copy_n(part->data(), part->size(), packed);
  }
}

void EnsembleEvaluator::embed_rows(const DataView& x, Index first, Matrix& inputs) const {
  for (const Embedding& input : ensemble_.inputs) {
    embed_column(input, x, inputs.data() + first, inputs.cols(), stride());
    first += kInputCoordinates;
  }
}

void EnsembleEvaluator::add_sums(const Matrix& inputs, Index first, Matrix& sums) const {
  const Index rows = inputs.rows();
  Matrix own(std::ssize(ensemble_.outputs), rows);
  std::optional<MemberPass<double>> pass;
  for (std::size_t m = 0; m < shapes_.size(); ++m, first += stride()) {
    if (!pass || shapes_[m] != shapes_[m - 1]) pass.emplace(shapes_[m], rows);
    pass->forward(parameters_[m].data(), {inputs.data() + first, inputs.cols(), 1}, rows, own.data());
  }
  for_each_excess(ensemble_, inputs, [&](Index i, Index f, double excess) {
    for (Index k = 0; k < own.rows(); ++k) own(k, i) += excess * ensemble_.slopes(f, k);
  });
  for (Index k = 0; k < own.rows(); ++k) {
    for (Index i = 0; i < rows; ++i) sums(i, ensemble_.outputs[k]) += own(k, i);
  }
}

Matrix EnsembleEvaluator::sums_on(const DataView& x, const DataView& features, Index outputs) const {
  constexpr Index kRows = 64;
  Matrix sums(x.rows(), outputs);
  parallel_ranges(x.rows(), kRows, [&](Index first, Index count) {
    Matrix inputs(count, features.cols() + width());
    for (Index i = 0; i < count; ++i) {
      for (Index f = 0; f < features.cols(); ++f) inputs(i, f) = features(first + i, f);
    }
    embed_rows(x.slice(first, count), features.cols(), inputs);
    Matrix own(count, outputs);
    add_sums(inputs, features.cols(), own);
    std::copy_n(own.data(), own.size(), sums.row(first));
  });
  return sums;
}

void EnsembleEvaluator::add_slopes(const Matrix& inputs, Index first, Matrix& slopes) const {
  const Index rows = inputs.rows();
  const Index outputs = std::ssize(ensemble_.outputs);
  const auto slopes_of = [&](Index i, Index k) { return slopes.row(i) + ensemble_.outputs[k] * inputs.cols(); };
  for (std::size_t m = 0; m < shapes_.size(); ++m, first += stride()) {
    const MemberShape& shape = shapes_[m];
    MemberPass<double> pass(shape, rows);
    Matrix chosen(outputs, rows);
    pass.forward(parameters_[m].data(), {inputs.data() + first, inputs.cols(), 1}, rows, chosen.data());
    Buffer<double> unused(shape.size());
    std::fill_n(unused.data(), shape.size(), 0.0);
    for (Index k = 0; k < outputs; ++k) {
      std::fill_n(chosen.data(), chosen.size(), 0.0);
      std::fill_n(chosen.row(k), rows, 1.0);
      const double* by_coordinates = pass.backward(chosen.data(), unused.data());
      for (Index i = 0; i < rows; ++i)
        std::copy_n(by_coordinates + i * shape.padded_coordinates(), stride(), slopes_of(i, k) + first);
    }
  }
  for_each_excess(ensemble_, inputs, [&](Index i, Index f, double /*excess*/) {
    for (Index k = 0; k < outputs; ++k) slopes_of(i, k)[f] += ensemble_.slopes(f, k);
  });
}

}  // namespace rbfnet
