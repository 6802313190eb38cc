# frozen_string_literal: true

require "ripper"
require "support/mutants"
require "support/oracle"

# Compares our verdict on damaged files with that of a Ruby, whose version is then the target.
# MUTANT_RUBY names another Ruby than the running one, and MUTANTS=20000 makes a long run.
class VersionMutantsTest < Minitest::Test
  include Command
  include Oracle

  RUBY = ENV.fetch("MUTANT_RUBY", RbConfig.ruby)
  COUNT = Integer(ENV.fetch("MUTANTS", 1000))
  FOLDER = ENV.fetch("MUTANT_FOLDER", RbConfig::CONFIG["rubylibdir"])
  LARGEST_FILE = 10_000
  PER_FILE = 20
  JUDGE = <<~RUBY
    Marshal.load($stdin.binmode).each do |source|
      RubyVM::InstructionSequence.compile(source)
      print "y"
    rescue SyntaxError, ArgumentError
      print "n"
    end
  RUBY

  def test_agrees_with_that_ruby_on_damaged_files
    version = succeed(RUBY, "-e", "print RUBY_VERSION")
    verdicts = mutants.take(COUNT).each_slice(1000).flat_map { judge(_1, version) }.to_a
    disagreements = verdicts.reject { |_, ruby, ours| ruby == ours }
    valid = verdicts.count { |_, ruby, _| ruby }
    puts "Ruby #{version}: #{verdicts.size} mutants, #{valid} valid; #{disagreements.size} disagreements"
    disagreements.each { |name, ruby, _| puts "#{name}: Ruby #{ruby ? "accepts" : "rejects"} it" }

    assert_includes (COUNT / 10)..(COUNT * 9 / 10), valid, "the mutants should be of both kinds"
    assert_operator disagreements.size, :<=, COUNT / 500
  end

  private

  def mutants
    random = Random.new(1)
    files = Dir["#{FOLDER}/**/*.rb"].select { File.size(_1) <= LARGEST_FILE }
    Enumerator.produce { files.sample(random:) }.lazy.flat_map do |file|
      source = File.read(file, encoding: "UTF-8")
      damage = Mutants.new(source, random, token_ranges(source))
      next [] unless damage.possible?

      Array.new(PER_FILE) { damage.sample }.map { |what, text| ["#{file}: #{what}", text] }
    end
  end

  # Not every Ruby has Prism.
  def token_ranges(source)
    starts = source.b.lines.each_with_object([0]) { |line, offsets| offsets << (offsets.last + line.size) }
    Ripper.lex(source).filter_map do |(line, column), kind, text|
      (starts[line - 1] + column).then { _1...(_1 + text.bytesize) } unless kind == :on_sp || text.empty?
    end
  end

  def judge(batch, version)
    sources = batch.map(&:last)
    answers, = Open3.capture3(RUBY, "--disable-gems", "-W0", "-e", JUDGE, stdin_data: Marshal.dump(sources),
                                                                          binmode: true)
    assert_equal sources.size, answers.size
    batch.zip(answers.chars, errors_in(sources, "--target", version)).map do |(name, _), answer, errors|
      [name, answer == "y", errors.empty?]
    end
  end
end
