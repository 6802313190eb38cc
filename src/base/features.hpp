#pragma once

#include <cstdint>
#include <string_view>

#include "base/diagnostics.hpp"
#include "base/ruby_versions.hpp"

namespace rubynode::internal {

enum class Feature : std::uint8_t {
#define FEATURE(id, since, until, example, description) id,
#define GAP FEATURE
#include "features.def"
#undef GAP
#undef FEATURE
};

struct FeatureRow {
  RubyVersion since;
  RubyVersion until;
  bool is_gap;
  std::string_view description;
};

namespace feature_table {
using enum RubyVersion;
inline constexpr RubyVersion newest =
    kRubyVersions.back();  // NOLINT(readability-identifier-naming): as `v4_1`
inline constexpr FeatureRow kRows[] = {
#define FEATURE(id, since, until, example, description) {since, until, false, description},
#define GAP(id, since, until, example, description) {since, until, true, description},
#include "features.def"
#undef GAP
#undef FEATURE
};
}  // namespace feature_table

constexpr const FeatureRow& row_of(Feature feature) {
  return feature_table::kRows[static_cast<std::size_t>(feature)];
}

constexpr bool has_feature(RubyVersion version, Feature feature) {
  const FeatureRow& row = row_of(feature);
  return (row.since <= version && version <= row.until) != row.is_gap;
}

// "this needs Ruby 3.1: a key without its value"
void report_missing(Diagnostics& diagnostics, Feature feature, RubyVersion target, Range range);

// For a feature whose lack has an error of its own, which was reported last: says who had it.
void note_removal(Diagnostics& diagnostics, Feature feature, RubyVersion target);

}  // namespace rubynode::internal
