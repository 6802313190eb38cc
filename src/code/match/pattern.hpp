#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "code/model/object.hpp"

namespace rubynode::internal::code {

// What one `$NAME` stood for.
struct Binding {
  std::string_view name;
  std::vector<Object*> objects;
  // It was `*$NAME`.
  bool is_run;
};

struct Match {
  [[nodiscard]] const Binding* find(std::string_view name) const;

  Object* object;
  std::vector<Binding> bindings = {};
  // What each other part of the pattern matched.
  std::vector<std::pair<const Object*, Object*>> counterparts = {};
};

// Ruby code with holes. Any number of threads may use one.
class Template {
 public:
  static constexpr std::size_t kMostObjects = 1000;

  // Throws std::invalid_argument if the document has errors, apart from those that only lack a context.
  explicit Template(const std::shared_ptr<Document>& document);
  // Forgets the errors that the right surroundings would mend, such as a `yield` outside a method.
  static void excuse_context(Document& document);

  // Its one statement, or else its Program.
  [[nodiscard]] Object& root() const { return *root_; }

  // The `$NAME` that the object is, or is the only statement of; null if there is none.
  static Object* hole(Object& object);
  // The same for `*$NAME`.
  static Object* run(Object& object);

 private:
  std::shared_ptr<Forest> forest_ = Forest::make();
  Object* root_;
};

class Pattern {
 public:
  // Throws std::invalid_argument unless the code is one statement.
  explicit Pattern(const std::shared_ptr<Document>& document);

  [[nodiscard]] Object& root() const { return code_.root(); }

  // False if the source cannot hold a match.
  [[nodiscard]] bool may_occur_in(std::string_view source) const {
    return source.find(needle_) != std::string_view::npos;
  }
  // In the order of the text, outer ones first. It reads only the objects around the places where the
  // pattern's longest name is written, so the Program must be unedited.
  [[nodiscard]] std::vector<Match> find_in(Object& program) const;
  [[nodiscard]] std::optional<Match> match(Object& object) const;

 private:
  [[nodiscard]] bool may_stand_as(Object& object, Role role) const;

  Template code_;
  std::string_view needle_;
};

}  // namespace rubynode::internal::code
