# frozen_string_literal: true

require_relative "builds"

# The direct-coded parser gives what the stock one gives: trees, ranges, comments, errors and tokens.
# script/test-direct runs this.
class EqualityTest < Minitest::Test
  GCC = %w[g++].freeze
  CLANG = [ENV.fetch("CLANG", "clang++"), "-stdlib=libc++"].freeze
  DAMAGED = ENV.fetch("DAMAGED", "5000")
  LIBRARY = ENV.fetch("RUBYNODE_LIBRARY", RbConfig::CONFIG["rubylibprefix"])
  FILES = (Dir["#{Builds::ROOT}/experiments/*.rb"] + Dir["#{LIBRARY}/**/*.rb"]).select { File.file?(_1) }

  def self.plain = @plain ||= Builds::Tree.new("plain")
  def self.expected = @expected ||= {}

  def test_gcc = assert_same_as_stock(plain, direct(plain, GCC, "-O3"))

  def test_gcc_without_vectors
    assert_same_as_stock(plain,
                         direct(plain, GCC, "-O3", "-DRUBYNODE_NO_VECTORS"))
  end

  def test_clang = assert_same_as_stock(plain, direct(plain, CLANG, "-O3"))

  def test_clang_without_vectors
    assert_same_as_stock(plain,
                         direct(plain, CLANG, "-O3", "-DRUBYNODE_NO_VECTORS"))
  end

  def test_with_experiments
    tree = Builds::Tree.new("patched", %w[method-reference repeat])
    assert_same_as_stock(tree, direct(tree, GCC, "-O0"))
    %w[method-reference repeat].each do |name|
      number = FILES.index("#{Builds::ROOT}/experiments/#{name}.rb")
      assert_match(/\A#{number} 0 /, expected(tree)[number], "#{name}.rb has errors")
    end
  end

  def test_the_rest_of_the_library_and_the_gem_build_with_libcxx
    headers = RbConfig::CONFIG.values_at("rubyhdrdir", "rubyarchhdrdir").map { "-isystem#{_1}" }
    rest = plain.units.except(*%w[base tree lex builder parse warnings]).values
    objects = plain.compile(CLANG, rest.map { [_1, *headers, '-DRUBYNODE_VERSION="0"'] })
    assert(objects.all? { File.size?(_1) })
  end

  private

  def plain = self.class.plain

  # Only the generated code is optimised: the rest is the same in both builds.
  def link(tree, compiler, *parts)
    common = [*plain.units.values_at("base", "tree"), ["test/direct/describe.cpp"]].map { [_1] }
    objects = tree.compile(compiler, parts + tree.units.values_at("parse", "warnings").map { [_1] }) +
              plain.compile(compiler, common)
    "#{tree.folder}/describe_#{[compiler, parts].hash.abs}".tap do |program|
      Builds.succeed(*compiler, *objects, "-pthread", "-o", program)
    end
  end

  def stock(tree) = link(tree, GCC, [tree.stock("builder")], [tree.stock("lex")])

  def direct(tree, compiler, optimisation, *scanner_flags)
    %w[parse lexer].each do |part|
      assert_includes File.binread("#{tree.folder}/generated/direct_#{part}.cpp"), "yystate_"
    end
    link(tree, compiler, [tree.units["builder"], optimisation],
         [tree.units["lex"], optimisation, *scanner_flags])
  end

  def describe(program, *number) = Builds.succeed(program, DAMAGED, *number, stdin_data: FILES.join("\n")).b

  def expected(tree)
    self.class.expected[tree] ||= describe(stock(tree)).lines.tap do |lines|
      valid = lines.count { _1.split[1] == "0" }
      assert_operator [valid, lines.size - valid].min, :>, 500, "too few valid or invalid inputs"
    end
  end

  def assert_same_as_stock(tree, program)
    actual = describe(program).lines
    assert_equal expected(tree).size, actual.size
    number = actual.zip(expected(tree)).index { |ours, theirs| ours != theirs }&.to_s
    assert_equal describe(stock(tree), number), describe(program, number) if number
    assert_nil number
  end
end
