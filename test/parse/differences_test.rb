# frozen_string_literal: true

require "support/oracle"

# Each difference from Ruby 4.0 that docs/limits.md lists is one.
class DifferencesTest < Minitest::Test
  include Command
  include Oracle

  PAGE = File.read(File.expand_path("../../docs/limits.md", __dir__), encoding: Encoding::UTF_8)

  def setup = skip_without_oracle

  def test_what_only_ruby_accepts = assert_verdicts("Ruby accepts", ruby: true)
  def test_what_only_we_accept = assert_verdicts("Ruby refuses", ruby: false)

  private

  def assert_verdicts(heading, ruby:)
    cells = PAGE[/^### #{heading}.*?(?=^#|\z)/m].scan(/^\| (`.*?`) \|/).join
    examples = cells.scan(/`(.*?)`/).map { |(code)| code.gsub("⏎", "\n") }
    refute_empty examples
    same = examples.zip(errors_in(examples)).reject do |code, errors|
      Prism.parse_success?(code) == ruby && errors.empty? != ruby
    end
    assert_empty same.map(&:first)
  end
end
