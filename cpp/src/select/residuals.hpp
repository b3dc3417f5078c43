// What held-out errors say of a model, and of two models side by side.
#pragma once

#include "solve/held_out.hpp"

namespace rbfnet {

/// The held-out errors of every row of a least-squares problem, from its points' `left_out`.
struct Residuals {
  Residuals(const Table& working, const LeftOut& left_out, Unseen unseen);

  HeldOut held_out;
  Dense<> errors;        ///< Rows x outputs.
  Dense<> standardized;  ///< Each over its deviation under the model, up to a factor. 0 for a row set aside.
  Eigen::ArrayXd weights;

  /// For each output, the weighted mean of the squared errors.
  Eigen::ArrayXd mean_squares() const;
  /// Of the standardized errors' sizes: 3 for one normal output.
  double kurtosis() const;
};

/// Like squared errors, their sum is least at the true mean.
Eigen::ArrayXd poisson_deviances(const Eigen::ArrayXd& targets, const Eigen::ArrayXd& means);

/// The sum of `losses` less that of `others`, in standard errors of their paired differences.
double excess_loss(const Eigen::ArrayXd& losses, const Eigen::ArrayXd& others);

/// For each column of `points`, how alike the residuals (points x outputs) of neighbours in its order are,
/// in standard errors.
Vector serial_correlations(const Dense<>& points, const Dense<>& residuals);

}  // namespace rbfnet
