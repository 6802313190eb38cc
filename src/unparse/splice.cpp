#include "unparse/splice.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/ascii.hpp"
#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

using Nodes = std::unordered_set<const NODE*>;

// New text, then a range of the source.
struct Piece {
  std::string text;
  Range original;
};

struct Patch {
  Range range;
  std::vector<Piece> pieces;
};

// Only the printer knows which nodes are expressions and what may stand in their places, so it is run to see.
class PlaceFinder final : public Originals {
 public:
  static Places find(const Document& document) {
    PlaceFinder finder;
    Printer(document, &finder).print_program();
    return std::move(finder.places_);
  }

  bool keeps(NODE* node, Place place) override {
    places_.emplace(node, place);
    return false;
  }
  void insert(NODE* /*node*/) override {}

 private:
  Places places_;
};

// For each changed node the nearest expression around it, outer ones first.
std::vector<NODE*> changed_expressions(const Document& document, const Places& places,
                                       const std::function<bool(const NODE&)>& is_changed) {
  std::vector<NODE*> found;
  std::vector<std::pair<NODE*, NODE*>> pending = {{document.root, nullptr}};
  if (!is(document.root, NODE_PRELUDE)) pending.emplace_back(document.begin_blocks, nullptr);
  while (!pending.empty()) {
    auto [node, expression] = pending.back();
    pending.pop_back();
    if (!node) continue;
    if (places.contains(node)) expression = node;
    if (expression && is_changed(*node)) found.push_back(expression);
    for (const Slot slot : node->slots()) pending.emplace_back(slot.node(), expression);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const NODE* a, const NODE* b) { return a->range.size() > b->range.size(); });
  return found;
}

// Reprints one expression around the original text of its unchanged parts.
class PatchMaker final : public Originals {
 public:
  PatchMaker(const Document& document, const Nodes& changed, Nodes& reprinted)
      : document_(document), changed_(changed), reprinted_(reprinted) {}

  Patch make(NODE* node, Place place) {
    patch_.range = node->range;
    Printer printer(document_, this);
    const std::string text = printer.print(node, place);
    find_line_breaks();
    std::size_t used = 0;
    auto hole = printer.holes().begin();
    for (const Range range : kept_) {
      const std::size_t offset = *hole++;
      text_ += text.substr(used, offset - used);
      add_line_breaks_before(range.begin);
      patch_.pieces.push_back({std::exchange(text_, {}), range});
      used = offset;
    }
    text_ += text.substr(used);
    add_line_breaks_before(patch_.range.end);
    patch_.pieces.push_back({std::move(text_), {}});
    return std::move(patch_);
  }

  bool keeps(NODE* node, Place /*place*/) override {
    const Range range = node->range;
    const bool written = range.size() > 0 && range != patch_.range && patch_.range.contains(range);
    if (written && !node->has(Mark::synthetic) && !changed_.contains(node)) return true;
    reprinted_.insert(node);
    return false;
  }

  void insert(NODE* node) override { kept_.push_back(node->range); }

 private:
  // Those between the kept parts, each with the heredoc bodies that follow it.
  void find_line_breaks() {
    std::vector<Range> kept = kept_;
    kept.push_back({patch_.range.end, patch_.range.end});
    std::sort(kept.begin(), kept.end(), [](Range a, Range b) { return a.begin < b.begin; });
    const std::string_view source = document_.source.text();
    std::uint32_t at = patch_.range.begin;
    for (const Range next : kept) {
      while (at < next.begin) {
        if (source[at++] != '\n') continue;
        const std::uint32_t begin = at >= 2 && source[at - 2] == '\r' ? at - 2 : at - 1;
        at = after_heredocs(at);
        line_breaks_.push_back({begin, at});
      }
      at = std::max(at, next.end);
    }
    std::reverse(line_breaks_.begin(), line_breaks_.end());
  }

