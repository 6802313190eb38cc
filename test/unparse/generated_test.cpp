// Trees that no parser made: random, without wrappers or written parentheses, and with any marks or none.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <sstream>
#include <vector>

#include "unparse/printing.hpp"

namespace rubynode::internal {
namespace {

// Builds the tree that a list of choices describes. When they run out, everything becomes a leaf.
class Generator {
 public:
  Generator(Document& document, const std::vector<std::uint8_t>& choices)
      : document_(document), choices_(choices) {}

  NODE* statement() {
    switch (choose(12)) {
      case 1: return make(NODE_RETURN, choose(2) == 0 ? value() : nullptr);
      case 2: return make(NODE_ALIAS, symbol(), symbol());
      case 3: return make(NODE_MATCH_REQUIRED, value(), make(NODE_NIL));
      default: return value();
    }
  }

 private:
  static constexpr int kDeepest = 5;

  std::size_t choose(std::size_t count) { return used_ < choices_.size() ? choices_[used_++] % count : 0; }

  template <typename T>
  T one_of(std::initializer_list<T> options) {
    return options.begin()[choose(options.size())];
  }

  Symbol name(std::initializer_list<const char*> names) {
    return document_.symbols.intern(one_of(names), Encoding::kUtf8);
  }

  NODE* make(NodeType type, Slot u1 = {}, Slot u2 = {}, Slot u3 = {}) {
    return document_.make(type, {}, u1, u2, u3);
  }

  NODE* marked(NODE* node, std::initializer_list<Marks> spellings) {
    if (const std::size_t choice = choose(spellings.size() + 1); choice > 0)
      node->marks = spellings.begin()[choice - 1];
    return node;
  }

  NODE* list(const std::vector<NODE*>& items) {
    NODE* cells = nullptr;
    std::int64_t length = 0;
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
      cells = make(NODE_ARRAY, *item, Slot::of_integer(++length), cells);
    }
    return cells;
  }

  const Literal* literal(Literal value) { return document_.arena.make<Literal>(value); }

  const Literal* bytes() {
    return literal({.text = one_of({"a", "", "a b\n", "#{x} #@y #", "'\"\\", " (]\t\n", "\xFF\r\n", "é\\n"}),
                    .encoding = Encoding::kUtf8});
  }

  NODE* symbol() {
    return marked(make(NODE_LIT, name({"k", "f?", "a=", "+", "[]", "if", "a b", "@a", "$1", "9"})),
                  {Mark::single_quoted, Mark::double_quoted, Mark::percent, Mark::bare});
  }

  NODE* leaf() {
    switch (choose(10)) {
      case 0: return make(NODE_VCALL, {}, name({"a", "b"}));
      case 1: return make(NODE_LVAR, name({"x"}), {}, Slot::of_integer(LocalTable::kFirstIndex));
      case 2:
        return marked(make(NODE_LIT, Slot::of_integer(one_of({2, -2, 0}))), {Mark::hexadecimal, Mark::octal});
      case 3: return symbol();
      case 4:
        return marked(make(NODE_STR, bytes()), {Mark::single_quoted, Mark::percent, Mark::heredoc,
                                                Mark::character, Marks(Mark::heredoc) | Mark::single_quoted});
      case 5: return make(NODE_IVAR, name({"@a"}));
      case 6: return make(NODE_CONST, name({"A"}));
      case 7: return make(NODE_COLON3, {}, name({"A"}));
      default: return make(one_of({NODE_NIL, NODE_SELF, NODE_ZARRAY, NODE_HASH, NODE_ZSUPER}));
    }
  }

  NODE* value() {
    if (depth_ == kDeepest) return leaf();
    ++depth_;
    NODE* const node = (this->*one_of({&Generator::leaf, &Generator::operation, &Generator::operation,
                                       &Generator::call, &Generator::call, &Generator::assignment,
                                       &Generator::control, &Generator::collection, &Generator::logical}))();
    --depth_;
    return node;
  }

  // A range in a condition would be a flip-flop, however it is written.
  NODE* condition() {
    NODE* const node = value();
    walk(node, [](NODE& inner) {
      if (inner.type == NODE_DOT2) inner = {NODE_SELF, {}, {}, {}, {}, {}};
    });
    return node;
  }

  NODE* operation() {
    switch (choose(6)) {
      case 0: return marked(make(NODE_CALL, value(), name({"-@", "+@", "~"})), {Mark::dotted});
      case 1: return marked(make(NODE_NOT, {}, condition()), {Mark::keyword});
      case 2: return marked(make(NODE_DEFINED, value()), {Mark::parens});
      case 3: {
        const std::size_t sides = choose(3);
        return make(NODE_DOT2, sides == 1 ? nullptr : value(), sides == 2 ? nullptr : value());
      }
      default:
        return make(NODE_CALL, value(),
                    name({"+", "-", "*", "/", "**", "<<", "&", "|", "<", "==", "!~", "[]"}), list({value()}));
    }
  }

