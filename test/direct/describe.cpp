// Prints a digest of all that the parser gives for each input, so that two builds can be compared.
//
//   describe DAMAGED_COUNT [NUMBER] < LIST_OF_FILES
//
// The inputs are the files, then programs that fill the parser's stack, then seeded damage to the files. With
// a NUMBER, it prints that input and its description in full.

#include <fstream>
#include <iostream>
#include <random>
#include <sstream>

#include "parse/parse_document.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal {
namespace {

class Description {
 public:
  // Listing the tokens takes another way through the token stream.
  Description(const std::string& program, bool with_tokens) {
    std::vector<ScannedToken> tokens;
    const auto document = parse_document(program, {}, with_tokens ? &tokens : nullptr);
    for (NODE* const root : {document->root, document->begin_blocks}) {
      walk(root, [this](const NODE& node) {
        line("node", node.type, node.range, node.u1, node.u2, node.u3);
        for (std::size_t bit = 0; bit < 8 * sizeof node.marks; ++bit) {
          if ((std::bit_cast<std::array<unsigned char, sizeof node.marks>>(node.marks)[bit / 8] >> bit % 8 &
               1) != 0)
            add(bit);
        }
      });
    }
    line("program", document->source.encoding().name(), Slot(document->locals),
         document->data.value_or(Range{}));
    for (const Range comment : document->comments) line("comment", comment);
    for (const MagicComment& comment : document->magic_comments) line("magic", comment.key, comment.value);
    for (const Heredoc& heredoc : document->heredocs)
      line("heredoc", heredoc.opener, heredoc.body, heredoc.terminator);
    for (const Problem& problem : document->diagnostics.problems()) {
      line("error", problem.range, problem.message);
      for (const Remark& note : problem.notes) line("note", note.range, note.message);
    }
    for (const ScannedToken& token : tokens) line("token", token.name, token.range, token.state);
    errors = document->diagnostics.problems().size();
  }

  std::string text;
  std::size_t errors;

 private:
  void line(std::string_view title, const auto&... parts) {
    text.append("\n").append(title);
    (add(parts), ...);
  }

  void add(std::string_view part) { text.append(" ").append(part); }
  void add(Range range) { add(std::to_string(range.begin) + "..." + std::to_string(range.end)); }
  template <typename Number>
  requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void add(Number number) { add(std::to_string(static_cast<std::int64_t>(number))); }

  void add(Slot slot) {
    if (const Literal* const literal = slot.literal()) {
      line("  literal", literal->text, literal->kind, literal->encoding.name(), literal->regexp_options,
           literal->radix, literal->negative, literal->imaginary);
    } else if (slot.table()) {
      for (const Symbol name : slot.table()->names) add(name ? name->text : "-");
    } else if (slot.symbol()) {
      add(slot.symbol()->text);
    } else {
      add(slot.node() ? "*" : std::to_string(slot.raw()));
    }
  }
};

// FNV-1a, which unlike std::hash is the same in every standard library.
std::uint64_t digest(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

// So is the generator, although the distributions are not.
std::string damaged(const std::vector<std::string>& files, unsigned seed) {
  using std::string_view_literals::operator""sv;
  static constexpr std::string_view kPieces[] = {
      "(",          ")",       "[",           "]",      "{",
      "}",          "\"",      "'",           "`",      "/",
      "%w(",        "#{",      "#",           "\\",     "\n",
      "\r\n",       " ",       "  ",          "\t",     ",",
      ";",          ":",       "::",          "?",      "=",
      "=>",         "->",      "++",          "--",     "..",
      "...",        "&.",      "|",           "<<~A\n", "\nA\n",
      "\n=begin\n", "\n=end",  "\n__END__\n", " end ",  " do ",
      " if ",       " def ",   " in ",        "0x",     "1e",
      "@",          "$",       "\0"sv,        "\x04",   "\x1a",
      "\xc3\xa9",   "\xff",    "\\u{",        "_1",     "a_name_of_17bytes",
      ".:",         " repeat "};
  constexpr std::size_t kLongest = 3000;
  std::mt19937 random(seed);
  const auto below = [&random](std::size_t limit) { return random() % limit; };

  std::string text = files[below(files.size())];
  if (text.size() > kLongest) {
    const std::size_t start = text.rfind('\n', below(text.size() - kLongest)) + 1;
    text = text.substr(start, below(kLongest));
  }
  for (std::size_t edits = 1 + below(4); edits > 0; --edits) {
    const std::size_t place = below(text.size() + 1);
    const std::size_t cut = below(3) == 0 ? below(12) : 0;
    text.replace(place, cut, below(4) == 0 ? "" : kPieces[below(std::size(kPieces))]);
  }
  return seed % 50 == 0 ? "# coding: shift_jis\n" + text : text;
}

std::vector<std::string> read_inputs() {
  std::vector<std::string> inputs;
  for (std::string path; std::getline(std::cin, path);) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    inputs.push_back(text.str());
  }
  return inputs;
}

void run(std::size_t damaged_count, std::optional<std::size_t> shown) {
  const std::vector<std::string> files = read_inputs();
  std::size_t number = 0;
  const auto describe = [&](const std::string& program) {
    if (!shown || shown == number) {
      const Description description(program, number % 8 == 0);
      std::cout << number << ' ' << description.errors << ' ' << digest(description.text) << '\n';
      if (shown) std::cout << program << "\n----" << description.text << '\n';
    }
    ++number;
  };
  for (const std::string& file : files) describe(file);
  for (const std::string_view opener : {"[", "(", "a ", "-> { ", "a = ", "\"#{"}) {
    std::string program;
    for (int depth = 0; depth < 60'000; ++depth) program += opener;
    describe(program + '1');
  }
  for (unsigned seed = 1; seed <= damaged_count; ++seed) describe(damaged(files, seed));
}

}  // namespace
}  // namespace rubynode::internal

int main(int count, char** arguments) {
  if (count < 2) return 2;
  rubynode::internal::run(std::stoul(arguments[1]),
                          count > 2 ? std::optional(std::stoul(arguments[2])) : std::nullopt);
}
