# frozen_string_literal: true

require_relative "rubynode_ext"
require_relative "rubynode/ast"
require_relative "rubynode/flow"
require_relative "rubynode/pattern"

# Adds the views that need no knowledge of slots.
class RubyNode
  # The slots that this node's type uses, by their names.
  def attribs_hash = Native.attributes(self)

  # The node and all below it as `[type, attributes]`, and a list as `[type, items]`. The options may be
  # keywords or a hash.
  def transform(options = {}) = transform_with(**options)

  # For array patterns: one level of `transform`, with nodes below it.
  def deconstruct
    return [type, attributes_for_patterns] unless type == :array || type == :block

    cells = [self]
    cells << cells.last.nd_next while cells.last.nd_next
    [type, cells.map { |cell| without_newlines(cell.nd_head) }]
  end

  # For hash patterns: `type` and the attributes.
  def deconstruct_keys(_keys) = { type:, **attributes_for_patterns }

  private

  def transform_with(keep_array_nodes: false, keep_block_nodes: false, keep_newline_nodes: false,
                     include_node: false)
    Native.transform(self, keep_array_nodes, keep_block_nodes, keep_newline_nodes, include_node)
  end

  def attributes_for_patterns = attribs_hash.transform_values! { |value| without_newlines(value) }

  def without_newlines(value)
    value = value.nd_next while value.instance_of?(RubyNode) && value.type == :newline
    value
  end
end
