#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "rubynode/transform_options.hpp"
#include "tree/document.hpp"

// A document's `transform` as text, which ends with a line feed.
namespace rubynode::internal {

// Takes the text in pieces of about kPieceSize, so that the whole is never in memory.
using Drain = std::function<void(std::string_view)>;
inline constexpr std::size_t kPieceSize = std::size_t{32} << 10U;

// A Ruby literal that `eval` reads back: on one line, or indented.
void write_ruby(const Document& document, TransformOptions options, const Drain& drain);
void write_pretty_ruby(const Document& document, TransformOptions options, const Drain& drain);

// A Graphviz graph.
void write_dot(const Document& document, TransformOptions options, const Drain& drain);

}  // namespace rubynode::internal
