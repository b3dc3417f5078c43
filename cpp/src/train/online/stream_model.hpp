// What an OnlineLearner asks of the model behind it, and what those models share.
#pragma once

#include <memory>

#include "rbfnet/online.hpp"

namespace rbfnet {

/// What may change in mid-stream.
struct Rates {
  double learning;
  double forgetting;
  bool operator==(const Rates&) const = default;
};

/// Rows reach it checked, and under FlushSubnormals. Only network() and write() may allocate.
class StreamModel {
 public:
  struct Shape {
    Index features = 0;
    Index outputs = 0;
    Index classes = 0;
    bool takes_weights = false;
  };

  explicit StreamModel(Shape shape) : shape_(shape) {}
  StreamModel(const StreamModel&) = delete;
  StreamModel& operator=(const StreamModel&) = delete;
  virtual ~StreamModel() = default;

  const Shape& shape() const { return shape_; }
  virtual Index n_centers() const = 0;
  virtual std::string rule() const = 0;
  /// Multiply-adds a row, roughly.
  virtual Index cost() const = 0;

  /// Throws if some row, though finite, is beyond this model.
  virtual void check(const DataView& /*x*/) {}
  virtual void learn(const Dataset& rows, Index first, Index count) = 0;
  virtual void predict(const double* x, double* y) = 0;
  virtual Rates rates() const = 0;
  /// Empty is the default.
  virtual void set_learning_rate(std::optional<double> rate) = 0;
  virtual void set_forgetting(double forgetting) = 0;

  /// A model with the same options, which starts from `start`. Only fixed units have one.
  virtual std::unique_ptr<StreamModel> restarted(const Network& /*start*/) const { return nullptr; }

  virtual NetworkParameters network() const = 0;
  /// Adds what the network's own records leave out.
  virtual void write(ModelFile& file, const SaveOptions& options) const = 0;

 private:
  Shape shape_;
};

std::unique_ptr<StreamModel> make_ran(Index features, Index outputs, const RanOptions& options);
std::unique_ptr<StreamModel> read_ran(const ModelFile& file);
std::unique_ptr<StreamModel> make_fixed_units(const Network& start, const WeightOptions& options);
std::unique_ptr<StreamModel> read_fixed_units(const ModelFile& file);

/// Returns the rate, or throws unless it is above 0.
double checked_learning_rate(double rate);
/// Returns the factor, or throws unless it is in (0, 1].
double checked_forgetting(double forgetting);

inline constexpr Index kMostCenters = 1'000'000;
/// Larger values are refused, since products of them could overflow.
inline constexpr double kLargestValue = 1e100;

}  // namespace rbfnet
