# frozen_string_literal: true

require "json"
require "support/command"

class FindTest < Minitest::Test
  include Command

  def found(pattern, code)
    result = rubynode("find", "--format", "json", "--", pattern, "-", input: code)
    assert_equal 0, result.status, result.err
    result.out.lines.map { JSON.parse(_1)["source"] }
  end

  def test_prints_grep_style_lines
    in_folder("lib/a.rb" => "x = 1\r\né = f(x) + f(2)\r\n", "lib/b.rb" => "g\n") do
      assert_equal "lib/a.rb:2:5:é = f(x) + f(2)\nlib/a.rb:2:12:é = f(x) + f(2)\n",
                   output_of("find", "f($A)", "lib")
      assert_equal "", output_of("find", "h", "lib")
    end
  end

  def test_prints_json_with_the_bindings
    expected = { "file" => "-e", "line" => 1, "column" => 3, "range" => [2, 15], "source" => "a.f(1, *b, 2)",
                 "bindings" => { "A" => "a", "REST" => ["1", "*b"] } }
    assert_equal expected,
                 JSON.parse(output_of("find", "--format", "json", "$A.f(*$REST, 2)", "-e", "p a.f(1, *b, 2)"))
  end

  # Each pattern with what it matches, and what it does not.
  CASES = {
    "$A.f(1)" => [["a.f 1", "a\n  # c\n  .f( (0x1) )", "(a + b)::f(1)", "a.f(1) { }", "a.f(1, &b)"],
                  ["f(1)", "a&.f(1)", "a.f(1, 2)"]],
    "$A == $A" => [["a.b(1) == (a.b 1)"], ["a == b"]],
    "f(*$A, 0, *$A)" => [["f(0)", "f(0, 1, 0, 0, 1)"], ["f(1, 0, 2)"]],
    "f(*$A, *$B) + g(*$A)" => [["f(1, 2, 3) + g(1, 2)"], ["f(1, 2) + g(2)"]],
    "f($A)" => [["f([1])"], ["f(*a)", "f(k: 1)", "f"]],
    "$A.select.first" => [["a.select.first"], ["a.select { }.first"]],
    "f { |x| $BODY }" => [["f do |x| a; b end", "f { |x| }"], ["f { |y| a }"]],
    "b if $A" => [["if a then b end", "unless a then else b end"], ["b unless a"]],
    "$A[$B] = $C" => [["a[1] = 2"], ["a[1]", "a[1] += 2"]],
    "-$A" => [["-a"], ["-1", "a - b"]],
    "$A.call" => [["a.()"], ["call"]],
    "{ $K => $V }" => [["{a: 1}"], ["{}"]],
    "$stdout" => [["$stdout"], ["$stderr"]],
    "$LOAD_PATH << $A" => [["$LOAD_PATH << a"], ["list << a"]],
    "$CHILD_STATUS.pid" => [["$CHILD_STATUS.pid"], ["a.pid"]],
    "\\$CONFIG[$CONFIG] =~ /\\$A/" => [["$CONFIG[1] =~ /\\$A/"], ["a[1] =~ /\\$A/", "$CONFIG[1] =~ /$A/"]],
    "loop" => [["loop { a }", "loop do |x| end", "loop"], ["a.loop"]],
    "loop { $B }" => [["loop do a; b end"], ["while true do a end"]],
    "f(*$A, 1, *$B, 2, *$C)" => [["f(2, 1, 1, 2)", "f(1, 2)"], ["f(2, 2, 1, 1)", "f(1)", "f"]],
    "f(*$A, $X, *$B, $X, *$C)" => [["f(1, 2, 3, 2)"], ["f(1, 2, 3)"]]
  }.freeze

  def test_matches_trees_and_not_text
    CASES.each do |pattern, (matches, others)|
      assert_equal matches, found(pattern, (matches + others).join("\n")), pattern
    end
  end

  def test_finds_code_wherever_it_stands
    assert_equal ["f(f(1))", "f(1)", "f(2)", "f(3)"],
                 found("f($A)", "f(f(1))\np <<A\n\#{f(2)}\nA\ndef m(a = f(3)) = 'f(4)'")
    assert_equal ["yield 1"], found("yield $A", "def f = (yield 1)")
    assert_equal %w[x x], found("x", "x; x = 1; x")
    assert_equal %w[@a @a], found("@a", "@a = @a")
    assert_equal ["a.b"], found("$A.b", "a.b; a.b, c = 1; a.b += 1")
  end

  def test_a_chain_holds_its_beginning
    assert_equal ["a && b && c", "a && b"], found("$A && $B", "a && b && c")
    assert_equal ["a || b or c || d", "a || b", "c || d"], found("$A || $B", "a || b or c || d")
  end

  def test_a_bad_pattern_is_a_usage_error_and_a_bad_file_a_syntax_error
    { "f(" => /PATTERN:1:\d+: error: .*PATTERN is not valid/m,
      "puts\u00A0a" => /a no-break space as part of the name/, "f(\u201Ca\u201D)" => /a typographic quote/,
      "a; b" => /must be one statement/ }.each do |pattern, message|
      result = rubynode("find", pattern, "-e", "a")
      assert_equal 2, result.status
      assert_match message, result.err
    end
    assert_match(/no PATTERN/, rubynode("find").err)
    assert_equal 1, rubynode("find", "a", "-e", "a )").status
  end
