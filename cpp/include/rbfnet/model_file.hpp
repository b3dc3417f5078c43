// Saving and loading. docs/model-file.md gives the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rbfnet/errors.hpp"
#include "rbfnet/network.hpp"

namespace rbfnet {

/// Replaces the file atomically: after a failure the old one is whole.
void save(const Network& network, const std::filesystem::path& path);

/// The network in any model file, whichever language or class saved it.
Network load(const std::filesystem::path& path);

/// The content of a model file: named arrays of numbers or text, and nothing that can run.
class ModelFile {
 public:
  /// A matrix that is not copied in. It reads back as a Matrix.
  using SharedMatrix = std::shared_ptr<const Matrix>;
  using Record =
      std::variant<std::vector<std::int64_t>, std::vector<double>, std::vector<std::string>, Matrix, SharedMatrix>;

  ModelFile() = default;
  explicit ModelFile(const Network& network) { set_network(network); }
  void set_network(const Network& network);
  Network network() const&;
  /// Moves the matrices out.
  Network network() &&;

  void set(const std::string& name, Record value) { records_[name] = std::move(value); }
  bool contains(const std::string& name) const { return records_.contains(name); }
  /// Throws BadModelFile if the record is missing or, below, of another type or size.
  const Record& record(const std::string& name) const;
  template <class Value>
  const Value& get(const std::string& name) const {
    if (const auto* value = std::get_if<Value>(&record(name))) return *value;
    if constexpr (std::same_as<Value, Matrix>) {
      if (const auto* shared = std::get_if<SharedMatrix>(&record(name))) return **shared;
    }
    throw BadModelFile("the model file's record '" + name + "' has the wrong type");
  }
  template <class Element>
  const Element& get_one(const std::string& name) const {
    const auto& values = get<std::vector<Element>>(name);
    if (values.size() != 1) throw BadModelFile("the model file's record '" + name + "' must hold one value");
    return values.front();
  }

  std::string to_bytes() const;
  static ModelFile from_bytes(std::string_view bytes);
  void write(const std::filesystem::path& path) const;
  static ModelFile read(const std::filesystem::path& path);

  /// The bytes a piece at a time, for any other medium. A source fills the span that it is given.
  using Sink = std::function<void(std::string_view)>;
  using Source = std::function<void(std::span<char>)>;
  void encode(const Sink& sink) const;
  static ModelFile decode(const Source& source, std::size_t size);

 private:
  std::map<std::string, Record> records_;
};

}  // namespace rbfnet
