# frozen_string_literal: true

require "shellwords"
require "support/command"

class ManualTest < Minitest::Test
  include Command

  def test_the_examples_in_the_manual_print_what_it_shows
    manual = File.read(File.expand_path("../../docs/command.md", __dir__), encoding: Encoding::UTF_8)
    examples = manual.scan(/^```console\n\$ rubynode ([^\n]*)\n(.*?)^```/m)
    refute_empty examples
    examples.each { |arguments, output| assert_equal output, output_of(*arguments.shellsplit) }
  end
end
