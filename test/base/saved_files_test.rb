# frozen_string_literal: true

require "support/oracle"

# Files as editors and other systems save them.
class SavedFilesTest < Minitest::Test
  include Command
  include Oracle

  # Every place where a line may end.
  PROGRAMS = [
    "a\n  .b # c\n\n# d\ne \\\n  + 1\n", "=begin\na\n=end\nb\n", "a\n__END__\n)\n", "'a\nb\\\nc'\n",
    "\"a\nb\\\nc\"\n", "<<A\na\\\nb\n\#{1}\nA\n", "f(<<~A, <<-'B')\n  a\n\n   b\\\n  c\n  A\n d\\\n B\n",
    "<<`A`\na\nA\n", "%w[a\nb\\\nc]\n", "%W[a\nb\\\nc]\n", "%i[\na\n]\n", "/a\nb\\\nc/x\n", "%q(a\\\nb)\n",
    ":'a\nb'\n", "`a\nb`\n", "x = %\na\n", "x = %q\na\n", "a ?\nb :\nc\n", "def f a:\n  a\nend\n",
    "f a:\n1\n", "i = 0\ni++\ni--\n", "a\n&& b\n", "a\n  and\nb\n", "a..\n1\n", "p __LINE__,\n__LINE__\n",
    "# frozen_string_literal: true\n''\n", "?\\\n\n", "\"\\c\\\n\"\n", "case a\nin b:\n  1\nend\n",
    "<<A + \"b\na\nA\nc\"\n", "# coding: binary\n'é'\n"
  ].freeze

  HEADERS = [
    "# coding: %s", "#coding:%s", "# encoding = %s", "# CODING: %s", "  # coding: %s", "\n# coding: %s",
    "# coding %s", "# -*- coding: %s -*-", "# -*- mode: ruby; coding: %s; a: b -*-", "# -*-coding:%s-*-",
    "# vim: fileencoding=%s", "# vim: set fenc=%s :", "# coding: \"%s\"", "# coding: '%s'", "# coding : %s",
    "# a coding: %s b", "# coding: %s.", "#!/bin/ruby\n# coding: %s", "#!/bin/ruby\r\n# coding: %s\r",
    "#!/bin/ruby\n\n# coding: %s", "# a\n# coding: %s", "#!/bin/ruby # coding: %s",
    "#!/bin/ruby\n  # coding: %s", "1 # coding: %s", "\uFEFF# coding: %s", "\uFEFF#!/bin/ruby\n# coding: %s",
    "# coding: utf-8\n# coding: %s", "# decoding: %s", "# coding:\n# %s", "=begin coding: %s\n=end",
    "# -*- encoding: %s -*- coding: utf-8", "# coding: utf-8 -*- coding: %s -*-", "# -*- coding: %s",
    "# coding: %s;", "# Encoding: %s\t", "#!/bin/ruby coding: utf-8\n# coding: %s",
    "# -*- coding: \"%s\" -*-", "# -*- a: b -*- coding: %s", "# coding: %sé", "# coding:: %s",
    "#!\n# coding: %s", "#coding=%s", "# coding=%s", "#!/bin/sh\n# coding: %s", "# vim:fileencoding=%s",
    "# vim: set fileencoding=%s :", "# -*- coding=%s -*-", "# -*- a b coding: %s c -*-",
    "# coding style; coding: %s"
  ].freeze

  # Ruby takes these; docs/limits.md lists them.
  DIFFERENT = ["'\\\xFF'", "<<'\xFF'\n\xFF\n", "<<'\xE3\x81'\n\xE3\x81\n", "=begin\0\n=end",
               "%\0a\0"].map(&:b)

  def test_line_ends_a_byte_order_mark_and_a_shebang_change_no_tree
    expected = trees(PROGRAMS)
    assert_equal expected, trees(PROGRAMS.map { _1.gsub("\n", "\r\n") })
    assert_equal expected, trees(PROGRAMS.map { "\uFEFF#{_1}" })
    assert_equal trees(PROGRAMS.grep_v(/LINE/)), trees(PROGRAMS.grep_v(/LINE/).map { "#!/bin/ruby\n#{_1}" })
  end

  def test_a_program_may_end_without_a_line_feed_or_at_a_control_character
    programs = PROGRAMS.grep_v(/%q?\n/)
    assert_equal trees(programs), trees(programs.map(&:chomp))
    ["\0", "\x04", "\x1A"].each do |stop|
      assert_equal trees(PROGRAMS), trees(PROGRAMS.map { "#{_1}#{stop})" })
    end
  end

  def test_a_second_byte_that_looks_like_ascii_is_part_of_its_character
    { "Shift_JIS" => "表ポーゾ", "Big5" => "功四", "GBK" => "乗亅" }.each do |encoding, text|
      code = "# coding: #{encoding}\np #{text}, :#{text}, '#{text}', %w[#{text}], \"#{text[0]}\", ?#{text[0]}"
      arguments = eval(trees([code.encode(encoding)]).first).last[:args].last
      values = arguments.map { |type, inside| (type == :array ? inside[0][1] : inside).values.first }
      assert_equal([text, text, text, text, text[0], text[0]], values.map { _1.to_s.encode("UTF-8") })
    end
  end

  def test_utf16_and_utf32_are_named
    %w[UTF-16 UTF-32].product(%w[LE BE], ["", "\uFEFF"]) do |name, order, mark|
      errors = errors_in(["#{mark}# 日本\nputs 1\n".encode(name + order)]).first
      assert_equal([["wide_encoding", true]], errors.map { [_1["id"], _1["message"].include?(name)] })
    end
  end

  def test_lone_carriage_returns_cannot_hide_a_program_in_a_comment
    found = errors_in(["# a\rputs 1\r", "\uFEFF#!/bin/ruby\rputs 1", "# a\r", "# a\rb\n"])
    assert_equal(["carriage_returns_only", "carriage_returns_only", nil, nil], found.map { _1.dig(0, "id") })
  end

  def test_a_wrong_encoding_is_one_error_that_names_the_cause
    expected = { "# coding: latin-one\n'\xE9'" => ["unknown_encoding", 11], '"\xFF"' => [],
                 "# coding: UTF-16LE\n" => ["unknown_encoding", 11], "caf\xE9 = 1" => ["invalid_byte", 4],
                 "# \xE9\n'caf\xE9'" => ["invalid_byte", 5] }
    found = errors_in(expected.keys).map { |errors| errors.flat_map { _1.values_at("id", "column") } }
    assert_equal expected.values, found
  end

  def test_ruby_heeds_the_same_magic_comments
    skip_without_oracle
    assert_same_verdicts(HEADERS.flat_map { ["#{format(_1, "binary")}\n'\xFF'", "#{format(_1, "none")}\n"] })
  end

  def test_ruby_takes_odd_bytes_alike_anywhere
    skip_without_oracle
    places = [
      "_", "a_b", "a _ b", "a\n_\nb(", "'_'", '"_"', '"\\_"', "'\\_'", "?_", "?\\_", ":_", ":'_'", "@_",
      "$_", "$-_", "# _\n)", "# _\n", "%w[_]", "%_a_", "%q_a_", "`_`", "<<A\n_\nA\n", "<<'A'\n_\nA\n",
      "<<'_'\n_\n", "<<A\nA_", "=begin_\n=end", "=begin\n_\n=end", "=begin\n=end_", "__END___\n)", "a._",
      "{_: 1}", '"#{_}"', "1_", "a \\_"
    ]
    bytes = ["\0", "\x04", "\x1A", "\r", "\r\n", "\f", "\v", "\x01", "\x7F", "\xFF", "\xE3\x81", "é",
             "\uFEFF", "\u00A0"]
    sources = places.product(bytes).map { |place, byte| place.b.gsub(/(?<!_)_(?![_E])|_(?=\n\))/) { byte.b } }
    assert_same_verdicts(sources - DIFFERENT)
  end

  private

  def trees(sources) = in_folder(numbered(sources)) { output_of("parse", ".").lines }
end
