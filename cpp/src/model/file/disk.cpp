// Model files on disk.
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <random>

#include "base/checks.hpp"
#include "rbfnet/model_file.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rbfnet {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Close>;

#ifdef _WIN32
File create(const fs::path& path) { return File(_wfopen(path.c_str(), L"wbx")); }
bool sync(std::FILE* file) { return _commit(_fileno(file)) == 0; }
#else
File create(const fs::path& path) { return File(std::fopen(path.c_str(), "wbx")); }
bool sync(std::FILE* file) { return fsync(fileno(file)) == 0; }
#endif

void check(bool succeeded, const char* action, const fs::path& path) {
  if (!succeeded) throw fs::filesystem_error(action, path, std::error_code(errno, std::generic_category()));
}

}  // namespace

void ModelFile::write(const fs::path& path) const {
  const fs::file_status old = fs::status(path);  // throws on a loop of links
  fs::path target = path;                        // A link is written through, even if its target is new.
  while (fs::is_symlink(target)) target = target.parent_path() / fs::read_symlink(target);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    const auto cause = fs::is_directory(old) ? std::errc::is_a_directory : std::errc::not_supported;
    throw fs::filesystem_error("cannot save the model", path, std::make_error_code(cause));
  }
  const fs::path draft = target.parent_path() / text(".rbfnet-", std::hex, std::random_device()(), ".tmp");
  File file = create(draft);
  check(file != nullptr, "cannot save the model", path);
  try {
    if (fs::exists(old)) fs::permissions(draft, old.permissions());
    encode([&](std::string_view piece) {
      check(std::fwrite(piece.data(), 1, piece.size(), file.get()) == piece.size(), "cannot save the model", path);
    });
    check(std::fflush(file.get()) == 0 && sync(file.get()), "cannot save the model", path);
    file.reset();
    fs::rename(draft, target);
  } catch (...) {
    file.reset();
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

ModelFile ModelFile::read(const fs::path& path) {
  // The size of the open file: a save may be replacing the one at `path`.
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const std::streamoff size = file.tellg();
  check(file.seekg(0).good(), "cannot read the model", path);
  const auto next = [&](std::span<char> piece) {
    file.read(piece.data(), std::ssize(piece));
    if (file.eof()) throw BadModelFile("the model file was cut short while it was being read");
    check(file.good(), "cannot read the model", path);
  };
  return decode(next, size);
}

void save(const Network& network, const fs::path& path) { ModelFile(network).write(path); }

Network load(const fs::path& path) { return ModelFile::read(path).network(); }

}  // namespace rbfnet
