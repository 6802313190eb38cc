#include "builder/builder.hpp"

namespace rubynode::internal {

NODE* Builder::negative(NODE* number, Range range) {
  if (const Literal* digits = number->u1.literal()) {
    Literal negated = *digits;
    negated.negative = true;
    number->u1 = document_.arena.make<Literal>(negated);
  } else {
    number->u1 = Slot::of_integer(-number->u1.raw());
  }
  number->range = range;
  return number;
}

NODE* Builder::current_file(Range range) {
  return marked(node(NODE_STR, range, text(document_.source.file(), Encoding::kUtf8)), Mark::keyword);
}

NODE* Builder::current_line(Range range) {
  return marked(node(NODE_LIT, range, Slot::of_integer(document_.source.line(range.begin))), Mark::keyword);
}

NODE* Builder::current_encoding(Range range) {
  return node(NODE_ENCODING, range, text(document_.source.encoding().name(), Encoding::kAscii));
}

}  // namespace rubynode::internal
