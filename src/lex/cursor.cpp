#include "lex/cursor.hpp"

#include <algorithm>

namespace rubynode::internal {
namespace {

// The {eof} of lexer.l, then the two NULs that Flex asks for.
constexpr std::string_view kEnding = {"\x04\0\0", 3};

// NUL, ^D and ^Z mean the same to Ruby. Having only ^Z frees ^D to mark the end, and spares Flex the NULs,
// on which it takes quadratic time.
std::unique_ptr<char[]> scannable_copy(std::string_view source) {
  auto copy = std::make_unique_for_overwrite<char[]>(source.size() + kEnding.size());
  char* const end = std::transform(source.begin(), source.end(), copy.get(),
                                   [](char c) { return c == '\0' || c == '\x04' ? '\x1a' : c; });
  std::copy(kEnding.begin(), kEnding.end(), end);
  return copy;
}

}  // namespace

Cursor::Cursor(const Source& source)
    : source_(source.text()),
      start_(source.start()),
      buffer_(scannable_copy(source_)),
      flex_(open_flex(buffer_.get(), source_.size() + kEnding.size()), close_flex) {
  range_ = {start_, start_};
  seek(start_);
  hide_trail_bytes(source.encoding());
}

std::uint32_t Cursor::enter_heredoc() {
  const std::uint32_t body = heredocs_end_ != 0 ? std::exchange(heredocs_end_, 0) : next_line(range_.end);
  seek(body);
  return body;
}

void Cursor::leave_heredoc(Range opener, std::uint32_t end) {
  heredocs_end_ = end;
  seek(opener.end);
}

void Cursor::hide_trail_bytes(Encoding encoding) {
  if (!encoding.has_ascii_trail_bytes()) return;
  for (std::size_t at = range_.end; at < source_.size();) {
    const std::size_t length = std::max<std::size_t>(encoding.char_length(source_.substr(at)), 1);
    std::fill_n(&buffer_[at + 1], length - 1, '\xff');
    at += length;
  }
}

}  // namespace rubynode::internal
