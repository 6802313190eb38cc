#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "code/match/matcher.hpp"
#include "code/match/template.hpp"

namespace rubynode::internal::code {

// What to look for. The code must have been read `as_written`. Any number of threads may use one.
class Pattern {
 public:
  // Throws std::invalid_argument unless the source is one valid statement.
  Pattern(const TemplateSource& source, BareNames bare_names);

  [[nodiscard]] const Template& code() const { return code_; }
  [[nodiscard]] Object& root() const { return code_.root(); }

  // False if the source cannot hold a match.
  [[nodiscard]] bool may_occur_in(std::string_view source) const {
    return source.find(needle_) != std::string_view::npos;
  }
  // In the order of the text, outer ones first. It reads only the objects around the places where the
  // pattern's longest name is written, so the Program must be unedited.
  [[nodiscard]] std::vector<Match> find_in(Object& program) const;
  [[nodiscard]] std::optional<Match> match(Object& object) const {
    return match_object(root(), object, bare_names_);
  }

 private:
  [[nodiscard]] bool may_stand_as(Object& object, Role role) const;

  Template code_;
  BareNames bare_names_;
  std::string_view needle_;
};

}  // namespace rubynode::internal::code
