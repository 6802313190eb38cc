# frozen_string_literal: true

require "ruby/helper"
require "support/oracle"
require_relative "prism_locations"

# Each `*_loc` of Prism is a token of the matching code object, and code objects have no other tokens.
class TokenRangesTest < GemTest
  include Oracle

  def setup = skip_without_oracle

  def differences_in(sources)
    sources.flat_map { |name, source| PrismLocations.new(source).differences.map { "#{name}:#{_1}" } }
  end

  def assert_no_differences(sources)
    differences = differences_in(sources)
    samples = differences.group_by { _1[/ \S+ \S+/] }.values.flat_map { _1.first(3) }
    assert differences.empty?, "#{differences.size} differ, such as:\n#{samples.join("\n")}"
  end

  # RUBYNODE_LIBRARY names another folder.
  def test_rubys_library
    files = Dir["#{ENV.fetch("RUBYNODE_LIBRARY", RbConfig::CONFIG["rubylibdir"])}/**/*.rb"]
    assert_operator files.size, :>, 500
    assert_no_differences(files.to_h { [_1, File.read(_1, encoding: Encoding::UTF_8)] })
  end

  def test_rare_syntax_with_either_line_break
    source = File.read("#{__dir__}/rare_tokens.txt", encoding: Encoding::UTF_8)
    assert_no_differences("LF" => source, "CRLF" => source.gsub("\n", "\r\n"), "BOM" => "\uFEFF#{source}")
  end

  def test_the_rare_syntax_has_every_location_of_prism
    source = File.read("#{__dir__}/rare_tokens.txt", encoding: Encoding::UTF_8)
    all = Prism::Node.subclasses.flat_map do |klass|
      klass.fields.map { [klass.type, _1.name] }.select { |_, name| name.end_with?("_loc") }
    end
    seen = PrismLocations.new(source).locations.map { [_1.node.type, _1.field] }
    assert_empty all - seen - PrismLocations::NOT_COMPARED
  end
end