  [[nodiscard]] std::uint32_t after_heredocs(std::uint32_t line_start) const {
    const auto& heredocs = document_.heredocs;
    const Range line = document_.source.line_range(line_start - 1);
    auto heredoc = std::partition_point(heredocs.begin(), heredocs.end(),
                                        [line](const Heredoc& one) { return one.opener.begin < line.begin; });
    for (; heredoc != heredocs.end() && heredoc->opener.begin < line_start; ++heredoc) {
      if (heredoc->body.begin >= line.end) line_start = std::max(line_start, heredoc->terminator.end);
    }
    return line_start;
  }

  // A backslash lets a line end between any two tokens.
  void add_line_breaks_before(std::uint32_t offset) {
    for (; !line_breaks_.empty() && line_breaks_.back().begin < offset; line_breaks_.pop_back()) {
      patch_.pieces.push_back({std::exchange(text_, {}) + '\\', line_breaks_.back()});
    }
  }

  const Document& document_;
  const Nodes& changed_;
  Nodes& reprinted_;
  Patch patch_ = {};
  std::vector<Range> kept_;
  // The next one last.
  std::vector<Range> line_breaks_;
  std::string text_;
};

bool ends_in_name(std::string_view text) {
  if (text.ends_with('?') || text.ends_with('!')) text.remove_suffix(1);
  return !text.empty() && is_word_char(text.back());
}

// Patches nest: the original text in one may hold others.
std::string apply(std::vector<Patch> patches, std::string_view source) {
  std::sort(patches.begin(), patches.end(), [](const Patch& a, const Patch& b) {
    return std::pair(a.range.begin, b.range.end) < std::pair(b.range.begin, a.range.end);
  });
  std::string out;
  const auto append = [&out](std::string_view text) {
    if (!out.empty() && !text.empty() && is_word_char(out.back()) && is_word_char(text.front())) out += ' ';
    out += text;
  };
  std::vector<std::pair<std::string_view, Range>> pending = {
      {"", {0, static_cast<std::uint32_t>(source.size())}}};
  while (!pending.empty()) {
    const auto [text, range] = pending.back();
    pending.pop_back();
    append(text);
    const auto patch =
        std::partition_point(patches.begin(), patches.end(), [range = range](const Patch& one) {
          return one.range.begin < range.begin ||
                 (one.range.begin == range.begin && one.range.end > range.end);
        });
    if (patch == patches.end() || !range.contains(patch->range) || range.size() == 0) {
      append(source.substr(range.begin, range.size()));
      continue;
    }
    append(source.substr(range.begin, patch->range.begin - range.begin));
    // In `p@a++ * 2`, the new parentheses must not become those of the call.
    if (ends_in_name(out) && patch->pieces.front().text.starts_with('(')) out += ' ';
    pending.emplace_back("", Range{patch->range.end, range.end});
    for (auto piece = patch->pieces.rbegin(); piece != patch->pieces.rend(); ++piece) {
      pending.emplace_back(piece->text, piece->original);
    }
  }
  return out;
}

}  // namespace

Places places_of(const Document& document) { return PlaceFinder::find(document); }

std::string splice(const Document& document, const std::function<bool(const NODE&)>& is_changed) {
  bool any = false;
  for (NODE* const root : {document.root, document.begin_blocks}) {
    walk(root, [&](const NODE& node) { any = any || is_changed(node); });
  }
  if (!any) return std::string(document.source.text());

  const Places places = places_of(document);
  const std::vector<NODE*> expressions = changed_expressions(document, places, is_changed);
  const Nodes changed(expressions.begin(), expressions.end());
  Nodes reprinted;
  std::vector<Patch> patches;
  for (NODE* const node : expressions) {
    if (reprinted.contains(node)) continue;
    patches.push_back(PatchMaker(document, changed, reprinted).make(node, places.at(node)));
  }
  return apply(std::move(patches), document.source.text());
}

}  // namespace rubynode::internal
