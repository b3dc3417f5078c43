// Scattered-data interpolation, with the conventions of SciPy's RBFInterpolator.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rbfnet/model_file.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

enum class InterpolationMethod {
  global,   ///< One system for all points or, with `neighbors`, one for each query.
  patches,  ///< A smooth blend of overlapping local fits, in 1 to 3 dimensions. Linear time and memory.
};
constexpr auto names_of(InterpolationMethod) { return std::array{"global", "patches"}; }

/// Whether the kernel is a power of distance, so that epsilon matters only to the smoothing's scale.
constexpr bool is_scale_invariant(Basis kernel) {
  return definiteness(kernel).degree >= 0 && kernel != Basis::multiquadric;
}

struct InterpolationOptions {
  Basis kernel = Basis::thin_plate_spline;
  /// The kernel is a function of epsilon * distance, and the Gaussian is exp(-(epsilon * distance)^2).
  /// Empty is 1 for a scale-invariant kernel, and otherwise the value with the least leave-one-out error.
  std::optional<double> epsilon = {};
  /// Added to the system's diagonal: one value, or one a point. Empty is the one value with the
  /// least leave-one-out error.
  std::vector<double> smoothing = {0};
  /// Of the polynomial tail; -1 is none. Empty is the least that the kernel needs, and at least 0.
  std::optional<int> degree = {};
  /// Fit each query to this many nearest points. For patches, the points in a patch.
  std::optional<Index> neighbors = {};
  InterpolationMethod method = InterpolationMethod::global;
  std::vector<std::string> feature_names = {};
};

struct InterpolationReport {
  std::string method;     ///< What ran: "global", "neighbors" or "patches".
  Index n_points = 0;     ///< Distinct points.
  Index merged_rows = 0;  ///< Rows that repeated another's point.
  std::optional<Index> n_patches;
  /// The largest residual of the equations. Without smoothing, how far the fit is from its data.
  std::optional<double> residual;
  std::optional<double> condition;       ///< An estimate, for the global system.
  std::optional<Index> tail_rank;        ///< How many polynomial terms the points determine, for the same.
  std::optional<std::string> precision;  ///< Of its factor. The solution is float64's either way.
  /// The leave-one-out RMSE at the epsilon or smoothing that was chosen.
  std::optional<double> validation_error;
  /// Each way in which the result falls short of what was asked. Python issues them as warnings.
  std::vector<std::string> warnings;
};

/// Calls `visit(name, field)` on every field.
template <class AnyReport, class Visit>
void for_each_interpolation_field(AnyReport& report, Visit visit) {
  visit("method", report.method);
  visit("n_points", report.n_points);
  visit("merged_rows", report.merged_rows);
  visit("n_patches", report.n_patches);
  visit("residual", report.residual);
  visit("condition", report.condition);
  visit("tail_rank", report.tail_rank);
  visit("precision", report.precision);
  visit("validation_error", report.validation_error);
  visit("warnings", report.warnings);
}

/// Results for some queries, one a row.
struct Interpolated {
  Matrix values;
  /// That some queries lie off the line or plane that the points span, or that `neighbors`, which solves
  /// its systems when queried, missed its data.
  std::vector<std::string> warnings;
};

/// A function through values at scattered points, computed in float64. It owns its data, and is
/// immutable, cheap to copy and thread-safe. Error messages call the points `y`, the values `d`
/// and the queries `x`, as SciPy does.
class Interpolator {
 public:
  /// Points x dimensions, and points x outputs. Rows at the same point are merged.
  Interpolator(const DataView& points, const DataView& values, InterpolationOptions options = {},
               const Execution& execution = {});

  /// Queries x outputs. A query so far away that the kernel overflows throws, as NaN does.
  Interpolated predict(const DataView& x, const Execution& execution = {}) const;
  /// Queries x (outputs x dimensions).
  Interpolated gradient(const DataView& x, const Execution& execution = {}) const;
  /// Either of those into the caller's buffer. Returns the warnings.
  std::vector<std::string> evaluate(const DataView& x, bool gradients, double* out,
                                    const Execution& execution = {}) const;

  /// Points x outputs: each value less what the fit would give there without that point and its
  /// repeats. NaN where the other points do not determine the tail.
  Matrix leave_one_out(const Execution& execution = {}) const;

  /// The same points and options with other values, of any number of outputs. A global
  /// interpolator reuses its factor: the newest one keeps it, as does any on which this has been called.
  Interpolator with_values(const DataView& values, const Execution& execution = {}) const;

  const Matrix& points() const;
  const Matrix& values() const;
  /// With epsilon, smoothing and degree filled in.
  const InterpolationOptions& options() const;
  const InterpolationReport& report() const;
  /// The interpolant, if it is one global system's.
  std::optional<Network> network() const;

  /// A global interpolator's file also holds its network, for rbfnet::load. Patches are fitted again on reading.
  ModelFile to_file() const;
  static Interpolator from_file(const ModelFile& file, const Execution& execution = {});

 private:
  struct State;
  explicit Interpolator(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace rbfnet
