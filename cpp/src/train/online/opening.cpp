#include "train/online/opening.hpp"

#include <bit>

#include "base/random.hpp"
#include "compute/linalg/dense.hpp"
#include "rbfnet/fit.hpp"
#include "train/online/center_grid.hpp"
#include "train/online/state_records.hpp"

namespace rbfnet {
namespace {

constexpr double kWidthFactor = 2;

// The units move whenever the number of rows kept changes in its leading bits: every 3 to 6%.
constexpr int kLeadingBits = 5;
// Stand-ins teach new units less than the old ones knew, so with those it is every 33 to 50%.
constexpr int kLeadingBitsWithStandIns = 2;

Index last_placing(Index rows, int leading_bits = kLeadingBits) {
  const auto step = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(rows) >> leading_bits) * 2);
  return step == 0 ? rows : rows / step * step;
}

bool same_row(const DataView& one, Index i, const DataView& other, Index j) {
  for (Index k = 0; k < one.cols(); ++k) {
    if (one(i, k) != other(j, k)) return false;
  }
  return true;
}

Vector feature_scales(const HiddenLayer& hidden) {
  return hidden.input.scales.empty() ? Vector::Ones(hidden.centers.cols()) : Vector(as_vector(hidden.input.scales));
}

// A cluster of one row has that row as its mean. The widths must be kWidthFactor times the distance to the nearest
// center.
void round_centers(HiddenLayer& hidden) {
  auto centers = transposed(hidden.centers);
  const Vector origin = centers.rowwise().mean();
  const Vector scales = feature_scales(hidden);
  const auto varying = static_cast<double>((scales.array() > 0).count());
  for (Index j = 0; j < centers.cols(); ++j) {
    for (Index k = 0; k < centers.rows(); ++k) {
      if (scales[k] == 0) continue;
      const double spacing = hidden.widths[j] / (kWidthFactor * std::sqrt(varying) * scales[k]);
      centers(k, j) = on_center_grid(centers(k, j), origin[k], spacing);
    }
  }
}

}  // namespace

Network place_fixed_units(const UnitOptions& options, const Dataset& rows, Index outputs) {
  FitOptions placing;
  placing.centers = options.centers;
  if (options.centers.empty()) placing.n_centers = options.n_centers;
  placing.center_rule = CenterRule::kmeans;
  placing.basis = options.basis;
  if (options.centers.empty() || options.widths.empty()) {
    placing.width_rule = WidthRule::nearest;
    placing.width_factor = kWidthFactor;
  } else {
    placing.widths = options.widths;
  }
  if (!options.widths.empty()) placing.scaling = Scaling::none;
  placing.feature_names = options.feature_names;
  placing.seed = options.seed;
  require_finite(options.centers, "centers");
  const Dataset given{.x = options.centers};
  NetworkParameters network = fit_features(options.centers.empty() ? rows : given, placing).network.parameters();
  if (options.centers.empty()) {
    round_centers(network.hidden);
    if (!options.widths.empty()) std::ranges::fill(network.hidden.widths, options.widths[0]);
  }
  network.weights = Matrix(network.hidden.centers.rows(), outputs);
  network.precision = options.precision;
  return Network(std::move(network));
}

Opening::Opening(Index features, Index outputs, UnitOptions options)
    : features_(features), outputs_(outputs), options_(std::move(options)) {
  require(options_.n_centers >= 1 && options_.n_centers <= kMostCenters, "the number of centers must be from 1 to ",
          kMostCenters, ", not ", options_.n_centers);
  require(options_.widths.size() <= 1, "widths must be one number or automatic unless the centers are given");
}

Index Opening::capacity() const {
  constexpr Index kLeastRows = 4096;
  constexpr Index kRowsPerCenter = 8;
  return last_placing(std::max(kLeastRows, kRowsPerCenter * options_.n_centers));
}

bool Opening::places_at(Index kept) const {
  const bool seldom = has_stand_ins_ && kept > options_.n_centers && kept < capacity();
  return last_placing(kept, seldom ? kLeadingBitsWithStandIns : kLeadingBits) == kept;
}

Index Opening::rows_to_placing(const Dataset& rows) const {
  Index cut = 0;
  Index kept = size();
  for (Index i = 0, previous = -1; i < rows.rows() && kept < capacity(); ++i) {
    if (rows.weight(i) == 0) continue;
    const bool repeats =
        previous >= 0 ? same_row(rows.x, i, rows.x, previous) : kept > 0 && same_row(rows.x, i, x(), kept - 1);
    previous = i;
    if (repeats) continue;
    ++kept;
    if (places_at(kept)) cut = i + 1;
  }
  return cut;
}

