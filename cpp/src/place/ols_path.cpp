#include "place/ols_path.hpp"

#include <numeric>

#include "base/checks.hpp"
#include "compute/linalg/linalg.hpp"
#include "compute/simd/stepwise.hpp"
#include "compute/tiles/tile.hpp"

namespace rbfnet {
namespace {

// Shares of a squared norm. Below the first, a downdated norm has too few digits to rank by.
// Below the second, a column is as good as a combination of those chosen.
constexpr double kWorn = 1e-12;
constexpr double kDependent = 1e-22;
// Columns that are stored together.
constexpr Index kStoreGroup = 48;

// out[unit * stride + row] = roots[row] * activation
void fill_columns(const HiddenLayer& units, const Matrix& x, const Vector& roots, double* out, Index stride) {
  for_each_activation_run(PackedLayer<double>(units), x, [&](Index j, Index first, const double* values, Index count) {
    Eigen::Map<Vector>(out + j * stride + first, count) =
        Eigen::Map<const Vector>(values, count).cwiseProduct(roots.segment(first, count));
  });
}

// A pass that waits on memory is worth sharing out sooner than its multiply-adds suggest.
Index streaming_task(Index total, Index cost) { return task_size(total, 16 * cost, kPad); }

}  // namespace

HiddenLayer some_units(const HiddenLayer& layer, std::span<const Index> units) {
  HiddenLayer some{
      .centers = Matrix(std::ssize(units), layer.centers.cols()), .basis = layer.basis, .input = layer.input};
  for (Index j = 0; j < std::ssize(units); ++j) {
    std::copy_n(layer.centers.row(units[j]), layer.centers.cols(), some.centers.row(j));
    some.widths.push_back(layer.widths[units[j]]);
  }
  return some;
}

OlsPath::OlsPath(const HiddenLayer& candidates, Sample sample, Sample held, const Settings& settings)
    : candidates_(&candidates),
      sample_(std::move(sample)),
      held_(std::move(held)),
      settings_(settings),
      roots_(as_vector(sample_.weights).cwiseSqrt()),
      // An odd number of cache lines keeps the columns from sharing cache sets.
      stride_(round_up(sample_.rows() + (settings.alpha > 0 ? settings.most : 0), 4 * kPad) + 2 * kPad) {
  const Index count = candidates.centers.rows();
  const Index outputs = sample_.y.cols();
  require_memory(static_cast<double>(stride_) * static_cast<double>(4 * count + 8 * settings.most),
                 text("Selecting up to ", settings.most, " centers from ", sample_.rows(), " rows"),
                 "Ask for fewer centers.");
  basis_ = Buffer<double>(stride_ * (settings.most + 1));
  residuals_ = Buffer<double>(stride_ * outputs);
  stored_ = Buffer<float>(stride_ * count);
  stored_scales_ = full_norms_ = stored_norms_ = norms_ = Vector::Zero(count);
  products_ = Dense<>::Zero(count, outputs);
  available_.assign(count, 1);

  const Vector held_roots = as_vector(held_.weights).cwiseSqrt();
  Columns targets(residuals_.data(), stride_, outputs);
  targets.setZero().topRows(sample_.rows()) = roots_.asDiagonal() * to_dense(sample_.y);
  held_residuals_ = held_.rows() > 0 ? Dense<>(held_roots.asDiagonal() * to_dense(held_.y)) : Dense<>(0, outputs);
  least_error_ = 1e-29 * targets.squaredNorm();
  if (settings.intercept) {
    Eigen::Map<Vector>(basis_.data(), stride_).setZero().head(sample_.rows()) = roots_;
    extend_basis(roots_.norm(), held_roots);
  }
  store_candidates(true);
}

Index OlsPath::height() const {
  const Index penalty_rows = settings_.alpha > 0 ? std::min(std::ssize(chosen_) + 1, settings_.most) : 0;
  return round_up(sample_.rows() + penalty_rows, kPad);
}

void OlsPath::store_candidates(bool first_time) {
  std::vector<Index> live;
  for (Index j = 0; j < std::ssize(available_); ++j) {
    if (available_[j] != 0) live.push_back(j);
  }
  const StepwiseKernels& simd = stepwise();
  const Index rows = height();
  const Index tasks = ceil_div(std::ssize(live), kStoreGroup);
  parallel_ranges(std::ssize(live), kStoreGroup * ceil_div(tasks, 16), [&](Index from, Index total) {
    Buffer<double> storage(stride_ * std::min(total, kStoreGroup));
    for (Index first = from; first < from + total; first += kStoreGroup) {
      const auto group = std::span(live).subspan(first, std::min(kStoreGroup, from + total - first));
      Columns columns(storage.data(), stride_, std::ssize(group));
      columns.bottomRows(stride_ - sample_.rows()).setZero();
      fill_columns(some_units(*candidates_, group), sample_.x, roots_, storage.data(), stride_);
      // The first time there is at most the intercept to take out, which is quicker a column at a time.
      for (Index round = 0; round < 2 && !first_time; ++round) {
        multiply(-1, basis(), Op::none, product(basis(), Op::transpose, columns), Op::none, 1, columns);
      }
      for (Index i = 0; i < columns.cols(); ++i) {
        const Index j = group[i];
        double* column = &columns(0, i);
        if (first_time) full_norms_[j] = simd.dot(column, column, rows) + settings_.alpha;
        if (first_time && rank_ > 0)
          simd.add_scaled(-simd.dot(basis_.data(), column, rows), basis_.data(), rows, column);
        const double norm = simd.dot(column, column, rows);
        available_[j] = static_cast<char>(norm > 0 && norm + settings_.alpha > kDependent * full_norms_[j]);
        stored_scales_[j] = std::sqrt(norm);
        stored_norms_[j] = norms_[j] =
            norm * simd.narrow(column, norm > 0 ? 1 / stored_scales_[j] : 0, stride_, &stored_[j * stride_]) +
            settings_.alpha;
        for (Index k = 0; k < products_.cols(); ++k) {
          simd.project_floats(&stored_[j * stride_], stride_, 1, &residuals_[k * stride_], rows, &products_(j, k));
          products_(j, k) *= stored_scales_[j];
        }
      }
      poll();
    }
  });
  stored_rank_ = rank_;
}

// -1 if there is none. The error that a unit removes is |its products|^2 / its norm.
Index OlsPath::best_candidate() {
  Index best = -1;
  Index worn = 0;
  Index sound = 0;
  double most = 0;
  const Vector gains = products_.rowwise().squaredNorm().cwiseQuotient(norms_);
  for (Index j = 0; j < gains.size(); ++j) {
    if (available_[j] == 0) continue;
    const bool is_worn = norms_[j] < kWorn * stored_norms_[j];
    ++(is_worn ? worn : sound);
    if (!is_worn && gains[j] > most) std::tie(best, most) = std::pair(j, gains[j]);
  }
  if (4 * worn <= sound || stored_rank_ == rank_) return best;
  store_candidates(false);
  return best_candidate();
}

// Returns the column's coordinates in the basis. A round that cancels much is repeated.
Vector OlsPath::orthogonalize(double* column) {
  constexpr double kCancelled = 1e-2;
  const StepwiseKernels& simd = stepwise();
  const Index rows = height();
  Vector coordinates = Vector::Zero(rank_);
  Vector part(rank_);
  for (Index round = 0; round < 2; ++round) {
    const double before = simd.dot(column, column, rows);
    parallel_ranges(rank_, streaming_task(rank_, rows), [&](Index first, Index count) {
      simd.project(&basis_[first * stride_], stride_, count, column, rows, &part[first]);
    });
    parallel_ranges(rows, std::max(streaming_task(rows, rank_), Index{512}), [&](Index first, Index count) {
      simd.subtract(&basis_[first], stride_, rank_, part.data(), count, column + first);
    });
    coordinates += part;
    if (simd.dot(column, column, rows) > kCancelled * before) break;
  }
  return coordinates;
}

// Normalises the column after the basis and takes it out of the residuals. Returns their coordinates along it.
Vector OlsPath::extend_basis(double norm, Vector held_column) {
  const StepwiseKernels& simd = stepwise();
  ++rank_;
  basis().col(rank_ - 1) /= norm;
  const double* column = &basis_[(rank_ - 1) * stride_];
  Vector explained(sample_.y.cols());
  for (Index k = 0; k < explained.size(); ++k) {
    explained[k] = simd.dot(column, &residuals_[k * stride_], stride_);
    simd.add_scaled(-explained[k], column, stride_, &residuals_[k * stride_]);
  }
  held_column /= norm;
  held_residuals_ -= held_column * explained.transpose();
  held_basis_.push_back(std::move(held_column));
  return explained;
}

void OlsPath::downdate(const Vector& explained) {
  const double* column = &basis_[(rank_ - 1) * stride_];
  const Index count = norms_.size();
  const Index rows = height();
  const Index step = streaming_task(count, rows);
  const Index tasks = ceil_div(count, step);
  Vector along(count);
  parallel_for(tasks, [&](Index task) {
    // Alternate directions, so that each pass starts on what the last left in cache.
    const Index first = step * (rank_ % 2 == 0 ? task : tasks - 1 - task);
    stepwise().project_floats(&stored_[first * stride_], stride_, std::min(step, count - first), column, rows,
                              &along[first]);
  });
  along.array() *= stored_scales_.array();
  norms_ -= along.cwiseAbs2();
  products_ -= along * explained.transpose();
}

bool OlsPath::add(Index candidate) {
  available_[candidate] = 0;
  const HiddenLayer unit = some_units(*candidates_, std::span(&candidate, 1));
  Eigen::Map<Vector> column(&basis_[rank_ * stride_], stride_);
  fill_columns(unit, sample_.x, roots_, column.setZero().data(), stride_);
  if (settings_.alpha > 0) column[sample_.rows() + std::ssize(chosen_)] = std::sqrt(settings_.alpha);
  const Vector coordinates = orthogonalize(column.data());
  const double norm = column.squaredNorm();
  if (!(norm > kDependent * full_norms_[candidate])) return false;

  Vector held_column(held_.rows());
  if (held_.rows() > 0) {
    fill_columns(unit, held_.x, as_vector(held_.weights).cwiseSqrt(), held_column.data(), held_.rows());
    for (Index i = 0; i < rank_; ++i) held_column -= coordinates[i] * held_basis_[i];
  }
  chosen_.push_back(candidate);
  const Vector explained = extend_basis(std::sqrt(norm), std::move(held_column));
  if (std::ssize(chosen_) < settings_.most) downdate(explained);
  return true;
}

bool OlsPath::add_best() {
  if (std::ssize(chosen_) == settings_.most || squared_error() <= least_error_) return false;
  for (Index best = best_candidate(); best >= 0; best = best_candidate()) {
    if (add(best)) return true;
  }
  return false;
}

}  // namespace rbfnet
