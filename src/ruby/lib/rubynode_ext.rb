# frozen_string_literal: true

require "rubynode/native"
require_relative "rubynode/live"
require_relative "rubynode/lowering"

# One node of a Ruby program's tree. This file gives the core; `require "rubynode"` adds to it.
class RubyNode
  private_constant :Native, :Live

  def inspect = "#<RubyNode #{type.inspect}>"

  # Yields this node, then each of `children` in the same way. Safe at any depth, unlike recursion.
  def each_node
    return to_enum(:each_node) unless block_given?

    pending = [self]
    while (node = pending.pop)
      yield node
      pending.concat(node.children.reverse!)
    end
    self
  end

  # A node never changes, so it is its own copy.
  def dup = self
  def clone(**) = self
end
