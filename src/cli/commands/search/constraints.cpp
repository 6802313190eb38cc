#include "cli/commands/search/constraints.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/ascii.hpp"
#include "cli/commands/search/regexp.hpp"
#include "code/model/equality.hpp"

namespace rubynode::cli {
namespace {

namespace code = internal::code;

code::Kind class_named(const std::string& name) {
  const std::span<const code::ClassSchema> classes = code::class_schemas();
  const auto found = std::ranges::find(classes, name, &code::ClassSchema::name);
  if (found != classes.end()) return static_cast<code::Kind>(found - classes.begin());
  std::string names;
  for (const code::ClassSchema& schema : classes) names.append(names.empty() ? "" : ", ").append(schema.name);
  throw std::invalid_argument("there is no class " + name + "; there are " + names);
}

// With the bodies of its heredocs, and without the pairs that lie between those of a `**$REST`.
std::string whole_text(code::Placeholder::Kind kind, code::Objects objects) {
  std::string text;
  const bool is_scattered = kind == code::Placeholder::Kind::keywords;
  for (std::size_t index = 0; index < (is_scattered ? objects.size() : 1); ++index)
    text.append(index > 0 ? ", " : "")
        .append(code::text_in(kind, is_scattered ? objects.subspan(index, 1) : objects));
  for (const code::Object* const object : kind == code::Placeholder::Kind::name ? code::Objects() : objects) {
    if (!object->has_text()) continue;
    for (const internal::Heredoc& heredoc : object->origin->heredocs_opened_in(object->written.range)) {
      if (!object->written.range.contains(heredoc.body))
        text.append("\n").append(object->origin->text(heredoc.body));
    }
  }
  return text;
}

}  // namespace

code::Constraint kind_constraint(const std::string& placeholder,
                                 const std::vector<std::string>& class_names) {
  std::vector<code::Kind> classes(class_names.size());
  std::ranges::transform(class_names, classes.begin(), class_named);
  const auto has_class = [classes](code::Object* object) {
    const code::Object& inner = code::without_parentheses(*object);
    // `&$F` takes the `f` of `&f`.
    const bool is_passed = object->parent && object->parent->kind == code::Kind::BlockPass;
    return std::ranges::any_of(classes, [&](code::Kind base) {
      return inner.is(base) || (is_passed && base == code::Kind::BlockPass);
    });
  };
  return {placeholder, [has_class](code::Placeholder::Kind kind, code::Objects objects) {
            const bool is_absent = objects.empty() && kind == code::Placeholder::Kind::expression;
            return !is_absent && std::ranges::all_of(objects, has_class);
          }};
}

code::Constraint text_constraint(const std::string& placeholder, const std::string& regexp) {
  return {placeholder, [compiled = Regexp(regexp)](code::Placeholder::Kind kind, code::Objects objects) {
            if (objects.empty() || !objects.front()->origin) return compiled.occurs_in("", true);
            const code::Origin& origin = *objects.front()->origin;
            const internal::Encoding encoding = origin.document()->source.encoding();
            std::string text = whole_text(kind, objects);
            // `$` stands before either kind of line break.
            for (std::size_t at = 0; (at = text.find("\r\n", at)) != std::string::npos;) text.erase(at, 1);
            const bool is_utf8 = encoding == internal::Encoding::kUtf8 || internal::is_ascii(text);
            if (!is_utf8 && !compiled.is_ascii()) {
              throw std::runtime_error(origin.document()->source.file() + " is in " +
                                       std::string(encoding.name()) + ", so a regexp for it must be ASCII");
            }
            return compiled.occurs_in(text, is_utf8);
          }};
}

code::Constraint pattern_constraint(const std::string& placeholder,
                                    std::shared_ptr<const code::Pattern> pattern) {
  return {placeholder, [pattern = std::move(pattern)](code::Placeholder::Kind kind, code::Objects objects) {
            if (kind == code::Placeholder::Kind::name) {
              code::Object* const root = &pattern->root();
              const std::optional<internal::Name> name = code::name_in(kind, {&root, 1});
              return name && name->text == code::text_in(kind, objects);
            }
            const auto matches = [&pattern](code::Object* object) {
              return pattern->match(code::without_parentheses(*object)).has_value();
            };
            const bool is_absent = objects.empty() && kind == code::Placeholder::Kind::expression;
            return !is_absent && std::ranges::all_of(objects, matches);
          }};
}

}  // namespace rubynode::cli
