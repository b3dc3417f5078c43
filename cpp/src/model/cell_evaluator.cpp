#include "model/cell_evaluator.hpp"

#include <mutex>
#include <numeric>
#include <utility>

#include "compute/parallel.hpp"
#include "compute/partition_of_unity.hpp"
#include "compute/tiles/warp.hpp"
#include "model/evaluator.hpp"
#include "model/kernel.hpp"

namespace rbfnet {

namespace {

// Warped, and less a warped seed. About an origin in their midst, a cell's distances seldom cancel.
Matrix offsets_from(const Matrix& seed, const Warp& warp, const DataView& x) {
  Matrix offsets = warped(warp, x);
  transposed(offsets).colwise() -= transposed(seed).col(0);
  return offsets;
}

}  // namespace

struct CellEvaluator::Packed {
  std::mutex mutex;
  Matrix weights;
  std::vector<Matrix> seeds;  // behind each term's warp
  std::vector<std::unique_ptr<const GroupEvaluator<double>>> terms;
};

CellEvaluator::CellEvaluator(const Cells& cells, const Matrix& centers)
    : cells_(cells), centers_(centers), router_(cells), packed_(std::make_unique<Packed[]>(cells.seeds.rows())) {}

CellEvaluator::~CellEvaluator() = default;

Index CellEvaluator::cost() const {
  constexpr Index kUsualShares = 2;
  return kUsualShares * std::ssize(members_of(cells_, 0)) * std::ssize(cells_.radial) * (centers_.cols() + 16);
}

const CellEvaluator::Packed& CellEvaluator::packed(Index cell) const {
  Packed& own = packed_[cell];
  const std::scoped_lock lock(own.mutex);
  if (own.terms.size() == cells_.radial.size()) return own;
  const auto members = members_of(cells_, cell);
  const Matrix points = rows_of(centers_, std::vector<Index>(members.begin(), members.end()));
  own.terms.clear();
  own.seeds.clear();
  own.weights = DataView(cells_.weights).slice(cell * points.rows(), points.rows()).copy();
  for (RadialKernel radial : cells_.radial) {
    own.seeds.push_back(warped(radial.input.warp, DataView(cells_.seeds).slice(cell, 1)));
    Matrix offsets = offsets_from(own.seeds.back(), std::exchange(radial.input.warp, {}), points);
    own.terms.push_back(std::make_unique<GroupEvaluator<double>>(units_on(radial, std::move(offsets)), own.weights));
  }
  return own;
}

// A row for each entry: its cell's outputs or gradients.
Matrix CellEvaluator::in_cells(const DataView& x, const Shares& shares, bool gradients) const {
  constexpr Index kMostRows = 512;
  const Index entries = std::ssize(shares.entries);
  std::vector<Index> rows(entries);
  for (Index i = 0; i < x.rows(); ++i) std::fill(&rows[shares.starts[i]], rows.data() + shares.starts[i + 1], i);
  std::vector<std::pair<Index, Index>> order(entries);  // cells and entries, by a counting sort
  std::vector<Index> places(cells_.seeds.rows());
  for (const Shares::Entry& entry : shares.entries) ++places[entry.cell];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), Index{0});
  for (Index e = 0; e < entries; ++e) order[places[shares.entries[e].cell]++] = {shares.entries[e].cell, e};
  std::vector<Index> starts;  // of runs of one cell
  for (Index at = 0; at < entries; ++at) {
    if (at == 0 || order[at].first != order[at - 1].first || at - starts.back() == kMostRows) starts.push_back(at);
  }
  const Index runs = std::ssize(starts);
  starts.push_back(entries);

  Matrix results(entries, cells_.weights.cols() * (gradients ? x.cols() : 1));
  parallel_ranges(runs, task_size(runs, cost() * ceil_div(entries, runs)), [&](Index first_run, Index count) {
    for (Index run = first_run; run < first_run + count; ++run) {
      const auto own = std::span(order).subspan(starts[run], starts[run + 1] - starts[run]);
      std::vector<Index> chosen;
      for (const auto& [cell, entry] : own) chosen.push_back(rows[entry]);
      const Matrix queries = rows_of(x, chosen);
      const Packed& cell = packed(own[0].first);
      for (std::size_t t = 0; t < cell.terms.size(); ++t) {
        const RadialKernel& radial = cells_.radial[t];
        const auto add = [&](Index first, Index some, const double* values) {
          for (Index i = first; i < first + some; ++i) {
            double* sums = results.row(own[i].second);
            for (Index at = 0; at < results.cols(); ++at) {
              const double slope =
                  gradients ? warp_slope(radial.input.warp, at % x.cols(), queries(i, at % x.cols())) : 1;
              sums[at] += radial.variance * slope * *values++;
            }
          }
        };
        const Matrix offsets = offsets_from(cell.seeds[t], radial.input.warp, queries);
        gradients ? cell.terms[t]->gradients(offsets, {}, std::ref(add))
                  : cell.terms[t]->outputs(offsets, nullptr, {}, std::ref(add));
      }
    }
  });
  return results;
}

void CellEvaluator::add_sums(const DataView& x, Index outputs, double* sums) const {
  const Shares shares = router_.shares(x);
  const Matrix values = in_cells(x, shares, false);
  std::vector<double> own(values.cols());
  for (Index i = 0; i < x.rows(); ++i, sums += outputs) {
    std::ranges::fill(own, 0);
    LocalBlend blend(own.data(), values.cols());
    for (Index e = shares.starts[i]; e < shares.starts[i + 1]; ++e)
      blend.add_values(shares.entries[e].share, values.row(e));
    for (std::size_t k = 0; k < own.size(); ++k) sums[cells_.outputs[k]] += own[k];
  }
}

void CellEvaluator::add_slopes(const DataView& x, Index outputs, double* slopes) const {
  const Shares shares = router_.shares(x);
  const Matrix values = in_cells(x, shares, false);
  const Matrix gradients = in_cells(x, shares, true);
  const Index features = x.cols();
  parallel_ranges(x.rows(), task_size(x.rows(), 1000 * features), [&](Index first, Index count) {
    for (Index i = first; i < first + count; ++i) {
      const Dense<> of_shares = router_.slopes(x, i, shares.of(i));
      Dense<> own = Dense<>::Zero(features, values.cols());
      LocalBlend blend(own.data(), values.cols());
      for (Index start = shares.starts[i], e = start; e < shares.starts[i + 1]; ++e) {
        blend.add_slopes(shares.entries[e].share, std::span(of_shares.col(e - start).data(), features), values.row(e),
                         values.row(start), gradients.row(e));
      }
      for (Index k = 0; k < own.cols(); ++k)
        Vector::Map(slopes + (i * outputs + cells_.outputs[k]) * features, features) += own.col(k);
    }
  });
}

}  // namespace rbfnet
