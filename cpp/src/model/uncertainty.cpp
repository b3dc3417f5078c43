#include "model/uncertainty.hpp"

#include <cmath>
#include <numbers>

#include "base/checks.hpp"
#include "model/encoding.hpp"
#include "model/error_bars.hpp"
#include "model/link.hpp"

namespace rbfnet {
namespace {

// Linear between the tabulated levels. Beyond them it grows as a normal quantile does.
double tabulated_quantile(const Vector& table, double level) {
  const auto levels = static_cast<double>(table.size() + 1);
  const double position = std::clamp(level * levels, 1.0, levels - 1);
  const auto below = std::min(static_cast<Index>(position), table.size() - 1);
  const double within = std::lerp(table[below - 1], table[below], position - static_cast<double>(below));
  if (position == level * levels) return within;
  const double median = table[table.size() / 2];
  return median + (within - median) * normal_quantile(level) / normal_quantile(position / levels);
}

// Of error / deviation, for ErrorBars, whose table is of its size.
double symmetric_quantile(const ErrorBars& bars, Index output, double level) {
  const Index count = bars.quantiles.rows();
  if (count == 0) return normal_quantile(level);
  const Vector sizes = transposed(bars.quantiles).row(output);
  Vector table(2 * count + 1);
  table << -sizes.reverse(), 0, sizes;
  return tabulated_quantile(table, level);
}

// For each column, an embedding that lists the levels which the fit saw, or null.
std::vector<const Embedding*> level_lists(const NetworkParameters& network) {
  std::vector<const Embedding*> lists(network.columns.size());
  const auto note = [&](const std::vector<Embedding>& embeddings) {
    for (const Embedding& one : embeddings) {
      if (one.lookup == Lookup::levels && one.other == kNoColumn && !lists.empty()) lists[one.column] = &one;
    }
  };
  note(network.encoder.embeddings);
  for (const Ensemble& ensemble : network.ensembles) note(ensemble.inputs);
  return lists;
}

}  // namespace

double normal_quantile(double level) {
  const double tail = std::min(level, 1 - level);
  double low = 0;
  double high = 40;
  for (int halving = 0; halving < 56; ++halving) {
    const double middle = (low + high) / 2;
    (std::erfc(middle / std::numbers::sqrt2) > 2 * tail ? low : high) = middle;
  }
  return level < 0.5 ? -low : low;
}

ErrorModel::ErrorModel(const NetworkParameters& network, const Evaluator<double>& layers)
    : network_(network), layers_(layers), levels_(level_lists(network)) {
  require(!network.uncertainties.empty() || !network.error_bars.noise.empty(),
          "this network has no error bars: only a batch regression fit gives them");
  for (std::size_t p = 0; p < network.uncertainties.size(); ++p) {
    const Uncertainty& part = network.uncertainties[p];
    const RecipePart& recipe = network.recipe.parts[p];
    const Matrix& anchors = part.anchors.empty() ? network.hidden.centers : part.anchors;
    const auto cells = std::ranges::find_if(network.cells, [&](const Cells& own) {
      return own.outputs == recipe.outputs && centers_of(own, network).rows() == anchors.rows();
    });
    variances_.emplace_back(recipe.kernel, anchors, part.anchor_noise,
                            cells == network.cells.end() ? nullptr : &*cells);
  }
}

Matrix ErrorModel::deviations(const DataView& x, const Matrix& outputs) const {
  Matrix deviations(x.rows(), outputs.cols());
  // Cells may be factorised again at each step.
  const Index most = network_.cells.empty() ? 32768 : x.rows();
  const Index step = std::max<Index>(std::min((Index{1} << 22) / network_.hidden.centers.cols(), most), 256);
  for (Index first = 0; first < x.rows(); first += step) {
    const DataView rows = x.slice(first, std::min(step, x.rows() - first));
    const Matrix features = encoded(network_.encoder, rows);
    if (variances_.empty()) {
      const std::vector<double> distances = nearest_units(layers_.layer(), features).distances;
      for (Index i = 0; i < rows.rows(); ++i) {
        for (Index k = 0; k < outputs.cols(); ++k)
          deviations(first + i, k) = error_deviation(network_.error_bars, k, distances[i]);
      }
    }
    for (Index part = 0; part < std::ssize(variances_); ++part)
      set_deviations(part, features, outputs, first, deviations);
    for (Index i = 0; i < rows.rows(); ++i) widen_for_unseen(rows, i, deviations.row(first + i));
  }
  return deviations;
}

void ErrorModel::widen_for_unseen(const DataView& x, Index i, double* deviations) const {
  const Matrix& variances = network_.encoder.unseen_variances;
  if (variances.empty()) return;
  const auto widen = [&](Index column) {
    for (Index k = 0; k < variances.cols(); ++k)
      deviations[k] = std::hypot(deviations[k], std::sqrt(variances(column, k)));
  };
  x.for_each_entry(i, [&](Index column, double value) {
    if (std::isnan(value) && (levels_.empty() || levels_[column] == nullptr)) widen(column);
  });
  for (const Embedding* list : levels_) {
    if (list != nullptr && locate(*list, input_of(*list, x, i)).row == std::ssize(list->knots)) widen(list->column);
  }
}

void ErrorModel::set_deviations(Index part, const DataView& x, const Matrix& outputs, Index first,
                                Matrix& deviations) const {
  const RecipePart& recipe = network_.recipe.parts[part];
  const Uncertainty& uncertainty = network_.uncertainties[part];
  const Eigen::ArrayXd variances = variances_[part].at(x);
  Eigen::ArrayXd spread;
  for (Index k = 0; k < std::ssize(recipe.outputs); ++k) {
    const auto output = static_cast<Index>(recipe.outputs[k]);
    const Eigen::ArrayXd means = transposed(outputs).row(output).segment(first, x.rows());
    Eigen::ArrayXd noise = Eigen::ArrayXd::Constant(x.rows(), std::sqrt(uncertainty.noise[k]));
    Eigen::ArrayXd doubt = (uncertainty.gain[k] * variances).sqrt();
    Eigen::ArrayXd sums = means;
    for (const LogLink& link : network_.log_links) {
      if (link.output != output) continue;
      noise *= means.unaryExpr([&](double mean) {
        return std::pow(mean / recipe.likelihood.level, variance_power(recipe.likelihood.family) / 2);
      });
      doubt *= means.unaryExpr([&](double mean) { return link_slope(link, mean); });
      sums = means.unaryExpr([&](double mean) { return unlinked(link, mean); });
    }
    if (k == 0) spread = variance_factors(uncertainty.spread, x, sums).cwiseSqrt();
    for (Index i = 0; i < x.rows(); ++i) deviations(first + i, output) = spread[i] * std::hypot(noise[i], doubt[i]);
  }
}

Matrix ErrorModel::quantiles(const Matrix& outputs, const Matrix& deviations, double level) const {
  Vector factors(outputs.cols());
  for (Index k = 0; variances_.empty() && k < factors.size(); ++k) {
    factors[k] = symmetric_quantile(network_.error_bars, k, level);
  }
  for (std::size_t p = 0; p < variances_.size(); ++p) {
    const std::vector<std::int64_t>& own = network_.recipe.parts[p].outputs;
    const auto tables = transposed(network_.uncertainties[p].quantiles);
    for (Index k = 0; k < std::ssize(own); ++k) factors[own[k]] = tabulated_quantile(tables.row(k), level);
  }
  Matrix quantiles = outputs;
  auto values = transposed(quantiles);
  values += factors.asDiagonal() * transposed(deviations);
  for (const LogLink& link : network_.log_links) values.row(link.output) = values.row(link.output).cwiseMax(0);
  for (std::size_t p = 0; p < variances_.size(); ++p) {
    if (!network_.uncertainties[p].non_negative) continue;
    for (const std::int64_t k : network_.recipe.parts[p].outputs) {
      values.row(k) = values.row(k).cwiseMax(transposed(outputs).row(k).cwiseMin(0));
    }
  }
  return quantiles;
}

}  // namespace rbfnet
