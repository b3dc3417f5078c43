#include "encode/features.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/checks.hpp"
#include "base/statistics.hpp"
#include "compute/parallel.hpp"
#include "encode/levels.hpp"
#include "model/encoding.hpp"

namespace rbfnet {
namespace {

// A feature's role in its column. Recipes hold these numbers.
constexpr Index kValue = 0;
constexpr Index kGap = 1;
constexpr Index kFirstWave = 2;  // two for each of periods_of()
constexpr Index kFirstEffect = 16;
constexpr Index kFirstContrast = 32;

using Roles = std::vector<Index>;

void add_run(Roles& roles, Index first, Index count) {
  for (Index role = first; role < first + count; ++role) roles.push_back(role);
}

Index count_between(const Roles& roles, Index first, Index end) {
  return std::ranges::count_if(roles, [&](Index role) { return role >= first && role < end; });
}

class FeatureLearner {
 public:
  FeatureLearner(const Sample& rows, const FitOptions& options, const Recipe& recipe, bool effects)
      : rows_(rows), options_(options), recipe_(recipe), effects_(effects) {
    result_.encoder.typical = typical_row(rows.x, options.columns);
    if (std::ranges::any_of(options.columns, &Column::is_category)) scores_ = target_scores(rows, kMostEffects);
  }

  LearnedFeatures run() {
    const Index columns = rows_.x.cols();
    for (Index k = 0; k < columns; ++k) {
      const std::vector<double> values = inputs_of({.column = k}, rows_.x);
      column_at(options_.columns, k).is_category() ? add_category(k) : add_number(k, values);
    }
    if (result_.features.empty()) {  // The layers need one.
      add({.lookup = Lookup::curve, .knots = {0}, .values = Matrix(2, 1)});
      result_.features = {kFeatureRoles - 1};
    }
    result_.x = encoded(result_.encoder, rows_.x);
    for (const auto& [first, own] : in_the_fit_) transposed(result_.x).middleRows(first, own.cols()) = own.transpose();
    result_.held_out = !folds_.empty();
    const auto is_value = [](std::int64_t feature) { return feature % kFeatureRoles == kValue; };
    if (std::ssize(result_.features) == columns && std::ranges::all_of(result_.features, is_value)) {
      result_.encoder.embeddings.clear();
      result_.features.clear();
    }
    require(!has_recipe() || result_.features == recipe_.features,
            "the recipe was learned on columns of other kinds: fit without it");
    return std::move(result_);
  }

 private:
  bool has_recipe() const { return !recipe_.parts.empty(); }

  Roles roles_in_recipe(Index column) const {
    Roles roles = recipe_.features.empty() ? Roles{kValue} : Roles();
    for (const std::int64_t feature : recipe_.features) {
      if (feature / kFeatureRoles == column) roles.push_back(feature % kFeatureRoles);
    }
    return roles;
  }

  void add(Embedding embedding, Index first_role = 0, Index count = 0) {
    note_features(embedding.column, first_role, count);
    result_.encoder.embeddings.push_back(std::move(embedding));
  }

  void note_features(Index column, Index first_role, Index count) {
    for (Index role = first_role; role < first_role + count; ++role)
      result_.features.push_back(column * kFeatureRoles + role);
  }

  Roles useful_roles(Index k, const std::vector<double>& values) {
    std::vector<bool> gaps(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) gaps[i] = std::isnan(values[i]);
    const Column& column = column_at(options_.columns, k);
    const Index count = std::ranges::count(gaps, true);
    if (count == std::ssize(values) || column.kind == ColumnKind::empty) return {};
    Roles roles = column.period > 0 ? Roles() : Roles{kValue};
    if (count > 0 && gap_patterns_.insert(std::move(gaps)).second) roles.push_back(kGap);
    const std::array periods = periods_of(column, values);
    for (Index p = 0; p < std::ssize(periods); ++p) add_run(roles, kFirstWave + 2 * p, periods[p] > 0 ? 2 : 0);
    return roles;
  }

