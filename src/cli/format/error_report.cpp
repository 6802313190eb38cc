#include "cli/format/error_report.hpp"

#include <algorithm>
#include <utility>

#include "cli/format/excerpt.hpp"
#include "cli/format/json_writer.hpp"
#include "cli/format/printable.hpp"

namespace rubynode::cli {
namespace {

using internal::Encoding;
using internal::Problem;
using internal::Remark;
using internal::Source;

// Nobody reads more, and a file that is no Ruby at all would print many times its size.
constexpr std::size_t kMostExcerpts = 100;
// Only a huge name makes a message this long.
constexpr std::size_t kLongestMessage = 400;

// The styles are parameters of the terminal's "select graphic rendition".
struct Severity {
  std::string_view label;
  std::string_view style;
};
constexpr Severity kError = {"error:", "1;31"};
constexpr Severity kNote = {"note:", "1;36"};
constexpr std::string_view kBold = "1";

// The library knows nothing of projects or options, so the advice about them is added here.
std::vector<Remark> notes_of(const Problem& problem) {
  std::vector<Remark> notes = problem.notes;
  if (problem.error == internal::Error::increment_in_plain_ruby) {
    notes.push_back(
        {problem.range,
         "to turn it on, write 'syntax: ruby++' in the project's .rubynode.yml, or give --increment"});
  }
  return notes;
}

class TextReport {
 public:
  TextReport(const Source& source, bool coloured)
      : source_(source),
        file_(Printable(Encoding::kUtf8).all(source.file())),
        printable_(source.encoding()),
        coloured_(coloured) {}

  void add(const Problem& problem) {
    ++errors_;
    add(kError, problem.range, problem.message);
    for (const Remark& note : notes_of(problem)) add(kNote, note.range, note.message);
  }

  std::string take() { return std::move(text_); }

 private:
  void add(Severity severity, Range range, std::string_view message) {
    const std::string line = std::to_string(source_.line(range.begin));
    put(file_ + ':' + line + ':' + std::to_string(source_.char_column(range.begin) + 1) + ':', kBold, ' ');
    put(severity.label, severity.style, ' ');
    put(shortened(message), kBold, '\n');
    if (errors_ > kMostExcerpts) return;

    const Excerpt excerpt = excerpt_of(source_, range, printable_);
    if (excerpt.text.empty()) return;
    text_ += excerpt.up_to_caret(line);
    put(excerpt.caret(), severity.style, '\n');
  }

  std::string shortened(std::string_view message) {
    std::string shown;
    while (!message.empty() && shown.size() < kLongestMessage) {
      const Printable::Character character = printable_.first(message);
      shown += character.text;
      message.remove_prefix(character.bytes);
    }
    return message.empty() ? shown : shown + "...";
  }

  void put(std::string_view text, std::string_view style, char separator) {
    if (coloured_) text_.append("\x1B[").append(style).append("m");
    text_.append(text).append(coloured_ ? "\x1B[0m" : "").push_back(separator);
  }

  const Source& source_;
  std::string file_;
  Printable printable_;
  bool coloured_;
  std::size_t errors_ = 0;
  std::string text_;
};

void write_place(JsonWriter& json, const Source& source, Range range) {
  json.string("line");
  json.Int(source.line(range.begin));
  json.string("column");
  json.Uint(source.char_column(range.begin) + 1);
  json.string("end_line");
  json.Int(source.line(range.end));
  json.string("end_column");
  json.Uint(source.char_column(range.end) + 1);
  json.string("range");
  json.range(range);
}

}  // namespace

std::string error_report(const internal::Document& document, bool coloured) {
  TextReport report(document.source, coloured);
  for (const Problem& problem : document.diagnostics.problems()) report.add(problem);
  return report.take();
}

void write_json_error_report(const internal::Document& document, const internal::Drain& drain) {
  const Source& source = document.source;
  Printable printable(source.encoding());
  JsonWriter json(drain);
  json.begin_object("file");
  json.text(source.file(), Encoding::kUtf8);
  json.string("errors");
  json.StartArray();
  for (const Problem& problem : document.diagnostics.problems()) {
    json.begin_object("id");
    json.string(id_of(problem.error));
    json.string("message");
    json.string(printable.all(problem.message));
    write_place(json, source, problem.range);
    json.string("notes");
    json.StartArray();
    for (const Remark& note : notes_of(problem)) {
      json.begin_object("message");
      json.string(printable.all(note.message));
      write_place(json, source, note.range);
      json.EndObject();
    }
    json.EndArray();
    json.EndObject();
    json.drain_if_full();
  }
  json.EndArray();
  json.EndObject();
  json.end_line();
}

}  // namespace rubynode::cli
