#include "ruby/handles.hpp"

#include <utility>

namespace rubynode::gem {
namespace {

// `rb_gc_mark` pins, so compaction moves nothing that these structs point to.

void mark_tree(void* data) {
  rb_gc_mark(static_cast<TreeData*>(data)->file);
  rb_gc_mark(static_cast<TreeData*>(data)->hosts);
}

void free_tree(void* data) {
  const std::unique_ptr<TreeData> tree(static_cast<TreeData*>(data));
  rb_gc_adjust_memory_usage(-static_cast<ssize_t>(tree->weight));
}

std::size_t size_of_tree(const void* data) {
  return sizeof(TreeData) + static_cast<const TreeData*>(data)->weight;
}

void mark_handle(void* data) { rb_gc_mark(static_cast<Handle*>(data)->tree); }
std::size_t size_of_handle(const void* /*data*/) { return sizeof(Handle); }

constexpr VALUE kDataFlags =
    RUBY_TYPED_FREE_IMMEDIATELY | RUBY_TYPED_WB_PROTECTED | RUBY_TYPED_FROZEN_SHAREABLE;

const rb_data_type_t kTreeType = {
    "RubyNode tree", {mark_tree, free_tree, size_of_tree, nullptr, {}}, nullptr, nullptr, kDataFlags};
const rb_data_type_t kHandleType = {
    "RubyNode", {mark_handle, ruby_xfree, size_of_handle, nullptr, {}}, nullptr, nullptr, kDataFlags};

}  // namespace

VALUE new_tree(VALUE file, VALUE hosts) {
  const VALUE tree = rb_data_typed_object_wrap(0, nullptr, &kTreeType);
  auto* const data = new TreeData;
  RTYPEDDATA_DATA(tree) = data;
  RB_OBJ_WRITE(tree, &data->file, file);
  RB_OBJ_WRITE(tree, &data->hosts, hosts);
  // Or else Ractor.make_shareable would call `freeze` on this hidden object.
  rb_obj_freeze(tree);
  return tree;
}

TreeData& tree_data(VALUE tree) { return *static_cast<TreeData*>(RTYPEDDATA_DATA(tree)); }

void adopt(VALUE tree, std::shared_ptr<Document> document) {
  // Typical of real code, and near enough to pace the collector.
  constexpr std::size_t kBytesPerSourceByte = 8;
  constexpr std::size_t kSmallestDocument = std::size_t{8} * 1024;
  TreeData& data = tree_data(tree);
  data.document = std::move(document);
  data.weight = kSmallestDocument + kBytesPerSourceByte * data.document->source.text().size();
  rb_gc_adjust_memory_usage(static_cast<ssize_t>(data.weight));
}

VALUE node_class() {
  static const VALUE defined = rb_define_class("RubyNode", rb_cObject);
  return defined;
}

VALUE wrap(VALUE tree, NODE* node) {
  if (!node) return Qnil;
  const VALUE object = rb_data_typed_object_zalloc(node_class(), sizeof(Handle), &kHandleType);
  auto* const handle = static_cast<Handle*>(RTYPEDDATA_DATA(object));
  handle->node = node;
  RB_OBJ_WRITE(object, &handle->tree, tree);
  return object;
}

const Handle& handle_of(VALUE object) {
  return *static_cast<const Handle*>(rb_check_typeddata(object, &kHandleType));
}

}  // namespace rubynode::gem
