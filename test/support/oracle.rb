# frozen_string_literal: true

require "json"
require "support/command"

# Checks many programs in one run, and compares the verdicts with those of Ruby 4.0.
module Oracle
  def skip_without_oracle
    skip "needs Ruby 4.0" unless RUBY_VERSION.start_with?("4.0.")
    require "prism"
  end

  # Files for `in_folder`, whose names sort in the order of the sources.
  def numbered(sources) = sources.each_with_index.to_h { |source, index| [format("%08d.rb", index), source] }

  # For each source, its errors as `check --format json` gives them.
  def errors_in(sources, *options)
    lines = in_folder(numbered(sources)) do
      rubynode("check", "--strict", "--format", "json", *options, ".").out.lines
    end
    assert_equal sources.size, lines.size
    lines.map { |line| JSON.parse(line).fetch("errors") }
  end

  def assert_same_verdicts(sources)
    differences = sources.zip(errors_in(sources)).filter_map do |source, errors|
      expected = Prism.parse(source.dup.force_encoding(Encoding::UTF_8)).errors
      next if errors.empty? == expected.empty?

      "#{source.b.inspect}: #{errors.empty? ? "Ruby says #{expected.first.type}" : errors.first["id"]}"
    end
    assert differences.empty?, "#{differences.size} differ:\n#{differences.min_by(30, &:size).join("\n")}"
  end
end
