// All that a batch fit may ask of its rows. Every answer is a sum over blocks, so the rows can be
// in memory, on disk or on other machines.
#pragma once

#include <memory>
#include <optional>

#include "data/adjustment.hpp"
#include "data/design.hpp"
#include "data/sample.hpp"
#include "data/survey.hpp"

namespace rbfnet {

class RowSource {
 public:
  RowSource() = default;
  RowSource(const RowSource&) = delete;
  RowSource& operator=(const RowSource&) = delete;
  virtual ~RowSource() = default;

  /// Of at least one row.
  virtual const Survey& survey() const = 0;
  /// The rows, if they are all in memory.
  virtual std::optional<Dataset> in_memory() const { return std::nullopt; }

  /// Every row if there are at most `count`, else a Draw of `count` in which neither a few heavy
  /// rows crowd out the rest, nor a rare class goes missing. Not merged.
  Sample sample(Index count, std::uint64_t seed) const;
  /// Likewise, but drawn in proportion to weight alone, so that the drawn rows weigh the same.
  Sample sample_by_weight(Index count, std::uint64_t seed) const;

  /// The same rows, seen through an adjustment. It refers to this.
  virtual std::unique_ptr<RowSource> adjusted(const Adjustment& adjustment) const = 0;
  /// Likewise, with the encoder's features in place of the columns.
  virtual std::unique_ptr<RowSource> encoded(const Encoder& encoder) const = 0;

  // The statistics of design.hpp, over all rows.
  virtual Dense<> gram(const Design& design) const = 0;
  virtual Dense<> factor(const Design& design) const = 0;
  virtual Dense<> normal_product(const Design& design, const NormalProduct& product) const = 0;

 protected:
  virtual Sample draw(const Draw& draw) const = 0;

 private:
  Sample sample(Draw draw) const;
};

/// The mass of the rows that have this survey.
double mass_of(const Survey& survey, const Draw& draw);

/// Throws unless a fit can be made from rows with this survey.
void require_usable(const Survey& survey, std::span<const std::string> names);

/// Rows on this machine. Construction surveys them, and so throws on bad data.
class LocalRows final : public RowSource {
 public:
  explicit LocalRows(const Dataset& data, const Reading& reading = {});
  explicit LocalRows(BlockSource blocks, const Reading& reading = {});
  /// Calls `visit` on what a block becomes.
  using Transform = std::function<void(const Dataset& block, const std::function<void(const Dataset&)>& visit)>;
  LocalRows(const LocalRows& source, Transform transform);

  const Survey& survey() const override { return survey_; }
  std::optional<Dataset> in_memory() const override { return whole_; }
  std::unique_ptr<RowSource> adjusted(const Adjustment& adjustment) const override;
  std::unique_ptr<RowSource> encoded(const Encoder& encoder) const override;
  Dense<> gram(const Design& design) const override;
  Dense<> factor(const Design& design) const override;
  Dense<> normal_product(const Design& design, const NormalProduct& product) const override;

 private:
  Sample draw(const Draw& draw) const override;
  void take_survey(const Reading& reading);
  void for_each_block(const std::function<void(const Dataset&)>& visit) const;

  BlockSource blocks_;
  std::optional<Dataset> whole_;
  Survey survey_;
  Index rows_ = 0;
};

}  // namespace rbfnet
