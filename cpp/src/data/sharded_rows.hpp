// Rows held in shards on other machines. Questions and answers travel as bytes, so whatever
// carries them needs to know nothing of their content.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "data/row_source.hpp"
#include "rbfnet/model_file.hpp"

namespace rbfnet {

/// The answer of the shard at `position`, whose rows are `data`. Errors count rows within it.
std::string answer_for_shard(std::string_view bytes, Dataset data, Index position);

/// The answer for the rows of both, those of `earlier` coming first.
std::string merge_answers(std::string_view earlier, std::string_view later);

class ShardedRows final : public RowSource {
 public:
  /// Has every shard answer the question, and returns the answers merged in order.
  using Ask = std::function<std::string(const std::string& question)>;

  /// Surveys the shards, whose columns have these names and may have gaps.
  ShardedRows(Ask ask, std::vector<std::string> names, std::string encoder = {}, std::string adjustment = {});

  const Survey& survey() const override { return survey_; }
  std::unique_ptr<RowSource> adjusted(const Adjustment& adjustment) const override;
  std::unique_ptr<RowSource> encoded(const Encoder& encoder) const override;
  Dense<> gram(const Design& design) const override;
  Dense<> factor(const Design& design) const override;
  Dense<> normal_product(const Design& design, const NormalProduct& product) const override;

 private:
  Sample draw(const Draw& draw) const override;
  ModelFile ask(const ModelFile& question) const;

  Ask ask_;
  // Each as the bytes that precede every question, or empty.
  std::string encoder_;
  std::string adjustment_;
  Survey survey_;
  std::vector<Survey> shards_;  ///< Only what mass_of() reads.
};

}  // namespace rbfnet
