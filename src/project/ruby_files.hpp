#pragma once

#include <string>
#include <string_view>

// Which of a project's files are Ruby.
namespace rubynode::project {

// `a.rb`, `Gemfile` and the like.
bool has_ruby_name(std::string_view path);
// Whether it is that of an ERB template.
bool has_erb_name(std::string_view path);

// Whether the first line of this regular file is a `#!` that starts Ruby.
bool has_ruby_shebang(const std::string& path);

// The same, but it opens only a file that looks like a command: it has no extension, or is executable.
bool is_ruby_command(const std::string& path);

}  // namespace rubynode::project
