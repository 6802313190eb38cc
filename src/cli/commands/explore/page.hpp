#pragma once

#include <span>
#include <string>

#include "context/scanned_token.hpp"
#include "tree/document.hpp"

namespace rubynode::cli {

// page.html, with the program in it as the JSON that page.js describes.
std::string explore_page(const internal::Document& document, std::span<const internal::ScannedToken> tokens);

}  // namespace rubynode::cli
