# frozen_string_literal: true

require "support/oracle"

# Compares our verdict on damaged files of Ruby's own library with that of Ruby 4.0.
# MUTANTS=100000 makes a long run, MUTANT_SEED another one, and MUTANT_FOLDER damages other files.
class MutantsTest < Minitest::Test
  include Command
  include Oracle

  COUNT = Integer(ENV.fetch("MUTANTS", 3000))
  SEED = Integer(ENV.fetch("MUTANT_SEED", 1))
  FOLDER = ENV.fetch("MUTANT_FOLDER", RbConfig::CONFIG["rubylibprefix"])
  # The README says that 99.99% of the verdicts are Ruby's.
  MUTANTS_PER_DISAGREEMENT = 10_000
  PER_FILE = 20
  BATCH = 1000

  def setup
    skip_without_oracle
    require "support/mutants"
  end

  def test_agrees_with_ruby_on_damaged_files
    verdicts = mutants.take(COUNT).each_slice(BATCH).flat_map { judge(_1) }.to_a
    disagreements = verdicts.reject { |_, ruby, ours| ruby == ours }
    valid = verdicts.count { |_, ruby, _| ruby }
    puts "#{verdicts.size} mutants, #{valid} of them valid; #{disagreements.size} disagreements"
    disagreements.each { |name, ruby, _| puts "#{name}: Ruby #{ruby ? "accepts" : "rejects"} it" }

    assert_includes (COUNT / 10)..(COUNT * 9 / 10), valid, "the mutants should be of both kinds"
    assert_operator disagreements.size, :<=, COUNT / MUTANTS_PER_DISAGREEMENT
  end

  private

  def mutants
    random = Random.new(SEED)
    files = Dir["#{FOLDER}/**/*.rb"]
    Enumerator.produce { files.sample(random:) }.lazy.flat_map do |file|
      damage = Mutants.new(File.read(file, encoding: "UTF-8"), random)
      next [] unless damage.possible?

      Array.new(PER_FILE) { damage.sample }.map { |what, text| ["#{file}: #{what}", text] }
    end
  end

  # For each mutant: its name, and whether Ruby and whether we accept it.
  def judge(batch)
    batch.zip(errors_in(batch.map(&:last))).map do |(name, text), errors|
      [name, Prism.parse_success?(text), errors.empty?]
    end
  end
end
