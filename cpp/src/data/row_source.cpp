#include "data/row_source.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"
#include "compute/parallel.hpp"
#include "model/encoding.hpp"
#include "model/link.hpp"

namespace rbfnet {
namespace {

// From the mean targets, which are 1 at a row's class and -1 elsewhere.
double share_of_class(const Survey& survey, Index label) {
  return class_share(std::span(survey.mean.data(), survey.mean.size()).last(survey.outputs), label);
}

// Raises each class to a few dozen of the `count` draws. Empty if all have as many.
std::vector<double> boosts_for_rare_classes(const Survey& survey, Index count) {
  constexpr double kLeastDraws = 64;
  constexpr double kRounding = 1e-13;
  if (survey.n_classes == 0) return {};
  const double least = std::min(kLeastDraws / static_cast<double>(count), 0.25 / static_cast<double>(survey.n_classes));
  std::vector<double> boosts(survey.n_classes, 1);
  for (Index label = 0; label < survey.n_classes; ++label) {
    const double share = share_of_class(survey, label);
    if (share > kRounding && share < least) boosts[label] = least / share;
  }
  if (std::ranges::max(boosts) == 1) boosts.clear();
  return boosts;
}

}  // namespace

double mass_of(const Survey& survey, const Draw& draw) {
  double boost = 1;
  for (Index label = 0; label < std::ssize(draw.boosts); ++label)
    boost += (draw.boosts[label] - 1) * share_of_class(survey, label);
  return boost * survey.weight + draw.floor * static_cast<double>(survey.rows);
}

Sample RowSource::sample(Index count, std::uint64_t seed) const {
  std::vector<double> boosts = boosts_for_rare_classes(survey(), count);
  const double mean_weight = survey().weight / static_cast<double>(survey().rows);
  return sample({.count = count, .floor = mean_weight, .boosts = std::move(boosts), .seed = seed});
}

Sample RowSource::sample_by_weight(Index count, std::uint64_t seed) const {
  return sample({.count = count, .seed = seed});
}

Sample RowSource::sample(Draw draw) const {
  draw.everything = survey().rows <= draw.count;
  draw.total_mass = mass_of(survey(), draw);
  Sample drawn = this->draw(draw);
  drawn.complete = draw.everything;
  return drawn;
}

void require_usable(const Survey& survey, std::span<const std::string> names) {
  require(survey.rows > 0, "there is nothing to fit: X has no rows, or every sample_weight is zero");
  require(std::isfinite(survey.weight), "the sum of sample_weight overflows: scale it down");
  for (Index k = 0; k < survey.mean.size(); ++k) {
    const bool representable = std::isfinite(survey.scatter[k]) &&
                               (survey.low[k] == survey.high[k] || survey.high[k] - survey.low[k] > 1e-140);
    require(representable, "the squares of ",
            k < survey.features ? column_label(names, k) : column_label({}, k - survey.features),
            k < survey.features ? " of X" : " of y", " are beyond the range of float64: change its units");
  }
}

LocalRows::LocalRows(const Dataset& data, const Reading& reading)
    : LocalRows([data](const auto& visit) { visit(data); }, reading) {
  whole_ = data;
}

LocalRows::LocalRows(BlockSource blocks, const Reading& reading)
    : blocks_([blocks = std::move(blocks)](const auto& visit) {
        const CallersCode callers;
        blocks([&](const Dataset& block) {
          callers.resume([&] {
            visit(block);
            poll();
          });
        });
      }) {
  take_survey(reading);
}

LocalRows::LocalRows(const LocalRows& source, Transform transform)
    : blocks_([&source, transform = std::move(transform)](const auto& visit) {
        source.for_each_block([&](const Dataset& block) { transform(block, visit); });
      }) {
  take_survey({});
}

std::unique_ptr<RowSource> LocalRows::adjusted(const Adjustment& adjustment) const {
  return std::make_unique<LocalRows>(*this, std::bind_front(for_each_adjusted, adjustment));
}

std::unique_ptr<RowSource> LocalRows::encoded(const Encoder& encoder) const {
  return std::make_unique<LocalRows>(*this, [encoder](const Dataset& block, const auto& visit) {
    for_each_slice(block, count_features(encoder), [&](Dataset slice) {
      const Matrix features = rbfnet::encoded(encoder, slice.x);
      slice.x = features;
      visit(slice);
    });
  });
}

void LocalRows::take_survey(const Reading& reading) {
  blocks_([&](const Dataset& block) {
    if (block.rows() > 0) survey_.add(rbfnet::survey(block, rows_, reading));
    rows_ += block.rows();
  });
  require_usable(survey_, reading.names);
}

void LocalRows::for_each_block(const std::function<void(const Dataset&)>& visit) const {
  constexpr const char* kChanged = "the source of blocks must give the same rows each time it is called";
  Index rows = 0;
  blocks_([&](const Dataset& block) {
    if (block.rows() == 0) return;
    require(block.x.cols() == survey_.features && block.n_outputs() == survey_.outputs, kChanged);
    visit(block);
    rows += block.rows();
  });
  require(rows == rows_, kChanged);
}

Sample LocalRows::draw(const Draw& draw) const {
  std::vector<Sample> parts;
  double mass_before = 0;
  for_each_block([&](const Dataset& block) {
    parts.push_back(draw_from(block, draw, mass_before));
    if (draw.is_even(block)) {
      mass_before += static_cast<double>(block.rows()) * draw.mass(block, 0);
    } else {
      for (Index i = 0; i < block.rows(); ++i) mass_before += draw.mass(block, i);
    }
  });
  return concatenate(std::move(parts));
}

Dense<> LocalRows::gram(const Design& design) const {
  Dense<> sum = Dense<>::Zero(design.columns(), design.columns());
  for_each_block([&](const Dataset& block) { add_to_gram(design, block, sum); });
  return sum;
}

Dense<> LocalRows::factor(const Design& design) const {
  Dense<> lower = Dense<>::Zero(design.columns(), design.columns());
  for_each_block([&](const Dataset& block) { add_to_factor(design, block, lower); });
  return lower;
}

Dense<> LocalRows::normal_product(const Design& design, const NormalProduct& product) const {
  Dense<> sum = Dense<>::Zero(design.unknowns() + 1, design.outputs());
  for_each_block([&](const Dataset& block) { add_to_normal_product(design, block, product, sum); });
  return sum;
}

}  // namespace rbfnet