  void add_number(Index k, const std::vector<double>& values) {
    const Column& column = column_at(options_.columns, k);
    const Roles roles = has_recipe() ? roles_in_recipe(k) : useful_roles(k, values);
    const auto has = [&](Index role) { return count_between(roles, role, role + 1) > 0; };
    if (has(kValue) && column.period == 0) add({.column = k, .values = {{result_.encoder.typical[k]}}}, kValue, 1);
    require(!roles.empty() || useful_roles(k, values).empty(), column_label(options_.feature_names, k),
            " was empty when the recipe was learned: fit without the recipe, or without a warm start");
    if (has(kGap)) add_gap_flag(k, values);
    for (Index p = 0; p <= std::ssize(kCycles); ++p) {
      const double period = p == 0 ? column.period : kCycles[p - 1];
      const Index role = kFirstWave + 2 * p;
      if (has(role) && period > 0) add({.lookup = Lookup::wave, .column = k, .period = period}, role, 2);
    }
  }

  // A few rows cannot show what a gap means. The flag then only keeps them apart in the fit, and is 0 for queries.
  void add_gap_flag(Index k, const std::vector<double>& values) {
    constexpr double kLeastGaps = 10;
    const Dense<> flags = as_vector(values).array().isNaN().cast<double>();
    const bool few = flags.sum() < kLeastGaps;
    if (few) in_the_fit_.emplace_back(std::ssize(result_.features), flags);
    add({.lookup = Lookup::curve, .column = k, .knots = {0}, .values = {{0}, {few ? 0.0 : 1.0}}}, kGap, 1);
  }

  void add_category(Index k) {
    const LevelCoordinates levels(rows_, k, scores_);
    Index effects = effects_ && levels.has_useful_effects() ? scores_.cols() : 0;
    Index contrasts = levels.useful_contrasts();
    if (has_recipe()) {
      contrasts = count_between(roles_in_recipe(k), kFirstContrast, kFirstContrast + kMostContrasts);
    }
    if (effects + contrasts == 0) return;
    if (effects > 0) {
      if (folds_.empty()) folds_ = effect_folds(rows_, options_.columns, options_.seed);
      in_the_fit_.emplace_back(std::ssize(result_.features), levels.held_out_effects(effects, folds_));
    }
    note_features(k, kFirstEffect, effects);
    add(levels.embedding(contrasts, effects), kFirstContrast, contrasts);
  }

  const Sample& rows_;
  const FitOptions& options_;
  const Recipe& recipe_;
  bool effects_;
  Dense<> scores_;
  std::vector<Index> folds_;
  std::set<std::vector<bool>> gap_patterns_;  // Columns that are missing together share a feature.
  std::vector<std::pair<Index, Dense<>>>
      in_the_fit_;  // features that the encoder does not give, after the first's place
  LearnedFeatures result_;
};

}  // namespace

std::vector<double> typical_row(const Matrix& x, const std::vector<Column>& columns) {
  std::vector<double> typical(x.cols());
  const auto of_column = [&](Index k) {
    std::vector<double> values = to_vector(transposed(x).row(k));
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) return;
    if (column_at(columns, k).is_category()) {
      const Embedding distinct{.lookup = Lookup::levels, .knots = level_knots(values, 1)};
      Index commonest = 0;
      Bins(distinct, values).counts.maxCoeff(&commonest);
      typical[k] = distinct.knots[commonest];
    } else {
      typical[k] = quantile(std::move(values), 0.5);
    }
  };
  parallel_ranges(x.cols(), task_size(x.cols(), 256 * x.rows()), [&](Index first, Index count) {
    for (Index k = first; k < first + count; ++k) of_column(k);
  });
  return typical;
}

LearnedFeatures learn_features(const Sample& rows, const FitOptions& options, const Recipe& recipe, bool effects) {
  return FeatureLearner(rows, options, recipe, effects).run();
}

}  // namespace rbfnet
