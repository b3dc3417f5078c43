// A learner's state to and from a model file. Each part lists its state once, in a template
// for_each_record(self, visit). Reading fills storage that is already sized, and checks every value.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "base/checks.hpp"
#include "model/file/records.hpp"

namespace rbfnet {

/// `rows` runs of `count` values, `stride` apart.
template <class Value>
struct Runs {
  Value* data;
  Index count;
  Index rows = 1;
  Index stride = 0;
};
template <class Value>
Runs(Value*, Index) -> Runs<Value>;
template <class Value>
Runs(Value*, Index, Index, Index) -> Runs<Value>;

struct StateWriter {
  ModelFile& file;
  std::string prefix;

  StateWriter within(const std::string& part) const { return {file, prefix + part + "."}; }

  template <class Field>
  void operator()(const std::string& key, const Field& field) const {
    RecordWriter{file}(prefix + key, field);
  }
  template <class Value>
  void operator()(const std::string& key, const std::optional<Value>& field) const {
    (*this)(key, field.value());
  }
  void operator()(const std::string& key, Runs<const double> runs) const {
    (*this)(key, DataView(runs.data, runs.rows, runs.count, runs.stride, 1).copy());
  }
};

struct StateReader {
  const ModelFile& file;
  std::string prefix;

  StateReader within(const std::string& part) const { return {file, prefix + part + "."}; }

  /// A vector keeps its length, and an integer counts something.
  template <class Field>
  void operator()(const std::string& key, Field& field) const {
    Field stored{};
    RecordReader{file}(prefix + key, stored);
    if constexpr (std::is_same_v<Field, std::vector<double>>) {
      require(stored.size() == field.size(), prefix, key, " has the wrong length");
      require_finite(stored, prefix + key);
    } else if constexpr (std::is_same_v<Field, double>) {
      require(std::isfinite(stored), prefix, key, " is not finite");
    } else if constexpr (std::is_signed_v<Field>) {
      require(stored >= 0 && stored < (std::int64_t{1} << 62), prefix, key, " is out of range");
    }
    field = std::move(stored);
  }
  template <class Value>
  void operator()(const std::string& key, std::optional<Value>& field) const {
    (*this)(key, field.emplace());
  }
  void operator()(const std::string& key, Runs<double> runs) const {
    const Matrix& stored = matrix(key, runs.rows, runs.count);
    for (Index i = 0; i < runs.rows; ++i) std::copy_n(stored.row(i), runs.count, runs.data + i * runs.stride);
  }

  const Matrix& matrix(const std::string& key, Index rows, Index cols) const {
    const auto& stored = file.get<Matrix>(prefix + key);
    require(stored.rows() == rows && stored.cols() == cols, prefix, key, " has the wrong shape");
    require_finite(stored, prefix + key);
    return stored;
  }
};

}  // namespace rbfnet
