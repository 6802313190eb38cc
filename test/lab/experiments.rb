# frozen_string_literal: true

require "json"
require "support/command"

# Tries the experiments, and others that go wrong, on the last commit. script/test-lab runs this.
class ExperimentsTest < Minitest::Test
  ROOT = File.expand_path("../..", __dir__)

  UNCHANGED_LIBRARY = /^Ruby's library.*\n(\d{3,}) files: \1 unchanged, 0 newly rejected/
  EXPECTED_OUTPUT = /^That is the expected output, from `run` and from `lower`/

  # What each report must have in it.
  REPORTS = {
    "pipeline" => [UNCHANGED_LIBRARY, EXPECTED_OUTPUT, /^lowered  p\(Float\(Math.sqrt\(add\(1, 2\)\)\)\)$/,
                   / 1 newly rejected.*source  :\|>:a\n +before  :\| > :a\n/m],
    "method-reference" => [UNCHANGED_LIBRARY, EXPECTED_OUTPUT,
                           /^Awkward spellings\n(\d+) files: \1 unchanged,/],
    "nil-coalescing" => [UNCHANGED_LIBRARY, EXPECTED_OUTPUT,
                         /source  a \?\?b : c\n +before  a \? \?b : c\n +after   error/],
    "chained-comparison" => [UNCHANGED_LIBRARY, EXPECTED_OUTPUT,
                             /1 with another tree.*source  1 < 2 < 3\n.*after   1 < \(__t1 = 2\) && /m],
    "repeat" => [EXPECTED_OUTPUT, %r{^Newly rejected:\n  \S+/words-as-names.rb:1:1\n +source  repeat = }],
    "greedy-increment" => [/^No conflicts/, EXPECTED_OUTPUT,
                           /source  1\+\+2\n +before  1 \+ 2\n +after   error at 1:2/,
                           /source  a\+\+b\n +before  a \+ \+b\n/],
    "ambiguous-pipeline" => [/^\d\d conflicts, from 1 cause/, /^1\. `\|>` has no precedence/,
                             /^ +a \|> \(b \|> c\) +parse.y:\d+ .*\n +\(a \|> b\) \|> c +parse.y/]
  }.freeze
  MOST_ADDED_LINES = 30

  def run_in_root(*command)
    output, status = Open3.capture2e(*command, chdir: ROOT)
    [output.force_encoding(Encoding::UTF_8), status.exitstatus]
  end

  def try(*arguments) = run_in_root("script/lab", "try", *arguments)

  def test_every_patch_is_small_and_has_its_report_checked
    patches = run_in_root("git", "ls-files", "experiments/*.patch").first.lines(chomp: true)
    assert_equal(REPORTS.keys.sort, patches.map { File.basename(_1, ".patch") }.sort)
    patches.each do |patch|
      assert_operator File.binread("#{ROOT}/#{patch}").scan(/^\+(?!\+\+ )/).size, :<=, MOST_ADDED_LINES
    end
  end

  REPORTS.each do |name, patterns|
    define_method("test_#{name}") do
      report, status = try("experiments/#{name}.patch")
      assert_equal name == "ambiguous-pipeline" ? 1 : 0, status, report
      patterns.each { assert_match _1, report }
    end
  end

  # Yields the path of a patch that replaces these texts, each in whichever of the two files has it.
  def with_patch(changes, example: nil)
    Dir.mktmpdir do |folder|
      files = %w[parse.y lexer.l].to_h { [_1, run_in_root("git", "show", "HEAD:#{_1}").first] }
      write_all("#{folder}/a", files)
      changes.each do |from, to|
        (files.values.find { _1.include?(from) } or flunk("neither file has:\n#{from}")).sub!(from) { to }
      end
      write_all("#{folder}/b", files)
      write_all(folder, "test.patch" => Open3.capture2("diff", "-ru", "a", "b", chdir: folder).first,
                        "test.rb" => example)
      yield "#{folder}/test.patch"
    end
  end

  def write_all(folder, files)
    FileUtils.mkdir_p(folder)
    files.compact.each { |name, text| File.binwrite("#{folder}/#{name}", text) }
  end

  def test_a_mistake_in_an_action_points_into_its_file
    with_patch({ "build.program($1)" => "build.programme($1)", "code.lambda()" => "code.lamda()" }) do |patch|
      report, status = try(patch)
      assert_equal 1, status
      assert_match(/does not compile.*^  parse\.y:\d+:\d+: error: [^\n]*programme/m, report)
      assert_match(/^  lexer\.l:\d+:\d+: error: .*lamda/, report)
      refute_path_exists "#{ROOT}/build/lab/test/rubynode"
    end
  end

  # One build serves for all three.
  def test_other_precedence_a_crash_and_a_wrong_example
    changes = { "%left       '+' '-'\n%left       '*' '/' '%'" => "%left       '+' '-' '*' '/' '%'",
                "build.node(NODE_SELF, @$)" => "(std::abort(), nullptr)" }
    with_patch(changes, example: "p 1 + 2\n__END__\n4\n") do |patch|
      folder = File.join(File.dirname(patch), "code")
      write_all(folder, "a.rb" => "self\n", "b.rb" => "def f = g(0, [a + b * c], d)\n")
      report, status = try(patch, folder, "-j1")
      assert_equal 1, status
      assert_match(/a\.rb: \S+ crashed: Aborted/, report)
      assert_match(/b\.rb:1:15\n +source  a \+ b \* c\n +before  a \+ b \* c\n +after   \(a \+ b\) \* c$/,
                   report)
      assert_match(/should print:\n  4\nbut rubynode run prints:\n  3/, report)
    end
  end

  # The tutorial's edits add up to a patch, whose report must have the lines shown after each `try`.
  def test_the_tutorial
    blocks = File.read("#{ROOT}/docs/tutorial.md", encoding: Encoding::UTF_8).scan(/^```(\w+)\n(.*?)^```/m)
    changes = []
    example = nil
    steps = blocks.each_cons(2).count do |(kind, text), (_, shown)|
      changes << [/^\+/, /^-/].map { text.lines.grep_v(_1).map { |line| line[1..] }.join } if kind == "diff"
      example = text if kind == "ruby"
      text == "script/lab try\n" && with_patch(changes, example:) { assert_lines shown, try(_1).first }
    end
    assert_equal 3, steps
  end

  # Numbers and paths vary, and `...` stands for other lines.
  def assert_lines(shown, report)
    expected, actual = [shown, report].map do |text|
      text.gsub(%r{\S*/\S*\.rb\S*|\S+/(lib|lab)/\S+}, "PATH").gsub(/\d+/, "N").lines
    end
    assert_empty expected - actual - ["...\n"], report
  end
end
