# frozen_string_literal: true

require_relative "helper"

# Each literal must be the object that Ruby makes of it.
class ValuesTest < GemTest
  def facts(value)
    [value.class, value.inspect, value, (value.encoding if value.respond_to?(:encoding)),
     (value.options if value.is_a?(Regexp))]
  end

  def assert_literals(*texts)
    texts.each do |text|
      assert_equal facts(eval(text)), facts(node(text).nd_lit), text
      assert_equal facts(eval(text)), facts(node(text).transform[1][:lit]), text
    end
  end

  def test_integers
    assert_literals(*%w[0 -1 1_000 0x0b1 0b11 0o17 017 0d19 1152921504606846976 -4611686018427387905],
                    "9" * 400, "-0x#{"f" * 50}")
  end

  def test_other_numbers
    assert_literals(*%w[1.5 -0.0 1e3 -2.5e-3 3r -1.250r 0.0r 0x10r 010r 2i -2.5i 1.5ri -3ri 0xffi],
                    "#{"1" * 40}.5r")
  end

  def test_strings_and_symbols
    assert_literals("''", "'é'", '"\xFF"', '"\0\u3042"', "?a", ":a", ":é", ':""', ':"a b"', ":[]=",
                    ':"\u3042"')
  end

  def test_regexps
    assert_literals(*%w[// /a/ /a/mix /é/ /a/n /\\xFF/n /a/u /a/e /a/s /\\xA4\\xA2/e /\\u3042/ /a/o])
    assert_literals("%r{a/b}")
  end

  def test_the_string_s_encoding_is_the_source_s
    %w[EUC-JP Shift_JIS].product(["'あ'", "'a'", ":あ", "/あ/", "/a/", '"\u3042"']) do |encoding, text|
      assert_literals(text.encode(encoding))
    end
    assert_literals("'\xE9'".b, "'a'".encode("US-ASCII"), '"\xFF"'.encode("US-ASCII"),
                    '/\xFF/'.encode("US-ASCII"))
    assert_equal "あ".encode("EUC-JP").to_sym, node("あ".encode("EUC-JP")).nd_mid
  end

  def test_a_magic_comment_or_byte_order_mark_comes_first
    assert_literals("# encoding: iso-8859-1\n'\xE9'", "\uFEFF'é'")
  end

  def test_changing_a_value_leaves_the_tree_alone
    string = node("'a'")
    [string.nd_lit, string.file, string.source].each { |text| text << "b" }
    assert_equal ["a", "(string)", "'a'"], [string.nd_lit, string.file, string.source]
  end
end
