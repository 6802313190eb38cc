# frozen_string_literal: true

require "pty"
require "support/oracle"

class ErrorsTest < Minitest::Test
  include Command
  include Oracle

  def test_the_line_is_shown_with_the_range_marked
    assert_equal <<~TEXT, rubynode("check", "-", input: "a\ndef f(size, size) end\n").err
      -:2:13: error: duplicated parameter name 'size'
          2 | def f(size, size) end
            |             ^~~~
    TEXT
  end

  def test_the_caret_allows_for_tabs_and_for_wide_and_combining_characters
    assert_equal ["        a =     1; self = 1", "                   ^~~~"], excerpt("\ta =\t1; self = 1")
    assert_equal ["'日本e\u0301'; self = 1", "         ^~~~"], excerpt("'日本e\u0301'; self = 1")
  end

  def test_any_source_encoding_is_shown_as_utf8
    { "Shift_JIS" => ["表", 4], "EUC-JP" => ["表", 4], "Windows-1251" => ["ж", 3], "GB18030" => ["表", 4] }
      .each do |encoding, (name, width)|
      source = "# coding: #{encoding}\ndef f(#{name}, #{name}) end".encode(encoding)
      assert_includes rubynode("check", "-", input: source).err, "'#{name}'"
      assert_equal ["def f(#{name}, #{name}) end", (" " * (6 + width)) + "^~"[0, width - 2]], excerpt(source)
    end
  end

  def test_line_ends_and_a_byte_order_mark_change_nothing
    ["a\nself = 1\n", "def f\n  a.b(1 2)\nend\n", "alias a b c\n", "alias $a\n:b\n"].each do |clean|
      expected = rubynode("check", "-", input: clean).err
      assert_equal expected, rubynode("check", "-", input: "\uFEFF#{clean.gsub("\n", "\r\n")}").err
    end
  end

  def test_control_characters_and_invalid_bytes_are_harmless
    assert_equal ['"\x1B[2J\u{202E}\u{9B}"; self = 1 # \xFF', "#{" " * 25}^~~~"],
                 excerpt("\"\e[2J\u202E\u009B\"; self = 1 # \xFF")
    in_folder("a\e[2J.rb" => "<<'\e[1m'\n") do
      assert_match(/\Aa\\x1B\[2J\.rb:1:\d+: error: .*\\x1B\[1m/, rubynode("check", "a\e[2J.rb").err)
      assert_includes rubynode("check", "b\e[2J.rb").err, 'b\x1B[2J.rb: No such file'
    end
  end

  def test_a_huge_line_is_shortened_around_the_caret
    ["# coding: UTF-8\n", "# coding: Shift_JIS\n"].each do |comment|
      filler = "表表表;" * 10_000
      line, marks = excerpt("#{comment}#{filler}self = 1;#{filler}".encode(comment.split.last))
      assert_match(/\A\.\.\.[表;]{40,50}self = 1;[表;]{15,25}\.\.\.\z/, line)
      assert_equal "#{" " * line[/.*(?=self)/].gsub("表", "xx").size}^~~~", marks
    end
    assert_operator rubynode("check", "-", input: "def f(#{"a" * 9999}, #{"a" * 9999}) end").err.size, :<, 800
  end

  def test_past_a_hundred_errors_only_the_first_lines_are_shown
    report = rubynode("check", "-", input: "self = 1;" * 300).err
    assert_equal [300, 100], [report.scan(": error: ").size, report.scan("^~~~").size]
  end

  def test_colour_is_for_terminals_that_want_it
    assert_includes on_terminal({}), "\e[1;31merror:\e[0m"
    assert_includes on_terminal({ "NO_COLOR" => "" }), "\e[1;31m^~~~\e[0m"
    [{ "NO_COLOR" => "1" }, { "TERM" => "dumb" }].each { refute_includes on_terminal(_1), "\e" }
  end

  def test_json_has_a_line_for_each_file_and_nothing_else
    in_folder("a\".rb" => "1", "b.rb" => "\n'é'; self = 1") do
      result = rubynode("check", "--format", "json", "a\".rb", "b.rb")
      assert_equal ["", 1], [result.err, result.status]
      clean, bad = result.out.lines.map { JSON.parse(_1) }
      assert_equal({ "file" => "a\".rb", "errors" => [] }, clean)
      assert_equal [{ "id" => "assignment_to_self", "line" => 2, "column" => 6, "end_line" => 2,
                      "end_column" => 10, "range" => [7, 11], "notes" => [] }],
                   bad["errors"].map { _1.except("message") }
    end
  end

  def test_a_partial_tree_comes_with_the_errors_and_their_status
    result = rubynode("parse", "--partial", "--format", "json", "-e", "a; 1 + ); b")
    assert_equal [1, 1], [result.status, result.err.scan(": error: ").size]
    assert_equal(%w[vcall error vcall], JSON.parse(result.out).dig("tree", "items").map { _1["type"] })
  end

  private

  # The source line and the marks under it, without the margin.
  def excerpt(source) = rubynode("check", "-", input: source).err.lines(chomp: true)[1, 2].map { _1[8..] }

  def on_terminal(variables)
    environment = { "NO_COLOR" => nil, "TERM" => "xterm" }.merge(variables)
    screen, keyboard, process = PTY.spawn(environment, Command::PATH, "check", "-e", "self = 1")
    screen.gets("1 file checked")
  ensure
    Process.wait(process)
    [screen, keyboard].each(&:close)
  end
end
