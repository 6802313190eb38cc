#include "code/match/rewrite.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "code/from_nodes/reader.hpp"
#include "code/match/suspects.hpp"
#include "code/model/unwritable.hpp"
#include "code/write/writer.hpp"
#include "parse/parse_document.hpp"
#include "tree/differences.hpp"

namespace rubynode::internal::code {
namespace {

constexpr std::string_view kTwoReadings =
    "plain Ruby and Ruby++ read the `++` or `--` here differently; say which is meant, with --strict or "
    "--increment";

// The program as plain Ruby, if it is valid as that too and then means something else, as `a--⏎b` does.
std::shared_ptr<Document> plain_reading(const Document& document) {
  ParseOptions options = *document.options;
  options.strict = true;
  const std::shared_ptr<Document> plain = parse_document(std::string(document.source.text()), options);
  return plain->diagnostics.empty() && !has_extensions(*plain) ? plain : nullptr;
}

// The objects of a program, as yet unedited, and its matches.
struct Search {
  Search(const std::shared_ptr<Document>& document, const Pattern& pattern)
      : program(read_program(*forest, document, Reading::as_written)) {
    for (const Match& match : pattern.find_in(program)) matches.push_back(match.object);
  }

  std::shared_ptr<Forest> forest = Forest::make();
  Object& program;
  // Outer ones first.
  std::vector<Object*> matches;
};

// The outcome of replacing the matches that are being tried.
struct Attempt {
  std::string text;
  std::vector<Objection> objections;
  // Of matches that were left alone, by their numbers.
  std::map<std::size_t, std::string> refusals;
  // An edit failed halfway. Its match has been skipped, and the attempt must be repeated.
  bool is_spoiled = false;
};

class Rewriter {
 public:
  Rewriter(const std::shared_ptr<Document>& document, const Replacement& replacement)
      : document_(document),
        replacement_(replacement),
        first_search_(std::in_place, document, replacement.pattern()) {
    std::vector<Range> extents;
    for (const Object* const match : first_search_->matches) {
      numbers_.emplace(key_of(*match), ranges_.size());
      ranges_.push_back(match->written.range);
      extents.push_back(match->origin->with_heredocs(match->written.range));
    }
    suspects_ = Suspects(extents);
  }

  Rewritten run(Language language) {
    if (language == Language::as_found && !ranges_.empty()) keep_plain_ruby();
    for (;;) {
      Attempt attempt = try_all_readings();
      if (attempt.is_spoiled) continue;
      if (!attempt.objections.empty()) {
        suspects_.blame(attempt.objections);
      } else if (suspects_.accept()) {
        return outcome_of(std::move(attempt));
      }
    }
  }

 private:
  using Key = std::tuple<std::uint32_t, std::uint32_t, Kind>;

  static Key key_of(const Object& match) {
    return {match.written.range.begin, match.written.range.end, match.kind};
  }

  void keep_plain_ruby() {
    const bool is_extended = has_extensions(*document_);
    // A pattern with `++` shows which reading is meant.
    if (is_extended && !replacement_.pattern().code().has_extensions()) plain_ = plain_reading(*document_);
    std::vector<bool> has_twin(ranges_.size(), !plain_);
    if (plain_) {
      const Search search(plain_, replacement_.pattern());
      for (const Object* const match : search.matches) {
        if (const auto twin = numbers_.find(key_of(*match)); twin != numbers_.end())
          has_twin[twin->second] = true;
      }
    }
    for (std::size_t match = 0; match < ranges_.size(); ++match) {
      if (!has_twin[match]) suspects_.skip(match, std::string(kTwoReadings));
      if (replacement_.code().has_extensions() && (!is_extended || plain_))
        suspects_.skip(match,
                       "the file is plain Ruby, and the replacement is not; pass --increment to allow that");
    }
  }

