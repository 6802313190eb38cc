# frozen_string_literal: true

require "support/bytecode"
require "support/command"

# The Ruby that runs this test compiles each file of its own library, and the text that `unparse` prints for
# that file, to the same bytecode.
class BytecodeTest < Minitest::Test
  include Bytecode
  include Command

  LIBRARY = ENV.fetch("RUBYNODE_LIBRARY", RbConfig::CONFIG["rubylibprefix"])
  INVALID_FILES = File.readlines("#{__dir__}/../support/invalid_library_files.txt", chomp: true)

  def test_each_library_file_keeps_its_bytecode
    names = Dir.glob("**/*.rb", base: LIBRARY) - INVALID_FILES
    files = names.map { File.join(LIBRARY, _1) }.select { File.file?(_1) }
    assert_operator files.size, :>, 500
    assert_empty(files.filter_map { |file| problem_with(file)&.then { "#{file}: #{_1}" } })
  end

  def test_the_comparison_ignores_layout
    assert same_bytecode?("a.each { |x| f(x) if x }", "\na.each do |x|\n  if x\n    f x\n  end\nend")
  end

  def test_the_comparison_notices_a_change_of_meaning
    [
      ["def f = g { 1 }", "def f = g { 1.0 }"], ["a && b || c", "a && (b || c)"], ["f { |a| }", "f { |a,| }"],
      ["def f(a: 1) end", "def f(a: 2) end"], ["f(a: 1)", "f({a: 1})"], ["/a/", "/a/i"],
      ["a rescue b", "a rescue c"], ["'é'", "# encoding: binary\n'é'"], ["f(0.0)", "f(-0.0)"],
      ["'a'", "# frozen_string_literal: true\n'a'"]
    ].each { |one, other| refute same_bytecode?(one, other), other }
  end

  private

  def problem_with(file)
    # Printing moves lines, so `__LINE__` gives way to a keyword whose value stays.
    source = File.binread(file).gsub("__LINE__", "__FILE__")
    printed = rubynode("unparse", "--strict", "-", input: source)
    return printed.err unless printed.status.zero?

    "the bytecode differs" unless same_bytecode?(source, printed.out)
  end
end
