#include "load/file_methods.hpp"

#include <dlfcn.h>
#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <tuple>
#include <utility>

#include "load/cache.hpp"
#include "load/expected_files.hpp"
#include "load/file_text.hpp"
#include "load/memory_file.hpp"
#include "load/own_folder.hpp"
#include "load/redirect.hpp"
#include "load/ruby_methods.hpp"

namespace rubynode::load {
namespace {

// Set before any file is loaded.
struct Loading {
  RubyVersion target = kDefaultRubyVersion;
  // Never destroyed, because a Ractor may still load files while the process ends.
  Cache* cache = nullptr;
  // Looking these up for each file would show in the time.
  RubyValue plain = kFalse;
  RubyValue redirected = kFalse;
} loading;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

bool can_redirect() {
  static const bool has_taken_over = take_over_open();
  return has_taken_over;
}

std::string canonical(std::string_view path) {
  std::error_code gives_empty_path;
  return std::filesystem::canonical(path, gives_empty_path);
}

// `folder` is what `own_folder` gave for this build.
RubyValue use_cache_in(RubyValue /*self*/, RubyValue folder) {
  if (!can_redirect()) return kFalse;
  loading.cache = new Cache(cache_in(bytes_of(folder)));
  std::ignore = std::atexit([] { loading.cache->save(); });
  return kFalse;
}

// A folder for the build of the extension that this code is in, or false.
RubyValue folder_of_gem(RubyValue /*self*/) {
  Dl_info library{};
  struct stat status {};
  if (!can_redirect() || dladdr(&loading, &library) == 0 || stat(library.dli_fname, &status) != 0)
    return kFalse;
  const std::string build = std::string(library.dli_fname) + ' ' + std::to_string(status.st_size) + ' ' +
                            std::to_string(status.st_mtime) + ' ' + std::to_string(status.st_ctime);
  const std::optional<std::string> folder =
      own_folder("rubynode-gem-" + std::to_string(std::hash<std::string>()(build)),
                 [](const std::string& /*folder*/) { return true; });
  return folder ? binary_string(*folder) : kFalse;
}

RubyValue real_path(RubyValue /*self*/, RubyValue path) { return binary_string(canonical(view_of(path))); }

// Each of `folders` ends with a slash and a NUL.
RubyValue is_below(RubyValue /*self*/, RubyValue path, RubyValue folders) {
  std::string_view name = view_of(path);
  std::string real;
  if (!name.starts_with('/') || name.find("/..") != std::string_view::npos) name = real = canonical(name);
  for (std::string_view rest = view_of(folders); !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find('\0'));
    if (name.starts_with(folder)) return path;
    rest.remove_prefix(folder.size() + 1);
  }
  return kFalse;
}

RubyValue of_file(RubyValue /*self*/, RubyValue path) {
  const std::string name = bytes_of(path);
  return result_of(lower_text(file_text(name).value_or(""), {.file = name, .target = loading.target}));
}

RubyValue expect_plain(const std::string& path) {
  expect_file(path, Expected::plain, true);
  return loading.plain;
}

RubyValue expect_redirected(const std::string& path, int descriptor) {
  redirect(path, descriptor);
  expect_file(path, Expected::lowered, true);
  return loading.redirected;
}

// Gives `plain` if Ruby may read the file, or `redirected` if it will get the lowered text as it opens it.
// Either is then expected. Else it gives `stream` for what can be read only once, or what `of_file` does.
RubyValue prepare_file(RubyValue /*self*/, RubyValue path) {
  const std::string name = bytes_of(path);
  withdraw_redirect(name);  // of a load that was interrupted
  std::optional<std::string> source = file_text(name);
  if (!source) return symbol("stream");
  Cache* const cache = loading.cache;
  const Cache::Key key = Cache::key_of(name, *source, loading.target);
  if (cache && cache->is_plain(key)) return expect_plain(name);
  if (const int cached = cache ? cache->open(key) : -1; cached >= 0) return expect_redirected(name, cached);

  const Lowering lowering = lower_text(std::move(*source), {.file = name, .target = loading.target});
  if (lowering.verdict == Lowering::Verdict::plain || lowering.verdict == Lowering::Verdict::invalid_plain) {
    if (cache) cache->note_plain(key);
    return expect_plain(name);
  }
  if (lowering.verdict == Lowering::Verdict::invalid || !can_redirect() || !may_write(lowering.text.size()))
    return result_of(lowering);
  const int stored = cache ? cache->store(key, lowering.text) : -1;
  return expect_redirected(name, stored >= 0 ? stored : memory_file(lowering.text));
}

RubyValue expect(RubyValue /*self*/, RubyValue path, RubyValue is_lowered) {
  expect_file(bytes_of(path), is_lowered != kFalse ? Expected::lowered : Expected::plain, false);
  return kFalse;
}

// What Ruby has just compiled for that file: `plain`, `redirected`, or else `unexpected` or `unlowered`.
RubyValue confirm(RubyValue /*self*/, RubyValue path) {
  const std::string name = bytes_of(path);
  const Expected expected = take_expected_file(name);
  if (expected == Expected::no) return symbol("unexpected");
  if (expected == Expected::plain) return loading.plain;
  return withdraw_redirect(name) ? symbol("unlowered") : loading.redirected;
}

RubyValue is_lowered(RubyValue /*self*/, RubyValue path) { return truth(was_lowered(bytes_of(path))); }

RubyValue redirect_to_text(RubyValue /*self*/, RubyValue path, RubyValue text) {
  redirect(bytes_of(path), memory_file(view_of(text)));
  return truth(can_redirect());
}

RubyValue withdraw(RubyValue /*self*/, RubyValue path) { return truth(withdraw_redirect(bytes_of(path))); }

}  // namespace

void define_file_methods(RubyValue lowering, RubyVersion target) {
  loading = {.target = target, .plain = symbol("plain"), .redirected = symbol("redirected")};
  define<use_cache_in>(lowering, "use_cache_in");
  define<folder_of_gem>(lowering, "folder_of_gem");
  define<real_path>(lowering, "real_path");
  define<is_below>(lowering, "below?");
  define<of_file>(lowering, "of_file");
  define<prepare_file>(lowering, "prepare_file");
  define<expect>(lowering, "expect");
  define<confirm>(lowering, "confirm");
  define<is_lowered>(lowering, "lowered?");
  define<redirect_to_text>(lowering, "redirect");
  define<withdraw>(lowering, "withdraw");
}

}  // namespace rubynode::load
