#include "select/wild_rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/statistics.hpp"
#include "model/error_bars.hpp"
namespace rbfnet {
namespace {

constexpr double kMostShare = 0.25;  // of the rows, on either side
constexpr double kCertainGap = 300;
constexpr Index kLeastReference = 3;
constexpr Index kUsualReference = 8;
constexpr double kWidestSpacing = 5;  // over the mean of the others

constexpr Index kLeastVaried = 3;  // distinct targets that make a tail
constexpr Index kOneSided = 6;     // A tail has this many times the other side's rows.
constexpr Index kBalanced = 3;     // Heavy tails have at most this many.
constexpr double kHeavySize = 8;
constexpr double kFlankSize = 4.5;
constexpr double kLeastFlank = 0.01;
constexpr Index kFlankNeighbors = kLeastReference;
constexpr Index kLeastForOneFeature = 5;
constexpr double kLeastVastCode = 1e30;
constexpr double kMostZeros = 0.1;      // of the rows; more are an outcome
constexpr Index kMostRowsPerValue = 8;  // of targets that count as continuous
constexpr Index kMostProbes = 256;

// All nines, as -999 and 99.99 are, or at the end of a type's range.
bool is_code(double value) {
  const double size = std::abs(value);
  if (size >= kLeastVastCode || size == 32767 || size == 32768 || size == 65535) return true;
  const double shortfall = std::log10(1 - size / std::pow(10, std::ceil(std::log10(size))));
  return size >= 9 && shortfall < -1.9 && std::abs(shortfall - std::round(shortfall)) < 0.01;
}

// The share of the probes' nearest neighbours that are marked: those at the same point, if there are any.
// `marks` counts each point's marked rows, the probes among them.
double marked_neighbors(const Table& table, const Matrix& places, const std::vector<Index>& probes,
                        const std::vector<Index>& marks) {
  const PackedLayer<double> layer(units_on({.basis = Basis::linear}, places));
  const std::vector<Index> nearest = nearest_units(layer, rows_of(places, probes), OwnCenter::ignored).units;
  const auto rows_at = [&](Index point) { return static_cast<double>(table.starts[point + 1] - table.starts[point]); };
  double sum = 0;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const double mates = rows_at(probes[i]) - 1;
    sum += mates > 0 ? static_cast<double>(marks[probes[i]] - 1) / mates
                     : static_cast<double>(marks[nearest[i]]) / rows_at(nearest[i]);
  }
  return sum / static_cast<double>(probes.size());
}

// Whether nearly all the rows within the probes' range of some feature are marked.
bool fills_a_range(const Table& table, const std::vector<Index>& probes, const std::vector<Index>& marks) {
  const auto x = transposed(table.points.x);
  for (Index k = 0; k < x.rows(); ++k) {
    const Vector values = x.row(k)(std::span(probes));
    const double low = values.minCoeff();
    const double high = values.maxCoeff();
    Index marked = 0;
    Index all = 0;
    for (Index i = 0; i < table.size(); ++i) {
      if (x(k, i) < low || x(k, i) > high) continue;
      marked += marks[i];
      all += table.starts[i + 1] - table.starts[i];
    }
    if (2 * marked > all) return true;
  }
  return false;
}

}  // namespace

