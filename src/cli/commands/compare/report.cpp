#include "cli/commands/compare/report.hpp"

#include <utility>

#include "cli/format/json_writer.hpp"
#include "cli/format/text.hpp"

namespace rubynode::cli {
namespace {

struct KindNames {
  Change::Kind kind;
  const char* key;
  const char* counted;
  const char* heading;
};

constexpr std::array<KindNames, 3> kKindsOfChange = {{
    {Change::Kind::newly_rejected, "newly_rejected", "newly rejected", "Newly rejected"},
    {Change::Kind::newly_accepted, "newly_accepted", "newly accepted", "Newly accepted"},
    {Change::Kind::other_tree, "other_tree", "with another tree", "Another tree"},
}};

// The first lines of the text, the first of them after the label and the others below that.
std::string labelled(const std::string& label, std::string_view text) {
  constexpr std::size_t kTextColumn = 12;
  constexpr std::size_t kMostLines = 4;
  constexpr std::size_t kLongestLine = 160;
  std::string out;
  for (std::size_t lines = 0; lines == 0 || !text.empty(); ++lines) {
    std::string margin = lines == 0 ? "    " + label : "";
    pad(margin, kTextColumn);
    if (lines == kMostLines) return out + margin + "...\n";
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::size_t shown = internal::Encoding::kUtf8.valid_length(line.substr(0, kLongestLine));
    out.append(margin).append(line.substr(0, shown)).append(shown < line.size() ? "...\n" : "\n");
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return out;
}

std::string reading_text(const Change::Reading& reading) {
  if (reading.form == Change::Reading::Form::error) return "error at " + reading.text;
  return reading.text.empty() ? "(nothing)" : reading.text;
}

std::string piece_text(const std::string& file, const Change::Piece& piece) {
  return "  " + Printable(internal::Encoding::kUtf8).all(file) + ':' + std::to_string(piece.line) + ':' +
         std::to_string(piece.column) + '\n' + labelled("source", piece.source) +
         labelled("before", reading_text(piece.before)) + labelled("after", reading_text(piece.after));
}

void write_reading(JsonWriter& json, std::string_view key, const Change::Reading& reading) {
  constexpr std::array<const char*, 3> kForms = {"ruby", "tree", "error"};
  json.string(key);
  json.begin_object(kForms.at(static_cast<std::size_t>(reading.form)));
  json.string(reading.text);
  json.EndObject();
}

void write_piece(JsonWriter& json, const Change::Piece& piece) {
  json.begin_object("line");
  json.Int(piece.line);
  json.string("column");
  json.Uint(piece.column);
  json.string("range");
  json.range(piece.range);
  json.string("source");
  json.string(piece.source);
  write_reading(json, "before", piece.before);
  write_reading(json, "after", piece.after);
  json.EndObject();
}

void write_change(JsonWriter& json, const Change& change) {
  json.begin_object("file");
  json.text(change.file, internal::Encoding::kUtf8);
  json.string("change");
  json.string(std::ranges::find(kKindsOfChange, change.kind, &KindNames::kind)->key);
  json.string("pieces");
  json.StartArray();
  for (const Change::Piece& piece : change.pieces) write_piece(json, piece);
  json.EndArray();
  json.EndObject();
}

}  // namespace

void Comparison::add(std::size_t number, Change change) {
  ++counts_.at(static_cast<std::size_t>(change.kind));
  if (!change.pieces.empty()) changes_.emplace(number, std::move(change));
}

std::size_t Comparison::unchanged() const {
  return count(Change::Kind::unchanged) + count(Change::Kind::rejected_by_both);
}

std::string Comparison::text(std::size_t limit) const {
  std::string summary = counted(files(), "file") + ": " + std::to_string(unchanged()) + " unchanged";
  if (const std::size_t invalid = count(Change::Kind::rejected_by_both)) {
    summary += " (" + std::to_string(invalid) + " rejected by both)";
  }
  std::string details;
  for (const KindNames& names : kKindsOfChange) {
    summary += ", " + std::to_string(count(names.kind)) + ' ' + names.counted;
    std::size_t pieces = 0;
    for (const auto& [number, change] : changes_) {
      if (change.kind != names.kind) continue;
      for (const Change::Piece& piece : change.pieces) {
        if (++pieces > limit) continue;
        if (pieces == 1) details.append("\n").append(names.heading).append(":\n");
        details += piece_text(change.file, piece);
      }
    }
    if (pieces > limit && limit > 0) details += "  ... and " + std::to_string(pieces - limit) + " more\n";
  }
  if (failed_ > 0) summary += "; " + counted(failed_, "path") + " not compared";
  return summary + '\n' + details;
}

void Comparison::write_json(const internal::Drain& drain) const {
  JsonWriter json(drain);
  const auto write_count = [&json](std::string_view key, std::size_t count) {
    json.string(key);
    json.Uint64(count);
  };
  json.StartObject();
  write_count("files", files());
  write_count("unchanged", unchanged());
  write_count("rejected_by_both", count(Change::Kind::rejected_by_both));
  for (const KindNames& names : kKindsOfChange) write_count(names.key, count(names.kind));
  write_count("not_compared", failed_);
  json.string("changes");
  json.StartArray();
  for (const auto& [number, change] : changes_) {
    write_change(json, change);
    json.drain_if_full();
  }
  json.EndArray();
  json.EndObject();
  json.end_line();
}

}  // namespace rubynode::cli
