// The options, resolved once: what they imply, and which method serves them.
#pragma once

#include "data/row_source.hpp"
#include "data/table.hpp"
#include "rbfnet/options.hpp"
#include "select/request.hpp"
#include "solve/cell_systems.hpp"

namespace rbfnet {

/// The most points that get a unit each in one system, unless every row is asked for.
inline constexpr Index kMostPointsAsCenters = 20'000;

inline constexpr const char* kWholeModelOptions =
    "centers, n_centers, widths, normalize, penalty, solver and refine at their defaults";

/// Its `refine` is never automatic.
struct Settings : FitOptions {
  Settings(const FitOptions& options, const Survey& survey);

  bool textbook;                       ///< The other automatic choices mean the textbook network, and not the best one.
  bool free_layout;                    ///< The centers and the widths are all left to the fit.
  bool all_given;                      ///< Nothing is left to search for.
  bool basis_decays;                   ///< As every automatic one does.
  bool trains_units;                   ///< The size is given, and the units may be moved by L-BFGS if that gains.
  Index working_rows;                  ///< How many rows are drawn to make the choices on.
  std::vector<std::int64_t> features;  ///< As Recipe::features.
  Workers workers;                     ///< Those that hold the rows, if any do.

  bool refines() const { return refine != Refine::none; }
  /// Whether a learned metric is asked for by name.
  bool asks_for_metric() const { return metric != Metric::automatic && metric != Metric::euclidean; }
  bool solves_directly(const Table& table) const;
  /// A growing basis takes the smoothness penalty only with a polynomial tail, which only the kernel system fits.
  bool may_have_tail(const Table& table) const { return solves_directly(table) && fit_intercept && !refines(); }
  bool every_point_a_center(const Table& table) const;
  /// Whether the whole model has a unit on every point in one system, whatever else might serve as well.
  bool solves_densely(const Table& table) const;
  /// Whether the network is the whole statistical model. Otherwise it is one layer, fitted by least squares.
  bool sum_of_terms(const Table& table) const;
  /// How many units a layer that is not the textbook's gets, unless it is to grow for as long as that gains.
  std::optional<Index> size_of_layer(const Table& table, const Survey& survey) const;
  /// What a weight of 1 in the table's relative weights is in the user's.
  double weight_unit(const Table& table, const Survey& survey) const;

  Request request(const Table& table, const Survey& survey) const;
};

/// The rows on which the choices are made, from a sample of `working_rows`. Its points are shuffled if the layout is
/// free.
Table working_table(const Sample& sample, Index n_classes, const Settings& settings);

/// Whether it is a rule of the whole model alone.
inline bool is_layout(CenterRule rule) { return rule == CenterRule::inducing || rule == CenterRule::cells; }

/// How many rows to draw instead, if the whole model is fitted to rows that have groups.
Index rows_for_groups(const Survey& survey);

/// Whether the options ask for nothing that only a network of one layer has.
bool asks_for_whole_model(const FitOptions& options);

}  // namespace rbfnet
