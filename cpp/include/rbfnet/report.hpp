// What a fit chose and how it ended.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rbfnet/network.hpp"

namespace rbfnet {

/// The choices are given by their option names.
struct Report {
  std::string centers;
  std::string basis;
  std::string metric;
  std::string penalty;
  std::string solver;
  std::string refine = "none";
  std::string loss = "squared_error";
  std::string link = "identity";
  std::string terms;       ///< Those of an automatic fit, in words.
  std::string likelihood;  ///< Likewise.
  Index n_centers = 0;
  double alpha = 0;
  Index merged_rows = 0;  ///< Rows that repeated another, where every row is a center.
  Index outliers = 0;     ///< Rows set aside for their wild targets.
  std::optional<double> training_rmse;
  /// Leave-one-out or held-out: the RMSE, or a classifier's error rate.
  std::optional<double> validation_error;
  std::optional<double> validation_log_loss;  ///< A classifier's, on the same rows.
  std::vector<double> feature_importances;    ///< They sum to 1, unless the network is constant.
  Index iterations = 1;                       ///< Epochs or solver iterations; 1 for a direct solve.
  std::vector<double> loss_curve;
  std::vector<double> validation_curve;
  std::string stop_reason = "solved";
  /// Each way in which the result falls short of what was asked. Python issues them as warnings.
  std::vector<std::string> warnings;
};

/// Calls `visit(name, field)` on every field.
template <class AnyReport, class Visit>
void for_each_field(AnyReport& report, Visit visit) {
  visit("centers", report.centers);
  visit("basis", report.basis);
  visit("metric", report.metric);
  visit("penalty", report.penalty);
  visit("solver", report.solver);
  visit("refine", report.refine);
  visit("loss", report.loss);
  visit("link", report.link);
  visit("terms", report.terms);
  visit("likelihood", report.likelihood);
  visit("n_centers", report.n_centers);
  visit("alpha", report.alpha);
  visit("merged_rows", report.merged_rows);
  visit("outliers", report.outliers);
  visit("training_rmse", report.training_rmse);
  visit("validation_error", report.validation_error);
  visit("validation_log_loss", report.validation_log_loss);
  visit("feature_importances", report.feature_importances);
  visit("iterations", report.iterations);
  visit("loss_curve", report.loss_curve);
  visit("validation_curve", report.validation_curve);
  visit("stop_reason", report.stop_reason);
  visit("warnings", report.warnings);
}

struct Fitted {
  Network network;
  Report report;
};

}  // namespace rbfnet
