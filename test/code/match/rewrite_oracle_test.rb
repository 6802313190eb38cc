# frozen_string_literal: true

require "rbconfig"
require "support/oracle"

# Hostile rewrites of Ruby's library, judged by Prism alone.
class RewriteOracleTest < Minitest::Test
  include Command
  include Oracle

  LIBRARY = RbConfig::CONFIG.fetch("rubylibdir")
  MODIFIER = ["if $C then $A end", "$A if $C"].freeze
  # Each with the calls that it names, whose numbers may change.
  REWRITES = {
    MODIFIER => [], ["$A unless $C", "unless $C then $A end"] => [],
    ["$A && $B", "$B && $A"] => [], ["$A ? $B : $C", "if !$A then $C else $B end"] => [],
    ["if $A then $B else $C end", "if $A then $C else $B end"] => [],
    ["if $C then $A end", "provided($C) { $A }"] => [],
    ["while $C do $B end", "loop do break unless $C; $B end"] => [:loop],
    ["$A || $B", "$A.or_else { $B }"] => [], ["$A.synchronize { $B }", "begin; $A; $B; end"] => [],
    ["loop { $B }", "while true do $B end"] => [:loop],
    ["$A.to_s", "name($A)"] => [], ["self.class", "name"] => [:name],
    ["block_given?", "block"] => %i[block block_given?],
    ["$X = nil", ""] => [], ["raise(*$A)", ""] => []
  }.freeze

  # Says for each local how it is used, and how often each name is a call without arguments. If a name joins
  # another local, leaves its own or becomes a call, that shows here.
  class Bindings
    def initialize(source, removed)
      @removed = removed
      @uses = Hash.new { |uses, variable| uses[variable] = [] }
      @calls = Hash.new(0)
      result = Prism.parse(source)
      raise result.errors.first.message unless result.success?

      visit(result.value, [])
    end

    def summary(ignored)
      [@uses.map { |(name, _), types| [name, types.tally.sort] }.tally, @calls.except(*ignored)]
    end

    private

    def visit(node, scopes)
      return if @removed.call(node)

      note(node, scopes)
      inside = node.respond_to?(:locals) && node.locals.all?(Symbol) &&
               !node.is_a?(Prism::BlockParametersNode)
      outside = %i[receiver constant_path superclass expression].select { node.respond_to?(_1) }
                                                                .map { node.send(_1) }
      node.compact_child_nodes.each { visit(_1, inside && !outside.include?(_1) ? [*scopes, node] : scopes) }
    end

    def note(node, scopes)
      if node.respond_to?(:depth) || (node.type.end_with?("parameter_node") && node.respond_to?(:name))
        scope = scopes[-1 - (node.respond_to?(:depth) ? node.depth : 0)]
        @uses[[node.name, scope.node_id]] << node.type
      elsif node.is_a?(Prism::ItLocalVariableReadNode)
        @uses[[:it, scopes.last.node_id]] << node.type
      elsif node.is_a?(Prism::CallNode) && !node.receiver && !node.arguments
        @calls[node.name] += 1
      end
    end
  end

  def sources
    @sources ||= Dir.glob("**/*.rb", base: LIBRARY).to_h { [_1, File.binread("#{LIBRARY}/#{_1}")] }
  end

  def places(lines)
    lines.scan(%r{^\.?/?([^:\n]+):(\d+):(\d+):}).map { |file, line, column| [file, line.to_i, column.to_i] }
  end

  # The places of the matches that were made and that were skipped, and the new text of each changed file.
  def rewrite(pattern, replacement)
    in_folder(sources) do
      found = places(rubynode("find", "--strict", "--", pattern, ".").out.scrub)
      result = rubynode("rewrite", "--strict", "--write", "--", pattern, replacement, ".")
      assert_equal 0, result.status, result.err
      changed = sources.keys.to_h { [_1, File.binread(_1)] }.reject { |file, text| text == sources[file] }
      [found, places(result.err), changed]
    end
  end

  # The others are modifiers already.
  def beginning_with_if(places)
    lines = sources.transform_values(&:lines)
    places.select { |file, line, column| lines[file][line - 1][column - 1..].match?(/\Aif\b/n) }
  end

  def removal(file, places)
    starts = places.filter_map { |name, *place| place if name == file }.to_set
    lambda do |node|
      place = [node.location.start_line, node.location.start_character_column + 1]
      starts.include?(place) &&
        (node.type.end_with?("write_node") || (node.is_a?(Prism::CallNode) && node.name == :raise))
    end
  end

  REWRITES.each do |(pattern, replacement), named|
    define_method("test_names_keep_their_bindings_from #{pattern} to #{replacement}") do
      skip_without_oracle
      found, skipped, changed = rewrite(pattern, replacement)
      refute_empty changed
      assert_operator skipped.size, :<=, beginning_with_if(found).size / 10 if replacement == MODIFIER.last
      changed.each do |file, text|
        removed = replacement.empty? ? removal(file, found - skipped) : proc { false }
        assert_equal Bindings.new(sources[file], removed).summary(named),
                     Bindings.new(text, proc { false }).summary(named), file
        comments = [sources[file], text].map { |code| Prism.parse_comments(code).map(&:slice).sort }
        assert_equal(*comments, file)
      end
    end
  end

  def test_find_counts_the_calls_that_prism_does
    skip_without_oracle
    nodes = sources.values.map { Prism.parse(_1).value }
    calls = nodes.each { nodes.concat(_1.compact_child_nodes) }.grep(Prism::CallNode)
    %w[loop each raise new lambda size].each do |name|
      count = output_of("find", "--strict", "$R?.#{name}(*$A)", LIBRARY).b.count("\n")
      assert_equal calls.count { _1.name == name.to_sym }, count, name
    end
  end
end
