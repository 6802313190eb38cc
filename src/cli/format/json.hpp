#pragma once

#include "dump/formats.hpp"

namespace rubynode::cli {

// The document's `transform` with ranges, as one line of JSON; docs/command.md has the format. Given the
// `tokens`, it adds those and the comments, as docs/library/tokens.md describes.
void write_json(const internal::Document& document, TransformOptions options,
                const internal::TokenTable* tokens, const internal::Drain& drain);

}  // namespace rubynode::cli
