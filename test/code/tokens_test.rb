# frozen_string_literal: true

require "json"
require "ruby/helper"

# Tokens and comments where Prism has nothing to compare with. token_ranges_test.rb has the rest.
class TokensTest < GemTest
  include RubyNode::AST

  def spelled(source, object) = object.tokens.transform_values { source.byteslice(_1) }
  def first(source, klass) = RubyNode::AST.parse(source).find_nodes(klass).first

  def test_edits_and_moves_do_not_change_the_tokens
    source = "x; a&.b(1 => 2) { c && d }"
    program = RubyNode::AST.parse(source)
    objects = program.body[1].find_nodes(Call, Pair, Block, And, Brace)
    before = objects.map(&:tokens)
    call = program.body[1]
    call.fn = "longer"
    call.receiver = nil
    call.find_nodes(Pair).first.key = Literal.new(3)
    call.find_nodes(And).first.left = Literal.new(4)
    RubyNode::AST.parse("y").body << call.remove
    assert_equal before, objects.map(&:tokens)
    assert_equal({ dot: "&.", name: "b", opening: "(", closing: ")" }, spelled(source, call.copy))
  end

  def test_what_is_not_written_has_no_tokens
    assert_empty Call.new("f", [Literal.new(1)]).tokens
    assert_empty first("{a:}", Call).tokens
    assert_empty first("'a' 'b'", StringLiteral).tokens
    assert_empty first("a in [b,]", Splat).tokens
    edited = RubyNode::AST.parse("def f(a, *) = g(*) { |c| case c when 1 then d.e += h(&i) end }",
                                 target: "4.0")
    edited.body << Literal.new(1)
    assert_equal [{}], RubyNode.to_ast(edited.to_node).find_nodes.map(&:tokens).uniq
  end

  def test_a_step_is_an_operator
    source = "a.b++"
    found = first(source, OpAssign).find_nodes.map { spelled(source, _1) }
    assert_equal [{ operator: "++" }, { dot: ".", name: "b" }, { name: "a" }, {}], found
  end

  def test_a_tree_that_was_parsed_without_tokens_gets_them_with_its_locals
    x = 1
    source = "x /2 # a/"
    assert_equal({ name: "/" }, spelled(source, RubyNode.to_ast(source.parse_to_nodes(binding:))))
    assert_equal 1, x
  end

  def test_the_signature_and_the_manual_name_every_role
    roles = RubyNode::AST.parse(File.read("#{__dir__}/rare_tokens.txt", encoding: "UTF-8"), target: "4.0")
                         .find_nodes.flat_map { _1.tokens.keys }.uniq
    signature = File.read("#{BuiltGem::ROOT}/src/ruby/sig/ast.rbs")[/type token_role.*?\n\n/m]
    assert_equal signature.scan(/:(\w+)/).flatten.sort, roles.map(&:name).sort
    manual = File.binread("#{BuiltGem::ROOT}/docs/library/tokens.md")
    assert_empty(roles.reject { manual.include?("`#{_1}`") })
  end

  def test_comments
    source = "x\r\n# é\r\n# b\r\nf(1, # c\r\n  2) # d\r\n\r\n=begin\r\n=end\r\n"
    program = RubyNode::AST.parse(source)
    call = program.body[1]
    assert_equal ["# é", "# b", "# c", "# d", "=begin\r\n=end"], program.comments.map(&:text)
    assert_equal program.comments.map(&:text), (program.comments.map { source.byteslice(_1.range) })
    assert_equal [["# é", "# b"], ["# c"], "# d"],
                 [call.comments_above.map(&:text), call.comments.map(&:text), call.comment_beside.text]
    assert_equal [[], [], nil], (Literal.new(1).then { [_1.comments, _1.comments_above, _1.comment_beside] })
  end

  def test_a_comment_has_the_encoding_of_its_source
    source = "a # \u3042".encode("Shift_JIS")
    assert_equal ["# \u3042".encode("Shift_JIS")], RubyNode::AST.parse(source).comments.map(&:text)
  end

  def json_tokens(value, source)
    return value.flat_map { json_tokens(_1, source) } if value.is_a?(Array)
    return [] unless value.is_a?(Hash)

    own = value.fetch("tokens", {}).map { |role, (from, to)| "#{value["type"]} #{role} #{source[from...to]}" }
    own + json_tokens(value.except("tokens").values, source)
  end

  def test_json_gives_each_token_to_one_node
    source = "f([1], *a, &b); c += 1; case when *d then e end; undef g, h"
    tree = JSON.parse(output_of("parse", "--format", "json", "--tokens", "-e", source))["tree"]
    expected = ["block_pass operator &", "vcall name b", "fcall name f", "fcall opening (", "fcall closing )",
                "argscat operator *", "array opening [", "array closing ]", "vcall name a", "lasgn name c",
                "lasgn operator +=", "when keyword case", "when then_keyword then", "when end_keyword end",
                "when operator *", "vcall name d", "vcall name e", "block keyword undef", "lit content g",
                "lit content h"]
    assert_equal expected, json_tokens(tree, source)
  end

  def test_json_lists_the_tokens_of_a_broken_program
    result = rubynode("parse", "--format", "json", "--tokens", "--partial", "-e", "a = ) # b")
    json = JSON.parse(result.out)
    assert_equal [%w[tIDENTIFIER '=' tUNMATCHED], ["# b"]],
                 [json["tokens"].map { _1["kind"] }, json["comments"].map { _1["text"] }]
    assert_match(/only with --format json/, rubynode("parse", "--tokens", "-e", "a").err)
  end
end
