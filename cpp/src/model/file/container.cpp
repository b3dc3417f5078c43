// The bytes of a model file: a header, named records and a checksum.
#include <algorithm>
#include <bit>

#include "base/checks.hpp"
#include "model/file/checksum.hpp"
#include "rbfnet/model_file.hpp"

namespace rbfnet {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied to the file as they lie in memory");

constexpr std::string_view kMagic = "\x89RBFNET\n";
constexpr std::uint32_t kVersion = 4;
constexpr std::uint8_t kMatrixType = 3;
constexpr std::size_t kPiece = 1U << 22U;  // stays in cache between the checksum and the disk

// A file has the lowest version that holds its network, so that older releases read what they can.
std::uint32_t version_of(const ModelFile& file) {
  constexpr std::array kSinceVersion2{"network.terms", "network.log_links", "network.recipe.parts"};
  constexpr std::array kSinceVersion3{"network.columns", "network.encoder.embeddings", "network.ensembles",
                                      "network.multilabel"};
  const auto has = [&](const char* key) { return file.contains(key); };
  if (has("network.cells")) return 4;
  const char* projection = "network.encoder.projection";
  if (std::ranges::any_of(kSinceVersion3, has) || (has(projection) && !file.get<Matrix>(projection).empty())) return 3;
  return std::ranges::any_of(kSinceVersion2, has) ? 2 : 1;
}

class Writer {
 public:
  explicit Writer(const ModelFile::Sink& sink) : sink_(sink) {}

  template <class Number>
  void numbers(const Number* values, std::size_t count) {
    const std::string_view bytes(reinterpret_cast<const char*>(values), count * sizeof(Number));
    for (std::size_t at = 0; at < bytes.size(); at += kPiece) {
      checksum_.add(bytes.substr(at, kPiece));
      sink_(bytes.substr(at, kPiece));
    }
  }
  template <class Number>
  void number(Number value) {
    numbers(&value, 1);
  }
  void put(const std::string& value) {
    number<std::uint64_t>(value.size());
    numbers(value.data(), value.size());
  }
  template <class Element>
  void put(const std::vector<Element>& values) {
    number<std::uint64_t>(values.size());
    if constexpr (std::is_arithmetic_v<Element>) {
      numbers(values.data(), values.size());
    } else {
      for (const Element& value : values) put(value);
    }
  }
  void put(const Matrix& values) {
    number<std::uint64_t>(values.rows());
    number<std::uint64_t>(values.cols());
    numbers(values.data(), values.size());
  }
  void put(const ModelFile::SharedMatrix& values) { put(*values); }
  void finish() { number(checksum_.value()); }

 private:
  const ModelFile::Sink& sink_;
  Checksum checksum_;
};

// Checks each length against the bytes that remain before it allocates.
class Reader {
 public:
  Reader(const ModelFile::Source& source, std::size_t size) : source_(source), rest_(size) {}

  bool at_checksum() const { return rest_ == sizeof(std::uint32_t); }
  void finish() {
    const std::uint32_t found = checksum_.value();
    expect(number<std::uint32_t>() == found, "its checksum does not match");
  }

  template <class Number>
  Number number() {
    Number value{};
    fill(&value, 1);
    return value;
  }
  std::string string(std::size_t size) {
    std::string value(size, ' ');
    fill(value.data(), size);
    return value;
  }
  std::string string() { return string(count(1)); }

  ModelFile::Record record() {
    const auto type = number<std::uint8_t>();
    expect(type <= kMatrixType, "a record has an unknown type");
    switch (type) {
      case 0:
        return numbers<std::int64_t>();
      case 1:
        return numbers<double>();
      case 2:
        return strings();
      default:
        return matrix();
    }
  }

 private:
  static void expect(bool holds, const char* fault = "a record runs past its end") {
    if (!holds) throw BadModelFile(text("the model file is damaged or cut short: ", fault));
  }
  template <class Number>
  void fill(Number* values, std::size_t count) {
    const std::size_t size = count * sizeof(Number);
    expect(size <= rest_);
    rest_ -= size;
    for (std::size_t at = 0; at < size; at += kPiece) {
      const std::span piece(reinterpret_cast<char*>(values) + at, std::min(kPiece, size - at));
      source_(piece);
      checksum_.add({piece.data(), piece.size()});
    }
  }
  std::size_t count(std::size_t bytes_each) {
    const auto size = number<std::uint64_t>();
    expect(size <= rest_ / bytes_each);
    return size;
  }
  template <class Number>
  std::vector<Number> numbers() {
    std::vector<Number> values(count(sizeof(Number)));
    fill(values.data(), values.size());
    return values;
  }
  std::vector<std::string> strings() {
    std::vector<std::string> values(count(sizeof(std::uint64_t)));
    for (std::string& value : values) value = string();
    return values;
  }
  Matrix matrix() {
    constexpr std::uint64_t kLongestSide = 0x7fffffff;
    const auto rows = number<std::uint64_t>();
    const auto cols = number<std::uint64_t>();
    expect(rows <= kLongestSide && cols <= kLongestSide && rows * cols <= rest_ / sizeof(double));
    Matrix values(static_cast<Index>(rows), static_cast<Index>(cols));
    fill(values.data(), values.size());
    return values;
  }

  const ModelFile::Source& source_;
  std::size_t rest_;
  Checksum checksum_;
};

}  // namespace

const ModelFile::Record& ModelFile::record(const std::string& name) const {
  const auto found = records_.find(name);
  if (found == records_.end()) throw BadModelFile("the model file has no record '" + name + "'");
  return found->second;
}

void ModelFile::encode(const Sink& sink) const {
  Writer writer(sink);
  writer.numbers(kMagic.data(), kMagic.size());
  writer.number(version_of(*this));
  for (const auto& [name, value] : records_) {
    writer.put(name);
    writer.number(std::min(static_cast<std::uint8_t>(value.index()), kMatrixType));
    std::visit([&](const auto& content) { writer.put(content); }, value);
  }
  writer.finish();
}

ModelFile ModelFile::decode(const Source& source, std::size_t size) {
  Reader reader(source, size);
  if (size < kMagic.size() || reader.string(kMagic.size()) != kMagic) {
    throw BadModelFile("this is not an rbfnet model file");
  }
  if (const auto version = reader.number<std::uint32_t>(); version > kVersion || version == 0) {
    throw BadModelFile(text("the model file has format version ", version, ", and this release reads up to ", kVersion,
                            ": it is damaged, or needs a newer rbfnet"));
  }
  ModelFile file;
  while (!reader.at_checksum()) {
    const std::string name = reader.string();
    file.set(name, reader.record());
  }
  reader.finish();
  return file;
}

std::string ModelFile::to_bytes() const {
  std::string bytes;
  encode([&](std::string_view piece) { bytes += piece; });
  return bytes;
}

ModelFile ModelFile::from_bytes(std::string_view bytes) {
  const auto next = [&](std::span<char> piece) { bytes.remove_prefix(bytes.copy(piece.data(), piece.size())); };
  return decode(next, bytes.size());
}

}  // namespace rbfnet
