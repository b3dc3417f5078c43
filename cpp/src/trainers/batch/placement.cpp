#include "trainers/batch/placement.hpp"

#include "stages/hidden/centers.hpp"
#include "stages/hidden/ols.hpp"
#include "stages/hidden/widths.hpp"
#include "stages/weights/solve.hpp"
#include "trainers/batch/autoencoder.hpp"
#include "trainers/batch/implied.hpp"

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

Index working_rows(const Survey& survey, const FitOptions& options) {
  constexpr Index kLeastRows = 32768;
  constexpr Index kRowsPerCenter = 48;
  if (options.center_rule == CenterRule::all) return survey.rows;
  // A regression whose layer and alpha are given chooses nothing: its sample only sizes the error bars.
  const Index given = options.start ? options.start->n_centers() : options.centers.rows();
  if (given > 0 && survey.outputs > 0 && survey.n_classes == 0 && all_is_given(options) &&
      refinement_asked(options) == Refine::none && options.solver != Solver::lms &&
      options.width_rule == WidthRule::automatic) {
    return std::max<Index>(4096, 16 * given);
  }
  return std::max(kLeastRows, kRowsPerCenter * std::min(options.n_centers.value_or(0), survey.rows));
}

Sample working_sample(const RowSource& rows, const FitOptions& options) {
  const RowOrder order = options.center_rule == CenterRule::all ? RowOrder::original : RowOrder::canonical;
  Sample sample = merge_duplicates(rows.sample(working_rows(rows.survey(), options), options.seed), order);
  if (!layout_is_free(options)) return sample;
  Sample shuffled = sample.subset(Random(options.seed + 2).permutation(sample.rows()));
  shuffled.complete = sample.complete;
  shuffled.unmerged = sample.unmerged;
  return shuffled;
}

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
