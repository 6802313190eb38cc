# frozen_string_literal: true

require "json"
require "pty"
require "support/command"

class ParseTest < Minitest::Test
  include Command

  def test_input_is_code_or_standard_input_or_files
    tree = "[:block, [[:vcall, {:mid=>:a}], [:lit, {:lit=>-1}]]]\n"
    assert_equal tree, output_of("parse", "-e", "a", "-e", "-1")
    assert_equal tree, output_of("parse", "-", input: "a\n-1")
    in_folder("a.rb" => "\uFEFFa\r\n-1\r\n", "empty" => "") do
      assert_equal "#{tree}nil\n", output_of("parse", "a.rb", "empty")
    end
    assert_equal "nil\n", output_of("parse", "-e", "")
  end

  def test_code_reaches_the_parser_untouched
    ["[a, b]", "[]", "{}", "'a'", "-a", "--a", "a=1", "++a", "a, b = 1"].each do |code|
      assert_equal output_of("parse", "-", input: code), output_of("parse", "-e", code), code
    end
  end

  def test_strict_and_locals
    assert_equal tree("i += 1"), tree("i++")
    assert_equal 1, rubynode("parse", "--strict", "-e", "i++").status
    assert_equal :fcall, tree("b -1").first
    assert_equal [:lvar, { vid: :b, cnt: 3 }], tree("b -1", "--locals", "a,b").last[:recv]
    in_folder("a.rb" => "b") { assert_equal :lvar, eval(output_of("parse", "--locals", "b", "a.rb")).first }
  end

  def test_transform_options
    a = [:vcall, { mid: :a }]
    assert_equal [:array, { head: a, alen: 1, next: false }], tree("[a]", "--keep-array-nodes")
    assert_equal [:block, { head: a, next: [:block, { head: a, next: false }] }],
                 tree("a; a", "--keep-block-nodes")
    assert_equal [:newline, { next: a }], tree("a", "--keep-newline-nodes")
    node = tree("\n a", "--include-node").last[:node]
    assert_equal({ file: "-e", line: 2, range: 2...3 }, node.except(:flags))
    assert_equal 2, node[:flags] % (2**28)
  end

  def test_a_terminal_gets_the_pretty_form
    code = "first_name + last_name if ready"
    PTY.spawn(Command::PATH, "parse", "-e", code) do |terminal, _, pid|
      assert_equal "[:if, {\r\n", terminal.gets
      Process.wait(pid)
    end
  end

  def test_syntax_errors_name_the_place_in_characters
    in_folder("bad.rb" => "\n'é'; p if 1 then 2 else 3 end", "good.rb" => "1") do
      result = rubynode("parse", "bad.rb", "good.rb")
      assert_match(/\Abad\.rb:2:13: error: .*then/, result.err)
      assert_equal ["[:lit, {:lit=>1}]\n", 1], [result.out, result.status]
    end
  end

  def test_usage_errors
    [%w[parse], %w[parse --nonsense], %w[parse -e], %w[parse --format xml -], %w[parse -j0 -], %w[parse - -],
     %w[parse --pretty --format json -], %w[nonsense]].each do |arguments|
      result = rubynode(*arguments)
      assert_equal ["", 2], [result.out, result.status], arguments.join(" ")
      assert_match(/\Arubynode: error: \S/, result.err)
    end
    assert_equal 2, rubynode.status
    assert_equal "Try 'rubynode parse --help'.\n", rubynode("parse", "--nonsense").err.lines.last
  end

  def test_locals_must_be_names_of_locals
    ["a, b", "A", "@a", "if"].each do |names|
      result = rubynode("parse", "--locals", names, "-e", "1")
      assert_equal 2, result.status
      assert_match(/--locals: '.+' is not the name of a local/, result.err)
    end
  end

  def test_help_and_version
    assert_match(/\Arubynode \d+\.\d+\.\d+\n\z/, output_of("--version"))
    %w[parse check tokens].each do |command|
      assert_match(/^  rubynode #{command} /, output_of("--help"))
      assert_includes output_of(command, "--help"), "Usage: rubynode #{command} [OPTIONS] [PATH ...]\n"
      assert_match(/--strict.*^Examples:\n  rubynode #{command} /m, output_of(command, "--help"))
    end
  end

  def test_json
    arguments = { type: "array", range: [4, 5], items: [{ type: "lit", range: [4, 5], lit: 2 }] }
    call = { type: "call", range: [0, 5], recv: { type: "vcall", range: [0, 1], mid: "a" }, mid: "+",
             args: arguments }
    assert_equal({ file: "-", encoding: "UTF-8", tree: call }, json("a + 2"))
    assert_nil json("").fetch(:tree)
    assert_equal({ tbl: ["a"], rval: false }, json("def f(a) end").dig(:tree, :defn).slice(:tbl, :rval))
    assert_equal({ line: 2, column: 2, marks: ["modifier"] },
                 json("\n b if a", "--include-node").dig(:tree, :node))
  end

  def test_json_loses_nothing
    {
      "9007199254740991" => 9_007_199_254_740_991,
      "-9007199254740992" => { integer: "-9007199254740992" },
      "0x1#{"0" * 30}" => { integer: (16**30).to_s },
      "1.0" => { float: 1.0 }, "-1e999" => { float: "-Infinity" }, "5e-324" => { float: 5e-324 },
      "-1.50r" => { rational: [-3, 2] }, "2i" => { imaginary: 2 },
      "0.5ri" => { imaginary: { rational: [1, 2] } }, "/a/xi" => { regexp: "a", options: "ix" },
      '"é\0\"\n"' => "é\0\"\n", "''" => "", ":é" => { symbol: "é" },
      '"a\xFF"' => { bytes: "61ff", encoding: "UTF-8" },
      "# coding: iso-8859-1\n:é" => { symbol: { bytes: "c3a9", encoding: "ISO-8859-1" } }
    }.each { |source, value| assert_equal value, json(source).dig(:tree, :lit), source }
  end

  def test_dot_keeps_text_as_text
    graph = output_of("parse", "--format", "dot", "-e", %(f '"]; \\N &lt; <b>', "\\xFF", '#{"é" * 20_000}'))
    svg, errors, = Open3.capture3("dot", "-Tsvg", stdin_data: graph)
    assert_empty errors
    texts = svg.force_encoding(Encoding::UTF_8).scan(%r{>([^<]+)</text>}).flatten
    assert_equal [5, 4], [svg.scan('class="node"').size, svg.scan('class="edge"').size]
    assert_includes texts, "mid: :f"
    assert_includes texts, 'lit: &quot;\&quot;]; \\\\N &amp;lt; &lt;b&gt;&quot;'
    assert_includes texts, "lit: &quot;#{"é" * 59}…"
  end

  def test_tokens
    rows = output_of("tokens", "-e", "p 'é' if\n  a").lines.map(&:split)
    assert_equal ["1:1", "tIDENTIFIER", '"p"', "EXPR_CMDARG"], rows.first
    assert_includes rows, ["1:7", "modifier_if", '"if"', "EXPR_BEG|EXPR_LABEL"]
    assert_includes rows.map { |row| row.first(3) }, ["2:3", "tIDENTIFIER", '"a"']
  end

  def test_tokens_go_up_to_an_error_and_name_their_file_among_several
    in_folder("a.rb" => "1 )", "b.rb" => "2") do
      result = rubynode("tokens", "a.rb", "b.rb")
      assert_match(/\Aa\.rb:1:1 +tINTEGER .*^b\.rb:1:1 +tINTEGER /m, result.out)
      assert_match(/\Aa\.rb:1:3: error: /, result.err)
      assert_equal 1, result.status
    end
  end

  private

  def tree(code, *options) = eval(output_of("parse", *options, "-e", code))

  def json(source, *options)
    line = output_of("parse", "--format", "json", *options, "-", input: source)
    assert_equal 1, line.lines.size
    JSON.parse(line, symbolize_names: true)
  end
end
