#include "lex/cursor.hpp"

#include <algorithm>

namespace rubynode::internal {
namespace {

// Flex asks for two NULs after the text.
constexpr std::size_t kFlexEnding = 2;

}  // namespace

// NUL, ^D and ^Z mean the same to Ruby. Having only ^Z frees ^D to mark the end, and spares Flex the NULs,
// on which it takes quadratic time.
std::unique_ptr<char[]> Cursor::scannable_copy(std::string_view source) {
  constexpr std::size_t kPadding = kFlexEnding + kSearchOverrun;
  auto copy = std::make_unique_for_overwrite<char[]>(source.size() + 1 + kPadding);
  char* const end = std::copy(source.begin(), source.end(), copy.get());
  *end = kEndMarker;
  std::fill_n(end + 1, kPadding, '\0');
  for (const char unwanted : {'\0', kEndMarker}) {
    if (source.find(unwanted) != std::string_view::npos) std::replace(copy.get(), end, unwanted, '\x1a');
  }
  return copy;
}

Cursor::Cursor(const Source& source)
    : source_(source.text()),
      start_(source.start()),
      buffer_(scannable_copy(source_)),
      flex_(open_flex(buffer_.get(), source_.size() + 1 + kFlexEnding), close_flex) {
  set_range({start_, start_});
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
