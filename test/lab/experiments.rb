# frozen_string_literal: true

require_relative "trying"

# Tries the experiments and the tutorial on the last commit. script/test-lab runs this.
class ExperimentsTest < Minitest::Test
  include Trying

  # These are built as one language, since each build takes a while. Name => what its report has in it.
  TOGETHER = {
    "pipeline" => [/^lowered  p\(Float\(Math.sqrt\(add\(1, 2\)\)\)\)$/,
                   /source  :\|>:a\n +before  :\| > :a\n/],
    "method-reference" => [/^lowered  p \[1, 4, 9\].map\(&Math.method\(:sqrt\)\)$/],
    "nil-coalescing" => [/source  a \?\?b : c\n +before  a \? \?b : c\n +after   error/],
    "chained-comparison" => [/source  1 < 2 < 3\n.*\n +after   1 < \(\w+ = 2\) && /],
    "repeat" => [%r{/words-as-names.rb:1:1\n +source  repeat = }]
  }.freeze

  # Name => the exit status, and what its report has in it.
  ALONE = {
    "greedy-increment" => [0, /^No conflicts/, EXPECTED_OUTPUT,
                           /source  1\+\+2\n +before  1 \+ 2\n +after   error at 1:2/],
    "ambiguous-pipeline" => [1, /^\d\d conflicts, from 1 cause/, /^1\. `\|>` has no precedence/]
  }.freeze
  MOST_ADDED_LINES = 30

  def test_every_patch_is_small_and_has_its_report_checked
    patches = run_in_root("git", "ls-files", "experiments/*.patch").first.lines(chomp: true)
    assert_equal((TOGETHER.keys + ALONE.keys).sort, patches.map { File.basename(_1, ".patch") }.sort)
    patches.each do |patch|
      assert_operator File.binread("#{ROOT}/#{patch}").scan(/^\+(?!\+\+ )/).size, :<=, MOST_ADDED_LINES
    end
  end

  def test_the_working_experiments_are_one_language
    report, status = try(*TOGETHER.keys.map { "experiments/#{_1}.patch" }, "--limit", "50")
    assert_equal [0, TOGETHER.size], [status, report.scan(EXPECTED_OUTPUT).size], report
    TOGETHER.values.flatten.each { assert_match _1, report }
    refute_match EARLIER_COMMIT, report
    assert_match(/ with #{TOGETHER.keys.join(", ")}$/,
                 run_in_root(report[/^Built (.*)\.$/, 1], "--version").first)
  end

  ALONE.each do |name, (expected_status, *patterns)|
    define_method("test_#{name}") do
      report, status = try("experiments/#{name}.patch")
      assert_equal expected_status, status, report
      patterns.each { assert_match _1, report }
      refute_match EARLIER_COMMIT, report
    end
  end

  # The tutorial's edits add up to a patch, whose report must have the lines shown after each `try`.
  def test_the_tutorial
    blocks = File.read("#{ROOT}/docs/tutorial.md", encoding: Encoding::UTF_8).scan(/^```(\w+)\n(.*?)^```/m)
    changes = []
    example = nil
    steps = blocks.each_cons(2).count do |(kind, text), (_, shown)|
      changes << [/^\+/, /^-/].map { text.lines.grep_v(_1).map { |line| line[1..] }.join } if kind == "diff"
      example = text if kind == "ruby"
      text == "script/lab try\n" && with_patch(changes, example:) { assert_lines shown, try(_1).first }
    end
    assert_equal 3, steps
  end

  # Numbers and paths vary, and `...` stands for other lines.
  def assert_lines(shown, report)
    expected, actual = [shown, report].map do |text|
      text.gsub(%r{\S*/\S*\.rb\S*|\S+/(lib|lab)/\S+}, "PATH").gsub(/\d+/, "N").lines
    end
    assert_empty expected - actual - ["...\n"], report
  end
end
