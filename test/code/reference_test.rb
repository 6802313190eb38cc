# frozen_string_literal: true

require "ruby/helper"

# The signatures and the reference of the classes come from defs/code.def. RUBYNODE_UPDATE_DOCS=1 writes them.
class ReferenceTest < GemTest
  AST = RubyNode::AST
  ROWS = AST.const_get(:Classes)::ROWS.except(AST::Node)
  VALUES = { "Literal" => "literal", "BooleanLiteral" => "bool" }.freeze
  ITEMS = { "a Parameter" => "Parameter", "a When" => "When", "an In" => "In", "a Rescue" => "Rescue" }.freeze

  def name_of(klass) = klass.name.split("::").last

  def check(path, after, text)
    path = "#{BuiltGem::ROOT}/#{path}"
    written = File.read(path, encoding: Encoding::UTF_8)
    expected = written[/\A.*?#{Regexp.escape(after)}/m] + text
    ENV["RUBYNODE_UPDATE_DOCS"] ? File.write(path, expected) : assert_equal(expected, written)
  end

  # What the reader gives, and what the writer takes.
  def types(klass, field)
    item = ITEMS.fetch(field.takes, "Node")
    value = VALUES.fetch(name_of(klass)) { "::#{name_of(klass).delete_suffix("Literal")}" }
    { name: ["String", "String | Symbol"], child: %w[Node Node], maybe: %w[Node? Node?],
      body: %w[Brace Node?], maybe_body: %w[Brace? Node?], list: ["List[#{item}]", "_ToAry[#{item}]"],
      flag: %w[bool boolish], value: [value, value], kind: %w[parameter_kind parameter_kind],
      ssa: %w[Integer? Integer?] }.fetch(field.shape)
  end

  def constructor(klass, fields)
    given = fields.reject { _1.shape == :ssa }
                  .map { [_1.name, types(klass, _1).last.sub(/.*\|.*/, '(\0)')] }
    arguments = given.map { |name, type| "?#{type} #{name}_" }
    arguments += given.map { |name, type| "?#{name}: #{type}" }
    "def initialize: (#{arguments.join(", ")}) -> void"
  end

  def signature(klass, row)
    lines = row.fields.flat_map do |field|
      read, written = types(klass, field)
      ["def #{field.name}: () -> #{read}", "def #{field.name}=: (#{written}) -> void",
       *("def name: () -> String" if field.shape == :ssa)]
    end
    lines.unshift(constructor(klass, row.fields)) if !row.abstract || klass == AST::Literal
    class_text("#{name_of(klass)} < #{name_of(klass.superclass)}", lines)
  end

  def class_text(head, lines) = "    class #{head}\n#{lines.map { "      #{_1}\n" }.join}    end\n"

  def test_the_signatures_are_those_of_the_table
    visits = AST::Visitor.const_get(:METHODS).map { |of, name| "def #{name}: (#{name_of(of)}) -> untyped" }
    classes = ROWS.map { |klass, row| signature(klass, row) } << class_text("Visitor", visits)
    check("src/ruby/sig/ast_classes.rbs", "module AST\n", "#{classes.join("\n")}  end\nend\n")
  end

  def described(field)
    notes = { maybe: "?", maybe_body: "?", list: "[]" }
    takes = " (#{field.takes.sub(/\Aan? /, "")})" unless field.takes == "an expression"
    "`#{field.name}#{notes[field.shape]}`#{takes}"
  end

  def test_the_reference_is_that_of_the_table
    rows = ROWS.map do |klass, row|
      example = row.example.empty? ? "" : "`` #{row.example.gsub("|", "\\|")} ``"
      name = row.abstract ? "*#{name_of(klass)}*" : name_of(klass)
      fields = row.fields.map { described(_1) }.join(", ")
      "| #{name} | #{name_of(klass.superclass)} | #{fields} | #{example} |\n"
    end
    check("docs/library/code-classes.md", "| Class | Base | Fields | Found in |\n|---|---|---|---|\n",
          rows.join)
  end

  def test_every_other_public_method_has_a_signature
    signatures = Dir["#{BuiltGem::ROOT}/src/ruby/sig/*.rbs"].map { File.read(_1) }.join
    [AST::Node, AST::List, AST::Visitor].each do |klass|
      own = signatures.scan(/^    class #{name_of(klass)}\b.*?^    end$/m).join
      named = own.scan(/(?:def|alias) ([^: ]+)/).flatten
      assert_empty klass.public_instance_methods(false).map(&:to_s) - named
    end
  end
end
