#pragma once

#include <ruby.h>

// Each part of the extension defines its own methods. `native` is the singleton class of RubyNode::Native,
// which only the gem's library calls.
namespace rubynode::gem {

void define_accessors();
void define_text(VALUE native);
void define_views(VALUE native);
void define_parsing(VALUE native);
void define_live_nodes(VALUE native);
// These take the singleton class of Native::Code.
void define_code_objects(VALUE native);
void define_code_names(VALUE native);
void define_flow();
// This takes RubyNode::Native itself.
void define_patterns(VALUE native_module);

}  // namespace rubynode::gem
