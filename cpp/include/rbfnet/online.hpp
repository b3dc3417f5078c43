// Learning from a stream, one row at a time. docs/online.md gives the methods.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rbfnet/dataset.hpp"
#include "rbfnet/model_file.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

enum class RanUpdate {
  automatic,  ///< kalman, or rls if outputs * (parameters at the budget)^2 exceeds 4 million.
  platt,      ///< An LMS step on the weights, bias and centers.
  kalman,     ///< An extended Kalman filter on the weights, bias, centers and log widths.
  rls,        ///< The same filter on the weights and bias alone.
};
constexpr auto names_of(RanUpdate) { return std::array{"auto", "platt", "kalman", "rls"}; }

/// A resource-allocating network. It adds a Gaussian unit at a row whose error exceeds
/// error_threshold and which is farther than delta(t) from every center, where
/// delta(t) = max(min_distance, max_distance * exp(-t / decay)) after t rows.
struct RanOptions {
  Index max_centers = 100;
  RanUpdate update = RanUpdate::automatic;
  /// Measure errors in the targets' running standard deviations and distances in the standardised
  /// rows' root-mean-square radius, and guard against outliers and jumps in scale. Otherwise both
  /// are in the user's units, and the rules apply unguarded.
  bool standardize = true;
  double error_threshold = 0.05;
  std::optional<double> max_distance = {};  ///< Empty is 0.7.
  /// Empty is max_distance / 4 * cbrt(100 / max_centers); for one feature, at most 16 * max_distance / max_centers.
  std::optional<double> min_distance = {};
  std::optional<double> decay = {};  ///< Empty is max_centers / 2.
  /// A new unit is exp(-r^2 / w^2) with w = overlap * (the distance to the nearest center).
  /// Empty is 0.87, or 1.5 for RanUpdate::rls.
  std::optional<double> overlap = {};
  /// Remove a unit whose root-mean-square output is below this. Empty is 0.001, or 0 unless `standardize`.
  std::optional<double> prune_threshold = {};
  /// How many past rows to keep, as a uniform sample. Unless forgetting < 1, each new row is followed
  /// by a step on one of them. Empty is 512, or 0 for RanUpdate::platt or without `standardize`.
  std::optional<Index> rehearsal = {};
  double learning_rate = 0.05;  ///< Of RanUpdate::platt.
  double forgetting = 1;        ///< Each row multiplies the importance of all before it by this.
  Labels classes = {};          ///< Empty unless it classifies. Two classes have one output.
  std::vector<std::string> feature_names = {};
  Precision precision = Precision::float64;  ///< Noted in the network. Learning is in float64.
};

enum class WeightUpdate {
  rls,   ///< Recursive least squares.
  lms,   ///< weights += learning_rate * error * activations
  nlms,  ///< The same, divided by the activations' squared norm.
};
constexpr auto names_of(WeightUpdate) { return std::array{"rls", "lms", "nlms"}; }

/// Learning the weights and bias of fixed units.
struct WeightOptions {
  WeightUpdate update = WeightUpdate::rls;
  std::optional<double> learning_rate = {};  ///< Empty is 0.05 for lms and 0.5 for nlms.
  /// rls minimises (squared errors) + alpha * |weights - starting weights|^2. The bias is free.
  double alpha = 1e-3;
  double forgetting = 1;      ///< Of rls: each row multiplies the importance of all before it by this.
  bool fit_intercept = true;  ///< Otherwise the bias keeps its starting value.
  /// Go on from the starting network's weights and bias. Otherwise the weights start at 0, and a
  /// fitted bias at the first target, so that an offset in the targets changes nothing else.
  bool keep_weights = true;
};

/// Fixed units, where there is no network to take them from.
struct UnitOptions {
  /// Unless `centers` are given, this many are placed by k-means on the stream's first 4,096 rows
  /// (or about 8 a center). Until then the units move, and the learner keeps those rows.
  Index n_centers = 50;
  Matrix centers = {};
  /// In the rows' units: one, or one for each given center. Empty standardises the features, and
  /// takes twice the distance to the nearest other center.
  std::vector<double> widths = {};
  Basis basis = Basis::gaussian;
  std::uint64_t seed = 0;
  std::vector<std::string> feature_names = {};
  Precision precision = Precision::float64;  ///< Noted in the network. Learning is in float64.
};

struct SaveOptions {
  /// Include the training rows that the learner holds, so that it resumes bit for bit. Without them
  /// it predicts the same, and goes on from what it has learned.
  bool rows = false;
};

class Opening;
class StreamModel;

/// A network that learns as rows arrive. The result does not depend on how they are cut into
/// calls. Unless it is placing(), it has all the memory it needs: the one-row methods allocate nothing.
/// Use it from one thread at a time; other threads can use a network() taken from it.
class OnlineLearner {
 public:
  static OnlineLearner growing(Index n_features, Index n_outputs, const RanOptions& options = {});
  /// Learns the main layer's weights and the bias of `start`. If it keeps the weights, it also learns the
  /// tail's coefficients, and keeps the terms and the log links as they are.
  static OnlineLearner fixed(const Network& start, const WeightOptions& options = {});
  /// Places its own units, and so has no weights to keep.
  static OnlineLearner fixed(Index n_features, Index n_outputs, const UnitOptions& units,
                             const WeightOptions& options = {});
  /// Resumes where to_file() was called. Throws BadModelFile.
  static OnlineLearner from_file(const ModelFile& file);

  OnlineLearner(const OnlineLearner& other);
  OnlineLearner(OnlineLearner&& other) noexcept;
  OnlineLearner& operator=(OnlineLearner other) noexcept;
  ~OnlineLearner();

  /// Learns from one row. Bad values throw and change nothing.
  void update(std::span<const double> x, std::span<const double> y);
  /// Learns from the rows in order. A bad row throws before any is learned. Cancelling keeps the
  /// rows learned so far. Only fixed units take row weights. Returns any warnings.
  std::vector<std::string> update(const Dataset& rows, const Execution& execution = {});
  /// Ends any placing(): if no rows came before, by placing the units on all of these. It learns nothing.
  void finish_placing(const Dataset& rows, const Execution& execution = {});
  /// Checks the rows, then learns from each of them `epochs` times, in random orders. It copies a
  /// block of rows at a time. With several epochs, it calls finish_placing() first.
  void update_shuffled(const Dataset& rows, Index epochs, std::uint64_t seed, const Execution& execution = {});

  /// The outputs for one row: those of network(), up to rounding.
  void predict(std::span<const double> x, std::span<double> y);

  /// These apply to the rows that follow. An empty rate is the default.
  void set_learning_rate(std::optional<double> rate);
  void set_forgetting(double forgetting);

  Index n_features() const;
  Index n_outputs() const;
  Index n_centers() const;
  std::int64_t rows_seen() const { return rows_seen_; }
  /// Whether a number of fixed units is still being placed.
  bool placing() const { return opening_ != nullptr; }
  /// The name of the update rule in use.
  std::string rule() const;

  /// A snapshot. While there are no units, it has one of weight 0.
  Network network() const;
  /// That snapshot, which load() reads, and the learner's state.
  ModelFile to_file(const SaveOptions& options = {}) const;

 private:
  explicit OnlineLearner(std::unique_ptr<StreamModel> model);
  std::vector<std::string> learn(const Dataset& rows);
  Index place(const Dataset& rows, std::vector<std::string>& warnings);

  std::unique_ptr<StreamModel> model_;
  std::unique_ptr<Opening> opening_;
  std::int64_t rows_seen_ = 0;
};

}  // namespace rbfnet
