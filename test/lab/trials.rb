# frozen_string_literal: true

require_relative "trying"

# Tries experiments that go wrong, and the lab's options, on the last commit. script/test-lab runs this.
class TrialsTest < Minitest::Test
  include Trying

  def test_a_mistake_in_an_action_points_into_its_file
    with_patch({ "build.program($1)" => "build.programme($1)", "code.lambda()" => "code.lamda()" }) do |patch|
      report, status = try(patch)
      assert_equal 1, status
      assert_match(/does not compile.*^  parse\.y:\d+:\d+: error: [^\n]*programme/m, report)
      assert_match(/^  lexer\.l:\d+:\d+: error: .*lamda/, report)
      refute_path_exists "#{ROOT}/build/lab/test/rubynode"
    end
  end

  def adding(tokens, rules, patterns)
    { "%token END_OF_INPUT" => tokens, "  | arg tOROP arg " => rules, %("+="  ) => patterns }
      .to_h { |place, added| [place, "#{added}\n#{place}"] }
  end

  def prefix_increment(*rules)
    adding(%(%token <word> tPREFIX "prefix '++'"), rules.map { "  | #{_1}" }.join("\n"),
           '<VALUE>"++" { return code.prefix(tPREFIX, names::plus); }')
  end

  # The lexer never gives tINCR before an operand, so `a ++ b` is no example.
  def test_the_conflicts_of_prefix_increment_have_real_examples_and_advice
    rules = ["tPREFIX var_lhs", "tPREFIX member_lhs", "tINCR tIDENTIFIER"].map { "#{_1} { $$ = nullptr; }" }
    report, status = with_patch(prefix_increment(*rules)) { try(_1) }
    assert_equal 1, status
    assert_match(/ends in var_lhs, .* as primary.*^ +\(\+\+ ?a\).*End the rule in primary/m, report)
    assert_match(/both starts an operand and follows one.*One of the two readings.*\n +\(\w+\)\+\+ /m, report)
  end

  def test_generated_spellings_show_what_prefix_increment_changes
    changes = prefix_increment('tPREFIX primary { $$ = build.send($2, "succ", nullptr, @$); }')
    report, status = with_patch(changes) { try(_1, "--limit", "200") }
    assert_equal 0, status, report
    assert_match(/^Generated spellings: \+\+ .*source  \+\+x\n +before  \+ ?\+x\n +after   x.succ$/m, report)
  end

  # One build serves for both: the example has a rule that forgets, and the compared file a token.
  def test_text_that_does_not_lower_is_traced_to_its_rule
    changes = adding("%token tELSE", <<~BISON, <<~FLEX)
      | primary tELSE primary
          { $$ = build.node(NODE_OR, @$, $1, $3); }
    BISON
      "|||" { return code.token(tELSE, EXPR_BEG); }
      "<>" { return code.binary(tNEQ, names::not_equal); }
    FLEX
    with_patch(changes, example: "p 0\np(nil ||| 2)\n__END__\n0\n2\n") do |patch|
      write_all(File.dirname(patch), "differs.rb" => "p(a,\n  b <> c)\n")
      report, status = try(patch, patch.sub("test.patch", "differs.rb"))
      assert_equal 1, status
      assert_match(/differs\.rb:2: error: .*\n( .*\n)*.* comes from:\n  lexer\.l:\d+  "<>"/, report)
      assert_match(/test\.rb:2: error: .*\n( .*\n)*.* from:\n  parse\.y:\d+  arg: primary tELSE/, report)
    end
  end

  # One build serves for all three.
  def test_other_precedence_a_crash_and_a_wrong_example
    changes = { "%left       '+' '-'\n%left       '*' '/' '%'" => "%left       '+' '-' '*' '/' '%'",
                "build.node(NODE_SELF, @$)" => "(std::abort(), nullptr)" }
    with_patch(changes, example: "p 1 + 2\n__END__\n4\n") do |patch|
      folder = File.join(File.dirname(patch), "code")
      write_all(folder, "a.rb" => "self\n", "b.rb" => "def f = g(0, [a + b * c], d)\n")
      report, status = try(patch, folder, "-j1")
      assert_equal 1, status
      assert_match(/a\.rb: \S+ crashed: Aborted/, report)
      assert_match(/b\.rb:1:15\n +source  a \+ b \* c\n +before  a \+ b \* c\n +after   \(a \+ b\) \* c$/,
                   report)
      assert_match(/should print:\n  4\nbut rubynode run prints:\n  3/, report)
    end
  end
end
