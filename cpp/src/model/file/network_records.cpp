// A network's records in a model file. A member of a group is "group.member". A list of groups is a
// count, and then "list.0", "list.1" and so on.
#include <algorithm>

#include "base/checks.hpp"
#include "model/file/records.hpp"
#include "model/parameter_list.hpp"

namespace rbfnet {
namespace {

// A file holds these groups only if the network has them, and a reader knows by this member.
constexpr const char* marker_of(const Warp& /*warp*/) { return ".reaches"; }
constexpr const char* marker_of(const ErrorBars& /*bars*/) { return ".noise"; }
constexpr const char* marker_of(const Recipe& /*recipe*/) { return ".parts"; }
constexpr const char* marker_of(const Encoder& /*encoder*/) { return ".typical"; }
bool is_empty(const Encoder& encoder) { return encoder.typical.empty(); }
bool is_empty(const Warp& warp) { return warp.reaches.empty(); }
bool is_empty(const ErrorBars& bars) { return bars.noise.empty(); }
bool is_empty(const Recipe& recipe) { return recipe.parts.empty(); }

// A file holds these only if they are not empty or false.
bool is_optional(std::string_view key) {
  return key == "network.multilabel" || key == "network.recipe.features" || key == "network.recipe.ensemble";
}

// Several groups often have the same points. All but the first then hold that record's name.
bool holds_points(std::string_view key) { return key.ends_with(".centers") || key.ends_with(".anchors"); }

class NetworkWriter {
 public:
  /// The `owner` holds the matrices that are written, and the file shares it.
  NetworkWriter(ModelFile& file, std::shared_ptr<const void> owner) : file_(file), owner_(std::move(owner)) {}

  template <class Field>
  void write(const std::string& key, const Field& field) {
    if constexpr (ParameterGroup<Field>) {
      if constexpr (requires { marker_of(field); }) {
        if (is_empty(field)) return;
      }
      for_each_member(field, [&](const char* name, const auto& member) { write(key + "." + name, member); });
    } else if constexpr (ParameterGroups<Field>) {
      if (!field.empty()) RecordWriter{file_}(key, field.size());
      for (std::size_t i = 0; i < field.size(); ++i) write(key + "." + std::to_string(i), field[i]);
    } else if (!is_optional(key) || field != Field{}) {
      RecordWriter{file_}(key, field);
    }
  }

  void write(const std::string& key, const Matrix& matrix) {
    if (holds_points(key) && !matrix.empty()) {
      const auto same = std::ranges::find_if(points_, [&](const auto& earlier) { return *earlier.second == matrix; });
      if (same != points_.end()) return RecordWriter{file_}(key, same->first);
      points_.emplace_back(key, &matrix);
    }
    file_.set(key, ModelFile::SharedMatrix(owner_, &matrix));
  }

 private:
  ModelFile& file_;
  std::shared_ptr<const void> owner_;
  std::vector<std::pair<std::string, const Matrix*>> points_;
};

class NetworkReader {
 public:
  NetworkReader(const ModelFile& file, std::span<const std::string> skipped) : file_(file), skipped_(skipped) {}

  template <class Field>
  void read(const std::string& key, Field& field) {
    if constexpr (ParameterGroup<Field>) {
      if constexpr (requires { marker_of(field); }) {
        if (!file_.contains(key + marker_of(field))) return;
      }
      for_each_member(field, [&](const char* name, auto& member) { read(key + "." + name, member); });
    } else if constexpr (ParameterGroups<Field>) {
      std::uint32_t count = 0;
      if (file_.contains(key)) RecordReader{file_}(key, count);
      // One at a time, so that a false count fails at a missing record and not in an allocation.
      for (std::uint32_t i = 0; i < count; ++i) read(key + "." + std::to_string(i), field.emplace_back());
    } else if (!is_optional(key) || file_.contains(key)) {
      RecordReader{file_}(key, field);
    }
  }

  void read(const std::string& key, Matrix& matrix) {
    if (std::ranges::find(skipped_, key) != skipped_.end()) return;
    if (!holds_points(key) || !std::holds_alternative<std::vector<std::string>>(file_.record(key))) {
      return RecordReader{file_}(key, matrix);
    }
    const auto& points = file_.get<Matrix>(file_.get_one<std::string>(key));
    shared_bytes_ += sizeof(double) * static_cast<double>(points.size());
    require_memory(shared_bytes_, "Loading this model", "Load it where there is more memory.");
    matrix = points;
  }

 private:
  const ModelFile& file_;
  std::span<const std::string> skipped_;
  double shared_bytes_ = 0;
};

// The matrices whose keys are `skipped` stay empty.
NetworkParameters read_parameters(const ModelFile& file, std::span<const std::string> skipped = {}) {
  NetworkParameters parameters;
  from_file([&] { NetworkReader(file, skipped).read("network", parameters); });
  return parameters;
}

Network network_of(NetworkParameters parameters) {
  if (parameters.weights.rows() == 0) throw BadModelFile("the model file's network has no weights");
  return from_file([&] { return Network(std::move(parameters)); });
}

}  // namespace

template <class Group>
void write_group(ModelFile& file, const std::string& key, const Group& group) {
  const auto copy = std::make_shared<const Group>(group);
  NetworkWriter(file, copy).write(key, *copy);
}

template <class Group>
void read_group(const ModelFile& file, const std::string& key, Group& group) {
  NetworkReader(file, {}).read(key, group);
}

template void write_group(ModelFile&, const std::string&, const Kernel&);
template void write_group(ModelFile&, const std::string&, const Likelihood&);
template void read_group(const ModelFile&, const std::string&, Kernel&);
template void read_group(const ModelFile&, const std::string&, Likelihood&);

void ModelFile::set_network(const Network& network) {
  std::erase_if(records_, [](const auto& record) { return record.first.starts_with("network."); });
  NetworkWriter(*this, std::make_shared<Network>(network)).write("network", network.parameters());
}

Network ModelFile::network() const& { return network_of(read_parameters(*this)); }

// The main layer's matrices are taken last, since other records may name them.
Network ModelFile::network() && {
  const std::array<std::string, 3> keys{"network.centers", "network.mixing", "network.weights"};
  NetworkParameters parameters = read_parameters(*this, keys);
  const std::array matrices{&parameters.hidden.centers, &parameters.hidden.input.mixing, &parameters.weights};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (std::holds_alternative<Matrix>(record(keys[i]))) {
      std::swap(*matrices[i], std::get<Matrix>(records_[keys[i]]));
    } else {
      *matrices[i] = get<Matrix>(keys[i]);
    }
  }
  return network_of(std::move(parameters));
}

}  // namespace rbfnet
