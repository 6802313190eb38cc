# frozen_string_literal: true

require "json"
require "support/command"

# test/lab/experiments.rb compares with binaries that differ from this one.
class CompareTest < Minitest::Test
  include Command

  # Source => what `++` does to it, the piece, and its readings before and after.
  CHANGES = {
    "while a\n  i++\nend\n" =>
      ["newly_accepted", "i++", { "error" => "2:4: syntax error, plain Ruby has no '++'" },
       { "ruby" => "i += 1" }],
    "foo(1, a[k]--)" =>
      ["newly_accepted", "a[k]--", { "error" => "1:12: syntax error, plain Ruby has no '--'" },
       { "ruby" => "a[k] -= 1" }],
    "a\ndef f\n  b\n  i++\n  c\n  d\nend\n" => ["other_tree", "i++\n  c", { "ruby" => "i + +c" },
                                                { "ruby" => "i += 1\nc" }],
    "each { @i++\nc }" => ["other_tree", "@i++\nc", { "ruby" => "@i + +c" }, { "ruby" => "@i += 1\nc" }],
    "\uFEFFa\r\ni++\r\nc\r\n" => ["other_tree", "i++\nc", { "ruby" => "i + +c" }, { "ruby" => "i += 1\nc" }],
    "# coding: iso-8859-1\n\xE9++\nc\n" => ["other_tree", "é++\nc", { "ruby" => "é + +c" },
                                            { "ruby" => "é += 1\nc" }],
    "i++ # \e[2J\nc" => ["other_tree", "i++ # \\x1B[2J\nc", { "ruby" => "i + +c" }, { "ruby" => "i += 1\nc" }]
  }.freeze

  def strict_report(input) = JSON.parse(rubynode("compare", "--strict", "--format", "json", "-", input:).out)

  def test_each_change_has_its_smallest_piece_and_both_readings
    CHANGES.each do |source, expected|
      change, = strict_report(source).fetch("changes")
      assert_equal 1, change["pieces"].size, source
      assert_equal expected, [change["change"], *change["pieces"][0].values_at("source", "before", "after")]
    end
  end

  def test_a_new_local_shows_where_it_is_read_but_not_where_it_renumbers_others
    pieces = strict_report("i++\na\nb = 1\nfoo(i, b)\n").dig("changes", 0, "pieces")
    assert_equal([[1, 1, [0, 5]], [4, 5, [16, 17]]], pieces.map { _1.values_at("line", "column", "range") })
    assert_equal [{ "tree" => "(vcall mid: :i)" }, { "tree" => "(lvar vid: :i cnt: 2)" }],
                 pieces[1].values_at("before", "after")
  end

  def test_the_text_counts_the_files_and_groups_the_changes
    files = { "a.rb" => "1++2 # i++\n", "b.rb" => "(\n", "c.rb" => "p(i++)\n",
              "d.rb" => "@i++\nb\n@j--\nc\n" }
    result = in_folder(files) { rubynode("compare", "--strict", "--limit", "1", *files.keys) }
    assert_equal [<<~TEXT, "", 1], result.to_a
      4 files: 2 unchanged (1 rejected by both), 0 newly rejected, 1 newly accepted, 1 with another tree

      Newly accepted:
        c.rb:1:3
          source  i++
          before  error at 1:4: syntax error, plain Ruby has no '++'
          after   i += 1

      Another tree:
        d.rb:1:1
          source  @i++
                  b
          before  @i + +b
          after   @i += 1
                  b
        ... and 1 more

      3 occurrences, by cause:
        2 in 2 files        '+' becomes tINCR
        1 in 1 file         '-' becomes tDECR
    TEXT
  end

  def test_every_occurrence_in_a_rejected_file_counts_once
    report = strict_report(<<~RUBY)
      class A
        def f
          p(i++, j--)
          while a
            k++
          end
          each { m--; n++ }
        end
      end
      @o++
      p 1++2
    RUBY
    assert_equal(%w[i++ j-- k++ m-- n++ @o++], report.dig("changes", 0, "pieces").map { _1["source"][/\S+/] })
    assert_equal [6, [["'+' becomes tINCR", 4, 1, 1], ["'-' becomes tDECR", 2, 1, 1]]],
                 [report["occurrences"], report["causes"].map(&:values)]
  end

  GEMS = { "gems/a/lib/x.rb" => "p(i++)\np(j++)\n", "gems/a/test/y.rb" => "p(i--)\n",
           "gems/b/z.rb" => "p(i++)\n", "gems/c/z.rb" => "1\n" }.freeze

  def projects(*arguments)
    report = in_folder(GEMS) { rubynode("compare", "--strict", "--format", "json", *arguments).out }
    JSON.parse(report)["projects"].map(&:values)
  end

  def test_a_project_is_the_first_folder_in_which_the_paths_differ
    [%w[gems], %w[gems/a gems/b], %w[gems/]].each do |paths|
      assert_equal [["gems/a", 3, 2], ["gems/b", 1, 1]], projects(*paths)
    end
    assert_equal [["gems/a/lib", 2, 1], ["gems/a/test", 1, 1], ["gems/b", 1, 1]],
                 projects("--project-depth", "2", "gems")
    assert_equal [[".", 1, 1]], projects("-e", "p(i++)")
  end

  def test_a_limit_shows_each_cause_before_it_repeats_one
    report = in_folder(GEMS) { rubynode("compare", "--strict", "--limit", "2", "gems").out }
    assert_equal %w[i++ i--], report.scan(/source  (.*)/).flatten
    assert_match %r{^By project:\n  3 in 2 files +gems/a\n  1 in 1 file +gems/b\n\z}, report
  end

  def test_in_markdown_names_and_code_stay_text
    files = { "a|`b/x.rb" => "p(a[%(\n```\n)]++)\n", "c/y.rb" => "1\n" }
    report = in_folder(files) { rubynode("compare", "--strict", "--format", "markdown", *files.keys).out }
    assert_includes report, "| `'+' becomes tINCR` | 1 | 1 | 1 |\n"
    assert_includes report, "| `` a\\|`b `` | 1 | 1 |\n"
    assert_equal %w[````text ````], report.scan(/^`{3,}\w*/)
  end

  def test_two_other_binaries_are_compared_with_each_other
    assert_match(/\A1 file: 1 unchanged,/, output_of("compare", PATH, PATH, "-e", "i++"))
  end

  def test_steps_lower_to_plain_ruby
    assert_equal "", rubynode("compare", "--strict", "--lowered", "-e", "p(i++ == 3, a[k]--)").err
  end

  def test_a_deep_tree_is_compared_without_recursion
    piece, = strict_report("#{"a + " * 50_000}a\n@i++\nb\n").dig("changes", 0, "pieces")
    assert_equal [2, "@i++\nb"], piece.values_at("line", "source")
  end

  def test_a_binary_agrees_with_itself_on_several_threads
    files = (1..20).to_h { |number| ["#{number}.rb", "i++\n#{"p #{number}\n" * 20_000 * (number % 10 / 9)}"] }
    summary = "20 files: 20 unchanged, 0 newly rejected, 0 newly accepted, 0 with another tree\n"
    assert_equal summary, in_folder(files) { output_of("compare", "-j", "3", PATH, ".") }
  end

  def test_strict_and_locals_reach_the_other_binary
    assert_match(/1 unchanged \(1 rejected by both\)/, output_of("compare", "--strict", PATH, "-e", "(i++)"))
    assert_match(/1 unchanged,/, output_of("compare", "--locals", "a", PATH, "-e", "a -1"))
  end

  def test_a_script_is_never_run_as_the_other_binary
    in_folder("tool" => "#!/bin/sh\ntouch ran\n") do
      File.chmod(0o755, "tool")
      result = rubynode("compare", "./tool", "-e", "1")
      assert_equal 2, result.status
      assert_match(%r{\./tool is not a binary: name another rubynode first, or give --strict}, result.err)
      refute_path_exists "ran"
    end
  end

  def test_wrong_usage
    {
      %w[compare -e 1] => /nothing to compare with/,
      %w[compare /bin/true -e 1] => %r{/bin/true is not a rubynode},
      ["compare", PATH] => /no input/,
      %w[compare --strict missing.rb] => /missing.rb: No such file/,
      %w[compare --serve] => /only for another rubynode/
    }.each do |arguments, message|
      result = rubynode(*arguments)
      assert_equal 2, result.status
      assert_match message, result.err
    end
  end
end
