#include "data/design.hpp"

#include <bit>
#include <cmath>

#include "compute/linalg/linalg.hpp"
#include "compute/tiles/tile.hpp"
#include "model/kernel.hpp"

namespace rbfnet {
namespace {

using Layers = std::vector<PackedLayer<double>>;

Layers layers_of(const Design& design) {
  Layers layers;
  layers.emplace_back(design.hidden);
  for (const RadialKernel& radial : design.further.radial) layers.emplace_back(units_on(radial, design.hidden.centers));
  return layers;
}

void fill_rows(const Design& design, const Layers& layers, const Dataset& data, Index first, Block<> out) {
  Vector roots(out.rows());
  for (Index i = 0; i < out.rows(); ++i) {
    roots[i] = std::sqrt(data.weight(first + i));
    for (Index k = 0; k < design.outputs(); ++k) {
      out(i, design.unknowns() + k) = roots[i] * (data.target(first + i, k) - design.target_offsets[k]);
    }
  }
  if (design.intercept) out.col(0) = roots;
  const DataView x = data.x.slice(first, out.rows());
  const Index lead = design.intercept ? 1 : 0;
  Index next = 0;
  const auto add_units = [&](const PackedLayer<double>& units) {
    for_each_activation_run(units, x, [&](Index j, Index row, const double* values, Index count) {
      const double offset = design.activation_offsets[next + j];
      double* column = &out(row, lead + next + j);
      for (Index i = 0; i < count; ++i) column[i] = roots[row + i] * (values[i] - offset);
    });
    next += design.centers();
  };
  for (const PackedLayer<double>& units : layers) add_units(units);
  const Dense<> features = kernel_features(design.further, x);
  out.middleCols(lead + next, features.cols()) =
      roots.asDiagonal() * (features.rowwise() - design.activation_offsets.tail(features.cols()).transpose());
}

// How a task with its own total does best.
struct TaskShape {
  Index panel_rows;
  Index least_rows_per_column;  ///< To be worth a merge.
};

// Feeds panels of [A | Y] to add(total, panel). A tall, narrow design gives each task its own rows
// and its own total, for merge(total, part); any other leaves the threads to `add`.
template <class Add, class Merge>
void accumulate(const Design& design, const Dataset& data, Dense<>& total, TaskShape shape, Add add, Merge merge) {
  constexpr Index kWide = 768;
  const Index columns = design.columns();
  const Layers layers = layers_of(design);
  const Index least =
      std::max(task_size(data.rows(), layers[0].cost() + columns * columns / 2), shape.least_rows_per_column * columns);
  const bool own_totals = columns <= kWide && data.rows() >= 2 * least;
  const Index panel_rows = own_totals ? shape.panel_rows : 1536;
  const auto add_range = [&](Index first, Index count, Dense<>& sum) {
    // The padding keeps the columns from sharing cache sets.
    Dense<> panel(std::min(count, panel_rows) + 8, columns);
    for (const Index end = first + count; first < end; first += panel_rows) {
      report_progress({.stage = "least squares", .done = first, .total = data.rows()});
      const auto rows = panel.topRows(std::min(panel_rows, end - first));
      fill_rows(design, layers, data, first, rows);
      add(sum, rows);
    }
  };
  if (!own_totals) {
    add_range(0, data.rows(), total);
    return;
  }
  // A power of two, which shares out evenly.
  const auto tasks = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(data.rows() / least)));
  const Index step = round_up(ceil_div(data.rows(), tasks), kBlockRows<double>);
  Index done = 0;
  parallel_fold(
      data.rows(), step,
      [&](Index first, Index count) {
        Dense<> part = Dense<>::Zero(columns, columns);
        add_range(first, count, part);
        return part;
      },
      [&](const Dense<>& part) {
        merge(total, part);
        report_progress({.stage = "least squares", .done = done, .total = data.rows()});
        done += step;
      });
}

