#pragma once

#include <cstdint>
#include <span>

#include "code/model/object.hpp"

// Which comments belong to which code. A statement, a clause or an item of a list owns the comments directly
// above it and the one beside its end: they move with it, and go when it is removed.
namespace rubynode::internal::code {

// Decides which children may own comments, for the object and all below it that has been read.
void share_comments(Object& root);

// Each of these gives the comments as one range, which is empty if there are none.

// Never the file's header, a magic comment, or a directive such as `# rubocop:disable` that opens a region.
// A fragment that is put into other code has no header, as it was no file.
Range comments_above(const Origin& origin, const Written& item, bool is_in_other_code = false);
Range comment_beside(const Origin& origin, const Written& item);
// The one beside it and, under a clause, the indented ones that end its body.
Range comments_after(const Origin& origin, const Written& item);

// Of a body that begins its line: those on lines of their own before its first statement, and all that follow
// its last one, up to one that is indented less.
Range comments_opening(const Origin& origin, Range body);
Range comments_closing(const Origin& origin, Range body);

// Whether a tool applies the comment to one line: its own, or the next if it stands alone.
bool is_line_directive(const Origin& origin, Range comment);

// That line.
Range code_covered_by(const Origin& origin, Range directive);

// Without the line break that ends it.
Range comment_text(const Origin& origin, Range comment);

}  // namespace rubynode::internal::code
