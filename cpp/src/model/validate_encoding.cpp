#include <cmath>

#include "model/encoding.hpp"
#include "model/requirements.hpp"
#include "model/validate.hpp"

namespace rbfnet {
namespace {

void validate_embedding(const Embedding& embedding, Index columns) {
  require_known(embedding.lookup, "lookup");
  require(
      embedding.column >= 0 && embedding.column < columns && embedding.other >= kNoColumn && embedding.other < columns,
      "column and other must be among the ", columns, " columns");
  require(std::isfinite(embedding.factor), "factor must be finite, not ", embedding.factor);
  require_non_negative(embedding.period, "period");
  if (embedding.lookup == Lookup::wave) return require_positive(embedding.period, "a wave's period");
  if (embedding.lookup == Lookup::identity) return require_shape(embedding.values, "values", 1, 1);
  require_finite(embedding.knots, "knots");
  require(!embedding.knots.empty() && is_increasing(embedding.knots), "there must be knots, and they must increase");
  require_shape(embedding.values, "values", std::ssize(embedding.knots) + 1,
                std::max<Index>(embedding.values.cols(), 1));
}

void validate_encoder(const Encoder& encoder, Index features, Index outputs) {
  const Index columns = std::ssize(encoder.typical);
  require_finite(encoder.typical, "typical");
  validate_each(encoder.embeddings, "embeddings", [&](const Embedding& one) { validate_embedding(one, columns); });
  require(encoder.embeddings.empty() || encoder.projection.empty(),
          "an encoder has embeddings or a projection, not both");
  if (!encoder.projection.empty()) require_shape(encoder.projection, "the projection", columns, features);
  require(columns == 0 || count_features(encoder) == features, "the encoder makes ", count_features(encoder),
          " features, but the centers have ", features);
  const Matrix& variances = encoder.unseen_variances;
  if (!variances.empty()) require_shape(variances, "unseen_variances", columns, outputs);
  for (Index i = 0; i < variances.size(); ++i) require_non_negative(variances.data()[i], "unseen_variances");
}

void validate_ensemble(const Ensemble& ensemble, const NetworkParameters& network) {
  const Index outputs = std::ssize(ensemble.outputs);
  require(outputs > 0 && !ensemble.inputs.empty() && !ensemble.members.empty(), "it needs outputs, inputs and members");
  require_positions(ensemble.outputs, "outputs", network.weights.cols());
  validate_each(ensemble.inputs, "inputs", [&](const Embedding& input) {
    validate_embedding(input, std::ssize(network.encoder.typical));
    require(count_coordinates(input) == kInputCoordinates * std::ssize(ensemble.members), "it must have ",
            kInputCoordinates, " coordinates for each member");
  });
  validate_each(ensemble.members, "members", [&](const Member& member) {
    const Index width = std::max<Index>(member.mixing.cols() / kEnsembleGroups, 1) * kEnsembleGroups;
    require_shape(member.mixing, "mixing", kInputCoordinates * std::ssize(ensemble.inputs), width);
    require_shape(member.centers, "centers", member.centers.rows(), width);
    require_shape(member.weights, "weights", outputs, member.centers.rows() * kEnsembleGroups + width);
  });
  if (ensemble.slopes.empty()) return;
  const Index features = network.hidden.centers.cols();
  require_shape(ensemble.slopes, "slopes", features, outputs);
  require_values(ensemble.low, "low", features, "feature");
  require_values(ensemble.high, "high", features, "feature");
  require(std::ranges::equal(ensemble.low, ensemble.high, std::less_equal()), "low must not be above high");
}

}  // namespace

void validate(const std::vector<Column>& columns, Index count) {
  require(columns.empty() || std::ssize(columns) == count, "there are ", count, " features, but ", columns.size(),
          " columns are described");
  validate_each(columns, "columns", [](const Column& column) {
    require_known(column.kind, "kind");
    require_non_negative(column.period, "period");
    require(column.is_category() ? column.period == 0 : column.levels.empty(),
            "only a category has levels, and it has no period");
    require(is_increasing(column.levels), "the levels must be distinct and in increasing order");
    require(static_cast<double>(column.levels.size()) + 2 < kKeyBase, "there are too many levels");
  });
}

void validate_encoding(const NetworkParameters& network) {
  validate(network.columns, std::ssize(network.encoder.typical));
  validate_encoder(network.encoder, network.hidden.centers.cols(), network.weights.cols());
  validate_each(network.ensembles, "ensembles", [&](const Ensemble& one) { validate_ensemble(one, network); });
  require(network.ensembles.empty() || network.encoder.projection.empty(),
          "a network with a projection cannot have ensembles");
}

}  // namespace rbfnet
