# frozen_string_literal: true

require_relative "trying"

# The patches of the first release, exactly as they were, must keep giving their reports. script/test-lab runs
# this.
class ReleasedPatchesTest < Minitest::Test
  include Trying

  RELEASE = "445cefa"

  # What each report must have in it.
  REPORTS = {
    "pipeline" => [UNCHANGED_LIBRARY, EXPECTED_OUTPUT, /^lowered  p\(Float\(Math.sqrt\(add\(1, 2\)\)\)\)$/,
                   / 1 newly rejected.*source  :\|>:a\n +before  :\| > :a\n/m],
    "method-reference" => [UNCHANGED_LIBRARY, EXPECTED_OUTPUT,
                           /^Awkward spellings\n(\d+) files: \1 unchanged,/],
    "nil-coalescing" => [UNCHANGED_LIBRARY, EXPECTED_OUTPUT,
                         /source  a \?\?b : c\n +before  a \? \?b : c\n +after   error/],
    "chained-comparison" => [UNCHANGED_LIBRARY, EXPECTED_OUTPUT,
                             /1 with another tree.*source  1 < 2 < 3\n.*after   1 < \(t_1 = 2\) && /m],
    "repeat" => [EXPECTED_OUTPUT, %r{^Newly rejected:\n  \S+/words-as-names.rb:1:1\n +source  repeat = }],
    "greedy-increment" => [/^No conflicts/, EXPECTED_OUTPUT,
                           /source  1\+\+2\n +before  1 \+ 2\n +after   error at 1:2/,
                           /source  a\+\+b\n +before  a \+ \+b\n/],
    "ambiguous-pipeline" => [/^\d\d conflicts, from 1 cause/, /^1\. `\|>` has no precedence/,
                             /^ +a \|> \(b \|> c\) +parse.y:\d+ .*\n +\(a \|> b\) \|> c +parse.y/]
  }.freeze

  def with_released(name)
    skip "this clone lacks commit #{RELEASE}" unless run_in_root("git", "cat-file", "-e", RELEASE).last.zero?
    Dir.mktmpdir do |folder|
      files = ["#{name}.patch", "#{name}.rb"]
      write_all(folder, files.to_h { [_1, run_in_root("git", "show", "#{RELEASE}:experiments/#{_1}").first] })
      yield "#{folder}/#{name}.patch"
    end
  end

  # As a reserved word, `repeat 3` takes an `end`, and the parser never finds its way back.
  def test_every_use_of_a_word_counts_even_after_the_parser_is_lost
    with_released("repeat") do |patch|
      write_all(File.dirname(patch), "uses.rb" => <<~RUBY)
        def repeat(n)
          repeat = n
          puts repeat, a.repeat
        end
        def other
          repeat 3
        end
        def last = repeat(2) + repeat(3)
      RUBY
      assert_match(/^5 occurrences, by cause:/, try(patch, patch.sub("repeat.patch", "uses.rb")).first)
    end
  end

  REPORTS.each do |name, patterns|
    define_method("test_#{name}") do
      report, status = with_released(name) { try(_1) }
      assert_equal name == "ambiguous-pipeline" ? 1 : 0, status, report
      patterns.each { assert_match _1, report }
      refute_match EARLIER_COMMIT, report
    end
  end
end
