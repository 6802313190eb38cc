#pragma once

#include <span>
#include <string>

#include "context/scanned_token.hpp"
#include "tree/document.hpp"

namespace rubynode::cli {

// explore.html, with the program in it as the JSON that explore.js describes.
std::string explore_page(const internal::Document& document, std::span<const internal::ScannedToken> tokens,
                         bool strict);

}  // namespace rubynode::cli
