# frozen_string_literal: true

require "support/command"

# The value of each literal is the one that Ruby gives it.
class LiteralsTest < Minitest::Test
  include Command

  NUMBERS = %w[0 007 0o17 0_7 0d19 0xFf 0b1_0 1_000 +5 -0 1152921504606846975 1152921504606846976
               -9223372036854775808 0xffff_ffff_ffff_ffff_f 1.5 -0.0 1e3 1_0.0_1E-0_2 0e0 1e400 1e-400 3r
               -1.50r 0x1fr 017r 2i -2.5i 1e2i 0b11ri 0xei].freeze

  STRINGS = <<~'RUBY'.split("\n---\n")
    "\a\b\e\f\n\r\s\t\v\q\8\0\18\101\400\x4\x41g\ca\C-a\c?\M-a\M-\C-a\c\M-a\M-\n"
    ---
    "\u00e9\u{1F600 41}\u{}\é#\#{a}#$ #@ #@1 #@@"
    ---
    'a\'b\\c\d\
    e'
    ---
    "a\
    b"
    ---
    [?a, ?\n, ?\s, ?\C-a, ?\M-\C-a, ?\u00e9, ?\u{41}, ?é, ?\\, ?#, ??]
    ---
    [%q(a(b)\)\c), %Q[a[b]\]\n], %<a<b>>, % a , %_a_, %#a#, %\a\, %=a=]
    ---
    [%w[a\ b  c\n \] \\ d\
    e], %W[a\tb \  c], %i[a b], %I[\x41], %w[]]
    ---
    [:a, :a?, :a=, :[]=, :+@, :!@, :`, :if, :$1, :$-w, :@a, :@@a, :"a\n", :'a\n', %s(a b), :"", :é]
    ---
    [/a\/b\.\n/, %r{\{a\}/}, %r!\!!, /a\
    b/mix, /\ca\M-a/n]
    ---
    "a" 'b' "c"
    ---
    [<<A, <<-'B', <<"C D"]
     a\t
     A
    A
     b\t
     B
    c\
    C D
    C D
  RUBY

  INDENTS = ["", " ", "  ", "    ", "\t", " \t", "\t "].freeze
  LINES = ["", "a", "b c", "\\ d", "\\t", "e\\", "\\\\", "\\n f", "A ", "é"].freeze

  def test_numbers = assert_same_values(NUMBERS)
  def test_strings_symbols_and_regexps = assert_same_values(STRINGS)
  def test_the_same_with_crlf = assert_same_values(STRINGS.map { |source| "#{source}\n".gsub("\n", "\r\n") })

  def test_squiggly_heredocs
    skip "the oracle is Ruby 4.0" unless RUBY_VERSION.start_with?("4.0.")
    random = Random.new(1)
    heredocs = Array.new(500) do
      body = Array.new(random.rand(5)) do
        "#{INDENTS.sample(random:)}#{LINES.sample(random:)}\n"
      end
      "<<~#{["A", "'A'"].sample(random:)}\n#{body.join}#{"\n" if body.last&.include?("\\")}  A\n"
    end
    assert_same_values(heredocs)
  end

  private

  def assert_same_values(sources)
    files = sources.each_with_index.to_h { |source, index| ["#{index}.rb", "#{source}\n"] }
    trees = in_folder(files) { output_of("parse", "--strict", *files.keys) }.lines
    assert_equal sources.size, trees.size
    sources.zip(trees) do |source, tree|
      assert_equal evaluate(source).inspect, value_of(evaluate(tree)).inspect, source
    end
  end

  def evaluate(source)
    verbose = $VERBOSE
    $VERBOSE = nil
    eval("#{source}\n") # rubocop:disable Style/EvalWithLocation
  ensure
    $VERBOSE = verbose
  end

  def value_of((type, content))
    case type
    when :zarray then []
    when :array then content.map { |item| value_of(item) }
    else content.fetch(:lit)
    end
  end
end
