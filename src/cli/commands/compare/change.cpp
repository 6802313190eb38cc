#include "cli/commands/compare/change.hpp"

#include <algorithm>
#include <utility>

#include "cli/commands/compare/trees.hpp"
#include "cli/format/text.hpp"

namespace rubynode::cli {
namespace {

using Reading = Change::Reading;

// What one parser made of the program.
struct Outcome {
  Reader& reader;
  Reader::Verdict verdict;
  std::vector<Reader::Row> rows = {};

  [[nodiscard]] internal::Encoding encoding() const {
    return internal::Encoding::find(verdict.encoding).value_or(internal::Encoding::kBinary);
  }
};

// "(call mid: :+ recv: (vcall mid: :a) ...)", cut short if it is long.
std::string sketch_of(const std::vector<Reader::Row>& rows, std::size_t top) {
  constexpr std::size_t kMostNodes = 40;
  std::string text;
  for (std::size_t index = top;; ++index) {
    const Reader::Row& row = rows[index];
    if (index > top) text += row.role.empty() ? " " : ' ' + row.role + ": ";
    text += '(' + row.type;
    for (const std::string& values : {row.values, row.bookkeeping})
      text += values.empty() ? "" : ' ' + values;
    const std::uint32_t next = std::max(index + 1 < rows.size() ? rows[index + 1].depth : 0, rows[top].depth);
    text.append(row.depth + 1 - next, ')');
    if (next == rows[top].depth) return text;
    if (index - top == kMostNodes) return text + " ...";
  }
}

class PieceFinder {
 public:
  explicit PieceFinder(const internal::Source& source) : source_(source), printable_(source.encoding()) {}

  Change::Piece of_mismatch(const Mismatch& mismatch, const Outcome& before, const Outcome& after) {
    Reading ours = as_ruby(before, mismatch.before);
    Reading theirs = as_ruby(after, mismatch.after);
    if (ours.text == theirs.text || ours.form != theirs.form) {
      ours = as_tree(before, mismatch.before);
      theirs = as_tree(after, mismatch.after);
    }
    return piece(mismatch.range, std::move(ours), std::move(theirs));
  }

  // With the reading of the parser that accepts as `before`.
  Change::Piece of_error(const Outcome& accepting, const Outcome& rejecting) {
    const Range cause = cause_of_error(accepting, rejecting);
    const std::vector<Reader::Row>& rows = accepting.rows;
    std::vector<std::size_t> around;
    if (!rows.empty()) around.push_back(smallest_around(rows, cause));
    const std::string place = position_of(within_source(rejecting.verdict.range).begin, source_);
    return piece(around.empty() ? cause : rows[around.front()].range, as_ruby(accepting, around),
                 {Reading::Form::error, place + ": " + printable_.all(rejecting.verdict.error)});
  }

 private:
  // An error often shows later than its cause, as that of `i++` does at the next `end`. The cause is the
  // first token on the lines of the broken statement that the two parsers scan differently, if there is one.
  [[nodiscard]] Range cause_of_error(const Outcome& accepting, const Outcome& rejecting) const {
    const Range error = rejecting.verdict.range;
    Range statement = {error.begin, error.begin};
    for (const Reader::Row& row : rejecting.rows) {
      if (row.type == "error" && row.range.begin <= error.begin) statement.begin = row.range.begin;
    }
    statement.begin = source_.line_range(within_source(statement).begin).begin;
    const std::vector<Reader::Token> good = accepting.reader.tokens(statement);
    const std::vector<Reader::Token> bad = rejecting.reader.tokens(statement);
    const auto [ours, theirs] = std::ranges::mismatch(good, bad);
    if (ours != good.end() && theirs != bad.end()) {
      return {std::min(ours->range.begin, theirs->range.begin), std::max(ours->range.end, theirs->range.end)};
    }
    // Otherwise it is that the token cannot follow the one before it.
    const auto earlier =
        std::ranges::find_if(good.rbegin(), good.rend(),
                             [error](const Reader::Token& token) { return token.range.begin < error.begin; });
    if (earlier == good.rend()) return error;
    const bool ends_statement = earlier == good.rbegin() || good.back().name == "'\\n'";
    return {earlier->range.begin, ends_statement ? earlier->range.end : error.end};
  }

  static std::size_t smallest_around(const std::vector<Reader::Row>& rows, Range range) {
    std::size_t best = 0;
    for (std::size_t index = 1; index < rows.size(); ++index) {
      const Reader::Row& row = rows[index];
      const bool is_bare_list =
          row.type == "array" && index + 1 < rows.size() && rows[index + 1].range.begin == row.range.begin;
      if (row.synthetic || is_bare_list || row.role == "args" || !row.range.contains(range)) continue;
      if (row.range.size() < rows[best].range.size()) best = index;
    }
    return best;
  }

  Reading as_ruby(const Outcome& outcome, const std::vector<std::size_t>& nodes) {
    std::string text;
    for (const std::size_t row : nodes) {
      std::string ruby = outcome.reader.unparse(row);
      if (ruby.empty()) return as_tree(outcome, nodes);
      if (ruby.ends_with('\n')) ruby.pop_back();
      text += (text.empty() ? "" : "\n") + ruby;
    }
    return {Reading::Form::ruby, printable_lines(text, printable_)};
  }

  static Reading as_tree(const Outcome& outcome, const std::vector<std::size_t>& nodes) {
    std::string text;
    for (const std::size_t row : nodes) text += (text.empty() ? "" : "\n") + sketch_of(outcome.rows, row);
    return {Reading::Form::tree, text};
  }

  // An experiment's ranges may be wrong.
  [[nodiscard]] Range within_source(Range range) const {
    const std::uint32_t end = std::min(range.end, static_cast<std::uint32_t>(source_.text().size()));
    return {std::min(range.begin, end), end};
  }

  Change::Piece piece(Range given, Reading before, Reading after) {
    const Range range = within_source(given);
    return {range,
            source_.line(range.begin),
            source_.char_column(range.begin) + 1,
            printable_lines(source_.text(range), printable_),
            std::move(before),
            std::move(after)};
  }

  const internal::Source& source_;
  Printable printable_;
};

}  // namespace

Change find_change(std::string source, const Contender& before, const Contender& after) {
  Outcome first = {before.reader, before.reader.read(source, before.options)};
  Outcome second = {after.reader, after.reader.read(source, after.options)};
  if (first.verdict.digest == second.verdict.digest) {
    return {first.verdict.accepted() ? Change::Kind::unchanged : Change::Kind::rejected_by_both, {}};
  }

  first.rows = first.reader.outline();
  second.rows = second.reader.outline();
  internal::Source text(std::move(source), before.options.file, 1);
  text.set_encoding((first.verdict.accepted() ? first : second).encoding());
  PieceFinder finder(text);
  const std::string& file = before.options.file;

  if (!second.verdict.accepted())
    return {Change::Kind::newly_rejected, file, {finder.of_error(first, second)}};
  if (!first.verdict.accepted()) {
    Change::Piece piece = finder.of_error(second, first);
    std::swap(piece.before, piece.after);
    return {Change::Kind::newly_accepted, file, {std::move(piece)}};
  }
  Change change = {Change::Kind::other_tree, file};
  for (const Mismatch& mismatch : mismatches(first.rows, second.rows)) {
    change.pieces.push_back(finder.of_mismatch(mismatch, first, second));
  }
  return change;
}

}  // namespace rubynode::cli
