#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

// Ruby will run what is in these folders, so nobody else may write there.
namespace rubynode::load {

// Makes it if it is missing, and says whether it is ours alone to write.
bool make_own_folder(const std::string& path);

// A folder of that name among the user's caches, or else among temporary files: the first that `is_usable`.
// Inside it is a private one for a Cache.
std::optional<std::string> own_folder(std::string_view name,
                                      const std::function<bool(const std::string&)>& is_usable);

// The path of that private one.
std::string cache_in(const std::string& own_folder);

}  // namespace rubynode::load
