// Native::Flow, the analysis that the classes of lib/rubynode/flow ask. Graphs, blocks and definitions are
// numbers here.

#include <ruby.h>

#include <memory>
#include <vector>

#include "flow/objects/object_flow.hpp"
#include "flow/ssa/passes.hpp"
#include "ruby/boundary.hpp"
#include "ruby/code_handles.hpp"
#include "ruby/definitions.hpp"
#include "ruby/values.hpp"

namespace rubynode::gem {
namespace flow_analysis {
namespace {

namespace cfg = internal::flow;
using cfg::DefinitionId;
using cfg::Index;
using cfg::ObjectFlow;

struct Analysis {
  ObjectFlow flow;
  // Keeps the wrappers of its forest alive.
  VALUE code;
  std::size_t weight = 0;
};

void mark_analysis(void* data) { rb_gc_mark(static_cast<Analysis*>(data)->code); }

void free_analysis(void* data) {
  const std::unique_ptr<Analysis> analysis(static_cast<Analysis*>(data));
  rb_gc_adjust_memory_usage(-static_cast<ssize_t>(analysis->weight));
}

const rb_data_type_t kAnalysisType = {"RubyNode::Native::Flow",
                                      {mark_analysis, free_analysis, nullptr, nullptr, {}},
                                      nullptr,
                                      nullptr,
                                      RUBY_TYPED_FREE_IMMEDIATELY};

ObjectFlow& flow_of(VALUE self) {
  return static_cast<Analysis*>(rb_check_typeddata(self, &kAnalysisType))->flow;
}

Index below(std::size_t limit, VALUE number) {
  const Index index = NUM2UINT(number);
  if (index >= limit) rb_raise(rb_eIndexError, "no such part of the analysis");
  return index;
}

// The arguments that name a block or a definition. Making one may raise.
struct Part {
  Part(VALUE self, VALUE graph) : flow(flow_of(self)), id(below(flow.graph_count(), graph)) {}

  [[nodiscard]] const cfg::Graph& graph() const { return flow.graph(id); }
  [[nodiscard]] Index block(VALUE number) const { return below(graph().blocks.size(), number); }
  [[nodiscard]] DefinitionId definition(VALUE number) const {
    return {id, below(graph().definitions.size(), number)};
  }

