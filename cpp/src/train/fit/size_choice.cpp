#include "train/fit/size_choice.hpp"

#include <cmath>

#include "solve/seeds.hpp"

namespace rbfnet {
namespace {

constexpr Index kMostInducingPoints = 2048;
constexpr Index kAlwaysTried = 128;
constexpr double kHope = 1.5;           // how much faster than at the last doubling the loss may yet fall
constexpr double kFarBehind = 1;        // in the log of the loss, as is the next
constexpr double kStillGaining = 0.05;  // at the last doubling
// Mean leverages. About this share of the held-out variance is not noise, so more rows and units can gain no more.
constexpr double kMostlyNoise = 0.1;
constexpr double kDetailed = 0.25;

// Networks on twice as many inducing points at each step, judged on the same held-out rows.
class Ladder {
 public:
  Ladder(const Blender& blender, double optimism, double negligible)
      : blender_(blender), optimism_(optimism), negligible_(negligible) {}

  const Judge& add(Estimate estimate) {
    judges_.push_back(blender_.judge(estimate.validation, optimism_));
    estimates_.push_back(std::move(estimate));
    return judges_.back();
  }
  const Estimate& last() const { return estimates_.back(); }
  const Judge& judge(const Estimate& own) const { return judges_[&own - estimates_.data()]; }

  /// What the last doubling gained, or nothing before the first.
  std::optional<double> gain() const {
    return judges_.size() < 2 ? std::nullopt : std::optional(judges_.end()[-2].excess_over(judges_.back()));
  }

  /// The first that is as good as any of them, and as the rival if there is one. Null if none is.
  Estimate* smallest(const Judge* rival) {
    // Where a few rows decide, one of many networks may beat the rival by chance. It must do so by more than that.
    const auto eligible = [&](const Judge& judge) {
      return rival == nullptr ||
             judge.excess_over(*rival) + std::max(judge.doubt_beside(*rival) - 2 * judge.negligible(), 0.0) <=
                 negligible_;
    };
    const Judge* best = nullptr;
    for (const Judge& judge : judges_) {
      if (eligible(judge) && (best == nullptr || judge.excess_over(*best) < 0)) best = &judge;
    }
    for (std::size_t i = 0; i < judges_.size() && best != nullptr; ++i) {
      const Judge& judge = judges_[i];
      if (&judge == best || (eligible(judge) && judge.excess_over(*best) <= negligible_)) return &estimates_[i];
    }
    return nullptr;
  }

 private:
  const Blender& blender_;
  double optimism_;
  double negligible_;
  std::vector<Estimate> estimates_;
  std::vector<Judge> judges_;
};

// The offsets of new groups add alike to every network's loss, and would hide the differences.
double share_within_groups(const RecipePart& part) {
  constexpr double kLeast = 0.05;
  const double between = part.kernel.group_variance;
  return between > 0 ? std::max(part.alpha / (part.alpha + between), kLeast) : 1;
}

class SizeChoice {
 public:
  SizeChoice(const Estimate& full, const PartProblem& problem, Estimator& estimator, const Blender& blender,
             const Settings& settings)
      : problem_(problem),
        estimator_(estimator),
        full_(blender.judge(full.validation, problem.part.optimism)),
        negligible_(full_.negligible() * share_within_groups(problem.part)),
        leverage_(1 - problem.rough.left_out.freedom.mean()),
        may_keep_rows_(settings.center_rule != CenterRule::inducing && has_units(problem.part.kernel)),
        first_(settings.n_centers.value_or(kFewestInducingPoints)),
        most_(settings.n_centers || !has_units(problem.part.kernel)
                  ? first_
                  : std::min(kMostInducingPoints, problem.table.size() / (2 * kLeastCluster))),
        on_table_(blender, problem.part.optimism, negligible_),
        on_all_(on_table_) {}

  // Null if only a unit on every row will do.
  Estimate* run() {
    const Judge* rival = may_keep_rows_ ? &full_ : nullptr;
    // The offsets of groups cannot be summed block by block.
    const bool streams = !problem_.given.points.complete && problem_.table.groups.empty();
    const bool rival_waits = streams && leverage_ < kMostlyNoise;
    climb(on_table_, rival_waits ? nullptr : &full_, first_,
          [&](Index count) { return estimator_.on_inducing_points(count); });
    Estimate* sampled = on_table_.smallest(rival_waits ? nullptr : rival);
    if (sampled == nullptr || (may_keep_rows_ && sampled->confuses_clusters)) return nullptr;
    if (!streams) return sampled;

    const Index start = sampled->network.hidden.centers.rows();
    const bool comparable = estimator_.leaves_out_points();
    climb(on_all_, comparable ? rival : nullptr, start,
          [&](Index count) { return estimator_.on_all_rows(count, count == start ? *sampled : on_all_.last()); });
    Estimate* streamed = on_all_.smallest(nullptr);
    // Leaving out a point does not leave out its cluster, so there the sample's errors stand.
    if (!comparable) streamed->validation = sampled->validation;
    const Judge& judge = comparable ? on_all_.judge(*streamed) : on_table_.judge(*sampled);
    const bool outgrown = 2 * on_all_.last().network.hidden.centers.rows() > most_ && on_all_.gain() > kStillGaining;
    return may_keep_rows_ && (outgrown || judge.excess_over(full_) > 2 * negligible_) ? nullptr : streamed;
  }

 private:
  // It climbs while the rival is ahead and within reach, or else while the next doubling should gain: it is taken to
  // gain half as much as the last.
  void climb(Ladder& ladder, const Judge* rival, Index first, const std::function<Estimate(Index)>& solve) const {
    for (Index count = first;; count *= 2) {
      const Judge& judge = ladder.add(solve(count));
      if (2 * count > most_) return;
      const double gain = ladder.gain().value_or(kInfinity);
      const double gap = rival != nullptr ? judge.excess_over(*rival) - negligible_ : 0;
      const double doublings = std::floor(std::log2(static_cast<double>(most_) / static_cast<double>(count)));
      const bool hopeless = (gap > kFarBehind && leverage_ > kDetailed) || gap > kHope * gain * doublings;
      const bool stalled = gain / 2 <= negligible_;
      if (gap > 0 ? count >= kAlwaysTried && (may_keep_rows_ ? hopeless : stalled) : stalled) return;
    }
  }

  const PartProblem& problem_;
  Estimator& estimator_;
  Judge full_;
  double negligible_;
  double leverage_;
  bool may_keep_rows_;
  Index first_;
  Index most_;
  Ladder on_table_;
  Ladder on_all_;
};

}  // namespace

std::optional<Estimate> choose_size(Estimate full, const PartProblem& problem, Estimator& estimator, Blender& blender,
                                    const Settings& settings) {
  if (settings.solves_densely(problem.given) || settings.center_rule == CenterRule::cells) return full;
  blender.train_for(full.validation, problem.part.optimism);
  SizeChoice choice(full, problem, estimator, blender, settings);
  if (Estimate* smaller = choice.run()) return std::move(*smaller);
  return problem.given.points.complete ? std::optional(std::move(full)) : std::nullopt;
}

}  // namespace rbfnet
