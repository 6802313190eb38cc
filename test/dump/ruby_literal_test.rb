# frozen_string_literal: true

require "support/command"

# Ruby must read each printed value as the same that it reads from the source.
class RubyLiteralTest < Minitest::Test
  include Command

  def test_numbers
    assert_literals %w[
      0 -0 7 -7 0d19 0o17 017 -0b101 0xFF 1152921504606846975 1152921504606846976 -1152921504606846976
      123456789012345678901234567890 0d00123456789012345678901234567890 -0xFFFFFFFFFFFFFFFFFFFF
      0o7777777777777777777777777 0.0 -0.0 0.1 1e2 1e15 1e16 1e23 0.0001 0.00001 123456789.123456789
      1.7976931348623157e308 5e-324 1e999 -1e999 1e-999 -1e-999 3r -3r 0r 0.10r 0.001r -1.5r 0xFFr 0d010r 010r
      2i -2i 0i 0xFi 1.5i -0.0i 1e100i 1e999i -1e999i 3ri -1.5ri 123456789012345678901234567890i
    ]
  end

  def test_every_byte_in_a_string
    assert_literals((0..255).map { |byte| format('"\x%<byte>02X1\x%<byte>02X{"', byte:) })
  end

  def test_strings
    assert_literals ["''", "'\#{a} \#$a \#@a # #'", "'\\\\'", "'é日本🙂'", '"\xE3\x81"', '"é\xFF"', "?a",
                     '"\u0085\u00A0\u2028\u202E\uFEFF\u{10FFFF}"', '"\xC2\x85\xFF"', '"\xED\xA0\x80"']
  end

  def test_symbols
    punctuation = ("!".."~").grep(/\W/) + %w[a A _ 0]
    words = %w[é é? @é nil []= <=> === a== a?= @@a @a? @a= $a= $-w $10 ...]
    names = ["", " ", "\n", "a\0", "a b", *words,
             *punctuation, *punctuation.product(punctuation).map(&:join)]
    assert_literals(names.map { |name| ":#{name.dump}" })
  end

  def test_regexps
    assert_literals <<~'RUBY'.split + ["/ a/", "/a\nb/x", "/a\tb/", "/\0/"]
      // /=/ /a/mix /a/o /a/n /a/u /a/e /a/s /\// %r{/} %r{/}n %r{/}e %r{/}u %r{/}mixs /\\/ %r{\\/} /\n/
      /\#{a}/ /#/ /a#@/ /é/ /é/u /\u00e9/ /\xC3\xA9/ /\xFF/n %r{\xFF/}n /\xA4\xA2/e %r{\xA4\xA2/}e
      /\p{Alpha}/ %r[\p{Alpha}/] /"/ /\C-a/
    RUBY
  end

  def test_other_encodings
    assert_literals ["'\x83\x5C'", ":\x83\x5C", "/\x82\xA0/", '/\x82\xA0/', '/\d/', '"\xFF"', '"\u3042"'],
                    "Shift_JIS"
    assert_literals ["'\xE9'", ":'\xE9 '", "/\xE9/i", '/\xE9/'], "ISO-8859-1"
    assert_literals ["'\xC3\xA9'", ":\xFF", "/\xFF/", '/\xFF/'], "BINARY"
    assert_literals ['"\xFF"', ':"\xFF"', '/\xFF/', '/\d/'], "US-ASCII"
  end

  def test_pretty_form_is_the_same_value
    source = File.read(__FILE__)
    [[], %w[--keep-array-nodes --keep-block-nodes --keep-newline-nodes --include-node]].each do |options|
      line, pretty = [[], ["--pretty"]].map do |layout|
        output_of("parse", *options, *layout, "-", input: source)
      end
      assert_equal 1, line.lines.size
      assert_operator pretty.lines.size, :>, 100
      assert_equal line.chomp, pretty.gsub(/,\n */, ", ").gsub(/\n */, "")
    end
  end

  def test_pretty_form_breaks_only_what_does_not_fit
    assert_equal <<~TREE, output_of("parse", "--pretty", "-e", "first_name + last_name if ready")
      [:if, {
        :cond=>[:vcall, {:mid=>:ready}],
        :body=>[:call, {
          :recv=>[:vcall, {:mid=>:first_name}],
          :mid=>:+,
          :args=>[:array, [[:vcall, {:mid=>:last_name}]]]}],
        :else=>false}]
    TREE
  end

  def test_every_form_grows_in_proportion_on_deep_trees
    [%w[--format ruby], %w[--pretty], %w[--format json], %w[--format dot]].each do |form|
      small, large = [10_000, 100_000].map do |depth|
        output_of("parse", *form, "-", input: "a#{".b" * depth}").size
      end
      assert_in_delta 10, large.fdiv(small), 1, form.join(" ")
    end
  end

  private

  def assert_literals(literals, encoding = "UTF-8")
    source = "# coding: #{encoding}\n[#{literals.map(&:b).join(",\n")}]"
    printed = output_of("parse", "-", input: source)
    assert_predicate printed, :valid_encoding?
    assert_equal 1, printed.lines.size
    actual = quiet_eval(printed).last.map { |_type, attributes| attributes.fetch(:lit) }
    literals.zip(quiet_eval(source), actual) do |literal, expected, value|
      assert_equal facts(expected), facts(value), literal.dump
    end
  end

  # Ruby warns of floats that are out of range.
  def quiet_eval(source)
    value = nil
    capture_io { value = eval(source) }
    value
  end

  def facts(value)
    case value
    when Regexp then [Regexp, value.source.b, value.options, value.encoding]
    when String, Symbol then [value.class, value.to_s.b, value.to_s.ascii_only? || value.encoding]
    else [value.class, value.inspect]
    end
  end
end
