#pragma once

#include <algorithm>
#include <iterator>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "code/from_nodes/reader.hpp"
#include "code/model/edit.hpp"
#include "code/model/roles.hpp"
#include "code/model/scalars.hpp"
#include "parse/parse_document.hpp"

namespace rubynode::internal::code {

// Makes edits of every kind at random places. Some of them make the program invalid.
class RandomEditor {
 public:
  RandomEditor(Object& program, unsigned seed) : program_(program), random_(seed) {}

  // What it did, for the message of a failure.
  std::string edit() {
    const std::vector<Object*> all = all_of(program_, Kind::Node);
    for (;;) {
      Object& object = *all[below(all.size())];
      const std::size_t choice = below(kEdits);
      const std::string place =
          object.has_text()
              ? std::to_string(object.origin->document()->source.line(object.written.range.begin))
              : "?";
      try {
        if (apply(choice, object, *all[below(all.size())]))
          return "edit " + std::to_string(choice) + " of " + std::string(name_of(object.kind)) + " on line " +
                 place + '\n';
      } catch (const std::invalid_argument&) {
        // Refused, and so not made.
      }
    }
  }

 private:
  static constexpr std::size_t kEdits = 12;

  std::size_t below(std::size_t limit) { return random_() % limit; }

  Object& parsed(const char* text) {
    return read_statements(*program_.pool->forest, parse_document(text, {}));
  }

  Object& snippet() {
    static constexpr const char* kSnippets[] = {"fresh",
                                                "1",
                                                "-2",
                                                "a + b",
                                                "a ** b",
                                                "!a",
                                                "not a",
                                                "a and b",
                                                "a || b",
                                                "a ? b : c",
                                                "a if b",
                                                "1..2",
                                                "1..",
                                                "fresh = 1",
                                                "a, b = 1, 2",
                                                "a rescue b",
                                                "puts a",
                                                "puts a do b end",
                                                "list.each do |x|\n  x\nend",
                                                "{a: 1}",
                                                "[1, 2]",
                                                "-> { a }",
                                                "/a/",
                                                ":a",
                                                "'two\nlines'",
                                                "<<~A\n  text #{a}\nA",
                                                "defined? a",
                                                "# above\nnoted # beside",
                                                "if a\n  b\nelse\n  c\nend",
                                                "a in [b]",
                                                "(a; b)",
                                                "a\nb",
                                                "a.b = 1",
                                                "\"#{a}\"",
                                                "case\nwhen a then b\nend",
                                                "begin\n  a\nend",
                                                "::A",
                                                "?a",
                                                "@a += 1"};
    return parsed(kSnippets[below(std::size(kSnippets))]);
  }

  // Puts the object in the place of the `HOLE` of some code, and that code in its place.
  void wrap(Object& object) {
    static constexpr const char* kWrappers[] = {
        "HOLE.size",    "HOLE * 2",          "2 - HOLE",          "-HOLE",     "f(HOLE)",
        "f HOLE",       "HOLE && a",         "a = HOLE",          "HOLE[0]",   "HOLE if a",
        "a while HOLE", "if a\n  HOLE\nend", "f do\n  HOLE\nend", "{k: HOLE}", "\"#{HOLE}\"",
        "HOLE ? 1 : 2", "<<A\n#{HOLE}\nA"};
    Object& wrapper = parsed(kWrappers[below(std::size(kWrappers))]);
    replace(*all_of(wrapper, Kind::Constant).front(), object);
    replace(object, wrapper);
  }

  bool change_scalar(Object& object) {
    static constexpr const char* kNames[] = {"renamed", "Renamed", "@renamed", "renamed=", "ok?",
                                             "+",       "**",      "[]",       "a"};
    static constexpr const char* kTexts[] = {"new", "it's \"#{new}\"\n", "two words", "\xC3\xA9"};
    for (const FieldSchema& field : schema_of(object.kind).fields()) {
      if (field.shape == FieldSchema::Shape::flag && below(4) == 0)
        return set_flag(object, field.slot, !object.flag(field.slot)), true;
    }
    if (object.name) return set_name(object, kNames[below(std::size(kNames))], Encoding::kUtf8), true;
    if (object.kind == Kind::IntegerLiteral) return set_number(object, "-7"), true;
    if (object.kind != Kind::StringLiteral && object.kind != Kind::SymbolLiteral) return false;
    set_text(object, kTexts[below(std::size(kTexts))], Encoding::kUtf8);
    return true;
  }

  // Gives a field, which may be empty, something that suits it.
  bool fill(Object& object) {
    const int slot = static_cast<int>(below(kSlots));
    const FieldSchema* const field = field_at(object.kind, slot);
    if (!field) return false;
    Object* item = nullptr;
    const auto part = [this](const char* text, Kind kind) { return all_of(parsed(text), kind).front(); };
    switch (field->role) {
      case Role::parameter:
        item = part(below(2) == 0 ? "->(added) {}" : "->(added: 1) {}", Kind::Parameter);
        break;
      case Role::block:
        item = below(2) == 0 ? part("f { |x| x }", Kind::Block) : part("f(&g)", Kind::BlockPass);
        break;
      case Role::pair: item = part("{added: 1}", Kind::Pair); break;
      case Role::when: item = part("case a\nwhen 0\n  b\nend", Kind::When); break;
      case Role::rescue: item = part("begin\nrescue E => e\n  b\nend", Kind::Rescue); break;
      default: item = &snippet();
    }
    if (field->shape != FieldSchema::Shape::list) return set_child(object, slot, item), true;
    insert(object, slot, below(object.list(slot).size() + 1), *item);
    return true;
  }

  bool apply(std::size_t choice, Object& object, Object& other) {
    if (choice < 2) return fill(object);
    if (choice < 4) return change_scalar(object);
    if (!object.parent) return false;
    switch (choice) {
      case 4: replace(object, snippet()); break;
      case 5: replace(object, other); break;
      case 6: wrap(object); break;
      case 7: remove(object); break;
      case 8: insert_beside(object, snippet(), below(2) == 0); break;
      case 9:
        insert_beside(other, object, below(2) == 0);
        if (field_at(object.parent->kind, object.slot)->shape == FieldSchema::Shape::list) remove(object);
        break;
      case 10: {
        std::vector<Object*> children;
        object.append_children(children);
        if (children.empty()) return false;
        replace(object, *children[below(children.size())]);
        break;
      }
      default: {
        const Objects siblings = object.parent->list(object.slot);
        if (siblings.size() < 2) return false;
        std::vector<Object*> items(siblings.begin(), siblings.end());
        std::swap(items[below(items.size())], items[below(items.size())]);
        set_list(*object.parent, object.slot, items);
      }
    }
    return true;
  }

  Object& program_;
  std::mt19937 random_;
};

}  // namespace rubynode::internal::code
