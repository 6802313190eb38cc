#include "base/features.hpp"

#include <string>

namespace rubynode::internal {

void report_missing(Diagnostics& diagnostics, Feature feature, RubyVersion target, Range range) {
  const FeatureRow& row = row_of(feature);
  const std::string what = ": " + std::string(row.description);
  for (const RubyVersion version : kRubyVersions) {
    if (version > target && has_feature(version, feature))
      return diagnostics.report(Error::needs_newer_ruby, range, to_string(version) + what);
  }
  diagnostics.report(Error::needs_older_ruby, range, to_string(row.until) + what);
}

void note_removal(Diagnostics& diagnostics, Feature feature, RubyVersion target) {
  const RubyVersion last = row_of(feature).until;
  if (last < target)
    diagnostics.note(Note::last_read_by, diagnostics.problems().back().range, to_string(last));
}

}  // namespace rubynode::internal
