// An embedding's values as a linear function of the parameters that training moves.
#pragma once

#include "encode/bins.hpp"

namespace rbfnet {

/// A column for each parameter, or for each row of an embedding's values.
using Coordinates = Eigen::Matrix<float, kInputCoordinates, Eigen::Dynamic>;

/// A curve is a multiple of its input, softly clipped, plus a random walk over the knots, plus a value for gaps. Steps
/// of descent on the walk's increments move neighbouring knots together, so broad shapes are learned before detail.
/// Levels each have a value, plus a function of how common they are.
class InputBasis {
 public:
  /// The embedding has its knots, and these inputs on the training rows. A level's own value is multiplied by
  /// `freedom`.
  InputBasis(Embedding embedding, const std::vector<double>& inputs, double freedom);

  const Embedding& embedding() const { return embedding_; }
  Index rows() const { return std::ssize(embedding_.knots) + 1; }
  Index size() const { return trends_.rows() + amplitudes_.size(); }
  /// How many parameters share the gradient, in effect.
  Index effective_size() const;

  /// From independent values of variance 1.
  void shape_start(Eigen::Ref<Coordinates> parameters) const;
  /// A row that is asked about makes its level one more common than the training rows show.
  void tabulate(const Eigen::Ref<const Coordinates>& parameters, bool for_queries,
                Eigen::Ref<Coordinates> values) const;
  /// The transpose of tabulate().
  void pull_back(const Eigen::Ref<const Coordinates>& by_values, Eigen::Ref<Coordinates> by_parameters) const;

 private:
  void set_up_curve(const std::vector<double>& inputs);
  void set_up_levels(double freedom);
  bool is_curve() const { return embedding_.lookup == Lookup::curve; }

  Embedding embedding_;
  Vector counts_;
  Eigen::VectorXf shares_;  // of the knots, among the rows that are no gap
  Dense<float> trends_;     // functions x rows
  Dense<float> query_trends_;
  Eigen::VectorXf amplitudes_;  // of the walk's increments, or of the levels' own values
  Eigen::VectorXf closing_;     // each increment's part in closing a periodic walk, or zeros
};

}  // namespace rbfnet
