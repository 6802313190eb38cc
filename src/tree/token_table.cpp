#include "tree/token_table.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace rubynode::internal {
namespace {

// The first that begins at the offset or later; null if there is none.
const Range* first_body_from(const std::vector<Range>& bodies, std::uint32_t offset) {
  const auto body =
      std::partition_point(bodies.begin(), bodies.end(), [offset](Range one) { return one.begin < offset; });
  return body == bodies.end() ? nullptr : &*body;
}

// A string that is open at the end of a heredoc's line goes on below the body. Its text becomes two tokens.
void split_at_bodies(std::vector<SourceToken>& tokens, const std::vector<Range>& bodies) {
  for (std::size_t index = 0, count = tokens.size(); index < count; ++index) {
    SourceToken rest = tokens[index];
    const Range* body =
        rest.kind == "tSTRING_CONTENT" ? first_body_from(bodies, rest.range.begin + 1) : nullptr;
    if (!body || body->begin >= rest.range.end) continue;
    tokens[index].range.end = rest.range.begin = body->begin;
    for (; body && body->begin == rest.range.begin && body->size() > 0;
         body = first_body_from(bodies, body->end))
      rest.range.begin = body->end;
    if (rest.range.begin < rest.range.end) tokens.push_back(rest);
  }
}

// Only the tokens of heredoc bodies are scanned too early, so it is enough to sort those and merge them in.
void put_in_order(std::vector<SourceToken>& tokens) {
  const auto precedes = [](const SourceToken& a, const SourceToken& b) {
    return a.range.begin < b.range.begin;
  };
  std::vector<SourceToken> early;
  auto in_order = tokens.end();
  for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
    if (in_order != tokens.end() && precedes(*in_order, *token)) {
      early.push_back(*token);
    } else {
      *--in_order = *token;
    }
  }
  std::sort(early.begin(), early.end(), precedes);
  auto out = tokens.begin();
  for (const SourceToken& token : early) {
    while (in_order != tokens.end() && precedes(*in_order, token)) *out++ = *in_order++;
    *out++ = token;
  }
}

}  // namespace

TokenTable::TokenTable(std::vector<SourceToken> tokens, std::vector<Range> heredoc_bodies)
    : tokens_(std::move(tokens)),
      bodies_by_begin_(heredoc_bodies),
      bodies_by_end_(std::move(heredoc_bodies)) {
  if (bodies_by_begin_.empty()) return;
  std::sort(bodies_by_begin_.begin(), bodies_by_begin_.end(),
            [](Range a, Range b) { return a.begin < b.begin; });
  std::sort(bodies_by_end_.begin(), bodies_by_end_.end(), [](Range a, Range b) { return a.end < b.end; });
  split_at_bodies(tokens_, bodies_by_begin_);
  put_in_order(tokens_);
}

TokenTable::Iterator TokenTable::first_beginning_from(std::uint32_t offset) const {
  return std::partition_point(tokens_.begin(), tokens_.end(),
                              [offset](const SourceToken& token) { return token.range.begin < offset; });
}

TokenTable::Iterator TokenTable::first_ending_after(std::uint32_t offset) const {
  return std::partition_point(tokens_.begin(), tokens_.end(),
                              [offset](const SourceToken& token) { return token.range.end <= offset; });
}

std::span<const SourceToken> TokenTable::within(Range range) const {
  const auto first = first_beginning_from(range.begin);
  return {first, std::max(first, first_ending_after(range.end))};
}

const SourceToken* TokenTable::beginning_at(std::uint32_t offset) const {
  const auto token = first_beginning_from(offset);
  return token != tokens_.end() && token->range.begin == offset ? &*token : nullptr;
}

const SourceToken* TokenTable::ending_at(std::uint32_t offset) const {
  const auto next = first_ending_after(offset);
  return next != tokens_.begin() && std::prev(next)->range.end == offset ? &*std::prev(next) : nullptr;
}

const SourceToken* TokenTable::after(std::uint32_t offset) const {
  for (auto token = first_beginning_from(offset); token != tokens_.end();) {
    const Range* const body = first_body_from(bodies_by_begin_, offset);
    if (body && body->begin <= token->range.begin) {
      offset = std::max(body->end, offset + 1);
      token = first_beginning_from(offset);
    } else if (token->is_line_break()) {
      ++token;
    } else {
      return &*token;
    }
  }
  return nullptr;
}

const SourceToken* TokenTable::before(std::uint32_t offset) const {
  for (auto next = first_ending_after(offset); next != tokens_.begin();) {
    const SourceToken& token = *std::prev(next);
    const auto later_body = std::partition_point(bodies_by_end_.begin(), bodies_by_end_.end(),
                                                 [offset](Range one) { return one.end <= offset; });
    if (later_body != bodies_by_end_.begin() && std::prev(later_body)->end >= token.range.end) {
      offset = std::min(std::prev(later_body)->begin, offset - 1);
      next = first_ending_after(offset);
    } else if (token.is_line_break()) {
      --next;
    } else {
      return &token;
    }
  }
  return nullptr;
}

}  // namespace rubynode::internal
