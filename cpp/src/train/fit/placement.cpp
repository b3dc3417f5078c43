#include "train/fit/placement.hpp"

#include "place/centers.hpp"
#include "place/ols.hpp"
#include "place/widths.hpp"
#include "solve/solve.hpp"
#include "train/fit/autoencoder.hpp"

namespace rbfnet {
namespace {

constexpr Index kDefaultCenters = 100;
constexpr Index kMostCandidates = 2048;

HiddenLayer units_by(CenterRule rule, Index count, const FitOptions& options, const InputMap& input,
                     const Sample& sample, const Survey& survey, Random& random) {
  Matrix centers =
      options.centers.empty() ? place_centers(rule, count, sample, survey, input, random) : options.centers;
  std::vector<double> widths = choose_widths(options, centers, input, sample, random);
  return {.centers = std::move(centers),
          .widths = std::move(widths),
          .basis = options.basis.value_or(Basis::gaussian),
          .input = input,
          .normalize = options.normalize};
}

// No center lowers the scatter among repeated rows. A goal stays above 0, which would mean none.
FitOptions with_goal_on_sample(FitOptions options, const Sample& sample) {
  double& goal = options.descent.goal;
  if (goal > 0) goal = std::max(goal - sample.error_among_repeats(), std::numeric_limits<double>::min());
  return options;
}

}  // namespace

HiddenLayer place_units(const FitOptions& options, const InputMap& input, const Sample& sample, const Survey& survey,
                        Random& random) {
  const Index count =
      options.n_centers.value_or(options.widths.size() > 1 ? std::ssize(options.widths) : kDefaultCenters);
  const auto by = [&](CenterRule rule, Index most) {
    return units_by(rule, most, options, input, sample, survey, random);
  };
  switch (options.center_rule) {
    case CenterRule::automatic:
      return by(CenterRule::kmeans, count);
    case CenterRule::ols: {
      const Index candidates = std::max(kMostCandidates, 2 * count);
      return select_units(by(sample.rows() <= candidates ? CenterRule::all : CenterRule::sample, candidates), sample,
                          with_goal_on_sample(options, sample));
    }
    case CenterRule::autoencoder:
      return autoencoder_units(by(CenterRule::random, count), sample, options);
    default:
      return by(options.center_rule, count);
  }
}

}  // namespace rbfnet
