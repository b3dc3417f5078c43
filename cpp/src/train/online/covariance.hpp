// The uncertainty of a Kalman filter's parameters, which may come and go.
#pragma once

#include "base/buffer.hpp"
#include "train/online/state_records.hpp"

namespace rbfnet {

/// Held as U diag(d) U' with U unit upper triangular (Bierman, 1977), so that no rounding error
/// can make it indefinite. Only construction, writing and reading allocate.
class Covariance {
 public:
  explicit Covariance(Index capacity);

  Index size() const { return size_; }
  void clear() { size_ = 0; }
  /// Adds a parameter that is independent of the others. Forgetting may raise its entry of d to `cap`.
  void append(double variance, double cap);
  /// The same, before the parameter now at `position`.
  void insert(Index position, double variance, double cap);
  /// Drops a parameter. The covariance of the others stays as it was.
  void remove(Index parameter);

  /// Takes in a measurement of slopes'theta with variance `noise`, and returns the change in theta
  /// for each unit of error. Both arrays are padded with zeros to a multiple of kPad.
  const double* measure(const double* slopes, double noise);

  /// Divides d by `forgetting`. No entry rises above its cap, so directions that the rows do not
  /// excite cannot wind up. Since d[j] is the variance of parameter j given all later ones, and adds
  /// to that of all earlier ones, the parameters must be in falling order of their caps.
  void forget(double forgetting);

  void write(const StateWriter& out) const;
  /// The parameters must have been appended.
  void read(const StateReader& in);
  /// The same from a file whose parameter j is now parameter positions[j].
  void read_reordered(const StateReader& in, std::span<const Index> positions);
  /// Throws unless the file holds this many parameters. Call it before reserving for them.
  static void require_stored(const StateReader& in, Index size) { in.matrix("u", 1, size * (size - 1) / 2); }

 private:
  double* column(Index j);
  void reset(Index j);
  void add_outer_product(double share, double* a, Index count);

  Index size_ = 0;
  Buffer<double> u_;
  Buffer<double> d_;
  Buffer<double> caps_;  // how far forgetting may raise d
  Buffer<double> gain_;
};

}  // namespace rbfnet
