#include "cli/io/replace_file.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <map>
#include <tuple>

#include "cli/format/errors.hpp"
#include "cli/io/read_file.hpp"
#include "cli/io/streams.hpp"
#include "cli/io/temporary_file.hpp"

namespace rubynode::cli {
namespace {

// The ACL is one of them.
using ExtendedAttributes = std::map<std::string, std::string>;

class Replacement {
 public:
  explicit Replacement(const std::string& path) : path_(path) {
    std::error_code error;
    target_ = std::filesystem::canonical(path, error);
    check(error.value());
    status_ = status_now();
    if (!S_ISREG(status_.st_mode)) refuse("not a regular file");
    // A rename asks only the folder, and root is never refused.
    if ((status_.st_mode & S_IWUSR) == 0) refuse("the file is read-only");
    require(faccessat(AT_FDCWD, target_.c_str(), W_OK, AT_EACCESS) == 0);
  }

  void replace(std::string_view before, std::string_view after) const {
    TemporaryFile file(target_);
    require(file.descriptor().is_open());
    const int descriptor = file.descriptor().number();
    check(write_all(descriptor, after));
    // Only root may give a file away, but anyone may give it to a group of theirs.
    const bool same_owner = fchown(descriptor, status_.st_uid, status_.st_gid) == 0;
    [[maybe_unused]] const bool same_group =
        same_owner || fchown(descriptor, static_cast<uid_t>(-1), status_.st_gid) == 0;
    copy_attributes_to(file);
    require(fchmod(descriptor, status_.st_mode & (same_owner ? ALLPERMS : ACCESSPERMS)) == 0);
    require(fsync(descriptor) == 0);
    // Last of all, to leave another writer as little time as can be. Times alone are too coarse to tell.
    if (read_file(target_) != before || version(status_now()) != version(status_))
      refuse("the file has changed since it was read");
    require(file.replace_target());
  }

 private:
  static std::tuple<ino_t, mode_t, off_t, time_t, decltype(timespec::tv_nsec)> version(
      const struct stat& file) {
    return {file.st_ino, file.st_mode, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
  }

  [[nodiscard]] struct stat status_now() const {
    struct stat status {};
    require(lstat(target_.c_str(), &status) == 0);
    return status;
  }

  [[nodiscard]] ExtendedAttributes attributes_of(const std::string& file) const {
    const ssize_t size = listxattr(file.c_str(), nullptr, 0);
    if (size == 0 || (size < 0 && errno == ENOTSUP)) return {};
    std::string names(XATTR_LIST_MAX, '\0');
    names.resize(length(listxattr(file.c_str(), names.data(), names.size())));
    ExtendedAttributes attributes;
    for (std::size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
      std::string value(XATTR_SIZE_MAX, '\0');
      value.resize(length(getxattr(file.c_str(), &names[at], value.data(), value.size())));
      attributes.emplace(&names[at], value);
    }
    // The kernel's checksums belong to the contents.
    attributes.erase("security.ima");
    attributes.erase("security.evm");
    return attributes;
  }

  void copy_attributes_to(const TemporaryFile& file) const {
    const int descriptor = file.descriptor().number();
    const ExtendedAttributes wanted = attributes_of(target_);
    // Such as the ACL that a folder gives to each new file.
    const ExtendedAttributes inherited = attributes_of(file.path());
    for (const auto& [name, value] : inherited) {
      if (!wanted.contains(name)) require(fremovexattr(descriptor, name.c_str()) == 0);
    }
    for (const auto& [name, value] : wanted) {
      if (inherited.contains(name) && inherited.at(name) == value) continue;
      if (fsetxattr(descriptor, name.c_str(), value.data(), value.size(), 0) != 0)
        refuse(system_failure("cannot keep its attribute " + name, errno).what());
    }
  }

  [[noreturn]] void refuse(const std::string& reason) const {
    throw Failure(path_ + ": not written: " + reason);
  }

  void check(int error) const {
    if (error != 0) refuse(std::generic_category().message(error));
  }

  void require(bool succeeded) const {
    if (!succeeded) check(errno);
  }

  [[nodiscard]] std::size_t length(ssize_t result) const {
    require(result >= 0);
    return static_cast<std::size_t>(result);
  }

  const std::string& path_;
  std::filesystem::path target_;
  struct stat status_ {};
};

}  // namespace

void replace_file(const std::string& path, std::string_view before, std::string_view after) {
  Replacement(path).replace(before, after);
}

}  // namespace rubynode::cli
