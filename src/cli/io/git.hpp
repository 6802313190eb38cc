#pragma once

#include <stdexcept>
#include <string>
#include <vector>

// What Git knows about a folder. All paths are absolute and free of links.
namespace rubynode::cli {

// Git is not installed, or refuses to answer.
class GitFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

bool is_repository(const std::string& folder);

// The files and folders below `folder` that Git ignores, leaving aside those of repositories further down.
// None outside a repository, and none if `folder` itself is ignored: whoever asks wants what is in it.
std::vector<std::string> ignored_below(const std::string& folder);

}  // namespace rubynode::cli
