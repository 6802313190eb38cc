#pragma once

#include <string_view>
#include <utility>

namespace rubynode::internal {

// What word processors and web pages put for a space, a quote or a minus, in UTF-8. To Ruby they are letters.
inline constexpr std::pair<std::string_view, std::string_view> kLookAlikes[] = {
    {"\u00A0", "a no-break space"},    {"\u200B", "a zero-width space"},  {"\u3000", "a wide space"},
    {"\uFEFF", "a byte order mark"},   {"\u2018", "a typographic quote"}, {"\u2019", "a typographic quote"},
    {"\u201C", "a typographic quote"}, {"\u201D", "a typographic quote"}, {"\u2013", "a dash"},
    {"\u2212", "a typographic minus"},
};

}  // namespace rubynode::internal