void Opening::keep(const Dataset& rows, Index first, Index count, Rates rates) {
  for (Index i = first; i < first + count; ++i) {
    const double weight = rows.weight(i);
    if (weight == 0) continue;
    if (size() == 0 || !same_row(rows.x, i, x(), size() - 1)) {
      for (Index k = 0; k < features_; ++k) x_.push_back(rows.x(i, k));
      sums_.resize(sums_.size() + outputs_);
      weights_.push_back(0);
      rates_.insert(rates_.end(), {rates.learning, rates.forgetting});
    }
    weights_.back() += weight;
    for (Index k = 0; k < outputs_; ++k) sums_[(size() - 1) * outputs_ + k] += weight * rows.target(i, k);
  }
}

Matrix Opening::targets() const {
  Matrix means = DataView(sums_.data(), size(), outputs_).copy();
  transposed(means).array().rowwise() /= as_vector(weights_).transpose().array();
  return means;
}

bool Opening::is_outrun_by(const Dataset& rows, Index first) const {
  const Eigen::Map<const Dense<>> kept(x_.data(), features_, size());
  const Vector low = kept.rowwise().minCoeff();
  const Vector high = kept.rowwise().maxCoeff();
  std::vector<Index> outside(features_);
  Index counted = size();
  for (Index i = first; i < rows.rows(); ++i) {
    if (rows.weight(i) == 0) continue;
    ++counted;
    for (Index k = 0; k < features_; ++k) outside[k] += rows.x(i, k) < low[k] || rows.x(i, k) > high[k] ? 1 : 0;
  }
  return 10 * std::ranges::max(outside) > counted;
}

Opening Opening::stand_ins(const Network& network) const {
  const HiddenLayer& hidden = network.parameters().hidden;
  const Vector scales = feature_scales(hidden);
  std::vector<Index> nearest(size());
  std::vector<double> counts(network.n_centers());
  std::vector<double> totals(network.n_centers());
  for (Index i = 0; i < size(); ++i) {
    const Eigen::Map<const Vector> row(&x_[i * features_], features_);
    (scales.asDiagonal() * (transposed(hidden.centers).colwise() - row)).colwise().squaredNorm().minCoeff(&nearest[i]);
    ++counts[nearest[i]];
    totals[nearest[i]] += weights_[i];
  }
  std::ranges::sort(nearest);  // or undoing the shuffle would give the stream's path

  const Matrix outputs = network.predict(hidden.centers);
  Opening result(features_, outputs_, options_);
  result.rates_ = rates_;
  result.has_stand_ins_ = size() > 0;
  for (const Index i : Random(options_.seed).permutation(size())) {
    const Index j = nearest[i];
    const double weight = totals[j] / counts[j];
    result.x_.insert(result.x_.end(), hidden.centers.row(j), hidden.centers.row(j) + features_);
    for (Index k = 0; k < outputs_; ++k) result.sums_.push_back(weight * outputs(j, k));
    result.weights_.push_back(weight);
  }
  return result;
}

void Opening::write(ModelFile& file) const {
  const StateWriter out{file, "online.opening."};
  out("n_centers", options_.n_centers);
  out("widths", options_.widths);
  out("seed", options_.seed);
  out("x", x_);
  out("sums", sums_);
  out("weights", weights_);
  out("rates", rates_);
  if (has_stand_ins_) out("has_stand_ins", true);
}

std::unique_ptr<Opening> Opening::read(const ModelFile& file) {
  const StateReader in{file, "online.opening."};
  if (!file.contains(in.prefix + "n_centers")) return nullptr;
  const Network network = file.network();
  UnitOptions options;
  in("n_centers", options.n_centers);
  in("seed", options.seed);
  options.widths = file.get<std::vector<double>>(in.prefix + "widths");
  for (const double width : options.widths) require_positive(width, "a width");
  options.basis = network.parameters().hidden.basis;
  options.feature_names = network.parameters().feature_names;
  options.precision = network.parameters().precision;

  auto opening = std::make_unique<Opening>(network.n_features(), network.n_outputs(), std::move(options));
  opening->has_stand_ins_ = file.contains(in.prefix + "has_stand_ins");
  opening->weights_ = file.get<std::vector<double>>(in.prefix + "weights");
  for (const double weight : opening->weights_) require_positive(weight, "a kept row's weight");
  require(!opening->full(), "too many rows are kept");
  const auto read_rows = [&](const std::string& key, Index columns, std::vector<double>& values) {
    values = file.get<std::vector<double>>(in.prefix + key);
    require(std::ssize(values) == opening->size() * columns, in.prefix, key, " has the wrong length");
  };
  read_rows("x", network.n_features(), opening->x_);
  read_rows("sums", network.n_outputs(), opening->sums_);
  read_rows("rates", 2, opening->rates_);
  for (Index row = 0; row < opening->size(); ++row) {
    opening->rates_[2 * row] = checked_learning_rate(opening->rates(row).learning);
    opening->rates_[2 * row + 1] = checked_forgetting(opening->rates(row).forgetting);
  }
  return opening;
}

}  // namespace rbfnet