// Keeps each block's activations in cache between the product with them and with their transpose.
template <Real T>
void add_normal_product(const Design& design, const Dataset& data, const NormalProduct& product, Dense<>& sum) {
  const Kernels<T>& simd = kernels<T>();
  const PackedLayer<T> layer(design.hidden);
  const Index centers = design.centers();
  const Index outputs = design.outputs();
  const Dense<T> weights = product.coefficients.bottomRows(centers).transpose().template cast<T>();
  Vector bias = -weights.template cast<double>() * design.activation_offsets;
  if (design.intercept) bias += product.coefficients.row(0).transpose();

  // A part is outputs x (centers + 2): the products, then the residuals' sum and their squares' sum.
  Dense<> total = Dense<>::Zero(outputs, centers + 2);
  const auto part_of = [&](Index from, Index count) {
    Tile<T> tile(layer);
    Buffer<T> activations(centers * kBlockRows<T>);
    Buffer<T> residuals(outputs * kBlockRows<T>);
    Dense<T> products = Dense<T>::Zero(outputs, centers);
    Dense<> part = Dense<>::Zero(outputs, centers + 2);
    tile.for_each_block(data.x, from, count, [&](Index first) {
      const Index width = tile.width();
      tile.activations(activations.data());
      std::fill_n(residuals.data(), outputs * width, T{0});
      simd.combine({weights.data(), 1, outputs}, outputs, centers, activations.data(), width, residuals.data());
      for (Index k = 0; k < outputs; ++k) {
        T* lanes = &residuals[k * width];
        for (Index i = 0; i < tile.rows(); ++i) {
          const double target = product.with_targets ? data.target(first + i, k) - design.target_offsets[k] : 0;
          const double residual = lanes[i] + bias[k] - target;
          lanes[i] = static_cast<T>(data.weight(first + i) * residual);
          part(k, centers) += lanes[i];
          part(k, centers + 1) += lanes[i] * residual;
        }
        std::fill(lanes + tile.rows(), lanes + width, T{0});
      }
      simd.correlate(activations.data(), centers, residuals.data(), outputs, width, products.data());
    });
    part.leftCols(centers) = products.template cast<double>();
    return part;
  };
  parallel_fold(data.rows(), task_size(data.rows(), layer.cost() + 2 * centers * outputs, kBlockRows<T>), part_of,
                [&](const Dense<>& part) { total += part; });

  if (design.intercept) sum.row(0) += total.col(centers).transpose();
  sum.middleRows(design.unknowns() - centers, centers) +=
      total.leftCols(centers).transpose() - design.activation_offsets * total.col(centers).transpose();
  sum.row(design.unknowns()) += total.col(centers + 1).transpose();
}

}  // namespace

Index Design::further_columns() const {
  return centers() * std::ssize(further.radial) + count_kernel_features(further);
}

Dense<> design_rows(const Design& design, const Dataset& data) {
  Dense<> rows(data.rows(), design.columns());
  fill_rows(design, layers_of(design), data, 0, rows);
  return rows;
}

void add_to_gram(const Design& design, const Dataset& data, Dense<>& gram) {
  accumulate(
      design, data, gram, {.panel_rows = 256, .least_rows_per_column = 4},
      [](Dense<>& sum, const ConstBlock<>& rows) { add_gram(1, rows, Op::transpose, sum); },
      [](Dense<>& sum, const Dense<>& part) { sum += part; });
}

void merge_factors(Dense<>& lower, const Dense<>& other) {
  Dense<> rows = other.transpose();
  add_rows_to_factor(lower, rows);
}

void add_to_factor(const Design& design, const Dataset& data, Dense<>& lower) {
  accumulate(
      design, data, lower, {.panel_rows = design.columns() > 128 ? 1536 : 256, .least_rows_per_column = 12},
      [](Dense<>& sum, const Block<>& rows) { add_rows_to_factor(sum, rows); }, merge_factors);
}

void add_to_normal_product(const Design& design, const Dataset& data, const NormalProduct& product, Dense<>& sum) {
  if (product.precision == Precision::float32) {
    add_normal_product<float>(design, data, product, sum);
  } else {
    add_normal_product<double>(design, data, product, sum);
  }
}

}  // namespace rbfnet
