# frozen_string_literal: true

require_relative "trying"

# Tries experiments that go wrong, and the lab's options, on the last commit. script/test-lab runs this.
class TrialsTest < Minitest::Test
  include Trying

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
end
