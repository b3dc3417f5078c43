// Model files: round trips, damage, and a fuzz of the reader.
#include "rbfnet/model_file.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <cstring>
#include <random>
#include <set>

#include "rbfnet/fit.hpp"
#include "rbfnet/interpolate.hpp"
#include "rbfnet/online.hpp"
#include "support.hpp"

namespace rbfnet::test {
namespace {

namespace fs = std::filesystem;

Network with_every_part() {
  NetworkParameters parameters;
  parameters.hidden = {.centers = {{0, 0}, {1, 1}, {2, 0}}, .widths = {1, 2, 3}, .basis = Basis::matern32};
  parameters.hidden.input = {.scales = {1, 0.5}, .mixing = {{1, 2}}};
  parameters.hidden.input.warp = {.origins = {0.5, 0}, .reaches = {2, 0}};
  parameters.hidden.normalize = true;
  parameters.weights = {{1}, {-2}, {3}};
  parameters.bias = {0.5};
  parameters.tail = {.degree = 2, .origin = {1, -1}, .axes = {{2, 1}}, .coefficients = {{1}, {2}}};
  parameters.classes = std::vector<std::string>{"no", "yes"};
  parameters.link.logits = {0, 3};
  parameters.feature_names = {"east", "north"};
  parameters.precision = Precision::float32;
  return Network(parameters);
}

Network fitted_regressor() {
  Random random(1);
  const Matrix x = uniform(random, 30, 2);
  const Matrix y = wave(x);
  FitOptions options;
  options.n_centers = 4;
  options.width_rule = WidthRule::max_distance;
  return fit(Dataset{.x = x, .y = y}, options).network;
}

// Replaces the last four bytes by the CRC-32 of the rest, computed bit by bit.
void repair_checksum(std::string& bytes) {
  if (bytes.size() < 4) return;
  std::uint32_t crc = 0xffffffff;
  for (const char *byte = bytes.data(), *end = byte + bytes.size() - 4; byte < end; ++byte) {
    crc ^= static_cast<std::uint8_t>(*byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xedb88320 : 0);
  }
  crc = ~crc;
  std::memcpy(&bytes[bytes.size() - 4], &crc, 4);
}

void mutate(std::string& bytes, Random& random) {
  constexpr std::array<std::uint64_t, 8> kCounts{0, 1, 2, 3, 0x7fffffff, 1ULL << 32U, 1ULL << 61U, ~0ULL};
  constexpr std::array kValues{0.0, -1.0, 1e308, -1e308, 5e-324, 1e-200, double{NAN}, double{INFINITY}};
  const Index at = random.below(std::ssize(bytes) - 8);
  switch (random.below(6)) {
    case 0:
      bytes[at] = static_cast<char>(random.next());
      break;
    case 1:
      bytes[at] = static_cast<char>(bytes[at] ^ (1 << random.below(8)));
      break;
    case 2:
      std::memcpy(&bytes[at], &kCounts[random.below(8)], 8);
      break;
    case 3:
      std::memcpy(&bytes[at], &kValues[random.below(8)], 8);
      break;
    case 4:
      bytes.erase(at, 1 + random.below(8));
      break;
    default:
      bytes.insert(at, bytes.substr(random.below(std::ssize(bytes)), random.below(64)));
  }
}

// A well-formed record of any type, size and content, which byte mutations seldom produce.
ModelFile::Record random_record(Random& random) {
  constexpr std::array kValues{0.0, 1.0, 2.0, -1.0, 0.5, 2147483647.0, 1e308, 1e-320};
  const double value = kValues[random.below(8)];
  switch (random.below(4)) {
    case 0:
      return std::vector(random.below(3), static_cast<std::int64_t>(std::min(value, 1e18)));
    case 1:
      return std::vector(random.below(5), value);
    case 2:
      return std::vector<std::string>(random.below(3), names_of(Basis{})[random.below(11)]);
    default:
      return random.below(8) == 0 ? Matrix(0x7fffffff, 0) : Matrix(random.below(5), random.below(4), value);
  }
}

std::vector<std::string> record_names(const std::string& bytes) {
  std::vector<std::string> names;
  for (const char* prefix : {"network.", "online.", "interpolator."}) {
    for (auto at = bytes.find(prefix); at != std::string::npos; at = bytes.find(prefix, at + 1)) {
      if (bytes[at - 1] == 0) names.push_back(bytes.substr(at, bytes[at - 8]));
    }
  }
  return names;
}

// Absurd weights or scales overflow on the way to a variance, which is refused.
template <class Work>
void unless_overflowing(Work work) {
  try {
    work();
  } catch (const std::invalid_argument& error) {
    if (std::string_view(error.what()).find(" contains ") == std::string_view::npos) throw;
  }
}

void use(const Network& network) {
  const Matrix x(3, network.n_features(), 0.5);
  std::vector<float> out(3 * (2 + network.n_centers() + network.n_outputs() * network.n_features()));
  network.predict(x);
  network.activations(x, out.data());
  network.gradient(x, out.data());
  if (network.n_classes() > 0 || network.parameters().multilabel) network.predict_proba(x, out.data());
  if (!network.parameters().encoder.typical.empty()) network.predict(Matrix(1, x.cols(), std::nan("")));
  if (!network.parameters().error_bars.noise.empty()) network.predict_interval(x);
  if (!network.parameters().uncertainties.empty()) unless_overflowing([&] { network.predict_interval(x); });
}

// Absurd centers put every row out of reach, which is refused.
template <class Work>
void unless_too_far(Work work) {
  try {
    work();
  } catch (const std::invalid_argument& error) {
    if (std::string_view(error.what()).find(" far from the ") == std::string_view::npos) throw;
  }
}

void use(OnlineLearner learner) {
  std::vector<double> y(learner.n_outputs(), 0.25);
  unless_too_far([&] {
    for (const double x : {0.5, 9.0}) learner.update(std::vector(learner.n_features(), x), y);
  });
  learner.predict(std::vector(learner.n_features(), 0.5), y);
}

void use(const Interpolator& interpolator) {
  unless_too_far([&] { interpolator.gradient(Matrix(2, interpolator.points().cols(), 0.5)); });
}

// A file must be refused, or give an object that is safe to use.
bool load_and_use(const std::string& bytes) {
  try {
    const ModelFile file = ModelFile::from_bytes(bytes);
    if (file.contains("online.rows_seen")) {
      use(OnlineLearner::from_file(file));
    } else if (file.contains("interpolator.points")) {
      use(Interpolator::from_file(file));
    } else {
      use(file.network());
    }
  } catch (const BadModelFile&) {
    return false;
  } catch (const NumericalError&) {  // Absurd but finite values may not be solvable.
    return false;
  } catch (const TooLarge&) {  // A learner's budget is refused before it is reserved.
    return false;
  }
  return true;
}

std::vector<std::string> files_to_mutate() {
  std::set<std::string> files{ModelFile(with_every_part()).to_bytes()};
  for (const auto& entry : fs::directory_iterator(RBFNET_GOLDEN)) {
    if (entry.path().extension() == ".rbf") files.insert(ModelFile::read(entry.path()).to_bytes());
  }
  return {files.begin(), files.end()};
}

TEST_CASE("a saved network comes back the same, replacing the old file and leaving no other") {
  const fs::path folder = fs::temp_directory_path() / ("rbfnet-test-" + std::to_string(std::random_device()()));
  fs::create_directory(folder);
  const Matrix x{{0.3, 0.7}, {5, -1}};
  for (const Network& network : {with_every_part(), fitted_regressor()}) {
    save(network, folder / "model.rbf");
    const Network loaded = load(folder / "model.rbf");
    CHECK(loaded.predict(x) == network.predict(x));
    CHECK((loaded.parameters().classes == network.parameters().classes));
    CHECK(loaded.parameters().link.logits == network.parameters().link.logits);
    CHECK(loaded.parameters().feature_names == network.parameters().feature_names);
    CHECK(loaded.parameters().precision == network.parameters().precision);
  }
  CHECK_THROWS_AS(save(with_every_part(), folder), std::system_error);
  CHECK_THROWS_AS(save(with_every_part(), folder / "missing" / "model.rbf"), std::system_error);
  CHECK_THROWS_AS(load(folder / "missing.rbf"), std::system_error);
  CHECK(fs::remove_all(folder) == 2);
}

TEST_CASE("setting a network leaves nothing of the last one") {
  ModelFile file(load(fs::path(RBFNET_GOLDEN) / "network_terms.rbf"));
  file.set_network(with_every_part());
  CHECK(file.to_bytes() == ModelFile(with_every_part()).to_bytes());
}

TEST_CASE("every truncation and every altered byte is noticed") {
  const std::string bytes = ModelFile(with_every_part()).to_bytes();
  Index accepted = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string altered = bytes;
    altered[at] = static_cast<char>(altered[at] ^ 0x10);
    accepted += Index{load_and_use(altered)} + Index{load_and_use(bytes.substr(0, at))};
  }
  CHECK(accepted == 0);

