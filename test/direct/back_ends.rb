# frozen_string_literal: true

require_relative "builds"

# The back ends on what parse.y and lexer.l do not have. script/test-direct runs this.
class BackEndsTest < Minitest::Test
  GRAMMAR = File.read("#{__dir__}/statements.y")
  LEXER = File.read("#{Builds::ROOT}/lexer.l")
  PIECES = %w[1 0 7 1; 2+3 + / /0 < ( ) ; ; { } a b ab c r . , qq xx ! ? @].freeze

  def setup = @folder = Dir.mktmpdir(nil, Builds::SCRATCH)

  def test_any_error_rule_and_any_action
    assert_empty generate_parser(GRAMMAR)
    random = Random.new(1)
    programs = Array.new(20_000) { Array.new(random.rand(1..14)) { PIECES.sample(random:) }.join }
    programs += (290..305).map { "#{"(" * _1}1#{")" * _1};" }
    stock, direct = %w[stock direct].map { parse(_1, programs) }
    assert_nil(stock.zip(direct).find { |one, other| one != other })
    %w[skipped=2 group block letter recovering=1 result=1 result=2].each { assert_includes stock.join, _1 }
  end

  def test_an_unknown_feature_of_bison_leaves_the_stock_parser
    { "%destructor { SAY(\"lost\", $$, @$); } sum" => "a `%destructor`",
      "%initial-action { @$.first_line = 2; }" => "an `%initial-action`",
      "%define parse.lac full" => "`%define parse.lac`" }.each do |declaration, reason|
      assert_equal "Using the stock parser, which is slower: the grammar has #{reason}.\n",
                   generate_parser(GRAMMAR.sub("%nonassoc", "#{declaration}\n%nonassoc"))
    end
    assert_match(/uses YYBACKUP/, generate_parser(GRAMMAR.sub("YYABORT;", "YYBACKUP(';', yylval);")))
    assert_equal ["1;: sum=1@0-2 recovering=0@0-2 result=0\n"], parse("direct", %w[1;])
  end

  def test_an_unknown_version_leaves_the_stock_code
    bison = generate_parser(GRAMMAR) { _1.sub(/VERSION "3.8[^"]*/, 'VERSION "4.0') }
    assert_match(/stock parser.*Bison 4\.0 is not 3\.8/, bison)
    flex = generate_scanner(LEXER) { _1.sub("MINOR_VERSION 6", "MINOR_VERSION 7") }
    assert_match(/stock scanner.*Flex 2\.7 is not 2\.6/, flex)
  end

  def test_an_unknown_feature_of_flex_leaves_the_stock_scanner
    { '^"@@@" { }' => "has a rule with `^`", "<NAME><<EOF>> { return 0; }" => "has an <<EOF>> rule",
      '"@@@" { yymore(); }' => "uses yymore",
      '"~"* { }' => "has a rule that matches the empty text" }.each do |rule, reason|
      assert_equal "Using the stock scanner, which is slower: the lexer #{reason}.\n",
                   generate_scanner(with_rule(rule))
      assert_equal %(#include "stock.cpp"\n), File.read("#{@folder}/direct.cpp")
    end
    assert_match(/lacks `%option fast ecs`/, generate_scanner(LEXER.sub("8bit fast ecs", "8bit")))
  end

  def test_an_action_of_the_scanner_can_use_the_text
    assert_empty generate_scanner(File.read("#{__dir__}/words.l"))
    stock, direct = %w[stock direct].map { parse(_1, ["abc  12.5 12.x <<a b>> ab! #{"w" * 40}"]) }
    assert_equal ["word:abc real:12.5 int:12 other:. word:x in:a b word:ab other:! word:#{"w" * 40} "], stock
    assert_equal stock, direct
  end

  private

  def run_tool(*command, **options) = Builds.succeed(*command, chdir: @folder, **options)
  def with_rule(rule) = LEXER.sub(/^<CALLED>/) { "#{rule}\n<CALLED>" }

  # Both give what the back end says. A block changes the stock code first.
  def generate_parser(grammar, &)
    File.write("#{@folder}/input.y", grammar)
    run_tool(*%w[bison --xml=automaton -o stock.cpp input.y])
    run_back_end("parser", &)
  end

  def generate_scanner(lexer, &)
    File.write("#{@folder}/input.l", lexer)
    run_tool(*%w[flex --tables-file=automaton -o unused.cpp input.l])
    run_tool(*%w[flex -o stock.cpp input.l])
    run_back_end("scanner", &)
  end

  def run_back_end(part)
    File.write("#{@folder}/stock.cpp", yield(File.read("#{@folder}/stock.cpp"))) if block_given?
    run_tool(Builds.back_ends, part, *%w[stock.cpp automaton direct.cpp])
  end

  def parse(build, programs)
    run_tool(*%w[g++ -std=c++20 -w], "-I#{Builds::ROOT}/src", "#{build}.cpp", "-o", build)
    run_tool("./#{build}", stdin_data: programs.join("\n")).lines
  end
end
