// From the rows as they were given to the rows of features that the layers are fitted to.
#pragma once

#include "encode/features.hpp"
#include "train/fit/settings.hpp"

namespace rbfnet {

/// It refers to the source.
class FeatureRows {
 public:
  /// `sample` is the source's working sample. Given centers and unlabelled rows in `options` become features too.
  FeatureRows(const RowSource& source, const Sample& sample, const Recipe& recipe, FitOptions& options);
  /// For rows that are mostly zeros. Its sample is empty until it is drawn.
  FeatureRows(const Dataset& data, const Recipe& recipe, FitOptions& options);
  FeatureRows(FeatureRows&&) = delete;

  void draw(Index count, std::uint64_t seed) { own_sample_ = rows_->sample(count, seed); }
  const RowSource& rows() const { return *rows_; }
  /// The features of the sample's rows, in the same order.
  const Sample& sample() const { return *sample_; }
  const Encoder& encoder() const { return learned_.encoder; }
  const std::vector<std::int64_t>& features() const { return learned_.features; }

 private:
  void hold(Dataset data);
  void encode_options(FitOptions& options);

  LearnedFeatures learned_;
  Sample own_sample_;
  const Sample* sample_ = &own_sample_;
  std::vector<std::int32_t> labels_;
  Matrix unlabelled_;
  std::unique_ptr<RowSource> own_rows_;
  const RowSource* rows_ = nullptr;
};

}  // namespace rbfnet
