# frozen_string_literal: true

require_relative "ast"
require_relative "flow/basic_block"
require_relative "flow/definition"
require_relative "flow/graph"
require_relative "flow/solution"

# Adds control flow and SSA.
class RubyNode
  # Graphs of basic blocks over code objects. docs/library/flow-api.md is the guide.
  module Flow
    # `kind` is :normal, :if_true, :if_false or :exception.
    Edge = Struct.new(:from, :to, :kind)

    # Gives each graph one object.
    class Analysis < Native::Flow
      def first = graph(first_id)
      def graph(id) = (@graphs ||= {})[id] ||= Graph.send(:new, self, id)
      def definition(place) = graph(place[0]).definitions.fetch(place[1])

      def freeze
        graph_count.times { |id| graph(id) }
        super
      end
    end
    private_constant :Analysis

    # Its methods belong to every code object.
    module Conversions
      # The graph of this method, block, lambda, class or program, or else of the one around this object.
      def to_cfg(fold: false, trust_raise: false) = Analysis.of(self, fold, trust_raise).first

      # The same, and sets the `ssa_number` of each local in that graph and in those below it.
      def to_ssa(fold: false, trust_raise: false) = Analysis.of(self, fold, trust_raise).set_ssa_numbers.first
    end
    AST::Node.include(Conversions)
    private_constant :Conversions
  end

  # For anything that `to_ast` takes.
  def self.to_cfg(code, **options) = to_ast(code).to_cfg(**options)
  def self.to_ssa(code, **options) = to_ast(code).to_ssa(**options)
end
