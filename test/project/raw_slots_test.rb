# frozen_string_literal: true

require "minitest/autorun"

# The layers above the tree read it through src/tree/views/, so that Ruby 1.8's shapes are known in one place.
class RawSlotsTest < Minitest::Test
  ROOT = File.expand_path("../..", __dir__)

  FOLDERS = %w[src/unparse src/flow src/code].freeze
  # This makes NODEs, and so has to fill their slots.
  EXEMPT = %w[src/code/to_nodes/].freeze
  RAW_SLOT = /\bu[123]\b|\bslots\(\)|\bslots_of\(/

  def raw_slots_in(folder)
    files = Dir.glob("#{folder}/**/*.{cpp,hpp}", base: ROOT).reject { _1.start_with?(*EXEMPT) }
    refute_empty files, folder
    files.flat_map do |file|
      lines = File.binread("#{ROOT}/#{file}").lines
      lines.each_index.select { lines[_1].match?(RAW_SLOT) }.map { "#{file}:#{_1 + 1}" }
    end
  end

  def test_no_raw_slot_is_read_above_the_tree
    assert_empty(FOLDERS.flat_map { raw_slots_in(_1) })
  end

  def test_the_search_finds_the_slots_that_the_views_read
    refute_empty raw_slots_in("src/tree/views")
  end
end
