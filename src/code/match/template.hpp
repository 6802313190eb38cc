#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "code/model/object.hpp"
#include "rubynode/parse_options.hpp"

namespace rubynode::internal::code {

// The text of a pattern or a replacement, parsed. If its document has errors, it is no valid Ruby.
struct TemplateSource {
  // Errors that the right surroundings would mend, such as a `yield` outside a method, do not count.
  TemplateSource(std::string_view text, const ParseOptions& options);

  std::shared_ptr<Document> document;
  // Where `\$NAME` has become `$NAME`, in ascending order.
  std::vector<std::uint32_t> escaped_globals;
};

// Ruby code with placeholders. Any number of threads may use one.
class Template {
 public:
  static constexpr std::size_t kMostObjects = 1000;

  // Throws std::invalid_argument if the source has errors, or too many objects.
  explicit Template(const TemplateSource& source);

  // Its one statement, or else its Program.
  [[nodiscard]] Object& root() const { return *root_; }
  // Each `$NAME`, in the order of the text.
  [[nodiscard]] Objects placeholders() const { return placeholders_; }
  // Whether it has syntax that Ruby does not, such as `a++`.
  [[nodiscard]] bool has_extensions() const { return has_extensions_; }

  // The `$NAME` that the object is, or is the only statement of; null if there is none.
  static Object* placeholder(Object& object);
  // The same for `*$NAME`.
  static Object* run(Object& object);
  // The Splat of `*$NAME`, given its `$NAME`; null if it has none.
  static Object* splat_around(Object& placeholder);

 private:
  std::shared_ptr<Forest> forest_ = Forest::make();
  Object* root_;
  std::vector<Object*> placeholders_;
  bool has_extensions_ = false;
};

}  // namespace rubynode::internal::code
