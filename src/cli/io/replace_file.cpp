#include "cli/io/replace_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "cli/format/errors.hpp"

namespace rubynode::cli {
namespace {

// Beside its target, because a rename cannot cross file systems. It is gone unless it was moved.
class TemporaryFile {
 public:
  explicit TemporaryFile(const std::filesystem::path& folder)
      : path_(folder / ".rubynode-XXXXXX"), descriptor_(mkstemp(path_.data())) {}
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    if (descriptor_ < 0) return;
    close(descriptor_);
    if (!moved_) unlink(path_.c_str());
  }

  // False, with errno set, if a step fails.
  bool become(const std::filesystem::path& target, std::string_view text, const struct stat& like) {
    if (descriptor_ < 0) return false;
    while (!text.empty()) {
      const ssize_t count = write(descriptor_, text.data(), text.size());
      if (count < 0 && errno != EINTR) return false;
      if (count > 0) text.remove_prefix(static_cast<std::size_t>(count));
    }
    // Only root may give a file away, but anyone may give it to a group of theirs.
    [[maybe_unused]] const bool same_owner = fchown(descriptor_, like.st_uid, like.st_gid) == 0 ||
                                             fchown(descriptor_, static_cast<uid_t>(-1), like.st_gid) == 0;
    constexpr mode_t kPermissions = 07777;
    moved_ = fchmod(descriptor_, like.st_mode & kPermissions) == 0 && fsync(descriptor_) == 0 &&
             std::rename(path_.c_str(), target.c_str()) == 0;
    return moved_;
  }

 private:
  std::string path_;
  int descriptor_;
  bool moved_ = false;
};

}  // namespace

void replace_file(const std::string& path, std::string_view text) {
  std::error_code error;
  const std::filesystem::path target = std::filesystem::canonical(path, error);
  if (error) throw system_failure(path, error.value());
  struct stat status {};
  if (stat(target.c_str(), &status) != 0) throw system_failure(path, errno);
  if (!S_ISREG(status.st_mode)) throw Failure(path + ": not a regular file");
  TemporaryFile file(target.parent_path());
  if (!file.become(target, text, status)) throw system_failure(path, errno);
}

}  // namespace rubynode::cli
