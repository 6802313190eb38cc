# frozen_string_literal: true

require_relative "toy_checkout"

# What script/lab says of a grammar that Bison or Flex refuses.
class GrammarReportTest < Minitest::Test
  include ToyCheckout

  # The report on a grammar that must fail, with these changes.
  def refusal(changes, file = "parse.y")
    in_checkout do
      changes.each { |from, to| edit(file, from, to) }
      before = git("diff") + git("status", "--short")
      output, status = lab("try")
      assert_equal [1, before], [status, git("diff") + git("status", "--short")], output
      output[/^== Grammar\n\n(.*)/m, 1]
    end
  end

  def test_an_operator_without_precedence_is_one_cause_and_is_spelt_as_in_the_lexer
    changes = { "%token tIDENTIFIER" => "%token tDIFFERS tIDENTIFIER",
                "arg '+' arg\n" => "&  | arg tDIFFERS arg\n" }
    assert_equal <<~TEXT, refusal(changes)
      3 conflicts, from 1 cause.

      1. `<>` has no precedence (3 conflicts).

         parse.y:13  arg: arg tDIFFERS arg
         parse.y:12  arg: arg '+' arg

         `a <> b <> c` has two readings:
           a <> (b <> c)    parse.y:13  arg: arg tDIFFERS arg
           (a <> b) <> c    parse.y:13  arg: arg tDIFFERS arg

         Give tDIFFERS a %left, %right or %nonassoc line in the list that starts at parse.y:4.
    TEXT
  end

  def test_an_ambiguity_that_needs_a_context_gets_it_even_under_expect
    report = refusal({ "%expect 0" => "%expect 1",
                       "then stmt\n" => "&  | keyword_if arg keyword_then stmt keyword_else stmt\n" })
    assert_includes report, "The rule at parse.y:9 competes with another before `else`"
    assert_match(/^ +if a then \(if b then c else d\) +parse.y:9 /, report)
    assert_match(/^ +if a then \(if b then c\) else d +parse.y:8 /, report)
  end

  def test_a_need_for_more_lookahead_shows_two_programs
    report = refusal({ "  : arg\n" => "&  | name '+' '=' arg\n",
                       "  ;\narg" => "  ;\nname : tIDENTIFIER ;\narg" })
    assert_includes report, "sees only one token ahead"
    assert_match(
      /^ +\(a\) \+ = b +parse.y:11  name: tIDENTIFIER\n +\(a\) \+ b +parse.y:13  arg: tIDENTIFIER/, report
    )
  end

  def test_a_token_that_starts_an_operand_and_follows_one_is_one_cause
    report = refusal({ "  : arg\n" => "&  | tIDENTIFIER arg\n", "arg '+' arg\n" => "&  | '+' arg\n" })
    assert_match(/^1\. `\+` both starts an operand and follows one.*Give each job a\s+token of its own/m,
                 report)
  end

  def test_separate_causes_are_listed_separately
    report = refusal({ "arg '+' arg\n" => "&  | arg '*' arg\n", "  : arg\n" => "&  | tIDENTIFIER\n" })
    assert_match(/\A4 conflicts, from 2 causes.*^1\. `\*` has no precedence/m, report)
    assert_match(/^2\. The rule at parse.y:8 .* before end of input/, report)
  end

  def test_the_generators_errors_point_into_their_files
    assert_match(/^  parse.y:12:9: error: symbol 'tMINUS' is used/,
                 refusal({ "arg '+' arg" => "arg tMINUS arg" }))
    assert_match(/^  lexer.l:2: undefined definition \{nothing\}/,
                 refusal({ '"+"' => "{nothing}" }, "lexer.l"))
  end
end
