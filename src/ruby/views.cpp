// `attribs_hash` and `transform`.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "dump/transform.hpp"
#include "ruby/boundary.hpp"
#include "ruby/definitions.hpp"
#include "ruby/values.hpp"

namespace rubynode::gem {
namespace {

// The objects that await their array or hash. A hidden Ruby object owns them, and shows them to the
// collector.
struct Unfinished {
  std::vector<VALUE> values;
  // Where in `values` each open node or list has its type; its contents follow.
  std::vector<std::size_t> starts;
};

void mark_unfinished(void* data) {
  for (const VALUE value : static_cast<Unfinished*>(data)->values) rb_gc_mark(value);
}

void free_unfinished(void* data) { delete static_cast<Unfinished*>(data); }

const rb_data_type_t kUnfinishedType = {"RubyNode transform",
                                        {mark_unfinished, free_unfinished, nullptr, nullptr, {}},
                                        nullptr,
                                        nullptr,
                                        RUBY_TYPED_FREE_IMMEDIATELY};

// Saves asking Ruby again for the symbols of recent names. It must live on the stack, where the collector
// sees it.
class RecentSymbols {
 public:
  // `key` is an address that stands for this symbol alone.
  template <typename Make>
  VALUE find(const void* key, Make make) {
    constexpr std::uint64_t kSpread = 0x9E3779B97F4A7C15;
    Entry& entry = entries_[(reinterpret_cast<std::uintptr_t>(key) * kSpread) >> (64U - kIndexBits)];
    if (entry.key != key) entry = {key, make()};
    return entry.symbol;
  }

 private:
  static constexpr unsigned kIndexBits = 9;

  struct Entry {
    const void* key;
    VALUE symbol;
  };

  std::array<Entry, 1U << kIndexBits> entries_ = {};
};

// A TransformSink that makes each array and hash in one piece, when its contents are known.
class TreeBuilder : public ObjectSink<TreeBuilder> {
 public:
  TreeBuilder(VALUE tree, Unfinished& unfinished)
      : ObjectSink(tree), values_(unfinished.values), starts_(unfinished.starts) {}

  void add(VALUE value) { values_.push_back(value); }
  void name(internal::Symbol name) {
    add(symbols_.find(name, [name] { return symbol_or_nil(name); }));
  }
  void attribute(std::string_view name) {
    add(symbols_.find(name.data(), [name] { return symbol_of(name); }));
  }
  void item() {}

  void begin_node(const NODE& node) {
    starts_.push_back(values_.size());
    add(symbol_of(node.type));
  }
  void begin_list(const NODE& node) { begin_node(node); }

  void end_node() {
    const VALUE attributes = rb_hash_new();
    rb_hash_bulk_insert(content_size(), contents(), attributes);
    close(attributes);
  }
  void end_list() { close(rb_ary_new_from_values(content_size(), contents())); }

 private:
  [[nodiscard]] const VALUE* contents() const { return values_.data() + starts_.back() + 1; }
  [[nodiscard]] long content_size() const { return static_cast<long>(values_.size() - starts_.back() - 1); }

  void close(VALUE contents) {
    values_.resize(starts_.back() + 1);
    values_.back() = rb_assoc_new(values_.back(), contents);
    starts_.pop_back();
  }

  std::vector<VALUE>& values_;
  std::vector<std::size_t>& starts_;
  RecentSymbols symbols_;
};

VALUE transform_node(VALUE /*native*/, VALUE node, VALUE keep_array_nodes, VALUE keep_block_nodes,
                     VALUE keep_newline_nodes, VALUE include_node) {
  const TransformOptions options = {.keep_array_nodes = RTEST(keep_array_nodes),
                                    .keep_block_nodes = RTEST(keep_block_nodes),
                                    .keep_newline_nodes = RTEST(keep_newline_nodes),
                                    .include_node = RTEST(include_node)};
  const Handle& handle = handle_of(node);
  VALUE owner = rb_data_typed_object_wrap(0, nullptr, &kUnfinishedType);
  auto* const unfinished = new Unfinished;
  RTYPEDDATA_DATA(owner) = unfinished;

  TreeBuilder builder(handle.tree, *unfinished);
  std::optional<internal::Transform<TreeBuilder>> steps;
  protect([&] {
    steps.emplace(handle.node, options, builder);
    while (steps->step()) {
    }
    return Qnil;
  });
  const VALUE result = unfinished->values.back();
  *unfinished = {};
  RB_GC_GUARD(owner);
  return result;
}

class HashBuilder : public ObjectSink<HashBuilder> {
 public:
  using ObjectSink::ObjectSink;

  void attribute(std::string_view name) { key_ = symbol_of(name); }
  void add(VALUE value) { rb_hash_aset(hash_, key_, value); }
  [[nodiscard]] VALUE hash() const { return hash_; }

 private:
  VALUE hash_ = rb_hash_new();
  VALUE key_ = Qnil;
};

VALUE attributes_of(VALUE /*native*/, VALUE node) {
  HashBuilder builder(handle_of(node).tree);
  read_attributes(*handle_of(node).node, builder);
  return builder.hash();
}

}  // namespace

void define_views(VALUE native) {
  define<transform_node>(native, "transform");
  define<attributes_of>(native, "attributes");
}

}  // namespace rubynode::gem
