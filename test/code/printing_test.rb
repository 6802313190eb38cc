# frozen_string_literal: true

require "ruby/helper"

# What an edit does to the text. Each case holds with either kind of line break.
class PrintingTest < GemTest
  include RubyNode::AST

  def ast(code) = RubyNode.to_ast(code)
  def call(name) = @program.find_nodes(Call) { _1.fn == name }.first
  def first(klass) = @program.find_nodes(klass).first

  def edit(before, after)
    ["\n", "\r\n"].each do |line_break|
      next unless line_break == "\n" || before.include?("\n")

      @program = RubyNode::AST.parse(before.gsub("\n", line_break), target: "4.0")
      yield @program.body
      assert_equal after.gsub("\n", line_break), @program.to_ruby
    end
  end

  def test_one_statement_prints_with_all_the_text_around_it
    text = "\uFEFF# note\r\nmodule A ; end\r\n__END__\ndata"
    assert_equal [text, text], [ast(text).to_ruby, ast(text).copy.to_ruby]
    assert_equal text.sub("A", "Bé"), ast(text).tap { _1.path.name = "Bé" }.to_ruby
  end

  def test_a_name_changes_alone
    edit("a\n  # why\n  .old( 1 ,2 ) { |x|x }\n", "a\n  # why\n  .new( 1 ,2 ) { |x|x }\n") do
      call("old").fn = "new"
    end
    edit("def self.a x # c\n x\nend", "def self.b y # c\n y\nend") do |(method)|
      method.name = "b"
      method.find_nodes(Variable).each { _1.basename = "y" }
    end
    edit("n  += 1; n.a  ||= {n:}", "m  += 1; m.b  ||= {n: m}") do
      @program.find_nodes(Variable).each { _1.basename = "m" }
      call("a").fn = "b"
    end
    edit("a.b  =  1; {k:  1}", "a.c  =  1; {\"l m\": 1}") do
      call("b=").fn = "c="
      first(Pair).key.value = :"l m"
    end
  end

  def test_a_literal_keeps_its_spelling
    edit("f 'a', 0xFF, %w[a b], <<A\na\nA\n", "f 'b', 0x10, %w[b b], \"b\"\n") do
      @program.find_nodes(StringLiteral).each { _1.value = "b" }
      first(IntegerLiteral).value = 16
    end
  end

  def test_parentheses_appear_where_precedence_needs_them
    { "X * 2" => "(a + b) * 2", "2 - X" => "2 - (a + b)", "X - 2" => "a + b - 2", "X.size" => "(a + b).size",
      "puts X" => "puts a + b", "if(X)then 1 end" => "if(a + b)then 1 end", "-X" => "-(a + b)" }
      .each { |before, after| edit(before, after) { first(Constant).replace_with(ast("a + b")) } }
    edit("a + b * c", "a ** (b * c)") { call("+").fn = "**" }
    edit("X if a; X and b", "g 2 if a; g 2 and b") { @program.replace_nodes(Constant) { ast("g 2") } }
    edit("f X, 1", "f (g 2), 1") { first(Constant).replace_with(ast("g 2")) }
    edit("puts X", "puts({a: 1})") { first(Constant).replace_with(ast("{a: 1}")) }
    edit("X\nb\n", "?,\nb\n") { first(Constant).replace_with(ast("?,")) }
    edit("X\nb\n", "1..;\nb\n") { first(Constant).replace_with(ast("1..")) }
  end

  def test_arguments_receivers_and_blocks_come_and_go
    edit("a.f", "a.f(1)") { call("f").args << ast("1") }
    edit("f( 1 )", "f( 1, 2, &b )") { call("f").tap { _1.args << ast("2") }.block = BlockPass.new(ast("b")) }
    edit("self.f(1) { }", "f") { call("f").tap { _1.args.clear }.tap { _1.block = nil }.receiver = nil }
    edit("f 1", "a.f 1") { call("f").receiver = ast("a") }
    edit("f(&:a)", "f { |x| x.a }") { call("f").block = ast("g { |x| x.a }").block }
    edit("f 1", "f(1) { 2 }") { call("f").block = Block.new([], ast("2")) }
    edit("def f # c\n  1\nend", "def f(a = 2) # c\n  1\nend") do |(method)|
      method.params << Parameter.new("a", ast("2"))
    end
    edit("f do\n  # c\n\n  1 # d\n  # e\nend", "f do |x|\n  # c\n  1 # d\n  # e\nend") do
      first(Block).params << Parameter.new("x")
    end
  end

  def test_the_items_of_a_long_list_keep_their_lines_and_comments
    list = "f(\n  a, # one\n  # two\n  b,\n  c # three\n)\n"
    edit(list, "f(\n  # two\n  b,\n  c # three\n)\n") { call("a").remove }
    edit(list, "f(\n  a, # one\n  # two\n  b,\n  c, # three\n  d\n)\n") { call("f").args << ast("d") }
    edit(list, "f(\n  c, # three\n  # two\n  b,\n  a # one\n)\n") { call("f").args.reverse! }
  end

  def test_statements_are_inserted_and_removed_by_the_line
    body = "def f\n  # one\n  a # two\n\n  # free\n\n  b\nend\n"
    edit(body, "def f\n  x\n  # one\n  a # two\n  y\n\n  # free\n\n  z\n  b\nend\n") do
      call("a").insert_before(ast("x")).insert_after(ast("y"))
      call("b").insert_before(ast("z"))
    end
    edit(body, "def f\n\n  # free\n\n  b\nend\n") { call("a").remove }
    edit(body, "def f\n  # one\n  x # two\n  y\n\n  # free\n\n  b\nend\n") do
      call("a").replace_with(ast("x\ny"))
    end
    edit("a if b # c\n", "a # c\n") { |(test)| test.replace_with(test.true) }
    edit("if a\n  b # c\nend\n", "if a\nend\n") { call("b").remove }
    edit("f { a }", "f { a; b }") { call("a").insert_after(ast("b")) }
    edit("# encoding: utf-8\n# about a\na\n", "# encoding: utf-8\nb\n# about a\na\n") { _1.unshift(ast("b")) }
    edit("# only\n__END__\n", "# only\na\n__END__\n") { _1 << ast("a") }
  end

  def test_a_form_gives_way_when_it_cannot_hold_the_code
    edit("  a if b # c\n", "  if b\n    a\n    d\n  end # c\n") { call("a").insert_after(ast("d")) }
    edit("f { |x| a }\n", "f { |x|\n  a\n  if b\n  end\n}\n") { call("a").insert_after(If.new(ast("b"))) }
    edit("def f = a\n", "def f\n  a\n  b\nend\n") { call("a").insert_after(ast("b")) }
    edit("if a # c\n  b  +  1\nend\n", "if a # c\n  b  +  1\nelse\n  d\nend\n") do |(test)|
      test.false = ast("d")
    end
    edit("def f\n  a\nrescue\n  b\nend\n",
         "def f\n  c\n  begin\n    a\n  rescue\n    b\n  end\nend\n") do |(method)|
      method.body.body.unshift(ast("c"))
    end
  end

  def test_moved_code_takes_its_text_and_comments_along
    edit(<<~BEFORE, <<~AFTER) { first(ModuleDef).body.body[0].insert_after(first(MethodDef).remove) }
      # Greets.
      def hello( name ) # loudly
        puts "two
      lines", <<~TEXT
          hello
        TEXT
      end # hello
      module A
        B = 1
      end
    BEFORE
      module A
        B = 1

        # Greets.
        def hello( name ) # loudly
          puts "two
      lines", <<~TEXT
          hello
        TEXT
        end # hello
      end
    AFTER
    edit("x\n# one\na\n# two\nb\n", "x\n# two\nb\n# one\na\n") do |(_, a, b)|
      a.replace_with(b).then do
        b.replace_with(a)
      end
    end
  end

  def test_a_clause_takes_its_last_comment_along
    edit("case a\nwhen 1 then b # c\nwhen 2\n  d # e\nend",
         "case a\nwhen 2\n  d # e\n  f\nwhen 1 then b # c\nend") do
      first(Case).clauses.reverse!
      call("d").insert_after(ast("f"))
    end
  end

  def test_the_header_belongs_to_the_file
    ["# My gem\n# by us\n", "# frozen_string_literal: true\n\n# Copyright us\n# All rights reserved\n",
     "=begin\nabout\n=end\n"].each do |header|
      edit("#{header}a\nb\n", "#{header}b\n") { call("a").remove }
      edit("#{header}a\n", "#{header}b\na\n") { _1.unshift(ast("b")) }
    end
    edit("# typed: true\n# About A.\nclass A; end\n",
         "# typed: true\nb\n\n# About A.\nclass A; end\n") do |body|
      body.unshift(ast("b"))
    end
  end

  def test_a_block_comment_moves_with_its_code_and_a_region_stays
    edit("x\n=begin\nabout\n=end\na\nif b\n  c\nend\n", "x\nif b\n  c\n=begin\nabout\n=end\n  a\nend\n") do
      call("c").insert_after(call("a").remove)
    end
    edit("x\n# rubocop:disable A\na\nb\n", "x\n# rubocop:disable A\nb\na\n") { _1 << call("a").remove }
  end

  def test_arguments_keep_their_comments_in_any_list
    edit("f a, # one\n  b # two\n", "f b, # two\n  a # one\n") { call("f").args.reverse! }
    edit("f(a, # one\n  b) # two\n", "f(b, # two\n  a # one\n)\n") { call("f").args.reverse! }
    edit("f(\n  a, # one\n  b # two\n)\n", "[\n  a, # one\n  b # two\n]\n") do
      call("f").replace_with(ArrayExpr.new(call("f").args.to_a))
    end
  end

  def test_a_removed_rescue_takes_its_comments_and_no_others
    code = "begin\n  a # one\n  # two\n# three\nrescue A # four\n  # five\nrescue B\n  b\n  # six\nend\n"
    edit(code, "begin\n  a # one\n  # two\nrescue B\n  b\n  # six\nend\n") { first(Rescue).remove }
    edit(code, "begin\n  a # one\n  # two\nend\n") { first(Begin).clauses.clear }
    edit("def f\n  a # one\nrescue # two\n  b # three\nensure # four\n  c\nend\n",
         "def f\n  a # one\nensure # four\n  c\nend\n") { first(Rescue).remove }
  end

  def test_an_edit_that_would_wake_a_magic_comment_is_refused
    program = RubyNode::AST.parse("a\n\n# frozen_string_literal: true\n\nb\n")
    program.body.first.remove
    assert_match(/magic comment/, assert_raises(ArgumentError) { program.to_ruby }.message)
  end

  def test_rare_syntax_survives
    edit("undef a, b", "(undef a, b).c") { |(names)| names.replace_with(Call.new("c", [], names)) }
    edit("a = 1; f :b", "a = 1; a(:b)") { call("f").fn = "a" }
    edit("def f = 1", "def f=\n  1\nend") { |(method)| method.name = "f=" }
    edit("f(<<A)\nA", "g(<<A)\nA") { call("f").fn = "g" }
    strict = RubyNode::AST.parse("@a++\nb\nc", strict: true)
    assert_equal "@a++\nb\nd", strict.tap { _1.body.last.fn = "d" }.to_ruby
  end

  def test_a_copy_and_its_original_each_keep_their_comments
    edit("def f\n  # c\n  a\nend\n", "def g\n  # c\n  a\nend\n\ndef f\n  b\n  # c\n  a\nend\n") do |(method)|
      method.insert_after(method.copy.tap { _1.body.body.unshift(ast("b")) })
      method.name = "g"
    end
  end

  def test_edits_inside_edits_compose
    edit("f(f( 1 ), f(2))", "g([g([3]), g([2])])") do
      @program.replace_nodes(Call) { Call.new("g", [ArrayExpr.new(_1.args)]) }
      first(IntegerLiteral).value = 3
    end
  end

  def test_heredocs_stay_whole
    two = "f(<<A, <<~'B') # c\na \#{x}\nA\n  b\nB\ng\n"
    edit(two, "f(<<~'B', <<A) # c\n  b\nB\na \#{x}\nA\ng\n") { call("f").args.reverse! }
    edit(two, "f(<<A, <<~'B') # c\na \#{y.z}\nA\n  b\nB\ng\n") { call("x").replace_with(ast("y.z")) }
    edit(two, "f(<<~'B') # c\n  b\nB\ng(<<A)\na \#{x}\nA\n") { call("g").args << call("f").args.shift }
    edit(two, "f(<<A, <<~'B') # c\nA\\\\ \#{x}\nA\n  C\\\nB\ng\n") do
      @program.find_nodes(StringLiteral).each { _1.value = _1.value.sub("a", "A\\\\").sub("b", "C\\\\") }
    end
    edit(two, "g\n") { call("f").remove }
    edit("f(X,\n  1)\n", "f(<<A,\na\nA\n  1)\n") { first(Constant).replace_with(ast("<<A\na\nA")) }
  end

  def test_a_call_stays_a_call_beside_a_new_local_and_new_text_sees_locals
    edit("n = 1\nsize + n\n", "size = 1\nsize() + size\n") do
      @program.find_nodes(Variable).each { _1.basename = "size" }
    end
    edit("n = 1\nf\n", "n = 1\nf(n)\n") { call("f").args << ast("n") }
  end

  def test_extensions_and_other_encodings_stay
    edit("i = 0; i++; a", "j = 0; j++; a") { @program.find_nodes(Variable).each { _1.basename = "j" } }
    program = RubyNode::AST.parse("# coding: euc-jp\nf('あ')\n".encode("EUC-JP"))
    program.body[0].args << ast("'い'")
    assert_equal "# coding: euc-jp\nf('あ', \"\\u3044\")\n".encode("EUC-JP"), program.to_ruby
  end
end
