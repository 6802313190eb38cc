#include "builder/builder.hpp"

namespace rubynode::internal {

Word Builder::name(std::string_view text, Range range) {
  return {document_.symbols.intern(text, document_.source.encoding()), range};
}

NODE* Builder::send(NODE* receiver, std::string_view method, NODE* argument, Range range) {
  NODE* const arguments = argument ? list_of(value(argument)) : nullptr;
  NODE* const result = node(NODE_CALL, range, value(receiver), name(method, range).name, arguments);
  return extension(argument ? marked(result, Mark::parens) : result);
}

NODE* Builder::integer(std::int64_t number, Range range) {
  return synthetic(NODE_LIT, range, Slot::of_integer(number));
}

NODE* Builder::temporary(Range range) {
  // The lowered program spells the name, so it must be one that the source has nowhere.
  if (temporary_prefix_.empty()) {
    temporary_prefix_ = "__t";
    while (document_.source.text().find(temporary_prefix_) != std::string_view::npos) {
      temporary_prefix_ += static_cast<char>('a' + temporary_prefix_.size() % 26);
    }
  }
  const Word word = name(temporary_prefix_ + std::to_string(++temporaries_), range);
  return marked(local_target(word), Mark::synthetic);
}

NODE* Builder::keep(NODE* item) { return assign(temporary(item->range), item, item->range); }

NODE* Builder::kept(const NODE* assignment) {
  return marked(identifier({assignment->u1.symbol(), assignment->range}), Mark::synthetic);
}

}  // namespace rubynode::internal
