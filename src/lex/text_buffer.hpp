#pragma once

#include <string>
#include <string_view>

#include "base/arena.hpp"
#include "base/source.hpp"

namespace rubynode::internal {

// The text of one tSTRING_CONTENT. It is a view of the source until an escape or a gap forces a copy.
class TextBuffer {
 public:
  explicit TextBuffer(const Source& source) : source_(source) {}

  [[nodiscard]] bool empty() const { return empty_; }
  // The source that the text came from.
  [[nodiscard]] Range range() const { return range_; }

  void add(Range written) {
    if (empty_) {
      range_ = written;
      empty_ = false;
    } else if (!copied_ && written.begin == range_.end) {
      range_.end = written.end;
    } else {
      add(written, source_.text(written));
    }
  }

  void add(Range written, std::string_view meaning) {
    if (empty_) range_ = {written.begin, written.begin};
    if (!copied_) copy_ = source_.text(range_);
    copy_ += meaning;
    range_.end = written.end;
    empty_ = false;
    copied_ = true;
  }

  std::string_view take(Arena& arena) {
    const std::string_view text = copied_ ? arena.copy(copy_) : source_.text(range_);
    empty_ = true;
    copied_ = false;
    return text;
  }

 private:
  const Source& source_;
  Range range_ = {0, 0};
  bool empty_ = true;
  bool copied_ = false;
  std::string copy_;
};

}  // namespace rubynode::internal