  ObjectFlow& flow;
  Index id;
};

template <typename Items, typename Convert>
VALUE array_of(const Items& items, Convert convert) {
  return protect([&] {
    const VALUE array = rb_ary_new_capa(static_cast<long>(items.size()));
    for (const auto& item : items) rb_ary_push(array, convert(item));
    return array;
  });
}

VALUE boolean(bool value) { return value ? Qtrue : Qfalse; }
VALUE number_of(Index index) { return index == cfg::kNone ? Qnil : UINT2NUM(index); }
VALUE pair_of(DefinitionId id) { return rb_assoc_new(number_of(id.graph), number_of(id.definition)); }
VALUE range_of(cfg::IndexRange range) {
  return rb_range_new(number_of(range.begin), number_of(range.end), 1);
}
VALUE text_of(internal::Symbol name) { return string_of(name->text, name->encoding); }
VALUE objects_of(const ObjectFlow::Objects& objects) {
  return protect([&] { return wrap_all(objects); });
}

// In an Array, which is empty unless it is known.
VALUE constant_of(const cfg::Constant& constant) {
  if (!constant.known()) return rb_ary_new();
  VALUE value = constant.kind == cfg::Constant::Kind::nil ? Qnil : boolean(constant.truthy());
  if (const auto integer = constant.literal.integer()) value = LL2NUM(*integer);
  if (const internal::Symbol name = constant.literal.symbol()) value = symbol_of(name->text, name->encoding);
  if (const internal::Literal* const literal = constant.literal.literal()) value = value_of(*literal);
  return rb_ary_new_from_args(1, rb_obj_freeze(value));
}

VALUE analyze(VALUE klass, VALUE code, VALUE fold, VALUE trust_raise) {
  // Near enough to pace the collector.
  constexpr std::size_t kBytesPerInstruction = 300;
  code::Object& object = code_of(code);
  const VALUE self = rb_data_typed_object_wrap(klass, nullptr, &kAnalysisType);
  auto* const analysis = new Analysis{ObjectFlow(object, {RTEST(fold), RTEST(trust_raise)}), code};
  RTYPEDDATA_DATA(self) = analysis;
  for (Index id = 0; id < analysis->flow.graph_count(); ++id) {
    analysis->weight += kBytesPerInstruction * analysis->flow.graph(id).instructions.size();
  }
  rb_gc_adjust_memory_usage(static_cast<ssize_t>(analysis->weight));
  RB_GC_GUARD(code);
  return self;
}

VALUE first_id(VALUE self) { return number_of(flow_of(self).first()); }

VALUE graph_count(VALUE self) { return number_of(flow_of(self).graph_count()); }

VALUE set_ssa_numbers(VALUE self) {
  flow_of(self).set_ssa_numbers();
  return self;
}

VALUE definition_of(VALUE self, VALUE variable) {
  const std::optional<DefinitionId> id = flow_of(self).definition_of(code_of(variable));
  return id ? pair_of(*id) : Qnil;
}

VALUE code_of_graph(VALUE self, VALUE graph) {
  const Part part(self, graph);
  return wrap_code(&part.flow.code(part.id));
}

VALUE children(VALUE self, VALUE graph) {
  const Part part(self, graph);
  return array_of(part.flow.children(part.id), number_of);
}

VALUE edges(VALUE self, VALUE graph) {
  return array_of(Part(self, graph).graph().edges, [](const cfg::Edge& edge) {
    return rb_ary_new_from_args(3, number_of(edge.from), number_of(edge.to), symbol_of(name_of(edge.kind)));
  });
}

VALUE blocks(VALUE self, VALUE graph) {
  const cfg::Graph& one = Part(self, graph).graph();
  return array_of(one.blocks, [&one](const cfg::BasicBlock& block) {
    return rb_ary_new_from_args(6, boolean(block.reached), number_of(block.dominator),
                                range_of(block.subtree), array_of(block.incoming.of(one.incoming), number_of),
                                range_of(block.edges),
                                array_of(block.head_definitions.of(one.head_definitions), number_of));
  });
}

VALUE definitions(VALUE self, VALUE graph) {
  const Part part(self, graph);
  return array_of(part.graph().definitions, [&part](const cfg::Definition& definition) {
    const cfg::Variable& variable = part.flow.scope(part.id).variables[definition.variable];
    return rb_ary_new_from_args(6, symbol_of(name_of(definition.kind)), text_of(variable.name),
                                number_of(definition.number), number_of(definition.block),
                                boolean(variable.open), constant_of(definition.constant));
  });
}

VALUE statements(VALUE self, VALUE graph, VALUE block) {
  const Part part(self, graph);
  return objects_of(part.flow.statements(part.id, part.block(block)));
}

VALUE condition(VALUE self, VALUE graph, VALUE block) {
  const Part part(self, graph);
  return wrap_code(part.flow.condition(part.id, part.block(block)));
}

VALUE lines(VALUE self, VALUE graph, VALUE block) {
  const Part part(self, graph);
  return array_of(part.flow.lines(part.id, part.block(block)),
                  [&part](const std::string& line) { return string_of(line, part.flow.encoding()); });
}

VALUE live(VALUE self, VALUE graph, VALUE block, VALUE at_end) {
  const Part part(self, graph);
  return array_of(part.flow.live(part.id, part.block(block), RTEST(at_end)), text_of);
}

VALUE dominance_frontier(VALUE self, VALUE graph, VALUE block) {
  const Part part(self, graph);
  return array_of(part.flow.dominance_frontier(part.id, part.block(block)), number_of);
}

VALUE postorder(VALUE self, VALUE graph) {
  return array_of(cfg::postorder(Part(self, graph).graph()), number_of);
}

VALUE node(VALUE self, VALUE graph, VALUE definition) {
  const Part part(self, graph);
  return wrap_code(part.flow.node(part.definition(definition)));
}

VALUE uses(VALUE self, VALUE graph, VALUE definition) {
  const Part part(self, graph);
  return objects_of(part.flow.uses(part.definition(definition)));
}

template <auto find>
VALUE related(VALUE self, VALUE graph, VALUE definition) {
  const Part part(self, graph);
  return array_of((part.flow.*find)(part.definition(definition)), pair_of);
}

void define_all(VALUE klass) {
  rb_undef_alloc_func(klass);
  define<analyze>(rb_singleton_class(klass), "of");
  define<first_id>(klass, "first_id");
  define<graph_count>(klass, "graph_count");
  define<set_ssa_numbers>(klass, "set_ssa_numbers");
  define<definition_of>(klass, "definition_of");
  define<code_of_graph>(klass, "code");
  define<children>(klass, "children");
  define<edges>(klass, "edges");
  define<blocks>(klass, "blocks");
  define<definitions>(klass, "definitions");
  define<statements>(klass, "statements");
  define<condition>(klass, "condition");
  define<lines>(klass, "lines");
  define<live>(klass, "live");
  define<dominance_frontier>(klass, "dominance_frontier");
  define<postorder>(klass, "postorder");
  define<node>(klass, "node");
  define<uses>(klass, "uses");
  define<related<&ObjectFlow::operands>>(klass, "operands");
  define<related<&ObjectFlow::users>>(klass, "users");
  define<related<&ObjectFlow::sources>>(klass, "sources");
}

}  // namespace
}  // namespace flow_analysis

void define_flow() {
  flow_analysis::define_all(
      rb_define_class_under(rb_define_module_under(node_class(), "Native"), "Flow", rb_cObject));
}

}  // namespace rubynode::gem
