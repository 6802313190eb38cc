# frozen_string_literal: true

require "minitest/autorun"

# A folder stays small enough to take in at a glance.
class FoldersTest < Minitest::Test
  ROOT = File.expand_path("../..", __dir__)

  MOST_UNITS = 20

  # A unit is a file, a .cpp with its .hpp, or an experiment with its example.
  def units_by_folder
    paths = Dir.glob("{*,{defs,docs,experiments,include,script,src,test}/**/*}", base: ROOT)
    files = paths.grep_v(%r{/node_modules/}).select { File.file?("#{ROOT}/#{_1}") }
    files.map { _1.sub(/\.([ch]pp|patch|rb)\z/, "") }.uniq.map { File.dirname(_1) }.tally
  end

  def test_no_folder_holds_too_many_units
    units = units_by_folder
    assert_includes units, "src/tree/views"
    assert_empty(units.select { |_, count| count > MOST_UNITS })
  end
end
