// Fields to and from a model file's records. An object lists its fields once, as calls of
// visit(name, field), and passes a RecordWriter or a RecordReader as `visit`.
#pragma once

#include <type_traits>
#include <utility>

#include "rbfnet/model_file.hpp"

namespace rbfnet {

/// Takes whatever a record holds, and single numbers, strings and named enums.
struct RecordWriter {
  ModelFile& file;

  template <class Field>
  void operator()(const std::string& key, const Field& field) const {
    if constexpr (std::is_enum_v<Field>) {
      (*this)(key, name(field));
    } else if constexpr (std::is_integral_v<Field>) {
      file.set(key, std::vector{static_cast<std::int64_t>(field)});
    } else if constexpr (std::is_same_v<Field, double> || std::is_same_v<Field, std::string>) {
      file.set(key, std::vector<Field>{field});
    } else if constexpr (std::is_same_v<Field, Labels>) {
      std::visit([&](const auto& labels) { file.set(key, labels); }, field);
    } else {
      file.set(key, field);
    }
  }
};

struct RecordReader {
  const ModelFile& file;

  template <class Field>
  void operator()(const std::string& key, Field& field) const {
    if constexpr (std::is_enum_v<Field>) {
      field = parse<Field>(key, file.get_one<std::string>(key));
    } else if constexpr (std::is_integral_v<Field>) {
      const auto stored = file.get_one<std::int64_t>(key);
      field = static_cast<Field>(stored);
      if (static_cast<std::int64_t>(field) != stored) throw BadModelFile("the record '" + key + "' is out of range");
    } else if constexpr (std::is_same_v<Field, double> || std::is_same_v<Field, std::string>) {
      field = file.get_one<Field>(key);
    } else if constexpr (std::is_same_v<Field, Labels>) {
      read_labels(key, field);
    } else {
      field = file.get<Field>(key);
    }
  }

 private:
  void read_labels(const std::string& key, Labels& labels) const {
    const ModelFile::Record& record = file.record(key);
    if (std::holds_alternative<std::vector<std::int64_t>>(record)) {
      labels = file.get<std::vector<std::int64_t>>(key);
    } else if (std::holds_alternative<std::vector<double>>(record)) {
      labels = file.get<std::vector<double>>(key);
    } else {
      labels = file.get<std::vector<std::string>>(key);
    }
  }
};

/// A Kernel or a Likelihood under `key`, as it would be among a network's records.
template <class Group>
void write_group(ModelFile& file, const std::string& key, const Group& group);
template <class Group>
void read_group(const ModelFile& file, const std::string& key, Group& group);

/// Returns build(), reporting a std::invalid_argument as a fault of the file.
template <class Build>
auto from_file(Build build) {
  try {
    return build();
  } catch (const std::invalid_argument& error) {
    throw BadModelFile(std::string("the model file is inconsistent: ") + error.what());
  }
}

}  // namespace rbfnet