// Under any Pareto tail, k log(size_k / size_k+1) are independent and exponential (Renyi, 1953). So against the
// sum s of the next m of them, the k-th exceeds g with the chance (1 + g / s)^-m.
Side::Side(const Vector& values, double sign, Standard standard) {
  const auto [median, deviation] = robust_spread(to_vector(values));
  for (Index row = 0; row < values.size() && deviation > 0; ++row) {
    if (sign * (values[row] - median) >= 0) rows.push_back(row);
  }
  std::ranges::stable_sort(rows, {}, [&](Index row) { return -sign * values[row]; });
  for (const Index row : rows) sizes.push_back(1 + sign * (values[row] - median) / deviation);

  const auto spacing = [&](Index count) { return static_cast<double>(count) * std::log(gap_after(count)); };
  const auto most = std::min(static_cast<Index>(kMostShare * static_cast<double>(values.size())),
                             std::ssize(rows) - 1 - kLeastReference);
  for (Index count = 1; count <= most; ++count) {
    if (gap_after(count) < standard.gap) continue;
    const Index reference = std::min(std::max(kUsualReference, values.size() / 10), std::ssize(rows) - 1 - count);
    // A further gap among them must not hide this one.
    const Vector next = Vector::NullaryExpr(reference, [&](Index i) { return spacing(count + 1 + i); });
    const double widest = 1 + kWidestSpacing * (next.sum() - next.maxCoeff()) / static_cast<double>(reference);
    const double chance = std::pow(1 + spacing(count) / (1e-9 + next.cwiseMin(widest).sum()), -reference);
    if (chance < standard.chance || gap_after(count) > kCertainGap) counts.push_back(count);
  }
}

WildRows::WildRows(const Table& table, Index output, const Vector& values, std::span<const Matrix> spaces,
                   Standard standard)
    : table_(table),
      targets_(transposed(table.targets).row(output)),
      spaces_(spaces),
      sides_{Side(values, -1, standard), Side(values, 1, standard)} {
  std::vector<double> sorted = to_vector(targets_);
  std::ranges::sort(sorted);
  for (const double target : sorted) ++multiplicities_.try_emplace(multiplicities_.end(), target)->second;
}

bool WildRows::may_fill(Index row) const {
  const auto count = static_cast<double>(multiplicities_.at(targets_[row]));
  return count > 1 && (targets_[row] != 0 || count <= kMostZeros * static_cast<double>(targets_.size()));
}

Index WildRows::distinct(std::span<const Index> rows) const {
  std::vector<double> values = to_vector(targets_(rows));
  std::ranges::sort(values);
  return std::unique(values.begin(), values.end()) - values.begin();
}

// Blunders strike at random. So the side's rows from `first` to `end` are signal if their neighbours are high too.
bool WildRows::clustered(const Side& side, Index first, Index end) const {
  if (spaces_.empty()) return false;
  const std::vector<Index> owners = table_.point_of_each_row();
  if (end - first < kLeastVaried) {
    // A peak that one row touches shows its flank in one of the next highest. The flank of one that exceeds the
    // other targets by their whole range must be more than a trace.
    Vector others = targets_;
    const double own = std::exchange(others[side.rows[first]], targets_[side.rows[first + 1]]);
    const double range = others.maxCoeff() - others.minCoeff();
    const bool towers = std::abs(own - std::midpoint(others.minCoeff(), others.maxCoeff())) > 1.5 * range;
    const double least = std::max(kFlankSize, towers ? kLeastFlank * side.sizes[first] : 0);
    return std::ranges::any_of(spaces_, [&](const Matrix& places) {
      const auto x = transposed(places);
      const Eigen::ArrayXd distances = (x.colwise() - x.col(owners[side.rows[first]])).colwise().squaredNorm();
      for (Index next = first + 1; next <= first + kFlankNeighbors && side.sizes[next] > least; ++next) {
        if ((distances < distances[owners[side.rows[next]]]).count() <= kFlankNeighbors) return true;
      }
      return false;
    });
  }
  std::vector<Index> marks(table_.size());
  for (Index i = first; i < end; ++i) ++marks[owners[side.rows[i]]];
  std::vector<Index> probes;
  for (Index i = first; i < end; i += ceil_div(end - first, kMostProbes)) probes.push_back(owners[side.rows[i]]);
  if (end - first >= kLeastForOneFeature && fills_a_range(table_, probes, marks)) return true;
  return std::ranges::any_of(
      spaces_, [&](const Matrix& places) { return marked_neighbors(table_, places, probes, marks) >= 0.5; });
}