  std::string newer = bytes;
  newer[8] = 99;
  repair_checksum(newer);
  CHECK_THROWS_WITH_AS(ModelFile::from_bytes(newer), doctest::Contains("newer rbfnet"), BadModelFile);
}

TEST_CASE("fuzz: mutated files with a valid checksum are refused or safe") {
  const char* asked = std::getenv("RBFNET_FUZZ_ROUNDS");
  const Index rounds = asked != nullptr ? std::stoll(asked) : 5000;
  const std::vector<std::string> originals = files_to_mutate();
  Index accepted = 0;
  for (Index round = 0; round < rounds; ++round) {
    CAPTURE(round);
    Random random(round);
    std::string bytes = originals[random.below(std::ssize(originals))];
    if (round % 2 == 0) {
      for (Index left = random.below(3); left >= 0; --left) mutate(bytes, random);
      repair_checksum(bytes);
    } else {
      const std::vector<std::string> names = record_names(bytes);
      ModelFile file = ModelFile::from_bytes(bytes);
      for (Index left = random.below(2); left >= 0; --left) {
        file.set(names[random.below(std::ssize(names))], random_record(random));
      }
      bytes = file.to_bytes();
    }
    accepted += Index{load_and_use(bytes)};
  }
  CHECK(accepted > rounds / 100);
  CHECK(accepted < rounds / 2);
}

}  // namespace
}  // namespace rbfnet::test
