# frozen_string_literal: true

require "support/command"

class ExplainTest < Minitest::Test
  include Command

  # The sentence for the token after `‸`, where `x` is a local.
  REASONS = {
    "p ‸if a" => "`if` is a modifier: the state after `p` is EXPR_CMDARG, not EXPR_BEG",
    "1 ‸unless a" => "`unless` is a modifier: the state after `1` is EXPR_END, not EXPR_BEG",
    "a() ‸while b" => "`while` is a modifier: the state after `)` is EXPR_ENDFN, not EXPR_BEG",
    "a.b ‸until c" => "`until` is a modifier: the state after `b` is EXPR_ARG, not EXPR_BEG",
    "return ‸rescue a" => "`rescue` is a modifier: the state after `return` is EXPR_MID, not EXPR_BEG",
    "‸if a then end" => /is a keyword, not a modifier: the state at the start is EXPR_BEG/,
    "a\n‸while b do end" => /is a keyword, not a modifier: the state after the line break is EXPR_BEG/,
    "a.‸if" => "`if` is only a name: the state after `.` is EXPR_DOT",
    "‸x" => /`x` is a local/,
    "‸y" => /`y` is a method or a new local: no local of that name/,
    "def f = ‸x" => /`x` is a method or a new local/,
    "p ‸-a" => /is unary: the state after `p` is EXPR_CMDARG, a space comes before it, and no space follows/,
    "p ‸- a" => /is binary: .* and a space follows it/,
    "p‸-a" => /is binary: .* and no space comes before it/,
    "x ‸-a" => /is binary: the state after `x` is EXPR_END\|EXPR_LABEL/,
    "p ‸+1" => /`\+1` is a number with a sign/,
    "[‸+a]" => /is unary: the state after `\[` is EXPR_BEG\|EXPR_LABEL$/,
    "p ‸*a" => /is unary, a splat/, "x ‸*a" => /is binary/,
    "p ‸**a" => /is unary, a double splat/, "x ‸**a" => /is binary/,
    "p ‸&a" => /is unary, the mark of a block/, "x ‸&a" => /is binary/,
    "def ‸*(a) end" => "`*` is a method's name: the state after `def` is EXPR_FNAME",
    "def a.‸-(b) end" => "`-` is a method's name: after `.` the grammar has set the state to EXPR_FNAME",
    "p ‸/a/" => /starts a regexp/, "x ‸/a" => /is division/, "p ‸/= 2" => /divides and assigns/,
    "p ‸%w[a]" => /`%w\[` starts a list of words/, "p ‸%(a)" => /starts a string/, "x ‸%(a)" => /is modulo/,
    "p ‸<<A\nA\n" => /`<<A` starts a heredoc/, "x ‸<<A" => /is an operator: the state after `x`/,
    "p ‸<< A" => /is an operator: a space follows it/,
    "class ‸<<self; end" => /is an operator: .* EXPR_CLASS, not EXPR_BEG/,
    "p ‸?a" => /`\?a` is a character/, "x ‸?a : b" => /is the ternary operator: the state after `x`/,
    "p ‸? a : b" => /is the ternary operator: a space follows/, "p ‸?ab : c" => /`ab` follows it/,
    "p ‸[1]" => /starts an array: .* and a space comes before it/, "x ‸[1]" => /starts an index/,
    "p‸(1)" => /starts a list of arguments or parameters: .* no space comes before it/,
    "p ‸(1)" => /starts a group that is an argument: the state/,
    "x ‸(1)" => /an argument: .* a space comes before it/,
    "‸(1)" => /starts a group: /,
    "a = ‸{}" => /starts a hash/, "p ‸{}" => /starts a block: .* EXPR_CMDARG, not EXPR_BEG/,
    "p (1) ‸{}" => /starts the block of a command: .* EXPR_ENDARG/, "-> ‸{}" => /starts the body of a lambda/,
    "p ‸::A" => /starts a top-level constant/, "p‸::A" => /looks inside what comes before it/,
    "p ‸do end" => /the call just before it/, "p a ‸do end" => /the outermost command/,
    "while p a ‸do end" => /ends the head of a loop/, "p -> ‸do end" => /starts the body of a lambda/,
    "x‸++" => /`\+\+` is an increment/, "a.b‸--" => /`--` is a decrement/,
    "1‸++2" => /`\+` is binary: .*; `\+\+` is no increment, since it does not directly follow/,
    "x‸--y" => /`--` is no decrement, since `y` follows it/,
    "x ‸? a : b" => /is the ternary operator: the state after `x` .*, and a space follows it/,
    "p(‸a: 1)" => /`a:` is a label: the state/, "p ‸:a" => /starts a symbol: .* no space follows it/,
    "a.‸x" => /`x` is only a name/, "def ‸end; end" => /`end` is only a name/,
    "\uFEFF'é'\r\np ‸if a\r\n" => /`if` is a modifier/
  }.freeze

  def test_each_choice_has_its_reason
    REASONS.each do |marked, expected|
      before = "#{marked[/\A[^‸]*/]}.".lines
      position = "#{before.size}:#{before.last.size}"
      output = output_of("explain", "--locals", "x", "-", input: marked.delete("‸"))
      assert_operator expected, :===, output[/^#{position} +(.*)/, 1], marked
    end
  end

  def test_text_in_a_string_is_not_explained
    assert_empty output_of("explain", "-e", "'if' \"-\" 'do'")
  end

  def test_a_token_with_one_reading_is_not_explained
    assert_empty output_of("explain", "-e", "@a = A.b == 1; self.C")
  end

  def test_strict_is_given_as_a_reason
    assert_match(/no increment, since --strict is given/, output_of("explain", "--strict", "-e", "i++\n1"))
  end

  def test_it_explains_what_led_to_an_error_and_what_follows_it
    result = rubynode("explain", "-e", "p if 1 then 2 else 3 end", "-e", "-> do end")
    assert_equal 1, result.status
    assert_match(/^1:3 +`if` is a modifier.*^2:4 +`do` starts the body of a lambda/m, result.out)
    assert_equal ["-e:1:8: error"], result.err.scan(/^\S+ error/)
  end

  def test_the_trace_names_each_rule_and_its_line
    trace = output_of("explain", "--trace", "-e", "1 + 2 * 3")
    steps = trace.scan(/(?:shift +\K'.'|reduce \Karg: arg '.' arg)/)
    assert_equal ["'+'", "'*'", "arg: arg '*' arg", "arg: arg '+' arg"], steps
    assert_match(/`\+` is binary.*shift  '\+'.*shift  tINTEGER `2`/m, trace)
    line = trace[/reduce arg: arg '\*' arg +\(parse\.y:(\d+)\)/, 1].to_i
    assert_includes File.binread(File.expand_path("../../parse.y", __dir__)).lines[line - 1], "| arg '*' arg"
  end

  def test_the_trace_follows_recovery
    assert_match(/pop +'\+'.*shift +error.*reduce program:/m,
                 rubynode("explain", "--trace", "-e", "a + ]").out)
  end

  def test_files_traced_at_once_do_not_mix
    files = (1..8).to_h { |number| ["#{number}.rb", "p #{number} if a\n" * 50] }
    in_folder(files) do
      assert_equal output_of(*%w[explain --trace -j1 .]), output_of(*%w[explain --trace -j4 .])
    end
  end
end