// Of a quantity that is otherwise never negative, a value far below where the rest begin, however widely they spread.
std::vector<Index> WildRows::only_negative_value() const {
  constexpr Index kLeastValues = 20;
  constexpr double kFarBelow = 3;  // times the range of the lowest tenth
  const auto lowest = multiplicities_.begin();
  if (std::ssize(multiplicities_) < kLeastValues || lowest->first >= 0 || std::next(lowest)->first < 0) return {};
  const double start = std::next(lowest)->first;
  const double tenth = std::next(lowest, 1 + std::ssize(multiplicities_) / 10)->first;
  std::vector<Index> rows = first_indices(targets_.size());
  std::erase_if(rows, [&](Index row) { return targets_[row] >= 0; });
  const bool few = static_cast<double>(rows.size()) <= kMostShare * static_cast<double>(targets_.size());
  const bool apart = start - lowest->first > kFarBelow * (tenth - start);
  const auto count = std::ssize(rows);
  return few && (is_code(lowest->first) || (apart && count > 1 && !clustered(sides_[0], 0, count)))
             ? rows
             : std::vector<Index>();
}

std::vector<Index> WildRows::fills() const {
  std::vector<Index> found = only_negative_value();
  for (const Side& side : sides_) {
    for (Index first = 0, end = 1; end <= side.wild(); ++end) {
      if (side.gap_after(end) < kProof.gap) continue;
      const auto run = std::span(side.rows).subspan(first, end - first);
      const bool codes = std::ranges::all_of(run, [&](Index row) { return is_code(targets_[row]); });
      // A large code may be a real price, or the end of a sensor's range, if the features predict it.
      const bool impossible = codes && (targets_[run[0]] < 0 || targets_[run[0]] >= kLeastVastCode);
      const bool repeated = distinct(run) < kLeastVaried && may_fill(run.front()) && may_fill(run.back());
      if (impossible || ((codes || repeated) && !clustered(side, first, end)))
        found.insert(found.end(), run.begin(), run.end());
      first = end;
    }
  }
  return found;
}

std::vector<Index> WildRows::strays() const {
  std::vector<Index> found;
  for (const int s : {0, 1}) {
    const Side& side = sides_[s];
    for (auto count = side.counts.rbegin(); count != side.counts.rend(); ++count) {
      const auto wild = std::span(side.rows).first(*count);
      const bool tail = distinct(wild) >= kLeastVaried && *count > kOneSided * sides_[1 - s].wild();
      if (tail || clustered(side, 0, *count)) continue;
      // Among few distinct targets, a rare one is always far from its prediction.
      const bool continuous = kMostRowsPerValue * std::ssize(multiplicities_) > targets_.size();
      std::ranges::copy_if(wild, std::back_inserter(found),
                           [&](Index row) { return !repeats(row) || (continuous && may_fill(row)); });
      break;
    }
  }
  return found;
}

std::vector<Index> WildRows::heavy_tails() const {
  std::vector<Index> found;
  std::array<Index, 2> counts{};
  double excess = 0;  // of their squares over the others'
  for (const int s : {0, 1}) {
    const Side& side = sides_[s];
    counts[s] = std::ranges::count_if(side.sizes, [](double size) { return size > kHeavySize; });
    if (counts[s] < 2 || clustered(side, 0, counts[s])) return {};
    found.insert(found.end(), side.rows.begin(), side.rows.begin() + counts[s]);
    const Eigen::ArrayXd squares = (as_vector(side.sizes).array() - 1).square();
    excess += 2 * squares.head(counts[s]).sum() - squares.sum();
  }
  const auto [fewer, more] = std::minmax(counts[0], counts[1]);
  return excess > 0 && more <= kBalanced * fewer && 2 * distinct(found) > std::ssize(found) ? found
                                                                                            : std::vector<Index>();
}

}  // namespace rbfnet