  NODE* logical() {
    const NodeType type = one_of({NODE_AND, NODE_OR});
    return marked(make(type, value(), value()), {Mark::keyword});
  }

  NODE* pairs(NodeType type) {
    NODE* const key = choose(2) == 0 ? value() : marked(symbol(), {Mark::label});
    return make(type, list({choose(4) == 1 ? nullptr : key, value()}));
  }

  NODE* arguments() {
    switch (choose(6)) {
      case 0: return list({value()});
      case 1: return list({value(), value()});
      case 2: return make(NODE_SPLAT, value());
      case 3: return make(NODE_ARGSPUSH, make(NODE_ARGSCAT, list({value()}), value()), value());
      default: return list({pairs(NODE_KWARGS)});
    }
  }

  NODE* call() {
    NODE* const list = choose(3) == 0 ? nullptr : arguments();
    NODE* node = choose(2) == 0
                     ? make(NODE_FCALL, {}, name({"f", "x", "F", "g?"}), list)
                     : make(one_of({NODE_CALL, NODE_QCALL}), value(), name({"f", "F", "+", "[]"}), list);
    marked(node, {Mark::parens, Mark::colons});
    switch (choose(4)) {
      case 1: return make(NODE_BLOCK_PASS, {}, value(), node);
      case 2: return marked(make(NODE_ITER, {}, value(), node), {Mark::keyword});
      default: return node;
    }
  }

  NODE* target(NODE* assigned) {
    switch (choose(3)) {
      case 0: return make(NODE_IASGN, name({"@a"}), assigned);
      case 1: return make(NODE_ATTRASGN, value(), name({"f="}), assigned ? list({assigned}) : nullptr);
      default: return make(NODE_LASGN, name({"x"}), assigned, Slot::of_integer(LocalTable::kFirstIndex));
    }
  }

  NODE* assignment() {
    switch (choose(5)) {
      case 0: return make(NODE_MASGN, list({target(nullptr)}), make(NODE_TO_ARY, value()));
      case 1: return target(make(NODE_SVALUE, list({value(), value()})));
      case 2: return make(NODE_OP_ASGN1, value(), name({"+"}), make(NODE_ARGSCAT, value(), list({value()})));
      default: return target(value());
    }
  }

  NODE* control() {
    switch (choose(7)) {
      case 0: return marked(make(NODE_IF, condition(), value(), value()), {Mark::ternary, Mark::unless});
      case 1: return marked(make(NODE_IF, condition(), statement()), {Mark::modifier});
      case 2: {
        NODE* const loop = make(NODE_WHILE, condition(), statement(), Slot::of_integer(one_of({1, 0})));
        return marked(loop, {Mark::modifier});
      }
      case 3: return marked(make(NODE_RESCUE, value(), make(NODE_RESBODY, {}, value())), {Mark::modifier});
      case 4: return make(NODE_BLOCK, statement(), {}, make(NODE_BLOCK, value()));
      case 5: return make(NODE_CASE, value(), make(NODE_WHEN, list({value()}), value()));
      default: return make(NODE_MATCH_PREDICATE, value(), make(NODE_NIL));
    }
  }

  NODE* collection() {
    switch (choose(5)) {
      case 0: return marked(list({value(), value()}), {Mark::percent});
      case 1: return pairs(NODE_HASH);
      case 2: return make(NODE_COLON2, value(), name({"B"}));
      case 3: return marked(make(NODE_LAMBDA, {}, value()), {Mark::keyword});
      default:
        return marked(make(NODE_DSTR, bytes(), {}, list({make(NODE_EVSTR, {}, value())})), {Mark::percent});
    }
  }

  Document& document_;
  const std::vector<std::uint8_t>& choices_;
  std::size_t used_ = 0;
  int depth_ = 0;
};

TEST(Generated, TreesPrintToTextThatParsesToThem) {
  const auto round_trip = [] {
    const auto byte = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint8_t>());
    const auto choices = *rc::gen::container<std::vector<std::uint8_t>>(byte);
    const ParseOptions options = {.locals = {"x"}, .strict = true};
    const auto document = parsed("", options);
    document->root = Generator(*document, choices).statement();
    const std::string text = printed(*document);
    RC_LOG() << text;
    RC_ASSERT(alike(document->root, parsed(text, options)->root, Likeness::meaning));
  };
  rc::detail::TestParams parameters = rc::detail::configuration().testParams;
  parameters.maxSuccess = std::max(parameters.maxSuccess, 20'000);
  const auto result = rc::detail::checkTestable(round_trip, rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace
}  // namespace rubynode::internal
