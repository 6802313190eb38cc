#include "cli/commands/oldest_ruby.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/features.hpp"
#include "cli/format/error_report.hpp"
#include "cli/format/errors.hpp"
#include "cli/format/text.hpp"
#include "cli/io/job.hpp"
#include "cli/io/streams.hpp"
#include "tree/views/calls.hpp"
#include "tree/walk.hpp"

namespace rubynode::cli {
namespace {

using internal::kRubyVersions;

// For each version, what keeps it from reading a program.
using VersionObstacles = std::array<internal::Diagnostics, kRubyVersions.size()>;

// An older Ruby reads `it` without an error, but as a method call.
std::vector<Range> uses_of_it(const internal::Document& document) {
  std::vector<Range> uses;
  internal::walk(document.root, [&](const internal::NODE& node) {
    if (!internal::BlockLiteral::matches(&node)) return;
    const internal::BlockLiteral block(node);
    if (is(block.parameters().node(), NODE_ITPARAM)) uses.push_back(node.range);
  });
  return uses;
}

VersionObstacles obstacles_of(const internal::Document& document) {
  VersionObstacles obstacles;
  ParseOptions options = document.options.value();
  options.warnings = false;
  const std::vector<Range> its = uses_of_it(document);
  for (std::size_t index = 0; index < kRubyVersions.size(); ++index) {
    options.target = kRubyVersions[index];
    internal::Diagnostics& found = obstacles[index];
    found = options.target == document.target
                ? document.diagnostics
                : internal::parse_document(std::string(document.source.text()), options)->diagnostics;
    if (has_feature(options.target, internal::Feature::it_parameter)) continue;
    for (const Range use : its) report_missing(found, internal::Feature::it_parameter, options.target, use);
    found.sort();
  }
  return obstacles;
}

std::optional<std::size_t> first_reader(const VersionObstacles& obstacles) {
  const auto* const found = std::ranges::find_if(obstacles, &internal::Diagnostics::empty);
  return found == obstacles.end() ? std::nullopt : std::optional<std::size_t>(found - obstacles.begin());
}

// What all the programs together demand.
class Demands {
 public:
  void add(std::size_t number, const internal::Source& source, const VersionObstacles& obstacles) {
    const std::lock_guard lock(mutex_);
    const std::optional<std::size_t> oldest = first_reader(obstacles);
    if (!oldest) return void(++unreadable_);
    floor_ = std::max(floor_, *oldest);
    for (std::size_t index = std::max<std::size_t>(floor_, 1) - 1; index < obstacles.size(); ++index) {
      if (!obstacles[index].empty()) places_[index][number] = places_report(source, obstacles[index]);
    }
  }

  [[nodiscard]] Status status() const {
    return unreadable_ == 0 && oldest() ? Status::success : Status::syntax_error;
  }

  void print_summary(std::size_t files) const {
    const std::optional<std::size_t> found = oldest();
    const std::size_t version = found.value_or(floor_);
    // If no version reads them all, some need this one, and others cannot have it.
    for (std::size_t index = std::max<std::size_t>(version, 1) - 1; index <= version; ++index) {
      for (const auto& [number, text] : places_[index]) print(text);
    }
    std::string line = counted(files, "file") + " checked, ";
    if (unreadable_ > 0)
      line += "no Ruby reads " + std::to_string(unreadable_) + (files > unreadable_ ? "; of the rest, " : "");
    if (files > unreadable_ || files == 0)
      line += found ? "the oldest Ruby is " + to_string(kRubyVersions[version]) : "no one Ruby reads all";
    print(line + '\n');
  }

 private:
  [[nodiscard]] std::optional<std::size_t> oldest() const {
    for (std::size_t index = floor_; index < places_.size(); ++index) {
      if (places_[index].empty()) return index;
    }
    return std::nullopt;
  }

  std::mutex mutex_;
  // The oldest version that is new enough for each program.
  std::size_t floor_ = 0;
  // For each version: by the numbers of the programs that it cannot read, the report of why.
  std::array<std::map<std::size_t, std::string>, kRubyVersions.size()> places_;
  std::size_t unreadable_ = 0;
};

}  // namespace

Status report_oldest_ruby(const Inputs& inputs, bool as_json) {
  Demands demands;
  const Tally tally = run_jobs(inputs, [&](Job& job) {
    const auto document = job.parse_quietly(nullptr);
    const VersionObstacles obstacles = obstacles_of(*document);
    const std::optional<std::size_t> oldest = first_reader(obstacles);
    demands.add(job.number(), document->source, obstacles);
    if (as_json) {
      const std::optional<RubyVersion> version =
          oldest ? std::optional(kRubyVersions[*oldest]) : std::nullopt;
      const internal::Diagnostics none;
      write_json_oldest_report(*document, version, oldest > 0U ? obstacles[oldest.value_or(1) - 1] : none,
                               [&job](std::string_view piece) { job.print(piece); });
    } else if (!oldest) {
      job.print_error(syntax_errors_text(*document));
    }
  });
  if (!as_json) demands.print_summary(tally.parsed);
  return tally.failed > 0 ? Status::failure : demands.status();
}

}  // namespace rubynode::cli
