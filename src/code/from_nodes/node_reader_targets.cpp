// The objects of what is set: targets and parameters.

#include <algorithm>

#include "code/from_nodes/node_reader.hpp"

namespace rubynode::internal::code {
namespace {

ParameterKind public_kind(Parameter::Kind kind) {
  switch (kind) {
    case Parameter::Kind::positional: break;
    case Parameter::Kind::destructured: return ParameterKind::destructured;
    case Parameter::Kind::rest: return ParameterKind::rest;
    case Parameter::Kind::keyword: return ParameterKind::keyword;
    case Parameter::Kind::keyword_rest: return ParameterKind::keyword_rest;
    case Parameter::Kind::no_keywords: return ParameterKind::no_keywords;
    case Parameter::Kind::block: return ParameterKind::block;
    case Parameter::Kind::forwarding: return ParameterKind::forwarding;
    case Parameter::Kind::block_local: return ParameterKind::block_local;
  }
  return ParameterKind::required;
}

}  // namespace

Object* NodeReader::target(Target written) {
  NODE* const node = written.node();
  const Target::Kind kind = written.kind();
  if (kind == Target::Kind::nested) return targets(node);
  if (kind == Target::Kind::variable || kind == Target::Kind::constant) {
    if (!written.name()) return object(written.path());
    const auto size = std::min(static_cast<std::uint32_t>(written.name()->text.size()), node->range.size());
    Object& made = make(kind == Target::Kind::constant ? Kind::Constant : Kind::Variable,
                        {node->range.begin, node->range.begin + size}, node);
    made.name = written.name();
    return &made;
  }
  Object& made = make(Kind::Call, tokens().target_range(*node), node);
  const bool is_element = kind == Target::Kind::element;
  made.put_name(is_element ? "[]" : written.attribute(),
                is_element ? Encoding::kAscii : written.writer()->encoding);
  made.put_flag(field::Call::is_safe, written.is_safe());
  if (node->has(Mark::colons)) made.marks = Mark::colons;
  add(made, field::Call::receiver, written.receiver());
  add_arguments(made, field::Call::args, written.index(), {written.receiver()->range.end, node->range.end});
  return &made;
}

Object* NodeReader::targets(NODE* masgn) {
  Object& made = make(Kind::Targets, tokens().target_range(*masgn), masgn);
  made.marks = masgn->marks;
  made.expanded = false;
  return in_context(&made);
}

void NodeReader::fill_targets(Object& object, MultipleAssignment list) {
  Range rest = list.node()->range;
  list.each_target([&](Argument item) {
    Object* made = item.value ? target(Target(item.value)) : nullptr;
    if (item.splat) made = splat(made, rest);
    add(object, field::Targets::items, made);
    rest.begin = std::max(rest.begin, made->written.range.end);
  });
}

void NodeReader::add_parameters(Object& holder, int slot, const Parameters& parameters) {
  std::uint32_t offset = parameters.node() ? parameters.node()->range.begin : 0;
  parameters.each([&](const Parameter& parameter) {
    Object& made = make(Kind::Parameter, tokens().parameter_range(parameter, offset), parameter.node);
    made.flags = static_cast<std::uint8_t>(public_kind(parameter.kind));
    made.name = parameter.name;
    made.expanded = !parameter.default_value && parameter.kind != Parameter::Kind::destructured;
    add(holder, slot, in_context(&made, parameter.kind == Parameter::Kind::block_local));
    offset = made.written.range.end;
  });
}

void NodeReader::fill_block(Object& function, BlockLiteral block) {
  add_parameters(function, field::Function::params, block.parameters());
  function.excess_comma = tokens().ends_with_comma(block.parameters());
  add(function, field::Function::body, body(block.body()));
}

}  // namespace rubynode::internal::code
