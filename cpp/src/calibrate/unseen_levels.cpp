#include "calibrate/unseen_levels.hpp"

#include "model/encoding.hpp"
#include "model/evaluator.hpp"

namespace rbfnet {
namespace {

constexpr Index kProbes = 8;
constexpr Index kLeastLevels = 6;  // Among fewer, none is likely to be near the mean.
constexpr Index kMostLevels = 128;

// The embedding's coordinates are the features from `first` on.
void place_unseen(const NetworkParameters& network, const Matrix& probes, const std::vector<double>& inputs,
                  Index first, Embedding& levels) {
  Matrix& values = levels.values;
  Vector shares = Vector::Zero(values.rows());
  for (const double input : inputs) shares[locate(levels, input).row] += 1 / static_cast<double>(inputs.size());
  Matrix rows(values.rows() * probes.rows(), probes.cols());
  for (Index i = 0; i < rows.rows(); ++i) {
    std::copy_n(probes.row(i / values.rows()), probes.cols(), rows.row(i));
    std::copy_n(values.row(i % values.rows()), values.cols(), rows.row(i) + first);
  }
  const Dense<> sums = sums_at(network, rows);
  const Dense<> by_level = sums.reshaped(values.rows(), sums.size() / values.rows());
  const Vector misses = (by_level.rowwise() - shares.transpose().lazyProduct(by_level).eval()).rowwise().squaredNorm();
  const Index unseen = values.rows() - 1;
  Index best = 0;
  if (2 * misses.minCoeff(&best) < misses[unseen]) std::copy_n(values.row(best), values.cols(), values.row(unseen));
}

}  // namespace

void place_unseen_levels(NetworkParameters& network, const DataView& x, std::span<const Index> chosen) {
  constexpr Index kCountedRows = 4096;
  Matrix rows;
  Index first = 0;
  for (Embedding& embedding : network.encoder.embeddings) {
    const Index count = std::ssize(embedding.knots);
    if (embedding.lookup == Lookup::levels && count >= kLeastLevels && count <= kMostLevels) {
      if (rows.empty()) rows = rows_of(x, chosen.first(std::min(kCountedRows, std::ssize(chosen))));
      const Matrix probes = encoded(network.encoder, DataView(rows).slice(0, std::min(kProbes, rows.rows())));
      place_unseen(network, probes, inputs_of(embedding, rows), first, embedding);
    }
    first += count_coordinates(embedding);
  }
}

}  // namespace rbfnet
