#include "place/ols.hpp"

#include "base/random.hpp"
#include "compute/parallel.hpp"
#include "place/kmeans.hpp"
#include "place/ols_path.hpp"
#include "place/widths.hpp"

namespace rbfnet {
namespace {

constexpr Index kFolds = 5;
constexpr Index kMostByValidation = 1024;

// Up to this many rows every fold is held out in turn; beyond, only the first.
constexpr Index kMostRowsForAllFolds = 1000;

Index best_count(const HiddenLayer& candidates, const Sample& sample, OlsPath::Settings settings, std::uint64_t seed) {
  const Index folds = std::min(kFolds, sample.rows());
  if (folds < 2) return 1;
  const std::vector<Index> order = Random(seed).permutation(sample.rows());
  std::vector<OlsPath> paths;
  for (Index fold = 0; fold < (sample.rows() <= kMostRowsForAllFolds ? folds : 1); ++fold) {
    std::vector<Index> kept;
    std::vector<Index> held;
    for (Index i = 0; i < sample.rows(); ++i) (i % folds == fold ? held : kept).push_back(order[i]);
    paths.emplace_back(candidates, sample.subset(kept), sample.subset(held), settings);
  }

  constexpr Index kLeastPatience = 20;
  constexpr double kWorthAUnit = 0.999;
  // Without noise the error falls for ever, so a millionth of the starting error counts as none.
  double negligible = 0;
  for (const OlsPath& path : paths) negligible += 1e-6 * path.held_out_error();
  Index best = 1;
  double least = std::numeric_limits<double>::infinity();
  for (Index count = 1; count <= best + std::max(kLeastPatience, best / 4); ++count) {
    report_progress({.stage = "counting centers", .done = count});
    bool grew = false;
    double error = negligible;
    for (OlsPath& path : paths) {
      grew = path.add_best() || grew;
      error += path.held_out_error();
    }
    if (!grew) break;
    if (error < kWorthAUnit * least) std::tie(best, least) = std::pair(count, error);
  }
  return best;
}

HiddenLayer select_as_given(const HiddenLayer& candidates, const Sample& sample, const FitOptions& options) {
  constexpr double kTinyAlpha = 1e-10;
  const double goal = options.descent.goal;
  const double weight = as_vector(sample.weights).sum();
  OlsPath::Settings settings{.most = std::min(options.n_centers.value_or(sample.rows()), candidates.centers.rows()),
                             .alpha = options.alpha.value_or(goal > 0 ? 0 : kTinyAlpha * weight),
                             .intercept = options.fit_intercept};
  if (!options.n_centers && goal == 0) {
    settings.most = std::min(settings.most, kMostByValidation);
    settings.most = best_count(candidates, sample, settings, options.seed);
  }

  OlsPath path(candidates, sample, {}, settings);
  while (path.add_best()) {
    const Index count = std::ssize(path.chosen());
    double error = path.squared_error() / weight / static_cast<double>(sample.y.cols());
    // The rows outside a sample will fit less well: allow for the chosen units and for chance.
    const auto rows = static_cast<double>(sample.rows());
    if (!sample.complete) error *= 1 + 4 * static_cast<double>(count) / rows + 4 / std::sqrt(rows);
    report_progress({.stage = "selecting centers", .done = count, .total = settings.most, .loss = error});
    if (error <= goal) break;
  }
  HiddenLayer chosen =
      path.chosen().empty() ? some_units(candidates, std::vector<Index>{0}) : some_units(candidates, path.chosen());
  chosen.normalize = candidates.normalize;
  return chosen;
}

}  // namespace

HiddenLayer select_units(const HiddenLayer& candidates, const Sample& sample, const FitOptions& options) {
  const bool by_spacing = options.width_rule == WidthRule::nearest || options.width_rule == WidthRule::max_distance;
  if (!by_spacing || !options.widths.empty()) return select_as_given(candidates, sample, options);

  // The candidates' own spacing would make them far too narrow.
  constexpr Index kTypicalCount = 30;
  Random random(options.seed);
  const auto by_rule = [&](const Matrix& centers) {
    return choose_widths(options, centers, candidates.input, sample, random);
  };
  const Matrix spaced =
      kmeans(sample, candidates.input, std::min(options.n_centers.value_or(kTypicalCount), sample.rows()), random);
  HiddenLayer widened = candidates;
  std::ranges::fill(widened.widths, as_vector(by_rule(spaced)).mean());
  HiddenLayer chosen = select_as_given(widened, sample, options);
  if (options.descent.goal == 0) chosen.widths = by_rule(chosen.centers);
  return chosen;
}

}  // namespace rbfnet
