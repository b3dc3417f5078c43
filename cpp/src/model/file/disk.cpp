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
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

namespace rbfnet {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Close>;

constexpr const char* kCannotSave = "cannot save the model";

void check(bool succeeded, const char* action, const fs::path& path) {
  if (!succeeded) throw fs::filesystem_error(action, path, std::error_code(errno, std::generic_category()));
}

#ifdef _WIN32

File create(const fs::path& path, bool /*is_private*/) { return File(_wfopen(path.c_str(), L"wbx")); }
bool sync(std::FILE* file) { return _commit(_fileno(file)) == 0; }
bool may_write(const fs::path& path) { return _waccess(path.c_str(), 2) == 0; }
void copy_access(const fs::path& /*old*/, std::FILE* /*draft*/) {}  // A new file takes its folder's.

#else

File create(const fs::path& path, bool is_private) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666);
  return File(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
}
bool sync(std::FILE* file) { return fsync(fileno(file)) == 0; }
bool may_write(const fs::path& path) { return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0; }

// An errno whose message gives the way out.
struct OwnerError final : std::error_category {
  const char* name() const noexcept override { return "rbfnet"; }
  std::string message(int /*code*/) const override {
    return "A new file could not keep this one's owner and group, so remove it first or save elsewhere";
  }
  std::error_condition default_error_condition(int code) const noexcept override {
    return {code, std::generic_category()};
  }
};

// The owner, the group, the mode and Linux's access control list.
void copy_access(const fs::path& old, std::FILE* draft) {
  const int descriptor = fileno(draft);
  struct stat wanted = {};
  struct stat found = {};
  check(stat(old.c_str(), &wanted) == 0 && fstat(descriptor, &found) == 0, kCannotSave, old);
  const bool same_owners = found.st_uid == wanted.st_uid && found.st_gid == wanted.st_gid;
  if (!same_owners && fchown(descriptor, wanted.st_uid, wanted.st_gid) != 0) {
    static const OwnerError category;
    throw fs::filesystem_error(kCannotSave, old, std::error_code(EPERM, category));
  }
#ifdef __linux__
  constexpr const char* kList = "system.posix_acl_access";
  std::string list(XATTR_SIZE_MAX, '\0');
  if (const ssize_t size = getxattr(old.c_str(), kList, list.data(), list.size()); size > 0) {
    check(fsetxattr(descriptor, kList, list.data(), size, 0) == 0, kCannotSave, old);
  } else {
    fremovexattr(descriptor, kList);  // any that the folder gave it
  }
#endif
  check(fchmod(descriptor, wanted.st_mode & 07777U) == 0, kCannotSave, old);
}

#endif

// Renaming needs only the folder's permission, so it would replace anything. Read-only binds root too.
void require_replaceable(const fs::path& path, const fs::file_status& status) {
  const auto refuse = [&](std::errc cause) { throw fs::filesystem_error(kCannotSave, path, make_error_code(cause)); };
  constexpr auto kWritable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::is_directory(status)) refuse(std::errc::is_a_directory);
  if (!fs::is_regular_file(status)) refuse(std::errc::not_supported);
  if ((status.permissions() & kWritable) == fs::perms::none) refuse(std::errc::permission_denied);
  check(may_write(path), kCannotSave, path);
}

}  // namespace

void ModelFile::write(const fs::path& path) const {
  const fs::file_status old = fs::status(path);  // throws on a loop of links
  fs::path target = path;                        // A link is written through, even if its target is new.
  while (fs::is_symlink(target)) target = target.parent_path() / fs::read_symlink(target);
  if (fs::exists(old)) require_replaceable(path, old);
  const fs::path draft = target.parent_path() / text(".rbfnet-", std::hex, std::random_device()(), ".tmp");
  File file = create(draft, fs::exists(old));
  check(file != nullptr, kCannotSave, path);
  try {
    if (fs::exists(old)) copy_access(path, file.get());
    encode([&](std::string_view piece) {
      check(std::fwrite(piece.data(), 1, piece.size(), file.get()) == piece.size(), kCannotSave, path);
    });
    check(std::fflush(file.get()) == 0 && sync(file.get()), kCannotSave, path);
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
