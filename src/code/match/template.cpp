#include "code/match/template.hpp"

#include <optional>
#include <stdexcept>
#include <string>

#include "base/look_alikes.hpp"
#include "code/from_nodes/reader.hpp"
#include "code/model/equality.hpp"
#include "code/model/scalars.hpp"
#include "code/model/tokens.hpp"

namespace rubynode::internal::code {
namespace {

using Respelling = TemplateSource::Respelling;

// What a name that was respelt stands for there.
Placeholder::Kind kind_of_name(Object& object) {
  using enum Placeholder::Kind;
  if (object.kind == Kind::Parameter) {
    const ParameterKind kind = parameter_kind(object);
    return kind == ParameterKind::required ? expression : kind == ParameterKind::rest ? run : name;
  }
  const bool is_class_name =
      object.kind == Kind::Constant && !object.child(field::Constant::scope) && object.flags == 0;
  return is_class_name || object.kind == Kind::Variable ? expression : name;
}

std::optional<Placeholder> placeholder_in(const TemplateSource& source, Object& object) {
  using enum Placeholder::Kind;
  const std::uint32_t begin = object.written.range.begin;
  const std::string_view spelled = object.value.symbol() ? object.value.symbol()->text : object.name_text();
  if (object.kind == Kind::Splat || object.kind == Kind::DoubleSplat || object.kind == Kind::BlockPass) {
    Object* const value = object.child(field::Splat::value);
    const std::optional<Placeholder> inner =
        value && value->kind == Kind::Variable ? placeholder_in(source, *value) : std::nullopt;
    if (!inner) return std::nullopt;
    return Placeholder{object.kind == Kind::Splat         ? run
                       : object.kind == Kind::DoubleSplat ? keywords
                                                          : block,
                       inner->name, &object};
  }
  if (object.kind == Kind::Variable && source.has(begin, Respelling::statements))
    return Placeholder{run, spelled.substr(2), &object};
  if (is_placeholder_name(spelled) && !source.has(begin, Respelling::escaped_global)) {
    if (object.kind == Kind::SymbolLiteral) return Placeholder{name, spelled.substr(1), &object};
    return Placeholder{expression, spelled.substr(1), &object};
  }
  if (spelled.empty() || object.kind == Kind::OpAssign) return std::nullopt;
  const TokenRange token = object.kind == Kind::SymbolLiteral ? object.written.range : tokens_of(object).name;
  if (!token || !source.has(token->begin, Respelling::name)) return std::nullopt;
  return Placeholder{kind_of_name(object), spelled.substr(1, spelled.find('=') - 1), &object};
}

// A pasted pattern would silently find nothing.
void refuse_look_alikes(const Object& object) {
  if (object.kind != Kind::Call && object.kind != Kind::Constant && !object.is(Kind::Variable)) return;
  for (const auto& [character, name] : kLookAlikes) {
    if (object.name_text().find(character) != std::string_view::npos)
      throw std::invalid_argument("Ruby would read " + std::string(name) + " as part of the name `" +
                                  std::string(object.name_text()) + "`; type it again");
  }
}

}  // namespace

Template::Template(const TemplateSource& source, Reading reading)
    : has_it_parameter_(source.has_it_parameter()) {
  if (!source.document->diagnostics.empty())
    throw std::invalid_argument(source.document->diagnostics.problems().front().message);
  root_ = &read_statements(*forest_, source.document, reading);
  // This reads every object, so that nothing changes later.
  const std::vector<Object*> objects = all_of(*root_, Kind::Node);
  if (objects.size() > kMostObjects)
    throw std::invalid_argument("a pattern or replacement may have " + std::to_string(kMostObjects) +
                                " parts at most");
  for (Object* const object : objects) {
    refuse_look_alikes(*object);
    has_extensions_ |= object->has(Mark::extension);
    object->tag = static_cast<std::uint32_t>(parts_.size());
    Part& part = parts_.emplace_back();
    if (const std::optional<Placeholder> placeholder = placeholder_in(source, *object)) {
      part.placeholder = placeholders_.size();
      placeholders_.push_back(*placeholder);
    }
    if (const TokenRange dot = object->is(Kind::Call) ? tokens_of(*object).dot : std::nullopt) {
      if (source.has(dot->begin, Respelling::either_dot)) part.receiver = Receiver::either_dot;
      if (source.has(dot->begin, Respelling::optional_receiver)) part.receiver = Receiver::optional;
    }
  }
}

}  // namespace rubynode::internal::code
