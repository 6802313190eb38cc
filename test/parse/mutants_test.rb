# frozen_string_literal: true

require "support/command"

# Compares our verdict on damaged files of Ruby's own library with that of Ruby 4.0.
# MUTANTS=100000 makes a long run, and MUTANT_SEED another one.
class MutantsTest < Minitest::Test
  include Command

  COUNT = Integer(ENV.fetch("MUTANTS", 3000))
  SEED = Integer(ENV.fetch("MUTANT_SEED", 1))
  PER_FILE = 20
  BATCH = 1000

  def setup
    skip "the oracle is Ruby 4.0" unless RUBY_VERSION.start_with?("4.0.")
    require "support/mutants"
  end

  def test_agrees_with_ruby_on_damaged_files
    verdicts = mutants.each_slice(BATCH).flat_map { |batch| judge(batch) }.first(COUNT)
    disagreements = verdicts.reject { |_, ruby, ours| ruby == ours }
    valid = verdicts.count { |_, ruby, _| ruby }
    puts "#{verdicts.size} mutants, #{valid} of them valid; #{disagreements.size} disagreements"
    disagreements.each { |name, ruby, _| puts "#{name}: Ruby #{ruby ? "accepts" : "rejects"} it" }

    assert_includes (COUNT / 10)..(COUNT * 9 / 10), valid, "the mutants should be of both kinds"
    assert_operator disagreements.size, :<=, COUNT / 1000
  end

  private

  def mutants
    random = Random.new(SEED)
    files = Dir["#{RbConfig::CONFIG["rubylibprefix"]}/**/*.rb"]
    Enumerator.produce { files.sample(random: random) }.lazy.flat_map do |file|
      damage = Mutants.new(File.read(file, encoding: "UTF-8"), random)
      Array.new(damage.possible? ? PER_FILE : 0) { damage.sample.then { |what, text| ["#{file}: #{what}", text] } }
    end
  end

  # For each mutant: its name, and whether Ruby and whether we accept it.
  def judge(batch)
    in_folder(batch.each_with_index.to_h { |(_, text), index| ["#{index}.rb", text] }) do
      result = rubynode("check", "--strict", ".")
      assert_includes [0, 1], result.status
      rejected = result.err.b.scan(%r{^(?:\./)?(\d+)\.rb:\d+:\d+: error: }).flatten.to_set(&:to_i)
      batch.each_with_index.map { |(name, text), index| [name, Prism.parse_success?(text), !rejected.include?(index)] }
    end
  end
end
