#include "data/sharded_rows.hpp"

#include "compute/parallel.hpp"
#include "model/encoding.hpp"
#include "model/file/records.hpp"
#include "model/parameter_list.hpp"

namespace rbfnet {
namespace {

enum class Topic { survey, draw, gram, factor, normal_product };
constexpr auto names_of(Topic) { return std::array{"survey", "draw", "gram", "factor", "normal_product"}; }

void for_each_record(Is<Survey> auto& survey, auto visit) {
  visit("rows", survey.rows);
  visit("weight", survey.weight);
  visit("features", survey.features);
  visit("outputs", survey.outputs);
  visit("n_classes", survey.n_classes);
  visit("precision", survey.precision);
  visit("gaps", survey.gaps);
  visit("mean", survey.mean);
  visit("scatter", survey.scatter);
  visit("low", survey.low);
  visit("high", survey.high);
}

void for_each_record(Is<Draw> auto& draw, auto visit) {
  visit("everything", draw.everything);
  visit("count", draw.count);
  visit("total_mass", draw.total_mass);
  visit("floor", draw.floor);
  visit("boosts", draw.boosts);
  visit("seed", draw.seed);
}

void for_each_record(Is<Sample> auto& sample, auto visit) {
  visit("x", sample.x);
  visit("y", sample.y);
  visit("weights", sample.weights);
  visit("groups", sample.groups);
}

// Its pilot goes as the message's network.
void for_each_record(Is<Adjustment> auto& adjustment, auto visit) {
  visit("outputs", adjustment.outputs);
  visit("low", adjustment.low);
  visit("high", adjustment.high);
  visit("likelihood", adjustment.likelihood);
}

// The hidden layer goes as a network without outputs.
void for_each_record(Is<Design> auto& design, auto visit) {
  visit("intercept", design.intercept);
  visit("activation_offsets", design.activation_offsets);
  visit("target_offsets", design.target_offsets);
  visit("further", design.further);
}

void for_each_record(Is<NormalProduct> auto& product, auto visit) {
  visit("coefficients", product.coefficients);
  visit("with_targets", product.with_targets);
  visit("precision", product.precision);
}

void for_each_record(Is<Dense<>> auto& statistic, auto visit) { visit("statistic", statistic); }

template <class Value>
void write(ModelFile& message, const Value& value) {
  for_each_record(value, [&]<class Field>(const char* key, const Field& field) {
    if constexpr (std::derived_from<Field, Eigen::EigenBase<Field>>) {
      message.set(key, to_matrix(field));
    } else if constexpr (ParameterGroup<Field>) {
      write_group(message, key, field);
    } else {
      RecordWriter{message}(key, field);
    }
  });
}

template <class Value>
Value read(const ModelFile& message) {
  Value value;
  for_each_record(value, [&]<class Field>(const char* key, Field& field) {
    if constexpr (std::derived_from<Field, Eigen::EigenBase<Field>>) {
      field = to_dense(message.get<Matrix>(key));
    } else if constexpr (ParameterGroup<Field>) {
      read_group(message, key, field);
    } else {
      RecordReader{message}(key, field);
    }
  });
  return value;
}

ModelFile on_topic(Topic topic, ModelFile message = {}) {
  RecordWriter{message}("topic", topic);
  return message;
}

Topic topic_of(const ModelFile& message) { return parse<Topic>("topic", message.get_one<std::string>("topic")); }

// What a shard's mass follows from: its rows, weight and mean targets.
std::vector<double> summary_of(const Survey& shard) {
  std::vector<double> summary{static_cast<double>(shard.rows), shard.weight};
  for (const double mean : shard.mean.tail(shard.outputs)) summary.push_back(mean);
  return summary;
}

std::vector<Survey> from_summaries(const std::vector<double>& summaries, const Survey& whole) {
  std::vector<Survey> shards;
  for (Index at = 0; at < std::ssize(summaries); at += 2 + whole.outputs) {
    Survey& shard = shards.emplace_back();
    shard.rows = static_cast<Index>(summaries[at]);
    shard.weight = summaries[at + 1];
    shard.outputs = whole.outputs;
    shard.n_classes = whole.n_classes;
    shard.mean = as_vector(summaries).segment(at + 2, whole.outputs);
  }
  return shards;
}

ModelFile about_design(Topic topic, const Design& design) {
  NetworkParameters layer;
  layer.hidden = design.hidden;
  layer.weights = Matrix(design.centers(), 0);
  ModelFile question = on_topic(topic, ModelFile(Network(std::move(layer))));
  write(question, design);
  return question;
}

Dense<> statistic_of(const ModelFile& question, const Dataset& data) {
  auto design = read<Design>(question);
  design.hidden = question.network().parameters().hidden;
  if (topic_of(question) == Topic::normal_product) {
    Dense<> sum = Dense<>::Zero(design.unknowns() + 1, design.outputs());
    add_to_normal_product(design, data, read<NormalProduct>(question), sum);
    return sum;
  }
  Dense<> sum = Dense<>::Zero(design.columns(), design.columns());
  (topic_of(question) == Topic::gram ? add_to_gram : add_to_factor)(design, data, sum);
  return sum;
}

std::string answer(const ModelFile& question, const Dataset& data, Index position) {
  const Topic topic = topic_of(question);
  ModelFile answer = on_topic(topic);
  if (topic == Topic::survey) {
    const Survey found =
        survey(data, 0, {.gaps_allowed = true, .names = question.get<std::vector<std::string>>("names")});
    write(answer, found);
    answer.set("shards", summary_of(found));
  } else if (topic == Topic::draw) {
    write(answer,
          draw_from(data, read<Draw>(question), question.get<std::vector<double>>("masses_before").at(position)));
  } else {
    write(answer, statistic_of(question, data));
  }
  return answer.to_bytes();
}

// A preface is its length in decimal, a space, and its bytes.
std::string as_preface(const std::string& bytes) { return std::to_string(bytes.size()) + " " + bytes; }

std::string_view take_preface(std::string_view& bytes) {
  const std::size_t start = bytes.find(' ') + 1;
  const std::string_view preface = bytes.substr(start, std::stoull(std::string(bytes.substr(0, start))));
  bytes.remove_prefix(start + preface.size());
  return preface;
}

}  // namespace

// An encoder and an adjustment preface the question.
std::string answer_for_shard(std::string_view bytes, Dataset data, Index position) {
  const std::string_view encoder = take_preface(bytes);
  const std::string_view adjusting = take_preface(bytes);
  const ModelFile question = ModelFile::from_bytes(bytes);
  Matrix features;
  if (!encoder.empty())
    data.x = features = encoded(ModelFile::from_bytes(encoder).network().parameters().encoder, data.x);
  if (adjusting.empty()) return answer(question, data, position);

  const ModelFile message = ModelFile::from_bytes(adjusting);
  auto adjustment = read<Adjustment>(message);
  if (message.contains("network.weights")) adjustment.pilot = message.network();
  std::vector<Sample> parts{{.x = Matrix(0, 0), .y = Matrix(0, std::ssize(adjustment.outputs))}};
  for_each_adjusted(adjustment, data, [&](const Dataset& block) {
    parts.push_back(
        {.x = Matrix(block.rows(), 0), .y = block.y.copy(), .weights = {block.weights.begin(), block.weights.end()}});
  });
  const Sample whole = concatenate(std::move(parts));
  return answer(question, {.x = data.x, .y = whole.y, .weights = whole.weights}, position);
}

std::string merge_answers(std::string_view earlier_bytes, std::string_view later_bytes) {
  const ModelFile earlier = ModelFile::from_bytes(earlier_bytes);
  const ModelFile later = ModelFile::from_bytes(later_bytes);
  const Topic topic = topic_of(earlier);
  ModelFile merged = on_topic(topic);
  if (topic == Topic::survey) {
    auto both = read<Survey>(earlier);
    both.add(read<Survey>(later));
    write(merged, both);
    auto shards = earlier.get<std::vector<double>>("shards");
    std::ranges::copy(later.get<std::vector<double>>("shards"), std::back_inserter(shards));
    merged.set("shards", shards);
  } else if (topic == Topic::draw) {
    write(merged, concatenate({read<Sample>(earlier), read<Sample>(later)}));
  } else if (topic == Topic::factor) {
    auto lower = read<Dense<>>(earlier);
    merge_factors(lower, read<Dense<>>(later));
    write(merged, lower);
  } else {
    write(merged, Dense<>(read<Dense<>>(earlier) + read<Dense<>>(later)));
  }
  return merged.to_bytes();
}

ShardedRows::ShardedRows(Ask ask, std::vector<std::string> names, std::string encoder, std::string adjustment)
    : ask_(std::move(ask)), encoder_(std::move(encoder)), adjustment_(std::move(adjustment)) {
  ModelFile question = on_topic(Topic::survey);
  question.set("names", names);
  const ModelFile answer = this->ask(question);
  survey_ = read<Survey>(answer);
  shards_ = from_summaries(answer.get<std::vector<double>>("shards"), survey_);
  require_usable(survey_, names);
}

ModelFile ShardedRows::ask(const ModelFile& question) const {
  const CallersCode callers;
  return ModelFile::from_bytes(ask_(as_preface(encoder_) + as_preface(adjustment_) + question.to_bytes()));
}

std::unique_ptr<RowSource> ShardedRows::adjusted(const Adjustment& adjustment) const {
  ModelFile message = adjustment.pilot ? ModelFile(*adjustment.pilot) : ModelFile();
  write(message, adjustment);
  return std::make_unique<ShardedRows>(ask_, std::vector<std::string>(), encoder_, message.to_bytes());
}

// The encoder goes in a network with one unit and no outputs.
std::unique_ptr<RowSource> ShardedRows::encoded(const Encoder& encoder) const {
  NetworkParameters carrier;
  carrier.hidden.centers = Matrix(1, count_features(encoder));
  carrier.hidden.widths = {1};
  carrier.weights = Matrix(1, 0);
  carrier.encoder = encoder;
  return std::make_unique<ShardedRows>(ask_, std::vector<std::string>(),
                                       ModelFile(Network(std::move(carrier))).to_bytes());
}

Sample ShardedRows::draw(const Draw& draw) const {
  ModelFile question = on_topic(Topic::draw);
  write(question, draw);
  std::vector<double> before{0};
  for (const Survey& shard : shards_) before.push_back(before.back() + mass_of(shard, draw));
  question.set("masses_before", before);
  return read<Sample>(ask(question));
}

Dense<> ShardedRows::gram(const Design& design) const { return read<Dense<>>(ask(about_design(Topic::gram, design))); }

Dense<> ShardedRows::factor(const Design& design) const {
  return read<Dense<>>(ask(about_design(Topic::factor, design)));
}

Dense<> ShardedRows::normal_product(const Design& design, const NormalProduct& product) const {
  ModelFile question = about_design(Topic::normal_product, design);
  write(question, product);
  return read<Dense<>>(ask(question));
}

}  // namespace rbfnet
