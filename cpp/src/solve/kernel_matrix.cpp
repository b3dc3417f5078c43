#include "solve/kernel_matrix.hpp"

#include <cmath>

#include "compute/tiles/tile.hpp"
#include "solve/tail.hpp"

namespace rbfnet {
namespace {

constexpr Index kRows = kBlockRows<double>;

// values[j][lane] for `count` units from `first`. Returns where they start in `room`, a panel of kChunk.
double* activations(const PackedLayer<double>& layer, const RowBlock<double>& block, Index first, Index count,
                    double* room) {
  const Index unwanted = first % kGroup;
  double* values = room + unwanted * block.width();
  kernels<double>().distances(block.packed(), layer.units.packed(), first - unwanted, unwanted + count, room);
  kernels<double>().of(layer.basis).respond(values, count * block.width(), values, nullptr);
  return values;
}

}  // namespace

KernelMatrix::KernelMatrix(HiddenLayer hidden, KernelSum sum) : hidden_(std::move(hidden)), sum_(std::move(sum)) {
  layers_.emplace_back(hidden_);
  for (const auto& [further, variance] : sum_.layers) layers_.emplace_back(further);
  const PackedLayer<double>& layer = layers_[0];
  if (definiteness(hidden_.basis).degree < 0) return;
  RowBlock<double> row(layer.frame, 1);
  row.load(hidden_.centers, 0, 1);
  Buffer<double> room(kChunk * row.width());
  double largest = 0;
  for (Index first = 0; first < layer.units.count(); first += kChunk) {
    const Index count = std::min(kChunk, layer.units.count() - first);
    const double* values = activations(layer, row, first, count, room.data());
    for (Index j = 0; j < count; ++j) largest = std::max(largest, std::abs(values[j * row.width()]));
  }
  if (largest > 0) size_ = largest;
}

Dense<> KernelMatrix::times(const Dense<>& columns) const {
  const Index n = columns.rows();
  const Index outputs = columns.cols();
  Dense<> result = Dense<>::Zero(n, outputs);
  if (outputs == 0) return result;
  if (sum_.features.cols() > 0) result = combinations(sum_.features, inner_products(sum_.features, columns));
  for (std::size_t t = 0; t < layers_.size(); ++t) {
    const Dense<> weights = variance_of(t) * columns.transpose();
    const Index step = task_size(n, layers_[t].cost() + n * outputs, kRows);
    parallel_ranges(n, n > step ? kRows : n, [&](Index from, Index count) {
      Tile<double> tile(layers_[t]);
      Buffer<double> panel(outputs * kRows);
      tile.for_each_block(centers_of(t), from, count, [&](Index first) {
        tile.outputs(weights.data(), outputs, panel.data());
        result.middleRows(first, tile.rows()) +=
            Eigen::Map<Dense<>>(panel.data(), tile.width(), outputs).topRows(tile.rows());
      });
    });
  }
  return result;
}

template <Real T>
std::optional<PackedCholesky<T>> KernelMatrix::factorize(const Update& update) const {
  constexpr Index kSide = PackedCholesky<T>::kSide;
  static_assert(kSide % kRows == 0 && kRows + kGroup <= kChunk);
  const Index n = hidden_.centers.rows();
  const Index rank = update.left.cols() + sum_.features.cols();
  const auto beside_features = [&](Dense<> columns) {
    columns.conservativeResize(n, rank);
    if (sum_.features.cols() > 0) columns.rightCols(sum_.features.cols()) = sum_.features;
    return columns;
  };
  const Dense<> lefts = beside_features(update.left);
  const Dense<> right = beside_features(update.right);

  // Many tiles meet the same rows, so they are packed once.
  std::vector<RowBlock<double>> blocks;
  blocks.reserve(ceil_div(n, kRows) * layers_.size());
  Buffer<double> left(rank * round_up(n, kRows));
  for (Index top = 0; top < n; top += kRows) {
    for (std::size_t t = 0; t < layers_.size(); ++t) {
      blocks.emplace_back(layers_[t].frame).load(centers_of(t), top, std::min(kRows, n - top));
    }
    const RowBlock<double>& block = blocks.back();
    for (Index k = 0; k < rank; ++k) {
      double* end = std::copy_n(&lefts(top, k), block.rows(), &left[top * rank + k * block.width()]);
      std::fill_n(end, block.width() - block.rows(), 0.0);
    }
  }

  // A square of up to kRows, at `out`.
  const auto fill = [&](Index top, Index first, T* out) {
    alignas(64) std::array<double, kChunk * kRows> room;
    const RowBlock<double>* own = &blocks[top / kRows * layers_.size()];
    const RowBlock<double>& block = own[0];
    const Index count = std::min(kRows, n - first);
    const Index rows = block.rows();
    const double* scales = &update.scales[top];
    double* values = activations(layers_[0], block, first, count, room.data());
    Eigen::Map<Vector> sum(values, count * block.width());
    if (sum_.variance != 1) sum *= sum_.variance;
    for (std::size_t t = 1; t < layers_.size(); ++t) {
      alignas(64) std::array<double, kChunk * kRows> more;
      sum +=
          variance_of(t) * Eigen::Map<Vector>(activations(layers_[t], own[t], first, count, more.data()), sum.size());
    }
    if (rank > 0) {
      kernels<double>().combine({&right(first, 0), 1, n}, count, rank, &left[top * rank], block.width(), values);
    }
    for (Index j = 0; j < count; ++j, values += block.width(), out += kSide) {
      const double scale = update.sign * update.scales[first + j];
      for (Index i = 0; i < rows; ++i) out[i] = static_cast<T>(values[i] * scales[i] * scale);
      if (top == first) out[j] += static_cast<T>(update.diagonal[first + j]);
    }
  };
  return PackedCholesky<T>::of(n, [&](Index top, Index first, T* tile) {
    for (Index i = 0; i < std::min(kSide, n - top); i += kRows) {
      for (Index j = 0; j < kSide && first + j <= top + i; j += kRows) fill(top + i, first + j, tile + j * kSide + i);
    }
  });
}

template std::optional<PackedCholesky<float>> KernelMatrix::factorize(const Update&) const;
template std::optional<PackedCholesky<double>> KernelMatrix::factorize(const Update&) const;

Dense<> kernel_matrix(const HiddenLayer& hidden) {
  Dense<> kernel(hidden.centers.rows(), hidden.centers.rows());
  for_each_activation_run(
      PackedLayer<double>(hidden), hidden.centers,
      [&](Index j, Index first, const double* values, Index count) { std::copy_n(values, count, &kernel(first, j)); });
  return kernel;
}

}  // namespace rbfnet