  Attempt try_all_readings() {
    Attempt attempt = try_in(first_search_ ? *first_search_ : Search(document_, replacement_.pattern()));
    first_search_.reset();
    if (!plain_ || attempt.is_spoiled || !attempt.objections.empty()) return attempt;
    Attempt other = try_in(Search(plain_, replacement_.pattern()));
    if (other.objections.empty() && other.text != attempt.text)
      other.objections.push_back({std::string(kTwoReadings), {}});
    return other;
  }

  Attempt try_in(const Search& search) {
    Attempt attempt;
    std::vector<std::pair<Object*, std::size_t>> tried;
    for (Object* const match : search.matches) {
      const auto number = numbers_.find(key_of(*match));
      if (number != numbers_.end() && suspects_.is_tried(number->second))
        tried.emplace_back(match, number->second);
    }
    if (tried.empty()) return {std::string(document_->source.text()), {}, {}};

    Meaning meaning(search.program);
    std::optional<std::uint32_t> spoiled_at;
    for (auto one = tried.rbegin(); one != tried.rend(); ++one) {
      const auto [object, number] = *one;
      if (!is_around(*object, spoiled_at) && !replace(*object, number, meaning, attempt))
        spoiled_at = ranges_[number].begin;
    }
    if (!attempt.is_spoiled) attempt.objections = meaning.objections();
    if (attempt.is_spoiled || !attempt.objections.empty()) return attempt;
    try {
      attempt.text = write(search.program, Purpose::rewrite).text;
    } catch (const Unwritable& failure) {
      for (const Obstacle& obstacle : failure.obstacles()) {
        attempt.objections.push_back(
            {obstacle.reason +
                 (obstacle.object ? "; rewrite this by hand" : "; move or remove the comment first"),
             {obstacle.object ? meaning.place_of(*obstacle.object) : obstacle.range}});
      }
    }
    return attempt;
  }

  static bool is_around(const Object& match, std::optional<std::uint32_t> offset) {
    const Range extent = match.origin->with_heredocs(match.written.range);
    return offset && extent.begin <= *offset && *offset < extent.end;
  }

  // False if that has spoiled the tree.
  bool replace(Object& object, std::size_t number, Meaning& meaning, Attempt& attempt) {
    const std::optional<Match> match = replacement_.pattern().match(object);
    const std::optional<std::string> refusal =
        match ? replacement_.refusal(*match)
              : "it overlaps a match that was replaced; run this again if it still matches";
    if (refusal) {
      attempt.refusals.emplace(number, *refusal);
      return true;
    }
    try {
      replacement_.apply(*match, meaning);
      return true;
    } catch (const std::invalid_argument& error) {
      suspects_.skip(number, error.what() + std::string("; narrow the pattern, or rewrite this by hand"));
      attempt.is_spoiled = true;
      return false;
    }
  }

  Rewritten outcome_of(Attempt attempt) const {
    Rewritten outcome = {std::move(attempt.text)};
    for (std::size_t match = 0; match < ranges_.size(); ++match) {
      const auto refusal = attempt.refusals.find(match);
      const std::string& reason =
          refusal == attempt.refusals.end() ? suspects_.reason(match) : refusal->second;
      if (!reason.empty()) outcome.skipped.push_back({ranges_[match], reason});
    }
    if (outcome.text != document_->source.text()) outcome.replaced = ranges_.size() - outcome.skipped.size();
    std::ranges::stable_sort(outcome.skipped, {},
                             [](const SkippedMatch& match) { return match.range.begin; });
    return outcome;
  }

  const std::shared_ptr<Document>& document_;
  const Replacement& replacement_;
  // Null unless the program has two readings. Then each replacement must be right under both.
  std::shared_ptr<Document> plain_;
  // Each later attempt reads the objects anew, which undoes the edits.
  std::optional<Search> first_search_;
  std::vector<Range> ranges_;
  std::map<Key, std::size_t> numbers_;
  Suspects suspects_{{}};
};

}  // namespace

Rewritten rewrite(const std::shared_ptr<Document>& document, const Replacement& replacement,
                  Language language) {
  return Rewriter(document, replacement).run(language);
}

}  // namespace rubynode::internal::code