end

class RewriteTest < Minitest::Test
  include Command

  def rewritten(pattern, replacement, code)
    in_folder("a.rb" => code) do
      assert_equal 0, rubynode("rewrite", "--write", "--", pattern, replacement, "a.rb").status
      File.binread("a.rb").force_encoding(Encoding::UTF_8)
    end
  end

  CASES = [
    ["$A.select(&$F).first", "$A.find(&$F)", "x = list.select(&:odd?).first # c\n",
     "x = list.find(&:odd?) # c\n"],
    ["$A.old(*$B)", "$A.new(*$B)", "a\n  .old 1,\n   2 do |x| x end", "a\n  .new 1,\n   2 do |x| x end"],
    ["old(*$A)", "new(*$A)", "old; old(); old( old 1 )", "new; new(); new( new 1 )"],
    ["f($A, $B)", "f($B, $A)", "f(\n  a, # one\n  b # two\n)", "f(\n  b, # two\n  a # one\n)"],
    ["double($A)", "$A * 2", "double(a + b).abs + double(double(1))", "((a + b) * 2).abs + 1 * 2 * 2"],
    ["square($A)", "$A * $A", "square( f 1 )", "(f 1) * (f 1)"],
    ["$A.map(&$F).flatten(1)", "$A.flat_map(&$F)", "a\n  .map(&:b) # why\n  .flatten(1)",
     "a\n  .flat_map(&:b) # why"],
    ["$A.each_with_index.map(*$B)", "$A.map.with_index(*$B)", "a.each_with_index.map { |b, i| i }",
     "a.map.with_index { |b, i| i }"],
    ["if !$A then $B end", "unless $A\n  $B\nend", "  if !a\n    b # c\n\n    d\n  end\n",
     "  unless a\n    b # c\n\n    d\n  end\n"],
    ["$A and $B", "$A && $B", "x = (a = 1 and b)", "x = ((a = 1) && b)"],
    ["f(*$A)", "[0, *$A]", "f(<<A, 1)\r\ntext\r\nA\r\n", "[0, <<A, 1]\r\ntext\r\nA\r\n"],
    ["debugger", "", "a\ndebugger\nb if debugger\n", "a\nb if debugger\n"],
    ["f($A)", "a\ng($A)", "if x\n  f(1)\nend\n", "if x\n  a\n  g(1)\nend\n"],
    ["debugger", "", "a\n# one\ndebugger # two\nb\n", "a\n# one\n# two\nb\n"],
    [":a", ":b", "alias c a; f(a: :a); %i[a]", "alias c b; f(b: :b); %i[b]"],
    ["@a", "a", "@a = @a + 1", "@a = a + 1"],
    %w[Old New] + ["class Old < A::Old; Old = Old; end", "class New < A::Old; New = New; end"],
    ["$A.size", "$A", "a.size { }; b.size", "a.size { }; b"],
    ["$A.c", "$A&.c", "a # one\n  .b # two\n  .c # three", "a # one\n  .b # two\n  &.c # three"],
    ["$A&.c", "$A.d", "(a)&.c( 1 ); (a) &. c", "(a)&.c( 1 ); (a) . d"],
    ["old(*$A)", "neu(*$A)", "neu = 1\nold &b", "neu = 1\nneu(&b)"],
    ["f { |x| $B }", "g { |x| $B }", "f { |x,| x }; f { |x| x }", "f { |x,| x }; g { |x| x }"],
    ["f { |x| $B }", "f { |x,| $B }", "f { |x| x }", "f { |x,| x }"],
    ["$A - [$B]", "$A.reject { |x| x == $B }", "x = y = 1; a - [x]; a - [y]",
     "x = y = 1; a - [x]; a.reject { |x| x == y }"],
    ["f { |x| $B }", "f { |y| $B }", "f { |x| x }; f { |x| g { |x| x } }",
     "f { |x| x }; f { |y| g { |x| x } }"],
    ["f($A)", "f { $A }", "g { f(_1) }; g { f(it) }; f(g { it })", "g { f(_1) }; g { f(it) }; f { g { it } }"]
  ].freeze

  def test_changes_only_what_differs
    CASES.each do |pattern, replacement, before, after|
      assert_equal after, rewritten(pattern, replacement, before)
    end
  end

  def test_patch_applies_the_diff
    files = { "a b/é\".rb" => "f(1)\r\n#{"x\r\n" * 9}f(2)\r\n", "open.rb" => "x\nf(3)", "same.rb" => "x\n",
              "real/c" => "f(4)\n" }
    in_folder(files) do
      File.symlink("real/c", "link.rb")
      diff = output_of("rewrite", "f($A)", "g(0, $A)", ".")
      assert_equal(files.values, files.keys.map { File.read(_1, encoding: Encoding::UTF_8) })
      output, status = Open3.capture2e("patch", "-p0", stdin_data: diff)
      assert status.success?, output
      files.each { |path, text| assert_equal text.gsub("f(", "g(0, "), File.binread(path) }
    end
  end

  def test_write_keeps_modes_and_links_and_rewrites_a_file_once
    in_folder("real/a.rb" => "f(1)\n", "same.rb" => "g\n") do
      File.chmod(0o751, "real/a.rb")
      File.symlink("real/a.rb", "link.rb")
      before = %w[real/a.rb same.rb].map { File.stat(_1).ino }
      assert_equal "link.rb: 1 replacement\n",
                   output_of("rewrite", "--write", "-j1", "f($A)", "f($A + 1)", "link.rb", ".")
      assert_equal ["f(1 + 1)\n", 0o751, true],
                   [File.read("link.rb"), File.stat("link.rb").mode & 0o777, File.symlink?("link.rb")]
      refute_equal before.first, File.stat("real/a.rb").ino
      assert_equal before.last, File.stat("same.rb").ino
      assert_equal ["a.rb"], Dir.children("real")
    end
  end

  def test_usage_errors
    { %w[f($A) g($B) -e f] => /the pattern has no \$B/, %w[f(*$A) g($A) -e f] => /write \*\$A/,
      %w[--strict --increment f g -e f] => /contradict/,
      %w[f] => /no REPLACEMENT/, %w[--write f g -] => /--write needs files/ }.each do |arguments, message|
      result = rubynode("rewrite", *arguments)
      assert_equal 2, result.status
      assert_match message, result.err
    end
  end
end
