#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "cli/commands/compare/comparison.hpp"

// The forms of a comparison that people read.
namespace rubynode::cli {

// Shows at most `limit` pieces for each kind of change.
std::string as_text(const Comparison& comparison, std::optional<std::size_t> limit);
// Shows at most `limit` pieces for each cause.
std::string as_markdown(const Comparison& comparison, std::optional<std::size_t> limit);

// The first lines of the text, the first of them after the label and the others below that.
std::string labelled(const std::string& label, std::string_view text);
std::string reading_text(const Change::Reading& reading);

}  // namespace rubynode::cli
