#include "load/file_text.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "parse/parse_document.hpp"

namespace rubynode::load {

std::optional<std::string> file_text(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return "";
  if (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode)) return std::nullopt;
  if (!S_ISREG(status.st_mode)) return "";
  const std::size_t expected = std::min<std::size_t>(status.st_size, internal::kLargestSource + 1);
  std::string text(expected + internal::Source::kPadding, '\0');
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0 && errno == EACCES) return "";
  const ssize_t size = file < 0 ? -1 : read(file, text.data(), expected);
  const int error = errno;
  close(file);
  // Ruby might have more luck, and would then run the file as it is.
  if (size < 0) throw std::system_error(error, std::generic_category(), path);
  text.resize(static_cast<std::size_t>(size));
  return text;
}

}  // namespace rubynode::load
