#include "train/fit/feature_rows.hpp"

#include "base/checks.hpp"
#include "encode/projection.hpp"
#include "model/encoding.hpp"
#include "model/link.hpp"

namespace rbfnet {
namespace {

// A start that has no recipe keeps its units, and so the features that they lie in.
bool keeps_encoder(const FitOptions& options, const Recipe& recipe) { return options.start && recipe.parts.empty(); }

Encoder encoder_of_start(const FitOptions& options, Index columns) {
  const NetworkParameters& start = options.start->parameters();
  require(count_columns(start) == columns, "the network to start from has ", count_columns(start),
          " features, but X has ", columns);
  require(start.columns == options.columns, "a warm start needs the columns and the levels of the last fit");
  Encoder encoder = start.encoder;
  encoder.unseen_variances = {};
  return encoder;
}

}  // namespace

FeatureRows::FeatureRows(const RowSource& source, const Sample& sample, const Recipe& recipe, FitOptions& options) {
  const Survey& survey = source.survey();
  if (keeps_encoder(options, recipe)) learned_.encoder = encoder_of_start(options, survey.features);
  if (!survey.gaps && options.columns.empty() && recipe.features.empty() && learned_.encoder.is_plain()) {
    learned_ = {};
    rows_ = &source;
    sample_ = &sample;
    return;
  }
  if (learned_.encoder.typical.empty()) {
    learned_ = learn_features(sample, options, recipe, recipe.parts.empty() && !asks_for_whole_model(options));
  } else {
    learned_.x = encoded(learned_.encoder, sample.x);
  }
  own_sample_ = {
      .x = learned_.x, .y = sample.y, .weights = sample.weights, .complete = sample.complete, .groups = sample.groups};
  encode_options(options);
  // Rows outside the sample could not be given held-out features.
  if (sample.complete || learned_.held_out) {
    own_sample_.complete = true;
    for (Index i = 0; i < sample.rows() && survey.n_classes > 0; ++i)
      labels_.push_back(static_cast<std::int32_t>(best_class({sample.y.row(i), sample.y.row(i + 1)})));
    Dataset data = own_sample_.view();
    data.labels = labels_;
    data.n_classes = survey.n_classes;
    hold(data);
  } else if (const auto whole = source.in_memory(); whole && Settings(options, survey).refines()) {
    learned_.x = encoded(learned_.encoder, whole->x);
    hold(*whole);
  } else {
    own_rows_ = source.encoded(learned_.encoder);
    rows_ = own_rows_.get();
  }
}

FeatureRows::FeatureRows(const Dataset& data, const Recipe& recipe, FitOptions& options) {
  require_no_infinity(data.x, options.feature_names);
  if (keeps_encoder(options, recipe)) {
    learned_.encoder = encoder_of_start(options, data.x.cols());
    learned_.x = encoded(learned_.encoder, data.x);
  } else {
    learned_ = learn_projection(data, recipe.n_features, options.seed);
  }
  if (options.scaling == Scaling::automatic) options.scaling = Scaling::none;
  encode_options(options);
  hold(data);
}

void FeatureRows::hold(Dataset data) {
  data.x = learned_.x;
  own_rows_ = std::make_unique<LocalRows>(data);
  rows_ = own_rows_.get();
}

void FeatureRows::encode_options(FitOptions& options) {
  if (!options.centers.empty()) options.centers = encoded(learned_.encoder, options.centers);
  if (!options.unlabelled.empty()) options.unlabelled = unlabelled_ = encoded(learned_.encoder, options.unlabelled);
}

}  // namespace rbfnet
