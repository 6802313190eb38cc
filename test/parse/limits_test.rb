# frozen_string_literal: true

require "support/oracle"

# What docs/limits.md promises, in every output format and on threads with small stacks.
class LimitsTest < Minitest::Test
  include Command
  include Oracle

  # The opening, the innermost part and the closing; then what stands before the whole.
  NESTED = [
    %w[( 1 )], %w[[ 1 ]], ["f(1, {a: ", "1", "})"], ["a.b(c, *d, e: ", "1", ")"], ["a[", "1", "]"],
    ['"a#{', "1", '}"'], ['%W[a b#{', "1", "}]"], ['/#{', "1", "}/"], ["!", "a", ""], ["-", "a", ""],
    ["not ", "a", ""], ["defined?(", "a", ")"], ["a = ", "1", ""], ["a ? 1 : ", "2", ""], ["a ** ", "2", ""],
    ["f a, (", "1", ")"], ["f ", "1", ""], ["a; if b then c elsif d then e else f; ", "1", " end"],
    ["begin a; rescue B then c; rescue D => e then f; ", "1", " end"], ["while a do ", "1", " end"],
    ["begin a; rescue; else; ensure b; ", "1", " end"], ["for a in b do ", "1", " end"],
    ["case a when 1 then b when 2, 3 then c; ", "1", " end"], ["case a; in 1; b; in c then ", "1", " end"],
    ["a; x = b.c d do |e| f; ", "1", " end"], ["f { |x| ", "x", " }"], ["->(a) { ", "1", " }"],
    ["->(a = ", "1", ") {}"], ["def a.b(c) d; ", "1", " end"], ["def a = ", "1", ""],
    ["class A < B; c; ", "1", " end"], ["class << a; ", "1", " end"], ["[1, ", "1", "]", "a in "],
    ["A(b: ", "1", ")", "a in "], ["(a, ", "b", ")", "for c, ", " in d do end"],
    ["(_, ", "b", ")", "def f(", ") end"], ["<<A\n\#{", "1", "}\nA\n"],
    ["a; x = y || z && b == c + d * e.f(g, h: [i, j { |k| l; ", "1", " }])"]
  ].freeze

  # The start, what is repeated, and the end. Each makes a tree as deep as it is long.
  CHAINS = [
    ["a", " + a"], ["a", " && a"], ["a", " or a and a"], ["a", ".b"], ["a", "&.b(1) { }"], ["a", "[1]"],
    ["A", "::B"], ["a", " if b"], ["a", " while b"], ["a", " rescue b"], ["f a", ", *a, b"],
    ["a in 1", " | 1"], ["a in 1", " => _"], ["a b do end", ".c d do end"], ["if a\n", "elsif b\n", "end"],
    ["case a\n", "when 1\n", "end"], ["case a\n", "in 1\n", "end"], ["begin\n", "rescue A\n", "end"],
    ["", "a++\n"], ["undef a", ", a"]
  ].freeze

  KEEP_ALL = %w[--keep-array-nodes --keep-block-nodes --keep-newline-nodes --include-node].freeze
  OUTPUTS = [%w[check], %w[parse], %w[parse --pretty], ["parse", *KEEP_ALL], %w[parse --format json],
             ["parse", "--format", "json", *KEEP_ALL], %w[parse --format dot], %w[unparse], %w[lower]].freeze
  # Threads take their size from this limit.
  SMALL_STACK = { rlimit_stack: 256 << 10 }.freeze

  def test_a_thousand_levels_of_anything_work
    assert_every_output(nested(1000))
  end

  def test_chains_have_no_limit
    assert_every_output(CHAINS.map { |start, link, ending| "#{start}#{link * 10_000}#{ending}" })
  end

  def test_begin_blocks_share_the_locals_before_them
    source = Array.new(20_000) { |index| "a#{index} = 1; BEGIN {}\n" }.join
    in_folder("many.rb" => source) do
      assert system(PATH, "check", "many.rb", out: File::NULL, rlimit_as: 256 << 20)
    end
  end

  def test_nesting_past_the_cap_is_one_clear_error
    found = errors_in(nested(50_000)).map { |errors| errors.map { _1["id"] } }
    assert_equal [["nested_too_deeply"]] * NESTED.size, found
  end

  private

  def nested(depth)
    NESTED.map do |opening, innermost, closing, before, after|
      "#{before}#{opening * depth}#{innermost}#{closing * depth}#{after}\n"
    end
  end

  def assert_every_output(sources)
    in_folder(numbered(sources)) do
      OUTPUTS.each do |arguments|
        succeeded = system(PATH, *arguments, "-j4", ".", out: File::NULL, err: "errors", **SMALL_STACK)
        assert succeeded, "#{arguments.join(" ")}: #{Process.last_status}\n#{File.read("errors")}"
      end
    end
  end
end
