# frozen_string_literal: true

# These are loaded before the gem, so their files are checked by compiling them again.
EARLY_LIBRARIES = %w[set optparse ipaddr tsort shellwords pp].each { |name| require name }
require_relative "load_path"
require "rubynode"
%w[erb fileutils time uri net/http yaml tempfile open3 forwardable delegate resolv json].each do |name|
  require name
end
require_relative "helper"

class StandardLibraryTest < GemTest
  def ruby_methods
    ObjectSpace.each_object(Module).to_a.flat_map do |owner|
      names = owner.instance_methods(false) + owner.private_instance_methods(false)
      names.map { |name| owner.instance_method(name) }.select do |method|
        iseq = RubyVM::InstructionSequence.of(method)
        iseq&.path&.start_with?(RbConfig::CONFIG["rubylibdir"]) && !iseq.path.include?("rubygems")
      end
    end
  end

  # In the form of Method#parameters.
  def parameters_of(scope)
    first, second = scope.nd_next.type == :block ? scope.nd_next.children : [scope.nd_next]
    return new_parameters(first.nd_head.children) if first.type == :params

    old_parameters(first, scope.nd_tbl || []) + (second&.type == :block_arg ? [[:block, second.nd_vid]] : [])
  end

  def old_parameters(args, table)
    optional = args.nd_opt ? args.nd_opt.children.map { |default| [:opt, default.nd_vid] } : []
    rest = { -1 => [], -2 => [[:rest]] }.fetch(args.nd_rest) { |index| [[:rest, table[index - 2]]] }
    table.first(args.nd_cnt).map { |name| [:req, name] } + optional + rest
  end

  def new_parameters(list)
    list.flat_map do |parameter|
      name = [parameter.nd_vid].grep(Symbol)
      case parameter.type
      in :lasgn then [[parameter.nd_value ? :opt : :req, *name]]
      in :masgn then [[:req]]
      in :rest_arg then [[:rest, *name]]
      in :kw_arg then [[parameter.nd_value ? :key : :keyreq, *name]]
      in :kw_rest_arg then [[:keyrest, *name]]
      in :no_kw_arg then [[:nokey]]
      in :block_arg then [[:block, *name]]
      in :forward_args then [[:rest], [:keyrest], [:block]]
      end
    end
  end

  # Ruby lists required keywords first, names anonymous parameters, and adds `**` for `ruby2_keywords`.
  def comparable(parameters)
    unnamed = parameters.map { |parameter| parameter - %i[* ** &] } - [[:keyrest]]
    keywords, others = unnamed.partition { |kind, _| %i[key keyreq].include?(kind) }
    others + keywords.sort
  end

  def test_every_method_has_its_parameters
    scopes = ruby_methods.map { |method| [method, method.body_node] }
    scopes.reject! { |_, node| node.type == :bmethod }
    assert_operator scopes.size, :>, 2000
    scopes.each do |method, scope|
      assert_equal [:scope, comparable(method.parameters)], [scope.type, comparable(parameters_of(scope))],
                   method.inspect
    end
  end
end
