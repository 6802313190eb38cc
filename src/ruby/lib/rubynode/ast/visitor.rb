# frozen_string_literal: true

class RubyNode
  module AST
    # Define `visit_call`, `visit_method_def` and so on in a subclass. Each one left alone passes on to that
    # of its class's base, up to `visit_node`. One that returns `:skip` keeps the walk out of the children.
    class Visitor
      METHODS = Classes::ROWS.keys.to_h do |klass|
        [klass, :"visit_#{klass.name.split("::").last.gsub(/(?<=[a-z])(?=[A-Z])/, "_").downcase}"]
      end.freeze
      private_constant :METHODS

      # Visits `root` and all below it, parents first. Safe at any depth.
      def walk(root)
        pending = [[root, :enter]]
        until pending.empty?
          node, step = pending.pop
          next leave(node) if step == :leave

          pending << [node, :leave]
          node.children.reverse_each { |child| pending << [child, :enter] } unless dispatch(node) == :skip
        end
        self
      end

      def visit_node(_node) = nil

      # Called after the children.
      def leave(_node) = nil

      METHODS.except(Node).each do |klass, name|
        Classes.share(self, name) { |node| send(METHODS.fetch(klass.superclass), node) }
      end

      private

      def dispatch(node)
        known = node.class.ancestors.find { |klass| METHODS.key?(klass) }
        send(METHODS.fetch(known), node)
      end
    end
  end
end
